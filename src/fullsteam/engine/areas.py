"""Pieces of terrain that can be grown, joined and cut, and what a straight line makes of them.

To move a disc past one, grow it by the disc's radius and follow the line of the centre. Shapely
does the work, and is not imported until the first area is made.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import dist
from typing import Any

from fullsteam.engine.geometry import Point
from fullsteam.engine.terrain import Box

__all__ = ["Area", "Lane", "Span", "encloses"]

Lane = tuple[Point, Point, float]
"""From, to, and how wide. Its ends are round."""

Span = tuple[float, float]
"""How far along a line a stretch of it starts and ends."""


def encloses(points: Sequence[Point]) -> bool:
    """Whether an outline goes round something without crossing itself."""
    return bool(_shapely().Polygon(points).is_valid)


class Area(Box):
    """A part of the table, edge included. It may be in pieces, have holes, or be empty."""

    def __init__(self, shape: Any) -> None:
        super().__init__(*shape.bounds)
        _shapely().prepare(shape)
        self._shape = shape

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
        return bool(self._shape.is_empty)

    def holds(self, point: Point) -> bool:
        x, y = point
        return self.near(x, y, x, y, 0.0) and bool(_shapely().intersects_xy(self._shape, x, y))

    def crosses(self, a: Point, b: Point) -> bool:
        return self.near(a[0], a[1], b[0], b[1], 0.0) and bool(self._shape.intersects(_line(a, b)))

    def spans(self, a: Point, b: Point) -> list[Span]:
        """The stretches of the line from `a` to `b` that lie within it."""
        if a == b or not self.crosses(a, b):
            return []
        cut = self._shape.intersection(_line(a, b))
        spans = []
        for part in getattr(cut, "geoms", [cut]):
            if along := [dist(a, point) for point in _points(part)]:
                spans.append((min(along), max(along)))
        return spans

    def comes_within(self, gap: float, a: Point, b: Point) -> bool:
        """Whether it is nearer than `gap` to some point of a line."""
        return bool(self._shape.distance(_line(a, b)) < gap)

    def clear_from(self, start: Point, ends: Sequence[Point]) -> list[Point]:
        """Those of `ends` that a line from `start` reaches without touching it."""
        if not ends:
            return []
        crossed = self._shape.intersects(_shapely().linestrings([(start, end) for end in ends]))
        return [end for end, barred in zip(ends, crossed, strict=True) if not barred]

    def middle(self) -> Point:
        """A point within it, whatever its shape."""
        return _points(self._shape.representative_point())[0]

    def nearest_to(self, point: Point) -> Point:
        """Its nearest point to another. An empty area leaves the point where it is."""
        if self.is_empty or self.holds(point):
            return point
        return _points(_shapely().shortest_line(self._shape, _shapely().Point(point)))[0]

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


@cache
def _shapely() -> Any:
    import shapely  # It is slow to import, and a ruling with no map has no use for it.

    return shapely


def _line(a: Point, b: Point) -> Any:
    return _shapely().linestrings((a, b))


def _points(shape: Any) -> list[Point]:
    return [(x, y) for x, y in _shapely().get_coordinates(shape).tolist()]


def _swathe(lane: Lane) -> Any:
    start, end, width = lane
    return _line(start, end).buffer(width / 2, quad_segs=4)


@lru_cache(maxsize=4096)
def _grown(area: Area, by: float) -> Area:
    return Area(area._shape.buffer(by))


@lru_cache(maxsize=256)
def _cut(area: Area, lanes: tuple[Lane, ...]) -> Area:
    return Area(area._shape.difference(_shapely().union_all([_swathe(lane) for lane in lanes])))
