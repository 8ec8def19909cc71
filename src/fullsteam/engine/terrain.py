"""The table's edge, and the outlines of what lies on the table, on bare floats."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, sqrt
from typing import Any, Final

from mypy_extensions import mypyc_attr

from fullsteam.engine.geometry import SLACK, Point, apart, length, nearest_on_segment
from fullsteam.engine.scenario import Scenario

__all__ = ["Box", "Outline", "nearest_on_table", "on_table", "room_at", "run_to_edge"]

TOUCH: Final = 1e-6


def room_at(x: float, y: float, width: float, height: float) -> float:
    """The distance to the nearest edge of a table; below 0 off it."""
    return min(min(x, width - x), min(y, height - y))


def on_table(table: Scenario[Any, Any], x: float, y: float) -> bool:
    return room_at(x, y, table.width, table.height) >= -SLACK


def nearest_on_table(table: Scenario[Any, Any], x: float, y: float) -> Point:
    return min(max(x, 0.0), table.width), min(max(y, 0.0), table.height)


def run_to_edge(table: Scenario[Any, Any], a: Point, b: Point) -> float:
    """How far from `a` the line to `b` leaves the table; infinite if it does not."""
    share = min(_share_on(a[0], b[0], table.width), _share_on(a[1], b[1], table.height))
    return share if share == inf else share * apart(a, b)


def _share_on(start: float, end: float, limit: float) -> float:
    if end > max(start, limit) + SLACK:
        return max(0.0, (limit - start) / (end - start))
    if end < min(start, 0.0) - SLACK:
        return max(0.0, -start / (end - start))
    return inf


@mypyc_attr(allow_interpreted_subclasses=True)
class Box:
    """The bounds of a piece of terrain, which spare most lines a closer look."""

    def __init__(self, west: float, north: float, east: float, south: float) -> None:
        self.west, self.north, self.east, self.south = west, north, east, south

    def near(self, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
        """A quick test, which is false only if the segment stays further off than `margin`."""
        return not (
            (ax < self.west - margin and bx < self.west - margin)
            or (ax > self.east + margin and bx > self.east + margin)
            or (ay < self.north - margin and by < self.north - margin)
            or (ay > self.south + margin and by > self.south + margin)
        )


class Edge:
    """From (x, y), a stride of (dx, dy)."""

    def __init__(self, a: Point, b: Point) -> None:
        self.x, self.y = a
        self.to_x, self.to_y = b
        self.dx, self.dy = b[0] - a[0], b[1] - a[1]

    def passes_east_of(self, x: float, y: float) -> bool:
        """A point is inside whatever has an odd number of such edges."""
        level = (self.y <= y) != (self.to_y <= y)
        return level and x < self.x + (y - self.y) / self.dy * self.dx

    def nearest_to(self, x: float, y: float) -> Point:
        return nearest_on_segment(x, y, self.x, self.y, self.to_x, self.to_y)

    def gap(self, x: float, y: float) -> float:
        return apart((x, y), self.nearest_to(x, y))

    def crossing(self, x: float, y: float, dx: float, dy: float) -> float:
        """The part of the stride (dx, dy) at which it is met; infinite if it is not."""
        # Each end is judged alone, so that no line can slip between two edges at their corner.
        start = dx * (self.y - y) - dy * (self.x - x)
        end = dx * (self.to_y - y) - dy * (self.to_x - x)
        if start == end or start * end > 0:
            return inf
        part = ((self.x - x) * self.dy - (self.y - y) * self.dx) / (end - start)
        return part if 0 <= part <= 1 else inf


class Outline(Box):
    """A polygon, a line or a single point."""

    def __init__(self, points: Sequence[Point]) -> None:
        xs, ys = [point[0] for point in points], [point[1] for point in points]
        super().__init__(min(xs), min(ys), max(xs), max(ys))
        self.points = points
        corners = [*points, points[0]] if len(points) > 2 else points
        self.edges = [Edge(a, b) for a, b in pairwise(corners)]

    def holds(self, x: float, y: float) -> bool:
        inside = False
        if len(self.edges) > 2 and self.near(x, y, x, y, 0.0):
            for edge in self.edges:
                if edge.passes_east_of(x, y):
                    inside = not inside
        return inside

    def gap(self, x: float, y: float) -> float:
        if not self.edges:
            return length(x - self.west, y - self.north)
        if self.holds(x, y):
            return 0.0
        return min([edge.gap(x, y) for edge in self.edges])

    def crossings(self, x: float, y: float, dx: float, dy: float) -> list[float]:
        """The parts of the stride (dx, dy) at which it crosses an edge."""
        return [part for edge in self.edges if (part := edge.crossing(x, y, dx, dy)) <= 1]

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
        for edge in self.edges:
            ax, ay, ex, ey = edge.x, edge.y, edge.dx, edge.dy
            if not (run := length(ex, ey)):
                continue
            off, drift = ((x - ax) * ey - (y - ay) * ex) / run, (dx * ey - dy * ex) / run
            if off * drift < 0 and abs(drift) > TOUCH:
                part = max(0.0, (abs(off) - radius) / abs(drift))
                along = ((x + part * dx - ax) * ex + (y + part * dy - ay) * ey) / run
                if part < first and 0 <= along <= run:
                    first = part
        return first if first <= 1 else None
