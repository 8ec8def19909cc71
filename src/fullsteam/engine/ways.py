"""The shortest way round barred ground, from corner to corner of it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import cos, inf, pi
from typing import Final

from fullsteam.engine.areas import Area
from fullsteam.engine.geometry import Point, apart, gap_to_segment, offset

__all__ = ["Disc", "Wayfinder"]

MOST_CORNERS: Final = 30  # In one way; a longer one is found again further on.
OCTAGON: Final = 1 / cos(pi / 8)  # From the centre to a corner, if the sides touch a unit circle.

Disc = tuple[Point, float]
"""A centre and a radius."""


class Wayfinder:
    """Finds ways for a point across a `table`, taking corners a `berth` wide of `barred` ground.

    For something with a base, grow the barred ground by its radius.
    """

    def __init__(self, barred: Area, table: Area, berth: float) -> None:
        self._barred = barred
        self._berth = berth
        self._free = table.without(barred.grown(berth / 4))
        self._corners = [
            at for at in barred.grown(berth).corners(berth / 2) if self._free.holds(at)
        ]
        self._neighbours: dict[Point, list[Point]] = {}

    def is_clear(self, a: Point, b: Point) -> bool:
        return not self._barred.crosses(a, b)

    def way(self, start: Point, goal: Point, discs: Sequence[Disc] = ()) -> list[Point]:
        """The points to make for in turn, ending as near to `goal` as can be reached.

        `discs` are barred too, this once. A goal inside one is approached, and not avoided. If no
        point nearer than `start` can be reached, the way is straight at the goal, barred or not.
        """
        goal = self._free.nearest_to(goal)
        discs = [(centre, radius) for centre, radius in discs if apart(goal, centre) > radius]
        way = self._search(start, goal, ())
        if all(_misses(discs, a, b) for a, b in pairwise([start, *way])):
            return way
        return self._search(start, goal, discs)

    def _search(self, start: Point, goal: Point, discs: Sequence[Disc]) -> list[Point]:
        """A*, over the corners of the barred ground and of an octagon round each disc."""
        if self.is_clear(start, goal) and _misses(discs, start, goal):
            return [goal]
        others = [goal, *self._corners_round(discs)]
        came_from: dict[Point, Point] = {}
        best = {start: 0.0}
        frontier = [(0.0, start)]
        done: set[Point] = set()
        while frontier and (here := heappop(frontier)[1]) != goal:
            if here in done:
                continue
            done.add(here)
            for there in self._corners_from(here) + self._barred.clear_from(here, others):
                run = best[here] + apart(here, there)
                if run < best.get(there, inf) and _misses(discs, here, there):
                    best[there], came_from[there] = run, here
                    heappush(frontier, (run + apart(there, goal), there))
        way: list[Point] = []
        point = min(best, key=lambda reached: apart(reached, goal))
        while point in came_from:
            way.insert(0, point)
            point = came_from[point]
        return way[:MOST_CORNERS] or [goal]

    def _corners_round(self, discs: Sequence[Disc]) -> list[Point]:
        corners = [
            offset(*centre, heading, radius * OCTAGON + self._berth)
            for centre, radius in discs
            for heading in range(0, 360, 45)
        ]
        return [corner for corner in corners if self._free.holds(corner)]

    def _corners_from(self, point: Point) -> list[Point]:
        """The corners in a straight line from a point, which each corner remembers."""
        if point in self._neighbours:
            return self._neighbours[point]
        seen = self._barred.clear_from(point, self._corners)
        if point in self._corners:
            self._neighbours[point] = seen
        return seen


def _misses(discs: Sequence[Disc], a: Point, b: Point) -> bool:
    """Whether a line keeps out of the discs, or at least goes no deeper into one."""
    return all(
        gap_to_segment(centre, a, b) >= min(radius, apart(centre, a)) for centre, radius in discs
    )
