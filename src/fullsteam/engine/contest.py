"""A contest of dice pools, won by the highest single die."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from typing import NamedTuple

from fullsteam.engine.throws import D10, Throw, shown, within_odds_limit

__all__ = ["Contest", "Lot", "OneThrow", "Pool"]


class Pool(NamedTuple):
    name: str
    dice: int
    seat: str = ""


class Contest(Throw[tuple[int, int]]):
    """Reads the winning pool's index, and how many of its dice fell below the best losing die.

    Equal best dice are thrown again, unless `next_highest` lets the dice below them decide; then a
    pool that runs out of dice first loses, and only pools alike in every die are thrown again.
    There are at least two pools, each of at least one die.
    """

    def __init__(self, pools: Sequence[Pool], sides: int, next_highest: bool = False) -> None:
        super().__init__(sum([pool.dice for pool in pools]), sides)
        self.pools = pools
        self.next_highest = next_highest

    def _hands(self, faces: Sequence[int]) -> list[Sequence[int]]:
        hands, start = [], 0
        for pool in self.pools:
            hands.append(faces[start : start + pool.dice])
            start += pool.dice
        return hands

    def _ranks(self, faces: Sequence[int]) -> list[list[int]]:
        deciding = self.count if self.next_highest else 1
        return [sorted(hand, reverse=True)[:deciding] for hand in self._hands(faces)]

    def again(self, faces: Sequence[int]) -> bool:
        ranks = self._ranks(faces)
        return ranks.count(max(ranks)) > 1

    def read(self, faces: Sequence[int]) -> tuple[int, int]:
        ranks = self._ranks(faces)
        winner = ranks.index(max(ranks))
        best_losing = sorted(ranks)[-2][0]
        return winner, len([face for face in self._hands(faces)[winner] if face < best_losing])

    def chance_of_one_best(self) -> float:
        """The chance that, in one throw, a single pool has the highest die."""
        ways: int = sum(
            (best**pool.dice - (best - 1) ** pool.dice) * (best - 1) ** (self.count - pool.dice)
            for pool in self.pools
            for best in range(2, self.sides + 1)
        )
        falls: int = self.sides**self.count
        return ways / falls

    def outcomes(self) -> dict[tuple[int, int], int]:
        within_odds_limit(max([pool.dice for pool in self.pools]))
        return self.ways()

    def ways(self) -> dict[tuple[int, int], int]:
        """How many falls of the dice give each result, however large the pools."""
        if self.next_highest and len(self.pools) > 2:
            return super().outcomes()
        weights = {}
        for winner, pool in enumerate(self.pools):
            rivals = self.count - pool.dice
            ways = _outright_wins(pool.dice, rivals, self.sides)
            if self.next_highest:
                ties = _tie_break_wins(pool.dice, rivals, self.sides)
                ways = [outright + tied for outright, tied in zip(ways, ties, strict=True)]
            weights.update({(winner, low): weight for low, weight in enumerate(ways) if weight})
        return weights

    def name(self) -> str:
        return ", then ".join([f"{pool.dice}d{self.sides} for {pool.name}" for pool in self.pools])

    def explain(self, faces: Sequence[int]) -> str:
        hands = zip(self.pools, self._hands(faces), strict=True)
        thrown = [f"{pool.name} {pool.dice}d{self.sides} {shown(hand)}" for pool, hand in hands]
        return " against ".join(thrown) + (", a tie" if self.again(faces) else "")

    def owners(self) -> list[str]:
        return [pool.seat for pool in self.pools for _ in range(pool.dice)]


class OneThrow(Throw[tuple[int, int] | None]):
    """A contest that is not thrown again: a tie reads as None."""

    def __init__(self, contest: Contest) -> None:
        super().__init__(contest.count, contest.sides)
        self.contest = contest

    def read(self, faces: Sequence[int]) -> tuple[int, int] | None:
        return None if self.contest.again(faces) else self.contest.read(faces)

    def outcomes(self) -> dict[tuple[int, int] | None, int]:
        decided = self.contest.outcomes()
        return dict([*decided.items(), (None, self.sides**self.count - sum(decided.values()))])

    def name(self) -> str:
        return self.contest.name()

    def explain(self, faces: Sequence[int]) -> str:
        return self.contest.explain(faces)

    def owners(self) -> list[str]:
        return self.contest.owners()


class Lot(Throw[tuple[int, int]]):
    """A contest's result at exactly its own chances, without the ties.

    Each way for the pools to decide it is a ticket, and d10s are the digits of the one drawn.
    """

    def __init__(self, contest: Contest) -> None:
        self.tickets = contest.ways()
        self.total = sum(self.tickets.values())
        super().__init__(len(str(self.total)), D10)

    def _number(self, faces: Sequence[int]) -> int:
        return int("".join([str(face % D10) for face in faces]))

    def again(self, faces: Sequence[int]) -> bool:
        """The highest numbers are left out, since they would favour the first tickets."""
        numbers: int = D10**self.count
        return self._number(faces) >= numbers - numbers % self.total

    def read(self, faces: Sequence[int]) -> tuple[int, int]:
        ends = list(accumulate(self.tickets.values()))
        return list(self.tickets)[bisect_right(ends, self._number(faces) % self.total)]

    def outcomes(self) -> dict[tuple[int, int], int]:
        return self.tickets

    def explain(self, faces: Sequence[int]) -> str:
        return f"a lot of {self.name()}" + (", void" if self.again(faces) else "")


def _outright_wins(ours: int, theirs: int, sides: int) -> list[int]:
    """Ways to hold the one best die, by how many of ours are below their best."""
    ways = [0] * ours
    for best in range(1, sides):
        topped = best**theirs - (best - 1) ** theirs
        for low in range(ours):
            ways[low] += topped * (best - 1) ** low * ((sides - best + 1) ** (ours - low) - 1)
    return [weight * comb(ours, low) for low, weight in enumerate(ways)]


def _tie_break_wins(ours: int, theirs: int, sides: int) -> list[int]:
    """Ways to share the best die and win on those below it, counted as in `_outright_wins`."""
    ways = [0] * ours
    # wins[gone]: ways to win with faces below `best`, once `gone` dice a side have cancelled.
    wins = [0] * (min(ours, theirs) + 1)
    for best in range(1, sides + 1):
        for top, weight in enumerate(_wins_by_top(ours, theirs, best, wins, least=1), 1):
            ways[ours - top] += weight
        wins = [
            wins[gone] + sum(_wins_by_top(ours - gone, theirs - gone, best, wins[gone:], least=0))
            for gone in range(len(wins))
        ]
    return ways


def _wins_by_top(ours: int, theirs: int, best: int, wins: list[int], least: int) -> list[int]:
    """Ways to win with 1, 2, ... of our dice on `best` and `least` or more of theirs."""
    below = best - 1
    fewer = 0 if least else below**theirs
    ways = []
    for top in range(1, ours + 1):
        level = comb(theirs, top) * wins[top] if top <= theirs else 0
        ways.append(comb(ours, top) * (fewer * below ** (ours - top) + level))
        if top <= theirs:
            fewer += comb(theirs, top) * below ** (theirs - top)
    return ways
