"""Shapes that most games want in card: strips along a path, arcs and rulers."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil, floor, radians, sqrt
from textwrap import wrap
from typing import Final

from fullsteam.engine.geometry import SLACK, Point, offset
from fullsteam.engine.paper import Cutout, Label, Line, round_up
from fullsteam.engine.paths import Leg, Pose, follow
from fullsteam.engine.wording import listed

__all__ = [
    "CENTRE",
    "arc_gauge",
    "arrowhead",
    "edge",
    "fan",
    "graduations",
    "rim",
    "ruler",
    "spoke",
    "strip",
]

CENTRE: Final = (0.0, 0.0)
RULER_WIDTH: Final = 20.0
LONGEST_RULER: Final = 650.0  # Past this, a tape measure is handier.
ARC_DEPTH: Final = 36.0
LETTER: Final = 1.45  # About how wide one is, in a label of the usual size.


def edge(start: Pose, leg: Leg, right: float = 0.0) -> list[Point]:
    """The line so far to the right of a leg. A point a degree keeps a curve true to a hair."""
    steps = max(1, ceil(abs(leg.turn)))
    return [offset(*follow(start, leg, step / steps), 0, right) for step in range(steps + 1)]


def strip(start: Pose, leg: Leg, width: float) -> list[Point]:
    """The outline of a template whose middle follows a leg."""
    return edge(start, leg, -width / 2) + edge(start, leg, width / 2)[::-1]


def rim(radius: float, facing: float = 0.0, width: float = 360.0) -> list[Point]:
    """A circle about the CENTRE, or so many degrees of one."""
    steps = max(1, ceil(width * sqrt(radius) / 20))  # No chord strays by 0.02 mm.
    return [spoke(facing + width * (step / steps - 0.5), radius) for step in range(steps + 1)]


def spoke(heading: float, radius: float) -> Point:
    return offset(*CENTRE, heading, radius)


def fan(inner: float, outer: float, facing: float, width: float) -> list[Point]:
    """The outline of an arc about the CENTRE, between two radii."""
    return rim(outer, facing, width) + (rim(inner, facing, width)[::-1] if inner else [CENTRE])


def arrowhead(tip: Pose, size: float) -> Line:
    corners = [offset(*tip, -size, side * size * 0.45) for side in (-1, 1)]
    return Line([tip[:2], *corners], "solid")


def graduations(length: float, unit: float) -> Iterator[tuple[float, float, str]]:
    """Each tick along `length` units of `unit` mm: where it is, how long, and any number by it."""
    numbered = round_up(12 / unit, (1, 2, 5))
    parts = (10, 5) if str(numbered).startswith("5") else (10, 4)
    ticks = parts[numbered * unit / parts[0] < 2.6]
    for index in range(floor(length / numbered * ticks + SLACK) + 1):
        value = index * numbered / ticks
        if index % ticks:
            yield value * unit, 3.0 if 2 * index % ticks == 0 else 1.8, ""
        else:
            yield value * unit, 4.5, f"{value:g}"


def ruler(
    measure: str, unit: float, reaches: Iterable[tuple[str, float]] = (), least: float = 0.0
) -> Cutout:
    """A rule with `unit` mm to the `measure`, at `least` so long, that names what reaches how far."""
    named: dict[float, dict[str, None]] = {}
    for name, reach in reaches:
        if 0 < reach * unit <= LONGEST_RULER:
            named.setdefault(reach, {})[name] = None
    length = max([min(least, LONGEST_RULER / unit), *named])
    end = length * unit
    lines, labels = [], [Label(measure, (4.0, 7.0), 2.8)]
    for x, size, number in graduations(length, unit):
        lines.append(Line([(x, 0.0), (x, size)]))
        if number and 8 < x < end - 3:
            labels.append(Label(number, (x, 7.0), 3.4, bold=True))
    for line, label in _flags(named, measure, unit):
        lines.append(line)
        labels.append(label)
    outline = [(0.0, 0.0), (end, 0.0), (end, RULER_WIDTH), (0.0, RULER_WIDTH)]
    return Cutout("ruler", outline, lines, labels)


def _flags(
    named: Mapping[float, Iterable[str]], measure: str, unit: float
) -> Iterator[tuple[Line, Label]]:
    """A pennant that points at each reach, with what reaches so far written behind it."""
    behind = 0.0
    for reach in sorted(named):
        x, words = reach * unit, f"{listed(list(named[reach]))} {reach:g}\xa0{measure}"
        room = max(x - behind - 5, 1.0)
        rows = wrap(words, len(words) if len(words) * LETTER < room else len(words) // 2 + 4)
        room = min(room, LETTER * max(map(len, rows)))
        pennant = [(x, 10.0), (x, RULER_WIDTH), (x - 3, RULER_WIDTH)]
        yield Line(pennant, "solid"), Label("\n".join(rows), (x - 3.5 - room / 2, 15.0), room=room)
        behind = x


def arc_gauge(notch: float, width: float, use: str) -> Cutout:
    """An arc `width` degrees wide in all, whose point is cut away to fit round a base."""
    # Either way, two fit side by side on a page.
    outer = max(notch + ARC_DEPTH, 63.0 if width <= 90 else 44.0)
    name = f"{width:g}° arc"
    room = radians(min(width, 80)) * (outer - 20) * 0.85
    lines = [Line([spoke(0, notch), spoke(0, outer - 22)], "faint"), arrowhead((0, -outer, 0), 4)]
    labels = [
        Label(name, spoke(0, outer - 10), 6.0, bold=True, room=room),
        Label(use, spoke(0, outer - 17), room=room),
    ]
    return Cutout(name, fan(notch, outer, 0, width), lines, labels)
