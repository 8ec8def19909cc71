"""How our TOML looks: where lines are folded, and which tables are inline. tomlkit writes it."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, Final, TypeVar

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Item, String, Table, Trivia

Holder = Container | Table
HolderT = TypeVar("HolderT", bound=Holder)

_WIDTH: Final = 98


def put(holder: Holder, key: str, value: object, remark: str = "") -> None:
    """Add a key and its value: on one line, unless it is a long text or list."""
    item = _inline(value)
    if len(f"{key} = {item.as_string()}") > _WIDTH:
        if isinstance(item, String):
            item = _folded(item)
        elif isinstance(item, Array):
            item = _in_rows(item)
    holder.add(key, item.comment(remark) if remark else item)


def fill(table: HolderT, content: Mapping[str, Any]) -> HolderT:
    """Add keys, with a heading for each table among them, and for each trigger."""
    for key, value in content.items():
        if not isinstance(value, dict) and key != "triggers":
            put(table, key, value)
    for key, value in content.items():
        if isinstance(value, dict):
            table.add(key, fill(tomlkit.table(), value))
        elif key == "triggers" and value:
            table.add(key, entries(value))
    return table


def entries(tables: Iterable[Mapping[str, Any]]) -> AoT:
    """A list, each of whose entries has a heading in double brackets."""
    listed = tomlkit.aot()
    for entry in tables:
        listed.append(table := tomlkit.table())
        for key, value in entry.items():
            put(table, key, value)
    return listed


def suggest(holder: Holder, key: str, value: object, remark: str = "") -> None:
    """Add a key and its value as a comment, which works once its # is removed."""
    pair = tomlkit.document()
    put(pair, key, value, remark)
    comment_out(holder, pair.as_string())


def explain(holder: Holder, text: str, indent: str = "") -> None:
    """Add a paragraph of comment. One that is indented hangs, as an item in a list."""
    hanging = f"{indent}    " if indent else ""
    lines = textwrap.fill(
        text, _WIDTH - 2, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False
    )
    comment_out(holder, lines)


def comment_out(holder: Holder, text: str) -> None:
    for line in text.rstrip("\n").split("\n"):
        holder.add(tomlkit.comment(line) if line else tomlkit.nl())


def _inline(value: object) -> Item:
    match value:
        case dict():
            table = tomlkit.inline_table().add(tomlkit.ws(" "))
            table.update({key: _inline(item) for key, item in value.items()})
            return table.add(tomlkit.ws(" "))
        case list() | tuple():
            # Made at one stroke: each `append` would count the whole array again.
            parted = [(tomlkit.ws(","), tomlkit.ws(" "), _inline(item)) for item in value]
            return Array(list(chain(*parted))[2:], Trivia())
        case float() if value.is_integer():
            return tomlkit.item(int(value))
    return tomlkit.item(value)


def _folded(text: String) -> String:
    """A backslash at the end of a line joins it to the next, so the text itself is unchanged."""
    lines = re.sub(r"(.{80,}? )(?=\S)", "\\1\\\\\n", text.as_string()[1:-1])
    return tomlkit.string(f"\n{lines}", multiline=True, escape=False)


def _in_rows(array: Array) -> Array:
    pieces: list[Item] = []
    room = 0
    for item in array:
        width = len(item.as_string()) + 2
        gap = " "
        if width > room:
            gap, room = "\n    ", _WIDTH - 3
        pieces += tomlkit.ws(gap), item, tomlkit.ws(",")
        room -= width
    return Array([*pieces, tomlkit.ws("\n")], Trivia())
