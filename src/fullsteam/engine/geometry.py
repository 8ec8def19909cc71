"""Points, bearings, arcs and gaps, on bare floats.

`x` runs right and `y` down; headings are degrees clockwise from the top of the table.
"""

from math import atan2, cos, pi, sin, sqrt
from typing import Final

__all__ = [
    "DEGREE",
    "SLACK",
    "Point",
    "apart",
    "bearing",
    "capsule",
    "gap_between_segments",
    "gap_to_segment",
    "in_arc",
    "length",
    "nearest_on_segment",
    "offset",
    "relative",
    "sector",
    "turn_to",
    "within",
]

Point = tuple[float, float]

DEGREE: Final = pi / 180  # In radians. Multiplying compiles, and `math.radians` does not.
RADIAN: Final = 180 / pi  # In degrees.
SLACK: Final = 1e-6  # Limits are included, whatever rounding did on the way to them.


def within(measured: float, limit: float) -> bool:
    return measured <= limit + SLACK


def length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


def apart(a: Point, b: Point) -> float:
    return length(a[0] - b[0], a[1] - b[1])


def offset(x: float, y: float, heading: float, forward: float, right: float = 0.0) -> Point:
    """The point so far ahead of, and to the right of, something at (x, y)."""
    across, along = sin(heading * DEGREE), cos(heading * DEGREE)
    return x + forward * across + right * along, y - forward * along + right * across


def relative(x: float, y: float, heading: float, to_x: float, to_y: float) -> Point:
    """How far ahead and to the right a point lies: the inverse of `offset`."""
    across, along = sin(heading * DEGREE), cos(heading * DEGREE)
    dx, dy = to_x - x, to_y - y
    return dx * across - dy * along, dx * along + dy * across


def bearing(x: float, y: float, to_x: float, to_y: float) -> float:
    return atan2(to_x - x, y - to_y) * RADIAN % 360


def turn_to(heading: float, wanted: float) -> float:
    """The shortest turn from one heading to another; right is positive."""
    return (wanted - heading + 180) % 360 - 180


def in_arc(facing: float, width: float, direction: float) -> bool:
    """Whether `direction` lies in an arc `width` degrees wide in all. `sector` draws that arc."""
    return within(abs(turn_to(facing, direction)), width / 2)


def nearest_on_segment(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> Point:
    dx, dy = bx - ax, by - ay
    squared = dx * dx + dy * dy
    along = min(1.0, max(0.0, ((x - ax) * dx + (y - ay) * dy) / squared)) if squared else 0.0
    return ax + along * dx, ay + along * dy


def gap_to_segment(point: Point, a: Point, b: Point) -> float:
    x, y = nearest_on_segment(point[0], point[1], a[0], a[1], b[0], b[1])
    return length(x - point[0], y - point[1])


def _side_of(a: Point, b: Point, point: Point) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def gap_between_segments(a: Point, b: Point, c: Point, d: Point) -> float:
    """The shortest distance from the segment ab to the segment cd."""
    if _side_of(a, b, c) * _side_of(a, b, d) < 0 and _side_of(c, d, a) * _side_of(c, d, b) < 0:
        return 0.0
    from_ab = min(gap_to_segment(a, c, d), gap_to_segment(b, c, d))
    return min(from_ab, gap_to_segment(c, a, b), gap_to_segment(d, a, b))


def _arc(x: float, y: float, radius: float, start: float, sweep: float) -> list[Point]:
    steps = max(1, round(sweep / 5))
    return [offset(x, y, start + sweep * step / steps, radius) for step in range(steps + 1)]


def sector(x: float, y: float, radius: float, facing: float = 0, width: float = 360) -> list[Point]:
    """The outline of an arc of fire, or of a circle."""
    rim = _arc(x, y, radius, facing - width / 2, width)
    return rim[:-1] if width >= 360 else [(x, y), *rim]


def capsule(bow: Point, stern: Point, radius: float) -> list[Point]:
    """The outline of everything within `radius` of a segment."""
    heading = bearing(stern[0], stern[1], bow[0], bow[1])
    fore = _arc(bow[0], bow[1], radius, heading - 90, 180)
    return fore + _arc(stern[0], stern[1], radius, heading + 90, 180)
