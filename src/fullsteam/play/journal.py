"""The journal: an entry for each event, with its dice and its rule, grouped into actions."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct, json, structs

from fullsteam.engine.context import SeenBy
from fullsteam.engine.rules import KIND_COUNTED, Counts, EventKind, Origin
from fullsteam.engine.scenario import GM

Format = Literal["text", "markdown", "html", "json"]


class Rolled(Struct, frozen=True):
    """One throw as it fell. `seats` says whose luck each face was; `rule` called for it."""

    text: str
    sides: int
    faces: list[int]
    seats: list[str]
    rule: str = ""


class Entry(Struct, frozen=True, omit_defaults=True):
    """One event, and its line of `text`, which is empty if it goes without saying.

    It has no rule if the game master did it; `changed` marks a user's house rule. `figures` are the
    numbers and truths that the line quotes. As stored, `action` counts from 1 in each step, and an
    old save's lines have neither that nor a `kind`; `visible` gives them both. `headline` and
    `feat` are for the story, where the rule has them.
    """

    turn: int
    text: str
    rule: str = ""
    origin: Origin | None = None
    changed: bool = False
    unit: str | None = None
    target: str | None = None
    counts: Counts = ""
    rolls: tuple[Rolled, ...] = ()
    seen_by: SeenBy = None
    kind: EventKind = ""
    action: int = 0
    by: str | None = None
    figures: dict[str, bool | int | float] = {}
    headline: str = ""
    feat: str = ""

    @property
    def citation(self) -> str:
        if self.origin is None:
            return "game master"
        return f"{origin_label(self.origin, self.changed)}: {self.rule}"

    def __str__(self) -> str:
        return f"{self.text} [{self.citation}]"


def origin_label(origin: Origin, changed: bool) -> str:
    return f"{origin}, with changes" if changed else origin


def is_changed(reads: Iterable[str], changed: Sequence[str]) -> bool:
    """Whether any option that a rule reads is, holds or lies within one that a user changed."""
    return any(
        f"{read}.".startswith(f"{path}.") or path.startswith(f"{read}.")
        for read in reads
        for path in changed
    )


def plain_kind(rolls: Sequence[Rolled]) -> EventKind:
    """The kind of an event whose rule gives it none."""
    return "rolled" if rolls else "noted"


def visible(
    step: Iterable[Entry], seat: str, after: int = 0, *, wordless: bool = False
) -> list[Entry]:
    """The lines of one step that a seat may read, their actions numbered on from `after`.

    They are numbered afresh, since a gap would betray a secret action. So might a culprit, which
    only the game master is told. The `wordless` events are those that go without saying.
    """
    lines, action, stored = [], after, 0
    for entry in step:
        known = seat == GM or entry.seen_by is None or seat in entry.seen_by
        if known and (entry.text or wordless):
            if not entry.action or entry.action != stored:
                action, stored = action + 1, entry.action
            kind = entry.kind or _kind_of_old(entry)
            culprit = entry.by if seat == GM else None
            lines.append(structs.replace(entry, kind=kind, action=action, by=culprit))
    return lines


def audience(entries: Sequence[Entry]) -> SeenBy:
    """The seats that may read any of these lines."""
    told = [entry.seen_by for entry in entries if entry.text]
    if None in told:
        return None
    return tuple(dict.fromkeys(seat for seats in told for seat in seats or ()))


def _kind_of_old(line: Entry) -> EventKind:
    if line.origin is None:
        return "edited"
    return KIND_COUNTED[line.counts] or plain_kind(line.rolls)


def render(
    title: str, entries: Sequence[Entry], form: Format = "text", *, cited: bool = True
) -> str:
    """A whole journal as a document. The same game always gives the same text."""
    if form == "json":
        return json.encode({"title": title, "entries": entries}).decode()
    write = {"text": _text, "markdown": _markdown, "html": _html}[form]
    turns = [
        (turn, [(line.text, line.citation if cited else "") for line in lines])
        for turn, lines in groupby(entries, lambda entry: entry.turn)
    ]
    return "\n".join(write(title, turns))


def escape_markdown(text: str) -> str:
    inert = re.sub(r"([\\`*_\[\]<>&|~#])", r"\\\1", text)
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", inert)


Turns = list[tuple[int, list[tuple[str, str]]]]
"""The lines of each turn, each with its citation if it has one."""


def _text(title: str, turns: Turns) -> Iterator[str]:
    yield title
    for turn, lines in turns:
        yield f"\nTurn {turn}"
        yield from (f"  {text}{rule and f' [{rule}]'}" for text, rule in lines)


def _markdown(title: str, turns: Turns) -> Iterator[str]:
    yield f"# {escape_markdown(title)}"
    for turn, lines in turns:
        yield f"\n## Turn {turn}\n"
        yield from (f"- {escape_markdown(text)}{rule and f' *({rule})*'}" for text, rule in lines)


def _html(title: str, turns: Turns) -> Iterator[str]:
    yield f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{html.escape(title)}</title>'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield "<style>body{font:16px/1.5 Georgia,serif;max-width:48rem;margin:2rem auto;padding:0 1rem}"
    yield "li{margin:.3rem 0}small{color:#666;font-family:sans-serif}</style>"
    yield f"<h1>{html.escape(title)}</h1>"
    for turn, lines in turns:
        yield f"<h2>Turn {turn}</h2><ul>"
        for text, rule in lines:
            yield f"<li>{html.escape(text)}{rule and f' <small>{html.escape(rule)}</small>'}</li>"
        yield "</ul>"
    yield "</html>"
