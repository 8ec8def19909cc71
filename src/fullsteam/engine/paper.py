"""What a rule set adds to the paper kit: things to cut out, and what goes on its reference.

Everything drawn here is in millimetres on the paper, with `y` down and headings as on the table.
"""

from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct

from fullsteam.engine.geometry import Point
from fullsteam.engine.quantities import distance
from fullsteam.engine.rules import Chart, Rule
from fullsteam.engine.scene import Card, Token

__all__ = [
    "Aid",
    "Cutout",
    "Ink",
    "Label",
    "Line",
    "Paper",
    "Stamp",
    "millimetres",
    "round_up",
    "scale_to_fit",
]

Ink = Literal["line", "faint", "solid", "shade", "side"]

TABLE: Final = (1830.0, 1220.0)  # Six feet by four, which most clubs have.
RATIOS: Final = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


class Line(Struct, frozen=True):
    """A `line` or a `faint` one; or an area that is `solid`, in `shade` or in its `side`'s colour."""

    points: Sequence[Point]
    ink: Ink = "line"


class Label(Struct, frozen=True):
    """Words centred on a point, `size` high, and made smaller if they are wider than `room`."""

    text: str
    at: Point
    size: float = 3.0
    heading: float = 0.0
    bold: bool = False
    room: float | None = None


class Stamp(Struct, frozen=True):
    """One of the rule set's pictures, nose up, `width` across and `length` from bow to stern."""

    art: str
    at: Point
    width: float
    length: float


class Cutout(Struct, frozen=True):
    """One piece of card. The kit finds it a place, in parts if it is larger than a page."""

    name: str
    outline: Sequence[Point]
    lines: Sequence[Line] = ()
    labels: Sequence[Label] = ()
    stamps: Sequence[Stamp] = ()
    side: str = ""


class Aid(Struct, frozen=True):
    """Pieces that share pages, headed by a `note` on their use and the `rules` that they serve.

    `reads` are the options that shaped them; the aid is marked as the user's if any was changed.
    """

    title: str
    note: str
    pieces: Sequence[Cutout]
    rules: Sequence[Rule] = ()
    reads: tuple[str, ...] = ()


class Paper(Struct, frozen=True, kw_only=True):
    """A rule set's part in the kit, made from a view so that it gives away no secrets.

    Every unit on the table gets a counter; `spares` are for what may come on later, and where
    they stand is ignored. With `round_bases`, a token's length is only what overhangs its base.
    `cards` are printed as well as the scene's, or instead of one for the same unit.

    `rules` and `charts` make the one-page reference, which has as many as fit of all, if None.
    `objectives` are each side's, in words. `notes`, under their headings, are what play by hand
    needs and the scene does not show. The table is at 1:`scale`, or as `scale_to_fit` says.
    """

    aids: Sequence[Aid] = ()
    spares: Sequence[Token] = ()
    round_bases: bool = False
    cards: Sequence[Card] = ()
    rules: Sequence[Rule] | None = None
    charts: Sequence[Chart] | None = None
    objectives: dict[str, list[str]] = {}
    notes: dict[str, list[str]] = {}
    scale: int | None = None


def millimetres(measure: str, scale: int = 1) -> float:
    """How long one of a game's units of distance is on a table at 1:`scale`."""
    return distance(f"1 {measure}", "mm") / scale


def scale_to_fit(width: float, height: float, measure: str) -> int:
    """Inches are the table's own. Anything else gets the largest round scale that fits a TABLE."""
    if measure == "in":
        return 1
    long, short = max(width, height), min(width, height)
    return round_up(millimetres(measure) * max(long / TABLE[0], short / TABLE[1]))


def round_up(least: float, ratios: Sequence[float] = RATIOS) -> int:
    """The first whole number from `least` up that is one of `ratios` times a power of ten."""
    power = 1
    while ratios[-1] * power < least:
        power *= 10
    rounds = (ratio * power for ratio in ratios)
    return next(int(each) for each in rounds if each >= least and each == int(each))
