"""Where a moving disc first touches something, in three dimensions and on bare floats.

Everything solid is a prism: an outline on the table, between two heights. A path is cut into
straight strides that keep within `SAG` of it, and each stride is solved exactly, so that no speed
is enough to jump a thin wall.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, hypot, radians, sqrt
from typing import Final

from fullsteam.engine.geometry import Point, gap_to_segment
from fullsteam.engine.paths import Leg, Pose, follow

SAG: Final = 0.1
TOUCH: Final = 1e-6

Station = tuple[float, float, float, float]
"""x, y, height, and the distance along the path."""


class Outline:
    """A polygon, a line or a single point."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        self.edges = list(pairwise([*points, points[0]] if len(points) > 2 else points))
        xs, ys = [point[0] for point in points], [point[1] for point in points]
        self.west, self.east, self.north, self.south = min(xs), max(xs), min(ys), max(ys)

    def near(self, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
        """A quick test, which is false only if the segment stays further off than `margin`."""
        return not (
            (ax < self.west - margin and bx < self.west - margin)
            or (ax > self.east + margin and bx > self.east + margin)
            or (ay < self.north - margin and by < self.north - margin)
            or (ay > self.south + margin and by > self.south + margin)
        )

    def holds(self, x: float, y: float) -> bool:
        inside = False
        if len(self.edges) > 2 and self.near(x, y, x, y, 0.0):
            for (ax, ay), (bx, by) in self.edges:
                if (ay <= y) != (by <= y) and x < ax + (y - ay) / (by - ay) * (bx - ax):
                    inside = not inside
        return inside

    def gap(self, x: float, y: float) -> float:
        if not self.edges:
            return hypot(x - self.west, y - self.north)
        if self.holds(x, y):
            return 0.0
        return min([gap_to_segment((x, y), a, b) for a, b in self.edges])

    def crossings(self, x: float, y: float, dx: float, dy: float) -> Iterator[float]:
        """The parts of the stride (dx, dy) at which it crosses an edge."""
        for (ax, ay), (bx, by) in self.edges:
            ex, ey = bx - ax, by - ay
            if cross := dx * ey - dy * ex:
                part = ((ax - x) * ey - (ay - y) * ex) / cross
                if 0 <= part <= 1 and 0 <= ((ax - x) * dy - (ay - y) * dx) / cross <= 1:
                    yield part

    def entry(self, x: float, y: float, dx: float, dy: float, radius: float) -> float | None:
        """The part of a stride at which a disc runs into it. One that draws away is let go."""
        first = 2.0
        for px, py in self.points:
            ox, oy = x - px, y - py
            closing = -(ox * dx + oy * dy)
            if closing > TOUCH:
                squared = dx * dx + dy * dy
                spare = closing * closing - squared * (ox * ox + oy * oy - radius * radius)
                if spare > 0:
                    first = min(first, max(0.0, (closing - sqrt(spare)) / squared))
        for (ax, ay), (bx, by) in self.edges:
            ex, ey = bx - ax, by - ay
            if not (run := hypot(ex, ey)):
                continue
            off, drift = ((x - ax) * ey - (y - ay) * ex) / run, (dx * ey - dy * ex) / run
            if off * drift < 0 and abs(drift) > TOUCH:
                part = max(0.0, (abs(off) - radius) / abs(drift))
                along = ((x + part * dx - ax) * ex + (y + part * dy - ay) * ey) / run
                if part < first and 0 <= along <= run:
                    first = part
        return first if first <= 1 else None


def stations(pose: Pose, height: float, path: Sequence[Leg]) -> list[Station]:
    """The ends of a path's strides."""
    found = [(pose[0], pose[1], height, 0.0)]
    gone = 0.0
    for leg in path:
        run = hypot(leg.length, leg.climb)
        if run:
            strides = max(1, ceil(sqrt(abs(leg.length * radians(leg.turn)) / (8 * SAG))))
            for stride in range(1, strides + 1):
                part = stride / strides
                x, y, _ = follow(pose, leg, part)
                found.append((x, y, height + leg.climb * part, gone + run * part))
        pose, height, gone = follow(pose, leg), height + leg.climb, gone + run
    return found


def first_touch(
    way: Sequence[Station], outline: Outline, radius: float, low: float, high: float
) -> float | None:
    """How far along its way a disc meets an outline while its own height is between two limits."""
    for (ax, ay, az, start), (bx, by, bz, end) in pairwise(way):
        if not outline.near(ax, ay, bx, by, radius):
            continue
        begins, ends = _between(az, bz, low, high)
        if begins >= ends:
            continue
        x, y, share = ax + (bx - ax) * begins, ay + (by - ay) * begins, ends - begins
        if not low < az < high and outline.gap(x, y) < radius:
            return start + (end - start) * begins  # It came down on top, or up from beneath.
        part = outline.entry(x, y, (bx - ax) * share, (by - ay) * share, radius)
        if part is not None:
            return start + (end - start) * (begins + part * share)
    return None


def _between(start: float, end: float, low: float, high: float) -> tuple[float, float]:
    """The parts of a stride over which its height is strictly between two limits."""
    if start == end:
        return (0.0, 1.0) if low < start < high else (1.0, 0.0)
    one, other = (low - start) / (end - start), (high - start) / (end - start)
    return max(0.0, min(one, other)), min(1.0, max(one, other))
