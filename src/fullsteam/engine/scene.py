"""A game as something to look at. The terminal, the browser and paper all draw from this."""

import re
from collections.abc import Callable, Iterable
from typing import Final, Literal, Self

from msgspec import Struct

from fullsteam.engine.cards import Card, Track
from fullsteam.engine.context import Context
from fullsteam.engine.geometry import Point
from fullsteam.engine.state import Unit

__all__ = [
    "Card",
    "Diagram",
    "Due",
    "Ground",
    "Medium",
    "Overlay",
    "Preview",
    "Scene",
    "Shape",
    "Token",
    "Track",
    "marks",
]

Ground = Literal[
    "open", "road", "hill", "cliff", "scrub", "forest", "swamp", "sand", "water", "rock", "building"
]
OWN_ART: Final = "own:"  # Before the name of one of a scenario's pictures.

Medium = Literal["ground", "water", "air"]
Overlay = Literal["goal", "arc", "reach", "path", "danger"]


class Shape(Struct, frozen=True):
    """An area, or a line if it is not `closed`. Later shapes are drawn over earlier ones.

    A screen may have a closer `look` for it than its `style`, such as `jungle` for a `forest`.
    """

    points: list[Point]
    style: Ground | Overlay
    label: str = ""
    closed: bool = True
    look: str = ""


class Token(Struct, frozen=True):
    """A unit on the table: `width` across, and `length` from bow to stern.

    `art` names a picture of the rule set's. `trail` is the way it last came, `arcs` show where it
    can fire, and `badges` are a word or two each on its condition. Its `medium` says what it leaves
    behind it, and how its wreck goes. It is `smoking` from a fault, or `down` and lying still.
    Its `flag` is what house rules or a game master have put on it, for which room is always found.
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
    medium: Medium = "ground"
    smoking: bool = False
    down: bool = False
    flag: str = ""

    @classmethod
    def of(
        cls,
        unit: Unit,
        art: str,
        width: float,
        length: float = 0.0,
        *,
        height: float = 0.0,
        tracks: Iterable[Track] = (),
        badges: Iterable[str] = (),
        arcs: Iterable[Shape] = (),
        trail: Iterable[Point] = (),
        medium: Medium = "ground",
        smoking: bool = False,
        down: bool = False,
    ) -> Self:
        """A unit where it stands, at least as long as it is wide."""
        return cls(
            unit.id,
            unit.name,
            unit.side,
            OWN_ART + unit.picture if unit.picture else art,
            unit.x,
            unit.y,
            unit.heading,
            width,
            max(width, length),
            height,
            tuple(tracks),
            tuple(badges),
            tuple(arcs),
            tuple(trail),
            medium,
            smoking,
            down,
        )

    @classmethod
    def spare(
        cls, unit: str, name: str, side: str, art: str, width: float, length: float = 0.0
    ) -> Self:
        """A counter for something that is not on the table yet."""
        return cls(unit, name, side, art, 0, 0, 0, width, max(width, length))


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
    characters: list[Card] = []  # A sheet for each of a crew who has a player, but is no unit.


class Preview(Struct, frozen=True):
    """What an order would come to, for a player who has yet to commit to it.

    `ghost` is where the unit would end. `trial` plays the order out on copies and sums up the
    result in a word or two, so that its exact odds can be shown; one of these may be a `failure`.
    A `lasting` order holds for later turns too, as their usual choice.
    """

    note: str = ""
    warning: str = ""
    ghost: tuple[float, float, float] | None = None
    shapes: tuple[Shape, ...] = ()
    trial: Callable[[Context], str] | None = None
    failure: str = ""
    lasting: bool = False


class Diagram(Struct, frozen=True):
    """A picture for the rulebook, beside the `rule` with this slug."""

    rule: str
    caption: str
    tokens: list[Token]
    shapes: list[Shape]


def marks(cards: Iterable[Card]) -> dict[str, str]:
    """A short, distinct mark for each unit, from its name: `Red 1` is R1 and `Wing Kong` WK."""
    marked: dict[str, str] = {}
    taken: set[str] = set()
    for card in cards:
        words = re.findall(r"[^\W\d_]+|\d+", card.name) or ["U"]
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
