from collections import Counter

import pytest

from fullsteam import BadInput
from fullsteam.engine.chance import Draws, RollKeys, paired, seeded_faces, typed_face

ROLLS = 6000


def excess(seen, cells):
    """How many standard deviations the chi-squared of `seen` lies from that of fair dice."""
    counts, expected = Counter(seen), len(seen) / cells
    assert len(counts) == cells
    squared = sum((count - expected) ** 2 / expected for count in counts.values())
    return abs(squared - (cells - 1)) / (2 * (cells - 1)) ** 0.5


def face(seed=1, turn=1, unit="a", occurrence=0):
    return seeded_faces(seed, f"{turn}|rule|{unit}|{occurrence}", 1, 10)[0]


@pytest.mark.parametrize("sides", [6, 10, 100])
def test_faces_are_uniform(sides):
    assert excess([f for n in range(20) for f in seeded_faces(n, "key", 1000, sides)], sides) < 3.5


NEIGHBOURS = {
    "seeds": lambda n: (face(seed=2 * n), face(seed=2 * n + 1)),
    "turns": lambda n: (face(n, turn=1), face(n, turn=2)),
    "units": lambda n: (face(n, unit="red-1"), face(n, unit="red-2")),
    "occurrences": lambda n: (face(n), face(n, occurrence=1)),
    "dice of a throw": lambda n: tuple(seeded_faces(n, "key", 2, 10)),
    "blocks of a throw": lambda n: tuple(seeded_faces(n, "key", 9, 10)[::8]),
    "a bot's draw and a die": lambda n: (Draws(n, 1, "rule|a|0").below(10), face(n)),
}


@pytest.mark.parametrize("between", NEIGHBOURS)
def test_faces_are_independent(between):
    assert excess([NEIGHBOURS[between](n) for n in range(ROLLS)], 100) < 3.5


def test_more_dice_leave_the_first_ones_alone():
    assert seeded_faces(1, "key", 20, 6)[:3] == seeded_faces(1, "key", 3, 6)


def test_one_units_rolls_do_not_shift_anothers():
    keys = RollKeys(1, {})
    assert [keys.next("hit", unit) for unit in "aba"] == ["1|hit|a|0", "1|hit|b|0", "1|hit|a|1"]
    keys.begin(2)
    assert keys.next("hit", "a") == "2|hit|a|0"


def test_zero_is_the_top_face_of_a_d10_and_a_d100():
    assert (typed_face("0", 10), typed_face("00", 100), typed_face("07", 100)) == (10, 100, 7)


@pytest.mark.parametrize("word", ["7", "0", "-1", "2.5", "six"])
def test_a_d6_shows_only_its_own_faces(word):
    with pytest.raises(BadInput):
        typed_face(word, 6)


@pytest.mark.parametrize(
    ("typed", "wanted", "faces"),
    [
        ("70 4", 1, [74]),
        ("4 70", 1, [74]),
        ("7 4", 1, [74]),
        ("70 0", 1, [70]),
        ("00 4", 1, [4]),
        ("00 0", 1, [100]),
        ("70 4", 2, [70, 4]),
        ("70+4 12", 2, [74, 12]),
        ("71 4", 1, [71, 4]),
    ],
)
def test_percentile_dice_are_typed_as_a_pair(typed, wanted, faces):
    assert [typed_face(word, 100) for word in paired(typed.split(), 100, wanted)] == faces
