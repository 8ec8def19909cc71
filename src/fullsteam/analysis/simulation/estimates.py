"""Figures from a sample of games, each with how far it may be from the truth."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import Final

from msgspec import Struct

CONFIDENCE: Final = 0.95


class Estimate(Struct, frozen=True):
    """A measured figure, and its confidence interval."""

    value: float
    low: float
    high: float


def spread(claims: int = 1) -> float:
    """The standard errors that keep so many intervals all right at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * claims))


def rate(times: int, games: int) -> Estimate:
    """A share, with Wilson's interval, which holds up near 0 and 1 and for a handful of games."""
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    z = spread()
    middle = (times + z * z / 2) / (games + z * z)
    margin = z * sqrt(times * (games - times) / games + z * z / 4) / (games + z * z)
    low = middle - margin if times else 0.0
    return Estimate(times / games, low, middle + margin if times < games else 1.0)


def mean(counts: Mapping[int, int]) -> float | None:
    """The average of the values that a histogram counts, if it counts any."""
    games = sum(counts.values())
    return sum(value * times for value, times in counts.items()) / games if games else None


def percentile(counts: Mapping[int, int], share: float) -> int:
    """The least value that at least `share` of a histogram's count does not exceed."""
    left = share * sum(counts.values())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    raise ValueError("The histogram is empty.")


class Pairs:
    """The change in one figure between games played from the same seeds.

    If the change made no difference, each pair was as likely to fall the other way round, so the
    variance of the total is the sum of the squares. For wins, this is McNemar's test.
    """

    def __init__(self) -> None:
        self._pairs = self._total = self._squares = 0

    def add(self, before: int, after: int) -> None:
        self._pairs += 1
        self._total += after - before
        self._squares += (after - before) ** 2

    def change(self, claims: int) -> Estimate:
        """The average change. Its interval leaves out 0 only if luck cannot explain it."""
        pairs = max(1, self._pairs)
        value, margin = self._total / pairs, spread(claims) * sqrt(self._squares) / pairs
        return Estimate(value, value - margin, value + margin)
