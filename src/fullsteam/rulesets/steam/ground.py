"""The lie of the land: what a straight line across the table runs into.

Everything that moves is a disc, so terrain is grown by its radius and the disc swept as a line.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist
from typing import Final

import shapely
from shapely.geometry.base import BaseGeometry

from fullsteam.engine.geometry import SLACK, Point
from fullsteam.rulesets.steam.options import Depths
from fullsteam.rulesets.steam.scenario import Terrain
from fullsteam.rulesets.steam.state import Lane
from fullsteam.rulesets.steam.wayfinding import Wayfinder

VEGETATION: Final = ("scrub", "forest", "jungle")
SOFT: Final = ("swamp", "marsh", "river", "sand")
ROUNDNESS: Final = 0.98  # A lane's ends are polygons, which fall this far short of its radius.

Span = tuple[float, float]


class Patch:
    """One piece of terrain, ready to be measured against."""

    def __init__(self, terrain: Terrain, shape: BaseGeometry) -> None:
        shapely.prepare(shape)
        self.terrain = terrain
        self.type = terrain.type
        self.title = terrain.title
        self.shape = shape
        self.left, self.top, self.right, self.bottom = shape.bounds

    def near(self, a: Point, b: Point, margin: float = 0.0) -> bool:
        """A quick test, which is true of every line that comes within `margin`."""
        return (
            (a[0] >= self.left - margin or b[0] >= self.left - margin)
            and (a[0] <= self.right + margin or b[0] <= self.right + margin)
            and (a[1] >= self.top - margin or b[1] >= self.top - margin)
            and (a[1] <= self.bottom + margin or b[1] <= self.bottom + margin)
        )

    def holds(self, point: Point) -> bool:
        return self.near(point, point) and bool(shapely.intersects_xy(self.shape, *point))

    def crosses(self, a: Point, b: Point) -> bool:
        return self.near(a, b) and self.shape.intersects(_line(a, b))

    def spans(self, a: Point, b: Point) -> list[Span]:
        """How far from `a` the line to `b` goes in and comes out, each time that it does."""
        if a == b or not self.crosses(a, b):
            return []
        cut = self.shape.intersection(_line(a, b))
        spans = []
        for part in getattr(cut, "geoms", [cut]):
            if along := [dist(a, point) for point in shapely.get_coordinates(part).tolist()]:
                spans.append((min(along), max(along)))
        return spans

    def middle(self) -> Point:
        point = self.shape.representative_point()
        return point.x, point.y

    def nearest_inside(self, point: Point, depth: float) -> Point:
        """The nearest place that lies well within the patch."""
        core = _grown(self, -depth).shape
        if core.is_empty:
            return self.middle()
        x, y = shapely.shortest_line(core, shapely.Point(point)).coords[0]
        return x, y


class Ground:
    def __init__(self, terrain: Sequence[Terrain], width: float, height: float) -> None:
        self.flaws: list[tuple[int, str]] = []
        self._table = shapely.box(0, 0, width, height)
        self._patches: list[Patch] = []
        self._wayfinders: dict[float | None, Wayfinder] = {}
        for index, each in enumerate(terrain):
            outline = shapely.Polygon(each.points)
            if not outline.is_valid:
                self.flaws.append((index, "the outline crosses itself or encloses nothing."))
            if not (shape := outline if outline.is_valid else outline.buffer(0)).is_empty:
                self._patches.append(Patch(each, shape))
        self.hills, self.steeps = self._of("hill"), self._of("steep")
        self.vegetation, self.soft = self._of(*VEGETATION), self._of(*SOFT)
        self.camps, self.spoors = self._of("camp"), self._of("spoor")

    def _of(self, *types: str) -> list[Patch]:
        return [patch for patch in self._patches if patch.type in types]

    def in_camp(self, point: Point) -> bool:
        return any(camp.holds(point) for camp in self.camps)

    def way_home(self, point: Point, depth: float = 0.5) -> Point | None:
        """The nearest place that is so far inside a camp."""
        gates = [camp.nearest_inside(point, depth) for camp in self.camps]
        return min(gates, key=lambda gate: dist(point, gate), default=None)

    def bad_going_at(self, point: Point, radius: float) -> Patch | None:
        return next((p for p in self.steeps + self.soft if _grown(p, radius).holds(point)), None)

    def is_steep(self, point: Point) -> bool:
        return any(steep.holds(point) for steep in self.steeps)

    def first_steep(self, a: Point, b: Point, radius: float = 0.0) -> tuple[float, Patch] | None:
        """How far a disc gets before a steep slope. One that was set down on it may come off."""
        met = _met(self.steeps, a, b, radius)
        return min((each for each in met if each[0] > SLACK), key=_run, default=None)

    def first_soft(self, a: Point, b: Point, radius: float) -> tuple[float, Patch] | None:
        return min(_met(self.soft, a, b, radius), key=_run, default=None)

    def overgrown(self, a: Point, b: Point, radius: float, lanes: Sequence[Lane]) -> list[Patch]:
        """The vegetation that a disc would pass through, and that is still standing."""
        met = [patch for patch in self.vegetation if _grown(patch, radius).crosses(a, b)]
        left = [_cleared(patch, _lanes_in(patch, lanes)) for patch in met]
        return [patch for patch in left if patch.shape.distance(_line(a, b)) < radius * ROUNDNESS]

    def in_cover(self, point: Point, lanes: Sequence[Lane]) -> bool:
        return any(patch.holds(point) for patch in self._standing(point, point, lanes))

    def slow_spans(self, a: Point, b: Point, lanes: Sequence[Lane]) -> list[Span]:
        """The stretches of a walk that lie in vegetation or soft ground, in order and apart."""
        patches = self._standing(a, b, lanes) + self.soft
        merged: list[Span] = []
        for start, end in sorted(span for patch in patches for span in patch.spans(a, b)):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged

    def screen(self, a: Point, b: Point, lanes: Sequence[Lane], through: Depths) -> Patch | None:
        """What hides each point from the other, if anything does."""
        for rise in self.hills + self.steeps:
            if rise.crosses(a, b) and not rise.holds(a) and not rise.holds(b):
                return rise
        hidden = 0.0
        for patch in self._standing(a, b, lanes):
            depth = sum(end - start for start, end in patch.spans(a, b))
            hidden += depth / getattr(through, patch.type)
            if hidden > 1 + SLACK:
                return patch
        return None

    def clearings(self, lanes: Sequence[Lane]) -> list[list[Point]]:
        """The outlines of the lanes, where they cut through vegetation."""
        cuts = [
            patch.shape.intersection(_swathe(lane))
            for patch in self.vegetation
            for lane in _lanes_in(patch, lanes)
        ]
        parts = [part for part in shapely.get_parts(cuts) if part.area] if cuts else []
        return [[(x, y) for x, y in part.exterior.coords[:-1]] for part in parts]

    def wayfinder(self, radius: float | None) -> Wayfinder:
        """Finds ways for a vehicle of this radius; or, with None, for someone on foot."""
        if radius not in self._wayfinders:
            patches = self.steeps if radius is None else self.steeps + self.soft
            barred = shapely.union_all([_grown(patch, radius or 0.0).shape for patch in patches])
            self._wayfinders[radius] = Wayfinder(barred, self._table)
        return self._wayfinders[radius]

    def _standing(self, a: Point, b: Point, lanes: Sequence[Lane]) -> list[Patch]:
        """What is left of the vegetation near a line."""
        return [_cleared(p, _lanes_in(p, lanes)) for p in self.vegetation if p.near(a, b)]


@lru_cache(maxsize=16)
def survey(terrain: tuple[Terrain, ...], width: float, height: float) -> Ground:
    """One Ground serves every copy of a scenario, and every game played on it."""
    return Ground(terrain, width, height)


def _line(a: Point, b: Point) -> BaseGeometry:
    return shapely.linestrings((a, b))


def _run(met: tuple[float, Patch]) -> float:
    return met[0]


def _met(patches: Iterable[Patch], a: Point, b: Point, radius: float) -> list[tuple[float, Patch]]:
    near = [patch for patch in patches if patch.near(a, b, radius)]
    return [(start, patch) for patch in near for start, _ in _grown(patch, radius).spans(a, b)]


@lru_cache(maxsize=4096)
def _grown(patch: Patch, radius: float) -> Patch:
    return Patch(patch.terrain, patch.shape.buffer(radius)) if radius else patch


def _lanes_in(patch: Patch, lanes: Sequence[Lane]) -> tuple[Lane, ...]:
    return tuple([lane for lane in lanes if patch.near(lane[0], lane[1], lane[2] / 2)])


def _swathe(lane: Lane) -> BaseGeometry:
    return _line(lane[0], lane[1]).buffer(lane[2] / 2, quad_segs=4)


@lru_cache(maxsize=256)
def _cleared(patch: Patch, lanes: tuple[Lane, ...]) -> Patch:
    if not lanes:
        return patch
    swathes = shapely.union_all([_swathe(lane) for lane in lanes])
    return Patch(patch.terrain, patch.shape.difference(swathes))
