"""The lie of the land: what a straight line across the table runs into."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta, Struct

from fullsteam.engine.areas import Area, Lane, Span
from fullsteam.engine.geometry import SLACK, Point
from fullsteam.engine.schema import Inches, Name
from fullsteam.engine.ways import Wayfinder
from fullsteam.rulesets.steam.model.options import Depths

TerrainType = Literal[
    "hill", "steep", "scrub", "forest", "jungle", "swamp", "marsh", "river", "sand", "camp", "spoor"
]

VEGETATION: Final = ("scrub", "forest", "jungle")
SOFT: Final = ("swamp", "marsh", "river", "sand")
ROUNDNESS: Final = 0.98  # A lane's ends are polygons, which fall this far short of its radius.
BERTH: Final = 0.4  # How wide of barred ground a way takes its corners.


class Terrain(Struct, frozen=True, kw_only=True):
    type: TerrainType
    name: Name = ""
    points: Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=3, max_length=500)]

    @property
    def title(self) -> str:
        return self.name or {"steep": "steep slope", "sand": "soft sand"}.get(self.type, self.type)


class Patch(NamedTuple):
    """One piece of terrain, ready to be measured against."""

    type: TerrainType
    title: str
    area: Area


class Brink(NamedTuple):
    """Where a line comes to a patch: after so long a `run`."""

    run: float
    title: str


class Ground:
    def __init__(self, terrain: Sequence[Terrain], width: float, height: float) -> None:
        patches = [Patch(each.type, each.title, Area.within(each.points)) for each in terrain]

        def those(*types: str) -> list[Patch]:
            return [patch for patch in patches if patch.type in types and not patch.area.is_empty]

        self.hills = those("hill")
        self.steeps = those("steep")
        self.vegetation = those(*VEGETATION)
        self.soft = those(*SOFT)
        self.camps = [camp.area for camp in those("camp")]
        self.spoors = [spoor.area.middle() for spoor in those("spoor")]
        self._size = width, height
        self._wayfinders: dict[float | None, Wayfinder] = {}

    def in_camp(self, point: Point) -> bool:
        return any(camp.holds(point) for camp in self.camps)

    def way_home(self, point: Point, depth: float = 0.5) -> Point | None:
        """The nearest place that is so far inside a camp, or in the middle of a small one."""
        cores = [(camp, camp.grown(-depth)) for camp in self.camps]
        gates = [camp.middle() if core.is_empty else core.nearest_to(point) for camp, core in cores]
        return min(gates, key=lambda gate: dist(point, gate), default=None)

    def bad_going_at(self, point: Point, radius: float) -> Patch | None:
        barred = self.steeps + self.soft
        return next((patch for patch in barred if patch.area.grown(radius).holds(point)), None)

    def is_steep(self, point: Point) -> bool:
        return any(steep.area.holds(point) for steep in self.steeps)

    def first_steep(self, a: Point, b: Point, radius: float = 0.0) -> Brink | None:
        """Where a disc meets a steep slope. One that was set down on it may come off."""
        return _first([brink for brink in _brinks(self.steeps, a, b, radius) if brink.run > SLACK])

    def first_soft(self, a: Point, b: Point, radius: float) -> Brink | None:
        return _first(_brinks(self.soft, a, b, radius))

    def is_drivable(self, a: Point, b: Point) -> bool:
        """Whether a line keeps off everything that a vehicle cannot cross."""
        return not (self.first_steep(a, b) or self.first_soft(a, b, 0.0))

    def overgrown(self, a: Point, b: Point, radius: float, lanes: Sequence[Lane]) -> list[Patch]:
        """The vegetation that a disc would pass through, and that is still standing."""
        return [
            patch
            for patch in self.vegetation
            if patch.area.grown(radius).crosses(a, b)
            and patch.area.cut_by(lanes).comes_within(radius * ROUNDNESS, a, b)
        ]

    def in_cover(self, point: Point, lanes: Sequence[Lane]) -> bool:
        return any(patch.area.holds(point) for patch in self._standing(point, point, lanes))

    def slow_spans(self, a: Point, b: Point, lanes: Sequence[Lane]) -> list[Span]:
        """The stretches of a walk that lie in vegetation or soft ground, in order and apart."""
        patches = self._standing(a, b, lanes) + self.soft
        merged: list[Span] = []
        for start, end in sorted(span for patch in patches for span in patch.area.spans(a, b)):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged

    def screen(self, a: Point, b: Point, lanes: Sequence[Lane], through: Depths) -> str | None:
        """The name of what hides each point from the other, if anything does."""
        for _, title, rise in self.hills + self.steeps:
            if rise.crosses(a, b) and not rise.holds(a) and not rise.holds(b):
                return title
        hidden = 0.0
        for patch in self._standing(a, b, lanes):
            depth = sum(end - start for start, end in patch.area.spans(a, b))
            hidden += depth / getattr(through, patch.type)
            if hidden > 1 + SLACK:
                return patch.title
        return None

    def wayfinder(self, radius: float | None) -> Wayfinder:
        """Finds ways for a vehicle of this radius; or, with None, for someone on foot."""
        if radius not in self._wayfinders:
            patches = self.steeps if radius is None else self.steeps + self.soft
            barred = Area.union(patch.area.grown(radius or 0.0) for patch in patches)
            self._wayfinders[radius] = Wayfinder(barred, Area.table(*self._size), BERTH)
        return self._wayfinders[radius]

    def _standing(self, a: Point, b: Point, lanes: Sequence[Lane]) -> list[Patch]:
        """What is left of the vegetation near a line."""
        return [
            Patch(kind, title, area.cut_by(lanes))
            for kind, title, area in self.vegetation
            if area.near(a[0], a[1], b[0], b[1], 0.0)
        ]


@lru_cache(maxsize=16)
def survey(terrain: tuple[Terrain, ...], width: float, height: float) -> Ground:
    """One Ground serves every copy of a scenario, and every game played on it."""
    return Ground(terrain, width, height)


def _brinks(patches: list[Patch], a: Point, b: Point, radius: float) -> list[Brink]:
    return [
        Brink(start, patch.title)
        for patch in patches
        if patch.area.near(a[0], a[1], b[0], b[1], radius)
        for start, _ in patch.area.grown(radius).spans(a, b)
    ]


def _first(brinks: list[Brink]) -> Brink | None:
    return min(brinks, key=lambda brink: brink.run, default=None)
