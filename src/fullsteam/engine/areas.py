"""Pieces of terrain that can be grown, joined and cut, and what a straight line makes of them.

To move a disc past one, grow it by the disc's radius and follow the line of the centre. Shapely
makes the shapes, and is not imported until the first one is. It takes longer to call than a line
takes to measure, so the measuring is done here.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import inf
from typing import Any, Final

from fullsteam.engine.geometry import Point, apart, gap_between_segments
from fullsteam.engine.terrain import Box, Edge

__all__ = ["Area", "Lane", "Span", "encloses"]

TOUCH: Final = 1e-9
EDGES_A_STRETCH: Final = 8

Lane = tuple[Point, Point, float]
"""From, to, and how wide. Its ends are round."""

Span = tuple[float, float]
"""How far along a line a stretch of it starts and ends."""


def encloses(points: Sequence[Point]) -> bool:
    """Whether an outline goes round something without crossing itself."""
    return bool(_shapely().Polygon(points).is_valid)


class _Stretch(Box):
    """A few edges in a row, which most lines pass by all together."""

    def __init__(self, corners: list[Point]) -> None:
        xs, ys = [corner[0] for corner in corners], [corner[1] for corner in corners]
        super().__init__(min(xs), min(ys), max(xs), max(ys))
        self.edges = [Edge(a, b) for a, b in pairwise(corners)]


class Area(Box):
    """A part of the table, edge included. It may be in pieces, have holes, or be empty."""

    def __init__(self, shape: Any) -> None:
        west, north, east, south = shape.bounds
        super().__init__(west, north, east, south)
        self._shape = shape
        rings = _rings(shape)
        self._stretches = [
            _Stretch(ring[first : first + EDGES_A_STRETCH + 1])
            for ring in rings
            for first in range(0, len(ring) - 1, EDGES_A_STRETCH)
        ]

    @staticmethod
    def within(points: Sequence[Point]) -> "Area":
        """What an outline encloses. Of one that crosses itself, only a part may be left."""
        polygon = _shapely().Polygon(points)
        return Area(polygon if polygon.is_valid else polygon.buffer(0))

    @staticmethod
    def table(width: float, height: float) -> "Area":
        return Area(_shapely().box(0, 0, width, height))

    @staticmethod
    def union(areas: Iterable["Area"]) -> "Area":
        return Area(_shapely().union_all([area._shape for area in areas]))

    @property
    def is_empty(self) -> bool:
        return not self._stretches

    def holds(self, point: Point) -> bool:
        x, y = point
        if not self.near(x, y, x, y, TOUCH):
            return False
        inside = False
        for stretch in self._stretches:
            if stretch.near(x, y, inf, y, TOUCH):
                close = stretch.near(x, y, x, y, TOUCH)
                for edge in stretch.edges:
                    if close and edge.gap(x, y) < TOUCH:
                        return True
                    inside ^= edge.passes_east_of(x, y)
        return inside

    def crosses(self, a: Point, b: Point) -> bool:
        return self.near(a[0], a[1], b[0], b[1], 0.0) and (bool(self._cuts(a, b)) or self.holds(a))

    def spans(self, a: Point, b: Point) -> list[Span]:
        """The stretches of the line from `a` to `b` that lie within it, in order."""
        spans: list[Span] = []
        if not self.near(a[0], a[1], b[0], b[1], 0.0) or not (run := apart(a, b)):
            return spans
        cuts = sorted(self._cuts(a, b))
        start = 0.0
        for index in range(len(cuts) + 1):
            end = cuts[index] if index < len(cuts) else 1.0
            middle = (start + end) / 2
            if self.holds((a[0] + (b[0] - a[0]) * middle, a[1] + (b[1] - a[1]) * middle)):
                _extend(spans, start * run, end * run)
            elif index < len(cuts):
                _extend(spans, end * run, end * run)
            start = end
        return spans

    def _cuts(self, a: Point, b: Point) -> list[float]:
        """The parts of the way from `a` to `b` at which it meets an edge."""
        (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
        cuts = []
        for stretch in self._stretches:
            if stretch.near(x, y, b[0], b[1], 0.0):
                for edge in stretch.edges:
                    if (part := edge.crossing(x, y, dx, dy)) <= 1:
                        cuts.append(part)
        return cuts

    def comes_within(self, gap: float, a: Point, b: Point) -> bool:
        """Whether it is nearer than `gap` to some point of a line."""
        return (gap > 0 and self.holds(a)) or any(
            gap_between_segments(a, b, (edge.x, edge.y), (edge.to_x, edge.to_y)) < gap
            for stretch in self._stretches
            if stretch.near(a[0], a[1], b[0], b[1], gap)
            for edge in stretch.edges
        )

    def clear_from(self, start: Point, ends: Sequence[Point]) -> list[Point]:
        """Those of `ends` that a line from `start` reaches without touching it."""
        return [] if self.holds(start) else [end for end in ends if not self._cuts(start, end)]

    def middle(self) -> Point:
        """A point within it, whatever its shape."""
        return _points(self._shape.representative_point())[0]

    def nearest_to(self, point: Point) -> Point:
        """Its nearest point to another. An empty area leaves the point where it is."""
        if self.holds(point):
            return point
        (x, y), nearest, least = point, point, inf
        for stretch in self._stretches:
            if stretch.near(x, y, x, y, least):
                for edge in stretch.edges:
                    if (gap := edge.gap(x, y)) < least:
                        nearest, least = edge.nearest_to(x, y), gap
        return nearest

    def corners(self, tolerance: float) -> list[Point]:
        """The corners of outlines that keep within `tolerance` of its own, each once."""
        return list(dict.fromkeys(_points(self._shape.simplify(tolerance))))

    def grown(self, by: float) -> "Area":
        """With everything that lies so near to it; or shrunk, if `by` is negative."""
        return _grown(self, by) if by else self

    def without(self, other: "Area") -> "Area":
        return Area(self._shape.difference(other._shape))

    def cut_by(self, lanes: Iterable[Lane]) -> "Area":
        """What lanes leave of it."""
        through = self._lanes_near(lanes)
        return _cut(self, through) if through else self

    def cuttings(self, lanes: Iterable[Lane]) -> list[list[Point]]:
        """The outlines of what each lane takes out of it."""
        cuts = [self._shape.intersection(_swathe(lane)) for lane in self._lanes_near(lanes)]
        parts = [part for cut in cuts for part in _shapely().get_parts(cut) if part.area]
        return [_points(part.exterior)[:-1] for part in parts]

    def _lanes_near(self, lanes: Iterable[Lane]) -> tuple[Lane, ...]:
        return tuple([(a, b, w) for a, b, w in lanes if self.near(a[0], a[1], b[0], b[1], w / 2)])


def _extend(spans: list[Span], start: float, end: float) -> None:
    if spans and start <= spans[-1][1] + TOUCH:
        spans[-1] = spans[-1][0], end
    else:
        spans.append((start, end))


@cache
def _shapely() -> Any:
    import shapely  # It is slow to import, and a ruling with no map has no use for it.

    return shapely


def _points(shape: Any) -> list[Point]:
    return [(x, y) for x, y in _shapely().get_coordinates(shape).tolist()]


def _rings(shape: Any) -> list[list[Point]]:
    """The outlines of its pieces and holes, each ending where it began."""
    rings: list[list[Point]] = [[]]
    for point in _points(shape):
        ring = rings[-1]
        ring.append(point)
        if len(ring) > 3 and point == ring[0]:
            rings.append([])
    return rings


def _swathe(lane: Lane) -> Any:
    start, end, width = lane
    return _shapely().linestrings((start, end)).buffer(width / 2, quad_segs=4)


@lru_cache(maxsize=4096)
def _grown(area: Area, by: float) -> Area:
    return Area(area._shape.buffer(by))


@lru_cache(maxsize=256)
def _cut(area: Area, lanes: tuple[Lane, ...]) -> Area:
    for lane in lanes:
        area = _less(area, lane)
    return area


@lru_cache(maxsize=256)
def _less(area: Area, lane: Lane) -> Area:
    """One lane at a time, since a game adds them so."""
    return Area(area._shape.difference(_swathe(lane)))
