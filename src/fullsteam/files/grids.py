"""Rows of cells, from CSV or a workbook, and cells that a spreadsheet will not take for formulas."""

import csv
import io
import re
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import json

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.files.document import decode, within_limit

SUFFIXES: Final = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

_WORKBOOKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS: Final = ",;\t|"
_MOST_ROWS: Final = 10 * limits.UNITS  # Room for titles and remarks.
_PATIENCE: Final = 20  # Seconds.
_END: Final = "\0"  # In no text; a row of its own unless an open quotation mark swallows it.
_LIVE: Final = re.compile(r"'*[\s=+\-@]")


Row = tuple[int, list[str]]


class Grid(NamedTuple):
    """A workbook's sheet, which has a `title`, or CSV as one `separator` would split it.

    Blank rows are left out, and the rest are numbered as a spreadsheet would number them.
    """

    rows: list[Row]
    title: str = ""
    separator: str = ""
    fault: str = ""

    @property
    def too_long(self) -> bool:
        return len(self.rows) >= _MOST_ROWS - 1


def grids_in(name: str, data: bytes) -> list[Grid]:
    """Every visible sheet of a workbook, or every way of reading a text."""
    within_limit(name, data)
    if data.startswith(_WORKBOOKS):
        return [Grid(_numbered(rows), title) for title, rows in _sheets(name, data).items()]
    if not (text := decode(data, name)).strip():
        raise BadInput(f"{name}: is empty.")
    return [_split(text, mark) for mark in [m for m in _SEPARATORS if m in text] or [","]]


def inert(text: str) -> str:
    """Text behind the apostrophe that stops a spreadsheet from running it, if it needs one."""
    return f"'{text}" if _LIVE.match(text) else text


def as_typed(cell: str) -> str:
    """The inverse of `inert`."""
    return cell[1:] if cell.startswith("'") and _LIVE.match(cell) else cell


def _numbered(rows: Iterable[list[str]]) -> list[Row]:
    filled = (row for row in enumerate(rows, 1) if "".join(row[1]).strip())
    return [(number, [c.strip() for c in row]) for number, row in islice(filled, _MOST_ROWS)]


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


def _sheets(name: str, data: bytes) -> dict[str, list[list[str]]]:
    import subprocess

    script = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    try:
        run = subprocess.run(script, input=data, capture_output=True, timeout=_PATIENCE, check=True)
    except subprocess.SubprocessError:
        raise BadInput(
            f"{name}: is damaged, or past the limit of a million cells a sheet. "
            "Clear any stray cells far from the roster, or save it as CSV."
        ) from None
    answer: str | dict[str, list[list[str]]] = json.decode(run.stdout)
    if isinstance(answer, str):
        raise BadInput(f"{name}: {answer}")
    return answer
