"""Plain output that users' text cannot steer."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence

from msgspec import json

from fullsteam.engine.schema import printable

WIDEST = 100


def say(text: str = "", flush: bool = False) -> None:
    print(printable(text), flush=flush)


def say_json(document: object) -> None:
    """JSON is UTF-8, whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(json.encode(document) + b"\n")


def wrapped(text: str, indent: str = "") -> str:
    width = min(WIDEST, shutil.get_terminal_size().columns)
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent)


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        yield (indent + "  ".join(cells)).rstrip()
