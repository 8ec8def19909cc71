"""A roster's rows as the `units` of a scenario: finds the header, and blames by row and column."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, islice, pairwise
from typing import Any, Final, NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.quantities import plain
from fullsteam.engine.scenario import Placement
from fullsteam.engine.schema import Place
from fullsteam.engine.shapes import shape_of, written_fields
from fullsteam.files.cautions import caution
from fullsteam.files.document import Document, dotted, key_name
from fullsteam.files.grids import FAILED, Grid, Row, as_typed, cell_name, grids_in
from fullsteam.files.review import Review
from fullsteam.files.syntax import MOST_PROBLEMS

_TITLE_ROWS: Final = 50
_MOST_COLUMNS: Final = 16_384  # As in a spreadsheet.
_HEADING: Final = re.compile(r"(.*?) ?(?:[(\[](.+)[)\]])?:?")
_REMARKS: Final = re.compile(r"#|(note|remark|comment)s?$", re.I)
# A unit's note is for all to read, but a column of that name is the user's own.
_PRIVATE: Final = {"note"}
_FIGURE: Final = re.compile(r"[+-]?[\d., /\u2044-]+(e[+-]?\d+)?")
_TOTAL: Final = re.compile(r"((grand |sub[ -]?)?totals?|sum|summe|gesamt|totale?|totaal)\b", re.I)
_DECIMAL: Final = re.compile(r"[+-]?\d+\.\d+")
_GROUPED: Final = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_DATE: Final = re.compile(r"\d{4}-\d\d-\d\d( [\d:.]+)?")


class _Column(NamedTuple):
    """`weapons.1.type` has a path of three parts, and `x (cm)` a measure."""

    path: tuple[str, ...]
    measure: str

    @classmethod
    def headed(cls, heading: str) -> "_Column":
        match = _HEADING.fullmatch(plain(heading[:100]))
        assert match
        path = tuple(key_name(part) for part in match[1].split("."))
        return cls(path, "" if path[-1] in ("name", "id") else match[2] or "")


class Sheet(Document):
    """Its content is `units`: a table of the filled cells of each row."""

    def __init__(self, name: str, units: list[dict[str, Any]], numbers: list[int]) -> None:
        super().__init__(name, {"units": units})
        self._numbers = numbers

    @classmethod
    def read(
        cls,
        name: str,
        data: bytes,
        placement: type[Placement],
        review: Review,
        encoding: str | None = None,
    ) -> "Sheet":
        """Rows and columns that make no sense are reported to `review`, and left out."""
        keys = [field.name for field in written_fields(shape_of(placement))]
        grid, top = _find_header(name, grids_in(name, data, encoding), keys)
        if len(top[1]) > _MOST_COLUMNS:
            raise BadInput(f"{name}: is past the limit of {_MOST_COLUMNS:,} columns.")
        table = _Table(grid, top, keys)
        if len(table.rows) > limits.UNITS or grid.too_long:
            raise BadInput(f"{name}: is past the limit of {limits.UNITS:,} units.")
        if grid.fault:
            raise BadInput(f"{name}, {grid.fault}")
        faults = list(islice(table.faults(), MOST_PROBLEMS))
        messages = [f"{name}, row {number}: {cause}" for number, cause in faults]
        if len(faults) == MOST_PROBLEMS or any(table.clashes()):
            raise BadInput(*messages)
        review.messages += messages
        for number, doubt in islice(table.doubts(), MOST_PROBLEMS):
            caution(f"{name}, row {number}: {doubt}")
        faulty = dict(faults)
        units = {number: table.unit(row) for number, row in table.rows if number not in faulty}
        return cls(name, list(units.values()), list(units))

    def where(self, place: Place) -> str:
        match place:
            case ("units", int(index), *column):
                parts = [self.name, f"row {self._numbers[index]}", dotted(tuple(column))]
                return ", ".join(part for part in parts if part)
        return self.name


def _filled(grid: Grid) -> Iterator[Row]:
    """The rows but for remarks. `# Second wave` is one; a unit called `#1`, with its type, is not."""
    for number, row in grid.rows:
        first, *others = filter(None, row)
        if others or not first.startswith("#"):
            yield number, row


def _find_header(name: str, grids: list[Grid], keys: Collection[str]) -> tuple[Grid, Row]:
    """The row near the top that names the most keys. Whatever is above it is a title."""

    def score(row: Row) -> int:
        named = {_Column.headed(cell).path[0] for cell in row[1][:_MOST_COLUMNS] if cell}
        return len(named.intersection(keys)) + ("type" in named)

    tops = [(g, max(islice(_filled(g), _TITLE_ROWS), key=score, default=(0, []))) for g in grids]
    headed = [(grid, top) for grid, top in tops if score(top) > 1]
    if not headed and (faults := [grid.fault for grid in grids if grid.fault]):
        raise BadInput(f"{name}, {faults[0]}")
    if not headed:
        raise BadInput(f"{name}: has no header. Begin with a row of columns: {', '.join(keys)}.")
    if len(sheets := [(grid, top) for grid, top in headed if grid.title]) > 1:
        return _choose_sheet(name, sheets, keys)
    return max(headed, key=lambda found: score(found[1]))


def _choose_sheet(
    name: str, sheets: list[tuple[Grid, Row]], keys: Collection[str]
) -> tuple[Grid, Row]:
    """The only one whose every column belongs in a roster. A price list has a type column too."""
    titles = ", ".join(repr(grid.title) for grid, _ in sheets)
    rosters = [(grid, top) for grid, top in sheets if _Table(grid, top, keys).is_headed_soundly()]
    if not rosters:
        raise BadInput(
            f"{name}: each of the sheets {titles} has a column that no roster has. "
            "Hide all but the roster, to see which."
        )
    if len(rosters) > 1:
        titles = ", ".join(repr(grid.title) for grid, _ in rosters)
        raise BadInput(f"{name}: the sheets {titles} each hold a roster. Hide all but one.")
    [(grid, top)] = rosters
    caution(
        f"{name}: {grid.title!r} was read. Of the sheets {titles}, only it has a roster's columns."
    )
    return grid, top


class _Table:
    """A header and the rows under it. Columns headed `notes`, or with a #, are the user's own."""

    def __init__(self, grid: Grid, header: Row, keys: Collection[str]) -> None:
        self._separator = grid.separator
        self._doubts = grid.doubts
        self._keys = keys
        self._top, self._headings = header
        self._columns = {
            index: _Column.headed(heading)
            for index, heading in enumerate(self._headings)
            if heading and (key_name(heading) in {*keys} - _PRIVATE or not _REMARKS.match(heading))
        }
        self._type_columns = [i for i, each in self._columns.items() if each.path == ("type",)]
        below = (row for row in _filled(grid) if row[0] > self._top and row[1] != self._headings)
        self.rows: list[Row] = []
        self._totals: list[int] = []
        for number, row in below:
            if self._is_total(row):
                self._totals.append(number)
            elif not set(row) <= {"", FAILED} or self._failed(row):
                self.rows.append((number, row))
        cells = (cell for _, row in self.rows for cell in row)
        pointed = (_DECIMAL.fullmatch(cell) and not _GROUPED.fullmatch(cell) for cell in cells)
        self._continental = self._separator == ";" and not any(pointed)

    def unit(self, row: list[str]) -> dict[str, Any]:
        unit: dict[str, Any] = {}
        for index, cell in enumerate(row):
            if cell and (column := self._columns.get(index)) and column.path[0] in self._keys:
                table = unit
                for part in column.path[:-1]:
                    table = table.setdefault(part, {})
                measured = column.measure and _FIGURE.fullmatch(plain(cell))
                table[column.path[-1]] = f"{cell} {column.measure}" if measured else as_typed(cell)
        return unit

    def faults(self) -> Iterator[tuple[int, str]]:
        yield from ((self._top, cause) for cause in chain(self._strangers(), self.clashes()))
        narrowest = min((len(row) for _, row in self.rows), default=0)
        for number, row in [(self._top, self._headings), *self.rows]:
            for index in self._failed(row):
                cell = cell_name(number, index)
                yield number, f"the formula in cell {cell} has no value. Mend it, and save."
        for number, row in self.rows:
            yield from ((number, cause) for cause in self._row_faults(row, narrowest))

    def doubts(self) -> Iterator[tuple[int, str]]:
        """What was read, but perhaps not as it was meant."""
        yield from ((number, "is a total, and is passed over.") for number in self._totals)
        numbers = {number for number, _ in self.rows}
        for (row, column), doubt in self._doubts.items():
            if row + 1 in numbers and column in self._columns:
                yield row + 1, f"cell {cell_name(row + 1, column)} {doubt}"

    def is_headed_soundly(self) -> bool:
        return not any(chain(self._strangers(), self.clashes()))

    def _is_total(self, row: list[str]) -> bool:
        """A unit may be called Total Eclipse, but then it has a type."""
        kind = "".join(row[index] for index in self._type_columns if index < len(row))
        if _TOTAL.fullmatch(kind.rstrip(":")):
            return True
        return (kind in ("", FAILED) or kind.isdecimal()) and any(map(_TOTAL.match, row[:3]))

    def _failed(self, row: list[str]) -> list[int]:
        return [i for i, cell in enumerate(row) if cell == FAILED and i in self._columns]

    def clashes(self) -> Iterator[str]:
        """What in the header keeps any row from being read."""
        paths = sorted(column.path for column in self._columns.values())
        for path, following in pairwise(paths):
            if following[: len(path)] == path:
                yield f"the column {quoted(dotted(path))} is given twice."
        if ("type",) not in paths:
            yield "needs a column headed type."

    def _strangers(self) -> Iterator[str]:
        for index, (path, _) in self._columns.items():
            if path[0] not in self._keys and self._headings[index] != FAILED:
                cause = unknown("column", self._headings[index], self._keys)
                yield f"{cause} To keep a column of notes, begin its heading with #."

    def _row_faults(self, row: list[str], narrowest: int) -> Iterator[str]:
        split = self._separator == "," and len(row) > max(len(self._headings), narrowest)
        unheaded = [
            c
            for i, c in enumerate(row)
            if c not in ("", FAILED) and not "".join(self._headings[i : i + 1])
        ]
        if split:
            yield (
                f"has {len(row)} cells under {len(self._headings)} headings. "
                'Put quotes around a cell that holds a comma, such as "1,5".'
            )
        elif unheaded:
            yield f"{quoted(unheaded[0])} is in a column that has no heading."
        for index, cell in enumerate(row):
            if index not in self._columns:
                continue
            if not self._separator and _DATE.fullmatch(cell):
                heading = self._headings[index]
                yield f"the spreadsheet has made a date of {heading}. Format the cell as text."
            elif self._continental and _GROUPED.fullmatch(cell):
                yield (
                    f"{quoted(cell)} is ambiguous: among semicolons, the point may mark thousands "
                    f"or decimals. Write {cell.replace('.', '')} or {cell}0."
                )
