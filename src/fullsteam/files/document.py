"""A TOML file as people really save it, and where in it each key stands."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.quantities import plain
from fullsteam.engine.schema import Place, Problem
from fullsteam.files.syntax import KEY, MOST_PROBLEMS, read_toml

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOTTED = rf"{KEY}(?:[ \t]*\.[ \t]*{KEY})*"
_LINE = re.compile(rf"[ \t]*(?:(\[\[?)[ \t]*({_DOTTED})[ \t]*\]|({_DOTTED})[ \t]*=)")
# What other code pages, and stray UTF-8, come to when they are read as the Western one.
_GARBLED = (
    "[À-ÖØ-öø-ÿ]{4}|[‡‰ƒ]|[ÂÃÅ][\xa1-\xbf\u0152-\u0192]|â€|Ÿ|[a-z][ŒŠŽ]"
    "|[£¥¯³¹¤¦¨¬][^\\W\\d]|[^\\W\\d]{2}[£¥¯³¹¤¦¨¬¿¡¼¾§\u201a]"
)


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


def decode(data: bytes, name: str) -> str:
    """Text in Unicode with or without a mark, or else in the Western Windows code page."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
            if encoding == "cp1252":
                _refuse_if_garbled(text, name)
            return text
    raise BadInput(f"{name}: is not a text file, or its encoding is unknown. Save it as UTF-8.")


def _refuse_if_garbled(text: str, name: str) -> None:
    """Nothing says which code page a file is in, and a few names are too little to guess from."""
    if found := re.search(_GARBLED, text):
        line = text.count("\n", 0, found.start()) + 1
        near = text[max(0, found.start() - 10) : found.end() + 10].split("\n")
        shown = next(part for part in near if found[0] in part)
        raise BadInput(
            f"{name}, line {line}: the file is not UTF-8, and as Western text it would read "
            f"{quoted(shown)}. Save it as UTF-8."
        )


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
    """

    def __init__(self, name: str, content: dict[str, Any], text: str = "") -> None:
        self.name = name
        self.content = content
        self.text = text
        self.folder: Path | None = None

    @classmethod
    def open(cls, path: Path) -> "Document":
        document = cls.of_bytes(str(path), read_bytes(path))
        document.folder = path.parent
        return document

    @classmethod
    def of_bytes(cls, name: str, data: bytes) -> "Document":
        """From the bytes of a file, such as an upload."""
        if not (text := decode(within_limit(name, data), name)).strip():
            raise BadInput(f"{name}: is empty.")
        return cls.parse(name, text)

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
