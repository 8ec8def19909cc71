"""Where a moving disc first touches something, in three dimensions and on bare floats.

Everything solid is a prism: an outline on the table, between two heights. A path is cut into
straight strides that keep within `SAG` of it, and each stride is solved exactly, so that no speed
is enough to jump a thin wall.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, inf, sqrt
from typing import Final

from fullsteam.engine.geometry import DEGREE, SLACK, Point, length, relative
from fullsteam.engine.paths import Leg, Pose, follow
from fullsteam.engine.terrain import Box, Outline

__all__ = ["SAG", "Station", "bounds_of", "first_touch", "run_to_contact", "stations"]

SAG: Final = 0.1

Station = tuple[float, float, float, float]
"""x, y, height, and the distance along the path."""


def run_to_contact(start: Point, heading: float, other: Point, apart: float) -> float:
    """How far a disc goes straight on before its centre is only so far `apart` from `other`."""
    ahead, aside = relative(start[0], start[1], heading, other[0], other[1])
    if ahead <= SLACK or abs(aside) >= apart:
        return inf
    return max(0.0, ahead - sqrt(apart * apart - aside * aside))


def stations(pose: Pose, height: float, path: Sequence[Leg]) -> list[Station]:
    """The ends of a path's strides."""
    found = [(pose[0], pose[1], height, 0.0)]
    gone = 0.0
    for leg in path:
        run = length(leg.length, leg.climb)
        if run:
            strides = max(1, ceil(sqrt(abs(leg.length * (leg.turn * DEGREE)) / (8 * SAG))))
            for stride in range(1, strides + 1):
                part = stride / strides
                x, y, _ = follow(pose, leg, part)
                found.append((x, y, height + leg.climb * part, gone + run * part))
        pose, height, gone = follow(pose, leg), height + leg.climb, gone + run
    return found


def bounds_of(way: Sequence[Station]) -> Box:
    west, north, east, south = inf, inf, -inf, -inf
    for x, y, _, _ in way:
        west, north, east, south = min(west, x), min(north, y), max(east, x), max(south, y)
    return Box(west, north, east, south)


def first_touch(
    way: Sequence[Station], outline: Outline, radius: float, low: float = -inf, high: float = inf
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
