"""Throws: which dice to pick up, and how to read them."""

import re
from collections.abc import Sequence
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

from fullsteam.engine import limits, quantities
from fullsteam.engine.errors import BadInput, TooLarge
from fullsteam.engine.quantities import Dice
from fullsteam.engine.tables import Table
from fullsteam.engine.wording import counted

__all__ = [
    "D6",
    "D10",
    "D100",
    "MOST_CALLS",
    "Hits",
    "Lookup",
    "Lookups",
    "Sum",
    "Throw",
    "Under",
    "modified",
    "shown",
    "too_large",
    "within_odds_limit",
]

T = TypeVar("T")

D6: Final = 6
D10: Final = 10
D100: Final = 100
MOST_OUTCOMES: Final = 100_000
MOST_CALLS: Final = 40
_DIGITS: Final = {66: 2, 666: 3}


def too_large(cause: str) -> TooLarge:
    return TooLarge(f"These odds are too large to list: {cause}. Estimate them with `sim`.")


@mypyc_attr(allow_interpreted_subclasses=True)
class Throw(Generic[T]):
    """Some dice, and the way they are read. What is read must be hashable."""

    def __init__(self, count: int, sides: int) -> None:
        if count > limits.DICE:
            raise BadInput(f"{count:,} dice are past the limit of {limits.DICE:,} in one throw.")
        self.count = count
        self.sides = sides
        setattr(self, "_made", True)  # noqa: B010  # For cached_property, as in Bot.

    def read(self, faces: Sequence[int]) -> T:
        raise NotImplementedError

    def again(self, faces: Sequence[int]) -> bool:
        """Whether these faces decide nothing, so that all must be thrown again."""
        return False

    def outcomes(self) -> dict[T, int]:
        """Each result with a whole-number weight above 0. This default tries every face."""
        if self.sides**self.count > MOST_OUTCOMES:
            raise too_large(f"{self.name()} can fall too many ways")
        weights: dict[T, int] = {}
        for faces in product(range(1, self.sides + 1), repeat=self.count):
            if not self.again(faces):
                result = self.read(faces)
                weights[result] = weights.get(result, 0) + 1
        return weights

    def grade(self, face: int) -> object:
        """Faces of one grade read alike. With `ordered`, it keeps triggers' odds small."""
        return face

    def ordered(self) -> bool:
        """Whether it could matter which die shows which face."""
        return True

    def name(self) -> str:
        """What to pick up, for someone with real dice."""
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def explain(self, faces: Sequence[int]) -> str:
        return f"{self.name()} {shown(faces)}"

    def owners(self) -> list[str] | None:
        """The seat whose luck each die is, where that is not the thrower's."""
        return None

    def wanted(self) -> str:
        """What the thrower is hoping for, if that can be put in a few words."""
        return ""

    def calls(self) -> dict[str, list[int]]:
        """Results that a player may call instead of typing faces, each with faces that read so."""
        return {}


def shown(faces: Sequence[int]) -> str:
    return f"[{' '.join([str(face) for face in faces])}]"


def modified(total: int, modifier: int) -> str:
    return f" {modifier:+} = {total + modifier}" if modifier else ""


def within_odds_limit(count: int) -> None:
    if count > limits.ODDS_DICE:
        raise too_large(f"the limit is {limits.ODDS_DICE} dice a side")


@mypyc_attr(allow_interpreted_subclasses=True)
class Sum(Throw[int]):
    """The total of the faces, plus a modifier."""

    def __init__(self, count: int, sides: int, modifier: int = 0) -> None:
        super().__init__(count, sides)
        self.modifier = modifier

    @staticmethod
    def of(dice: Dice | str) -> "Sum":
        """From dice as they are written, such as `2d6+1`."""
        number, sides, modifier = quantities.dice(dice) if isinstance(dice, str) else dice
        if sides in _DIGITS:
            return Digits(number, _DIGITS[sides], modifier)
        return Sum(number, sides, modifier)

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces) + self.modifier

    def ordered(self) -> bool:
        return False

    def outcomes(self) -> dict[int, int]:
        within_odds_limit(self.count)
        ways = [1]
        for _ in range(self.count):
            # Each new total is the sum of a window of the old ones, so slide the window.
            window, old, ways = 0, ways, []
            for index in range(len(old) + self.sides - 1):
                window += old[index] if index < len(old) else 0
                window -= old[index - self.sides] if index >= self.sides else 0
                ways.append(window)
        return dict(enumerate(ways, self.count + self.modifier))

    def explain(self, faces: Sequence[int]) -> str:
        total = modified(sum(faces), self.modifier) or f" = {sum(faces)}" * (self.count > 1)
        return super().explain(faces) + total


class Digits(Sum):
    """A D66 is two d6, read as tens and units. A D666 is three."""

    def __init__(self, number: int, digits: int, modifier: int = 0) -> None:
        super().__init__(number * digits, D6, modifier)
        self.digits = digits

    def read(self, faces: Sequence[int]) -> int:
        total = self.modifier
        for first in range(0, self.count, self.digits):
            total += int("".join([str(face) for face in faces[first : first + self.digits]]))
        return total

    def ordered(self) -> bool:
        return True

    def outcomes(self) -> dict[int, int]:
        return Throw.outcomes(self)

    def explain(self, faces: Sequence[int]) -> str:
        total = self.read(faces) - self.modifier
        return f"{self.name()} {shown(faces)} read as {total}{modified(total, self.modifier)}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Hits(Throw[int]):
    """How many dice show `needs` or more."""

    def __init__(self, count: int, sides: int, needs: int) -> None:
        super().__init__(count, sides)
        self.needs = needs

    def read(self, faces: Sequence[int]) -> int:
        return sum(face >= self.needs for face in faces)

    def grade(self, face: int) -> object:
        return face >= self.needs

    def ordered(self) -> bool:
        return False

    def outcomes(self) -> dict[int, int]:
        within_odds_limit(self.count)
        misses = min(max(self.needs - 1, 0), self.sides)
        hits, count = self.sides - misses, self.count
        ways = {n: comb(count, n) * hits**n * misses ** (count - n) for n in range(count + 1)}
        return {n: weight for n, weight in ways.items() if weight}

    def explain(self, faces: Sequence[int]) -> str:
        return f"{super().explain(faces)} needing {self.needs}+"

    def wanted(self) -> str:
        return f"{self.needs}+"

    def calls(self) -> dict[str, list[int]]:
        if not 1 < self.needs <= self.sides:
            return {}
        return {
            counted(hits, "hit"): [self.needs] * hits + [self.needs - 1] * (self.count - hits)
            for hits in range(min(self.count, MOST_CALLS) + 1)
        }


@mypyc_attr(allow_interpreted_subclasses=True)
class Under(Throw[bool]):
    """Whether one die shows `most` or less, as in a percentile test."""

    def __init__(self, sides: int, most: int) -> None:
        super().__init__(1, sides)
        self.most = most

    def read(self, faces: Sequence[int]) -> bool:
        return faces[0] <= self.most

    def explain(self, faces: Sequence[int]) -> str:
        return f"{super().explain(faces)} needing {self.most} or less"

    def wanted(self) -> str:
        return f"{self.most} or less"

    def calls(self) -> dict[str, list[int]]:
        if not 1 <= self.most < self.sides:
            return {}
        return {"made it": [self.most], "failed": [self.most + 1]}


@mypyc_attr(allow_interpreted_subclasses=True)
class Lookup(Throw[T]):
    """The row of a table that one die, plus a modifier, falls in."""

    def __init__(self, table: Table[T], sides: int, modifier: int = 0) -> None:
        super().__init__(1, sides)
        self.table = table
        self.modifier = modifier

    def read(self, faces: Sequence[int]) -> T:
        return self.table.at(faces[0] + self.modifier)

    def explain(self, faces: Sequence[int]) -> str:
        row = self.table.row(faces[0] + self.modifier)
        total = super().explain(faces) + modified(faces[0], self.modifier)
        result = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", str(self.table.results[row]))
        return f"{total}, row {self.table.labels[row]}: {result}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Lookups(Throw[tuple[T, ...]]):
    """A row for each of several dice, lowest row first: order is dropped to keep odds small."""

    def __init__(self, count: int, table: Table[T], sides: int, modifier: int = 0) -> None:
        super().__init__(count, sides)
        self.table = table
        self.modifier = modifier

    def read(self, faces: Sequence[int]) -> tuple[T, ...]:
        return tuple([self.table.at(face + self.modifier) for face in sorted(faces)])

    def ordered(self) -> bool:
        return False

    def outcomes(self) -> dict[tuple[T, ...], int]:
        rows = [self.table.row(face + self.modifier) for face in range(1, self.sides + 1)]
        reachable = sorted(set(rows))
        if comb(self.count + len(reachable) - 1, self.count) > MOST_OUTCOMES:
            raise too_large(f"{self.name()} can fall too many ways on this table")
        weights: dict[tuple[T, ...], int] = {}
        for picked in combinations_with_replacement(reachable, self.count):
            orders, left = 1, self.count
            for row in reachable:
                orders *= comb(left, picked.count(row))
                left -= picked.count(row)
            results = tuple([self.table.results[row] for row in picked])
            ways = orders * prod([rows.count(row) for row in picked])
            weights[results] = weights.get(results, 0) + ways
        return weights

    def explain(self, faces: Sequence[int]) -> str:
        one = Lookup(self.table, self.sides, self.modifier)
        return "; ".join([one.explain([face]) for face in faces])
