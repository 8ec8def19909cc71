"""Each throw's own list of outcomes, against every face and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from fullsteam import BadInput
from fullsteam.engine.chance import RollKeys
from fullsteam.engine.contest import Contest, Lot, OneThrow, Pool
from fullsteam.engine.rules import Rule
from fullsteam.engine.tables import Table
from fullsteam.engine.throws import Hits, Lookup, Lookups, Sum, Under
from fullsteam.play.scribe import Scribe

TABLE = Table({"1-2": "miss", "3": "graze", "4-5": "miss", "6+": "kill"})


def contest(*sizes, sides=4, next_highest=False):
    return Contest([Pool(str(n), size) for n, size in enumerate(sizes)], sides, next_highest)


def chances(weights):
    total = sum(weights.values())
    return {result: Fraction(weight, total) for result, weight in weights.items() if weight}


SIZES = [(1, 1), (1, 3), (3, 1), (2, 2), (3, 3), (4, 2), (1, 1, 1), (2, 1, 3), (2, 2, 1, 1)]
THROWS = [
    OneThrow(contest(2, 2)),
    Lot(contest(2, 3)),
    Lot(contest(1, 2, 1)),
    *(Sum(count, 6, modifier) for count in (0, 1, 4) for modifier in (0, -7)),
    *(Hits(count, 6, needs) for count in (0, 1, 4) for needs in (-1, 1, 4, 6, 7, 9)),
    *(Under(100, most) for most in (0, 35, 100)),
    *(Lookup(TABLE, 6, modifier) for modifier in (-3, 0, 2)),
    *(Lookups(count, TABLE, 6, modifier) for count in (1, 4) for modifier in (-3, 0, 2, 9)),
    *(contest(*sizes, next_highest=tie) for sizes in SIZES for tie in (False, True)),
]


@pytest.mark.parametrize(
    "throw", THROWS, ids=lambda throw: f"{type(throw).__name__} {throw.name()}"
)
def test_outcomes_agree_with_reading_every_face(throw):
    falls = product(range(1, throw.sides + 1), repeat=throw.count)
    read = Counter(throw.read(faces) for faces in falls if not throw.again(faces))
    assert chances(throw.outcomes()) == chances(read)
    assert all(throw.outcomes().values())


def test_large_throws_agree_with_icepool():
    assert chances(Sum(30, 6, 2).outcomes()) == chances(30 @ icepool.d6 + 2)
    assert chances(Hits(100, 10, 8).outcomes()) == chances(100 @ (icepool.d10 >= 8))
    kills = Counter()
    for rows, weight in Lookups(12, TABLE, 6, 1).outcomes().items():
        kills[rows.count("kill")] += weight
    assert chances(kills) == chances(12 @ (icepool.d6 >= 5))


@pytest.mark.parametrize("next_highest", [False, True])
@pytest.mark.parametrize("sizes", [(5, 2), (3, 3), (2, 2, 1)])
def test_contests_agree_with_icepool(sizes, next_highest):
    def judge(*hands):
        ranks = [hand[::-1] if next_highest else hand[-1:] for hand in hands]
        if ranks.count(max(ranks)) > 1:
            return icepool.Reroll
        won = ranks.index(max(ranks))
        best_losing = max(hand[-1] for index, hand in enumerate(hands) if index != won)
        return won, sum(face < best_losing for face in hands[won])

    expected = icepool.map(judge, *(icepool.d6.pool(size).expand() for size in sizes), star=False)
    assert chances(contest(*sizes, sides=6, next_highest=next_highest).outcomes()) == chances(
        expected
    )


def test_a_throw_explains_itself():
    assert Sum(2, 6, 1).explain([3, 4]) == "2d6 [3 4] +1 = 8"
    assert Lookup(TABLE, 6, 2).explain([5]) == "d6 [5] +2 = 7, row 6+: kill"
    assert contest(1, 2).explain([4, 1, 4]) == "0 1d4 [4] against 1 2d4 [1 4], a tie"


def test_the_limits_are_named():
    assert Sum(1000, 6).read([1] * 1000) == 1000
    with pytest.raises(BadInput, match="limit of 1,000"):
        Sum(1001, 6)
    with pytest.raises(BadInput, match=r"100 dice a side.*sim"):
        contest(101, 1).outcomes()


def test_a_throw_that_never_decides_is_given_up():
    class Undecided(Sum):
        def again(self, faces):
            return True

    with pytest.raises(BadInput, match="Toss: d6 decided nothing in 10,000 throws"):
        Scribe(1, RollKeys(1, {})).roll(Undecided(1, 6), Rule("toss", "house", ""))
