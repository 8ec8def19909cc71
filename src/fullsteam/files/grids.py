"""Rows of cells, from CSV or a workbook, and cells that a spreadsheet will not take for formulas."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import Struct, json

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.quantities import is_measure
from fullsteam.files.document import within_limit
from fullsteam.files.text import decode

SUFFIXES: Final = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

_WORKBOOKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS: Final = ",;\t|"
_MOST_ROWS: Final = 10 * limits.UNITS  # Room for titles and remarks.
_PATIENCE: Final = 20  # Seconds.
_END: Final = "\0"  # In no text; a row of its own unless an open quotation mark swallows it.
_LIVE: Final = re.compile(r"'*[\s=+\-@]")
FAILED: Final = "\0failed"  # Stands for a formula that shows an error, or was never worked out.

Row = tuple[int, list[str]]
Cell = tuple[int, int]  # Row and column, from 0.


class _Worksheet(Struct):
    """As workbook.py reports it."""

    rows: list[list[str]]
    failed: list[Cell]
    labels: list[tuple[Cell, str]]
    merged: list[tuple[Cell, Cell]]


class Grid(NamedTuple):
    """A workbook's sheet, which has a `title`, or CSV as one `separator` would split it.

    Blank rows are left out, and the rest are numbered as a spreadsheet would number them.
    `doubts` say which cells show more than was read.
    """

    rows: list[Row]
    title: str = ""
    separator: str = ""
    fault: str = ""
    doubts: Mapping[Cell, str] = {}

    @property
    def too_long(self) -> bool:
        return len(self.rows) >= _MOST_ROWS - 1


def grids_in(name: str, data: bytes, encoding: str | None = None) -> list[Grid]:
    """Every visible sheet of a workbook, or every way of reading a text."""
    within_limit(name, data)
    if data.startswith(_WORKBOOKS):
        return [_as_shown(title, sheet) for title, sheet in _sheets(name, data).items()]
    if not (text := decode(data, name, encoding)).strip():
        raise BadInput(f"{name}: is empty.")
    return [_split(text, mark) for mark in [m for m in _SEPARATORS if m in text] or [","]]


def inert(text: str) -> str:
    """Text behind the apostrophe that stops a spreadsheet from running it, if it needs one."""
    return f"'{text}" if _LIVE.match(text) else text


def cell_name(number: int, column: int) -> str:
    """As a spreadsheet calls it: the column 3 of row 2 is D2."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{number}"


def as_typed(cell: str) -> str:
    """The inverse of `inert`."""
    return cell[1:] if cell.startswith("'") and _LIVE.match(cell) else cell


def _numbered(rows: Iterable[list[str]]) -> list[Row]:
    filled = (row for row in enumerate(rows, 1) if "".join(row[1]).strip())
    return [(number, [c.strip() for c in row]) for number, row in islice(filled, _MOST_ROWS)]


def _as_shown(title: str, sheet: _Worksheet) -> Grid:
    rows, doubts = sheet.rows, {}

    def show(row: int, column: int, text: str) -> None:
        rows.extend([] for _ in range(len(rows), row + 1))
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text

    def shown(row: int, column: int) -> str:
        return rows[row][column] if row < len(rows) and column < len(rows[row]) else ""

    for cell in sheet.failed:
        show(*cell, FAILED)
    for cell, label in sheet.labels:
        if is_measure(label):
            show(*cell, f"{shown(*cell)} {label}")
        elif any(map(str.isalpha, label)):
            doubts[cell] = f"is read as {shown(*cell)}, without the {quoted(label)} of its format."
    filled = [any(row) for row in rows]  # A unit that is two rows tall is still one unit.
    for (top, left), (bottom, right) in sheet.merged:
        for row in range(top, min(bottom + 1, len(rows))):
            if filled[row]:
                show(row, left, shown(top, left))
                if right > left and shown(top, left):
                    doubts[row, left] = "is merged with the next column, which is read as empty."
    return Grid(_numbered(rows), title, doubts=doubts)


def _split(text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    try:
        *rows, (number, last) = _numbered(reader)
    except csv.Error:
        rows, number, last = [], reader.line_num, []
    if last == [_END]:
        return Grid(rows, separator=separator)
    cause = "a quotation mark is left open, or a cell is far too long"
    return Grid(rows, separator=separator, fault=f"row {number}: {cause}.")


def _sheets(name: str, data: bytes) -> dict[str, _Worksheet]:
    import subprocess

    script = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    try:
        run = subprocess.run(script, input=data, capture_output=True, timeout=_PATIENCE, check=True)
    except subprocess.SubprocessError:
        raise BadInput(
            f"{name}: is damaged, or past the limit of a million cells a sheet. "
            "Clear any stray cells far from the roster, or save it as CSV."
        ) from None
    answer: str | dict[str, _Worksheet] = json.decode(run.stdout, type=str | dict[str, _Worksheet])
    if isinstance(answer, str):
        raise BadInput(f"{name}: {answer}")
    return answer
