"""The shortest way round barred ground, from corner to corner of it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import cos, dist, inf, pi
from typing import Final

import shapely
from shapely.geometry.base import BaseGeometry

from fullsteam.engine.geometry import Point, gap_to_segment, offset

BERTH: Final = 0.4  # How wide of barred ground the corners are taken.
MOST_CORNERS: Final = 30  # In one way; a longer one is found again further on.
OCTAGON: Final = 1 / cos(pi / 8)  # From the centre to a corner, if the sides touch a unit circle.

Disc = tuple[Point, float]


class Wayfinder:
    def __init__(self, barred: BaseGeometry, table: BaseGeometry) -> None:
        shapely.prepare(barred)
        self._barred = barred
        self._free = table.difference(barred.buffer(BERTH / 4))
        rim = barred.buffer(BERTH).simplify(BERTH / 2)
        self._corners: dict[Point, list[Point] | None] = {
            (x, y): None
            for x, y in shapely.get_coordinates(rim).tolist()
            if shapely.intersects_xy(self._free, x, y)
        }

    def clear(self, a: Point, b: Point) -> bool:
        return not shapely.intersects(self._barred, shapely.linestrings((a, b)))

    def way(self, start: Point, goal: Point, discs: Sequence[Disc] = ()) -> list[Point]:
        """The points to make for in turn, ending as near to `goal` as can be reached.

        `discs` are barred too, for now. A goal inside one is approached, and not avoided.
        """
        goal = self._nearest_free(goal)
        discs = [disc for disc in discs if dist(goal, disc[0]) > disc[1]]
        way = self._search(start, goal, ())
        if all(_misses(discs, a, b) for a, b in pairwise([start, *way])):
            return way
        return self._search(start, goal, discs)

    def _search(self, start: Point, goal: Point, discs: Sequence[Disc]) -> list[Point]:
        if self.clear(start, goal) and _misses(discs, start, goal):
            return [goal]
        passing = [
            offset(*centre, heading, radius * OCTAGON + BERTH)
            for centre, radius in discs
            for heading in range(0, 360, 45)
        ]
        passing = [point for point in passing if shapely.intersects_xy(self._free, *point)]
        came_from: dict[Point, Point] = {}
        best = {start: 0.0}
        frontier, done = [(0.0, start)], set[Point]()
        while frontier and (here := heappop(frontier)[1]) != goal:
            if here in done:
                continue
            done.add(here)
            for there in self._corners_from(here) + self._seen_from(here, [goal, *passing]):
                run = best[here] + dist(here, there)
                if run < best.get(there, inf) and _misses(discs, here, there):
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

    def _corners_from(self, point: Point) -> list[Point]:
        """The corners in a straight line from a point, which each corner remembers."""
        if (seen := self._corners.get(point)) is None:
            seen = self._seen_from(point, list(self._corners))
            if point in self._corners:
                self._corners[point] = seen
        return seen

    def _seen_from(self, point: Point, others: list[Point]) -> list[Point]:
        if not others:
            return []
        lines = shapely.linestrings([(point, other) for other in others])
        blocked = shapely.intersects(self._barred, lines)
        return [other for other, no in zip(others, blocked, strict=True) if not no]


def _misses(discs: Sequence[Disc], a: Point, b: Point) -> bool:
    """Whether a line keeps out of the discs, or at least goes no deeper into one."""
    return all(
        gap_to_segment(centre, a, b) >= min(radius, dist(centre, a)) for centre, radius in discs
    )
