from math import comb
from random import Random

import pytest

from fullsteam.analysis.simulation.estimates import Pairs, mean, percentile, rate


@pytest.mark.parametrize(
    ("times", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718), (0, 0, 0.0, 1.0)],
)
def test_wilson_intervals(times, games, low, high):
    found = rate(times, games)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize("truth", [0.03, 0.25, 0.5, 0.9])
def test_intervals_hold_the_truth_about_19_times_in_20(truth):
    covered = sum(
        comb(200, wins) * truth**wins * (1 - truth) ** (200 - wins)
        for wins in range(201)
        if rate(wins, 200).low <= truth <= rate(wins, 200).high
    )
    assert 0.93 < covered < 0.97


def test_histograms():
    counts = {3: 1, 5: 8, 12: 1}
    assert mean(counts) == 5.5
    assert [percentile(counts, share) for share in (0.1, 0.5, 0.9, 1)] == [3, 5, 5, 12]
    assert mean({}) is None


def called_real(chance: Random, before: float, after: float, claims: int) -> bool:
    pairs = Pairs()
    for _ in range(200):
        pairs.add(chance.random() < before, chance.random() < after)
    change = pairs.change(claims)
    return not change.low <= 0 <= change.high


def test_ten_comparisons_of_nothing_seldom_find_anything():
    chance = Random(1)
    alarms = sum(any(called_real(chance, 0.5, 0.5, 10) for _ in range(10)) for _ in range(200))
    assert alarms <= 16  # 10 are expected, and 80 without allowing for the ten.


def test_a_real_change_is_found():
    chance = Random(1)
    assert sum(called_real(chance, 0.4, 0.65, 10) for _ in range(50)) >= 45
