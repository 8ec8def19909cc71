"""Tables that a die is read against, written as in a rulebook: `"6-8" = "wounded"`."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Final, Generic, TypeVar

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.quantities import figure

__all__ = ["Table", "label_of", "ordered_rows", "span"]

T = TypeVar("T")
U = TypeVar("U")

OPEN: Final = 10**9


def span(label: object) -> tuple[int, int]:
    """The lowest and highest totals of a row such as `4`, `66 - 70 %`, `10+` or `3 or less`."""
    text = re.sub(r"(?<!\d)00(?!\d)", "100", figure(label).replace("%", "").strip())
    match = re.fullmatch(r"(-?\d{1,8}) ?(?:(?:-|to) ?(-?\d{1,8})|(\+|or more)|(or less))?", text)
    if not match:
        raise BadInput(f"row {quoted(label)} should look like 4, 6-8, 10+ or 3 or less.")
    low = -OPEN if match[4] else int(match[1])
    high = OPEN if match[3] else int(match[2] or match[1])
    if high < low:
        raise BadInput(f"row {quoted(label)} runs backwards.")
    return low, high


def label_of(low: int, high: int) -> str:
    if low == -OPEN:
        return f"{high} or less"
    if high == OPEN:
        return f"{low}+"
    return str(low) if low == high else f"{low}-{high}"


def ordered_rows(labels: Iterable[str], lowest: int, highest: int) -> dict[str, str]:
    """Map each row's tidy label to the one written, lowest first, refusing gaps and overlaps."""
    rows = sorted((*span(label), label) for label in labels)
    if not rows:
        raise BadInput("the table has no rows.")
    problems = []
    if rows[0][0] > lowest:
        problems.append(f"no row covers {label_of(lowest, rows[0][0] - 1)}.")
    for (_, end, before), (start, _, after) in pairwise(rows):
        between = f"rows {quoted(before)} and {quoted(after)}"
        if start <= end:
            problems.append(f"{between} overlap.")
        elif start > end + 1:
            problems.append(f"{between} leave a gap at {label_of(end + 1, start - 1)}.")
    if (top := max(high for _, high, _ in rows)) < highest:
        problems.append(f"no row covers {label_of(top + 1, highest)}.")
    if problems:
        raise BadInput(*problems)
    return {label_of(low, high): label for low, high, label in rows}


class Table(Generic[T]):
    """Results by row, lowest first. A total past either end reads the row at that end."""

    def __init__(self, rows: Mapping[str, T]) -> None:
        self.labels = sorted(rows, key=span)
        self.results = [rows[label] for label in self.labels]
        self._tops = [span(label)[1] for label in self.labels]

    def row(self, total: int) -> int:
        for index, top in enumerate(self._tops):
            if total <= top:
                return index
        return len(self._tops) - 1

    def at(self, total: int) -> T:
        return self.results[self.row(total)]

    def map(self, read: Callable[[T], U]) -> "Table[U]":
        return Table(dict(zip(self.labels, map(read, self.results), strict=True)))
