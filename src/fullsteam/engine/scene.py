"""A game as something to look at. The terminal, the browser and paper all draw from this."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import Point

Ground = Literal[
    "open", "road", "hill", "cliff", "scrub", "forest", "swamp", "sand", "water", "rock", "building"
]
Overlay = Literal["goal", "arc", "reach", "path", "danger"]


class Shape(Struct, frozen=True):
    """An area, or a line if it is not `closed`. Later shapes are drawn over earlier ones."""

    points: list[Point]
    style: Ground | Overlay
    label: str = ""
    closed: bool = True


class Track(Struct, frozen=True):
    """A row of boxes, such as wounds or crew, of which `lost` are crossed off."""

    label: str
    lost: int
    total: int


class Token(Struct, frozen=True):
    """A unit on the table: `width` across, and `length` from bow to stern.

    `art` names a picture of the rule set's. `trail` is the way it last came, `arcs` show where it
    can fire, and `badges` are a word or two each on its condition.
    """

    unit: str
    name: str
    side: str
    art: str
    x: float
    y: float
    heading: float
    width: float
    length: float
    height: float = 0.0
    tracks: tuple[Track, ...] = ()
    badges: tuple[str, ...] = ()
    arcs: tuple[Shape, ...] = ()
    trail: tuple[Point, ...] = ()


class Card(Struct, frozen=True):
    """A unit's record sheet. `badges` are its present condition, `lines` its labelled figures."""

    unit: str
    name: str
    side: str
    seat: str
    kind: str
    tracks: tuple[Track, ...] = ()
    badges: tuple[str, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()
    gone: str | None = None


class Due(Struct, frozen=True):
    """Something about to happen by itself: a fuse, a repair, a bomb in flight."""

    unit: str
    text: str


class Scene(Struct, frozen=True, kw_only=True):
    """`measure` is the unit of every distance, `in` or `m`; `phase` says what is going on."""

    width: float
    height: float
    measure: str
    backdrop: Literal["sky", "land", "sea"]
    phase: str
    scores: dict[str, int]
    shapes: list[Shape] = []
    tokens: list[Token] = []
    cards: list[Card] = []
    due: list[Due] = []


class Preview(Struct, frozen=True):
    """What an order would come to, for a player who has yet to commit to it.

    `ghost` is where the unit would end. `trial` plays the order out on copies and sums up the
    result in a word or two, so that its exact odds can be shown.
    """

    note: str = ""
    warning: str = ""
    ghost: tuple[float, float, float] | None = None
    shapes: tuple[Shape, ...] = ()
    trial: Callable[[Context], str] | None = None


def marks(cards: Iterable[Card]) -> dict[str, str]:
    """A short, distinct mark for each unit, from its name: `Red 1` is R1 and `Wing Kong` WK."""
    marked: dict[str, str] = {}
    taken: set[str] = set()
    for card in cards:
        words = re.findall(r"[A-Za-z]+|\d+", card.name) or ["U"]
        last = words[-1]
        initial = words[0][0].upper()
        stem = initial + (last[:3] if last.isdigit() else last[0].upper())
        stem = stem if len(words) > 1 else last[:2].title()
        mark, number = stem, 1
        while mark in taken:
            number += 1
            mark = f"{stem}.{number}"
        taken.add(mark)
        marked[card.unit] = mark
    return marked
