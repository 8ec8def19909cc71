"""Rows of cells, from CSV or a workbook, and cells that a spreadsheet will not take for formulas."""

import csv
import io
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import json

from fullsteam.engine.errors import BadInput
from fullsteam.files.document import decode, within_limit

SUFFIXES: Final = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

_WORKBOOKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS: Final = ",;\t|"
_PATIENCE: Final = 20  # Seconds.
_END: Final = "\0"  # In no text; a row of its own unless an open quotation mark swallows it.
_LIVE: Final = re.compile(r"'*[\s=+\-@]")


class Grid(NamedTuple):
    """A workbook's sheet, which has a `title`, or CSV as one `separator` would split it."""

    rows: list[list[str]]
    title: str = ""
    separator: str = ""
    fault: str = ""


def grids_in(name: str, data: bytes) -> list[Grid]:
    """Every visible sheet of a workbook, or every way of reading a text."""
    within_limit(name, data)
    if data.startswith(_WORKBOOKS):
        return [Grid(rows, title) for title, rows in _sheets(name, data).items()]
    text = decode(data, name)
    return [_split(text, mark) for mark in [m for m in _SEPARATORS if m in text] or [","]]


def inert(text: str) -> str:
    """Text behind the apostrophe that stops a spreadsheet from running it, if it needs one."""
    return f"'{text}" if _LIVE.match(text) else text


def as_typed(cell: str) -> str:
    """The inverse of `inert`."""
    return cell[1:] if cell.startswith("'") and _LIVE.match(cell) else cell


def _split(text: str, separator: str) -> Grid:
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return Grid(rows, separator=separator)
            if row and row[-1].endswith(_END):
                break
            rows.append(row)
    fault = f"row {len(rows) + 1}: a quotation mark is left open, or a cell is far too long."
    return Grid(rows, separator=separator, fault=fault)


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
