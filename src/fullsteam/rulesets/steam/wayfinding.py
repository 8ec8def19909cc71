"""The shortest way round barred ground, from corner to corner of it."""

from heapq import heappop, heappush
from math import dist, inf
from typing import Final

import shapely
from shapely.geometry.base import BaseGeometry

from fullsteam.engine.geometry import Point

BERTH: Final = 0.4  # How wide of barred ground the corners are taken.
MOST_CORNERS: Final = 30  # In one way; a longer one is found again further on.


class Wayfinder:
    def __init__(self, barred: BaseGeometry, table: BaseGeometry) -> None:
        shapely.prepare(barred)
        self._barred = barred
        self._free = table.difference(barred.buffer(BERTH / 4))
        rim = barred.buffer(BERTH).simplify(BERTH / 2)
        corners = dict.fromkeys((x, y) for x, y in shapely.get_coordinates(rim).tolist())
        self._corners = [c for c in corners if shapely.intersects_xy(self._free, *c)]
        self._neighbours: dict[Point, list[Point]] = {}

    def clear(self, a: Point, b: Point) -> bool:
        return not shapely.intersects(self._barred, shapely.linestrings((a, b)))

    def way(self, start: Point, goal: Point) -> list[Point]:
        """The points to make for in turn, ending as near to `goal` as can be reached."""
        goal = self._nearest_free(goal)
        if self.clear(start, goal):
            return [goal]
        last_corners = set(self._seen_from(goal))
        came_from: dict[Point, Point] = {}
        best = {start: 0.0}
        frontier = [(0.0, start)]
        while frontier and (here := heappop(frontier)[1]) != goal:
            onward = self._seen_from(start) if here == start else self._neighbours_of(here)
            for there in [*onward, goal] if here in last_corners else onward:
                if (run := best[here] + dist(here, there)) < best.get(there, inf):
                    best[there], came_from[there] = run, here
                    heappush(frontier, (run + dist(there, goal), there))
        way = [min(best, key=lambda point: dist(point, goal))]
        while way[-1] in came_from:
            way.append(came_from[way[-1]])
        return way[-2::-1][:MOST_CORNERS] or [goal]

    def _nearest_free(self, point: Point) -> Point:
        if self._free.is_empty or shapely.intersects_xy(self._free, *point):
            return point
        x, y = shapely.shortest_line(self._free, shapely.Point(point)).coords[0]
        return x, y

    def _neighbours_of(self, corner: Point) -> list[Point]:
        if corner not in self._neighbours:
            self._neighbours[corner] = self._seen_from(corner)
        return self._neighbours[corner]

    def _seen_from(self, point: Point) -> list[Point]:
        if not self._corners:
            return []
        lines = shapely.linestrings([(point, corner) for corner in self._corners])
        blocked = shapely.intersects(self._barred, lines)
        return [corner for corner, no in zip(self._corners, blocked, strict=True) if not no]
