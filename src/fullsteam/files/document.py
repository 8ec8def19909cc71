"""A TOML file as people really save it, and where in it each key stands."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.engine.quantities import plain
from fullsteam.engine.schema import Place, Problem
from fullsteam.files.syntax import KEY, MOST_PROBLEMS, read_toml
from fullsteam.files.text import decode

_DOTTED = rf"{KEY}(?:[ \t]*\.[ \t]*{KEY})*"
_LINE = re.compile(rf"[ \t]*(?:(\[\[?)[ \t]*({_DOTTED})[ \t]*\]|({_DOTTED})[ \t]*=)")


def read_bytes(path: Path, limit: int = limits.TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}.") from None
    return within_limit(str(path), data, limit)


def within_limit(name: str, data: bytes, limit: int = limits.TEXT_BYTES) -> bytes:
    if len(data) > limit:
        raise BadInput(f"{name}: is past the limit of {limit // 1_000_000} MB.")
    return data


def key_name(key: str) -> str:
    """A key as it is compared: case, hyphens and spaces do not matter."""
    if key.isascii() and key.isidentifier():
        return key.lower()
    return re.sub(r"[ -]", "_", plain(key))


def dotted(place: Place) -> str:
    """A place as users write it. Lists count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in place)


class Document:
    """Plain values with a name to blame: a file's, or that of a command-line flag.

    Only one that was opened from disk has a `folder`, in which to look for the files that it names.
    It has an `encoding` only if the user named one.
    """

    def __init__(self, name: str, content: dict[str, Any], text: str = "") -> None:
        self.name = name
        self.content = content
        self.text = text
        self.folder: Path | None = None
        self.encoding: str | None = None

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> "Document":
        document = cls.of_bytes(str(path), read_bytes(path), encoding)
        document.folder = path.parent
        return document

    @classmethod
    def of_bytes(cls, name: str, data: bytes, encoding: str | None = None) -> "Document":
        """From the bytes of a file, such as an upload."""
        if not (text := decode(within_limit(name, data), name, encoding)).strip():
            raise BadInput(f"{name}: is empty.")
        document = cls.parse(name, text)
        document.encoding = encoding
        return document

    @classmethod
    def parse(cls, name: str, text: str) -> "Document":
        return cls(name, *read_toml(name, text))

    @classmethod
    def of_settings(cls, name: str, settings: Iterable[str]) -> "Document":
        """From `key=value` words, whose keys may be dotted."""
        content: dict[str, Any] = {}
        for setting in settings:
            path, equals, value = setting.partition("=")
            *tables, key = path.strip().split(".", limits.DEPTH)
            if not equals or not key:
                raise BadInput(f"{name}: {setting!r} should look like key=value.")
            table = content
            for part in tables:
                table = table.setdefault(part, {})
                if not isinstance(table, dict):
                    raise BadInput(f"{name}: {part} is given twice.")
            if key in table:
                raise BadInput(f"{name}: {path} is given twice.")
            table[key] = value.strip()
        return cls(name, content)

    def get(self, key: str) -> Any:
        spellings = [written for written in self.content if key_name(written) == key]
        self.refuse(((written,), "is given twice.") for written in spellings[1:])
        return self.content[spellings[0]] if spellings else None

    def without(self, *keys: str) -> dict[str, Any]:
        return {key: value for key, value in self.content.items() if key_name(key) not in keys}

    def error(self, problems: Sequence[Problem]) -> BadInput:
        """An error that gives each problem's file, line and key."""
        messages = [f"{self.where(place)}: {cause}" for place, cause in problems[:MOST_PROBLEMS]]
        if len(problems) > MOST_PROBLEMS:
            messages.append(f"{self.name}: has more problems than these {MOST_PROBLEMS}.")
        return BadInput(*messages)

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise the error for these problems, if there are any."""
        if found := list(problems):
            raise self.error(found)

    def where(self, place: Place) -> str:
        parts = tuple(part if isinstance(part, int) else key_name(part) for part in place)
        prefixes = (parts[:end] for end in range(len(parts), 0, -1))
        line = next((self._lines[prefix] for prefix in prefixes if prefix in self._lines), None)
        where = [self.name, f"line {line}" if line else "", dotted(place)]
        return ", ".join(part for part in where if part)

    @cached_property
    def _lines(self) -> dict[Place, int]:
        lines: dict[Place, int] = {}
        entries: Counter[Place] = Counter()
        table: Place = ()
        for number, line in enumerate(self.text.split("\n"), 1):
            if not (match := _LINE.match(line)):
                continue
            keys = [key_name(key.strip("\"'")) for key in re.findall(KEY, match[2] or match[3])]
            place = () if match[1] else table
            for index, key in enumerate(keys, 1):
                place = (*place, key)
                if match[1] == "[[" and index == len(keys):
                    entries[place] += 1
                lines.setdefault(place, number)
                if place in entries:
                    place = (*place, entries[place] - 1)
                    lines.setdefault(place, number)
            if match[1]:
                table = place
        return lines
