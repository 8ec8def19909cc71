"""The lie of the land: what a straight line across the table runs into."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from fullsteam.engine.areas import Area, Lane, Span
from fullsteam.engine.geometry import SLACK, Point, apart
from fullsteam.engine.ways import Wayfinder
from fullsteam.rulesets.steam.model.options import Depths
from fullsteam.rulesets.steam.model.terrain import Terrain, TerrainType

VEGETATION: Final = ("scrub", "forest", "jungle")
SOFT: Final = ("swamp", "marsh", "river", "sand")
ROUNDNESS: Final = 0.98  # A lane's ends are polygons, which fall this far short of its radius.
BERTH: Final = 0.4  # How wide of barred ground a way takes its corners.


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
        home: Point | None = None
        for camp in self.camps:
            core = camp.grown(-depth)
            gate = camp.middle() if core.is_empty else core.nearest_to(point)
            if home is None or apart(point, gate) < apart(point, home):
                home = gate
        return home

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
        return any(
            patch.area.holds(point) and patch.area.cut_by(lanes).holds(point)
            for patch in self.vegetation
        )

    def slow_spans(self, a: Point, b: Point, lanes: Sequence[Lane]) -> list[Span]:
        """The stretches of a walk that lie in vegetation or soft ground, in order and apart."""
        spans = [span for patch in self.vegetation for span in _standing(patch, a, b, lanes)]
        spans += [span for patch in self.soft for span in patch.area.spans(a, b)]
        merged: list[Span] = []
        for start, end in sorted(spans):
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
        for patch in self.vegetation:
            for start, end in _standing(patch, a, b, lanes):
                hidden += (end - start) / getattr(through, patch.type)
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


@lru_cache(maxsize=16)
def survey(terrain: tuple[Terrain, ...], width: float, height: float) -> Ground:
    """One Ground serves every copy of a scenario, and every game played on it."""
    return Ground(terrain, width, height)


def _standing(patch: Patch, a: Point, b: Point, lanes: Sequence[Lane]) -> list[Span]:
    """The stretches of a line that lie in what lanes have left of some vegetation."""
    spans = patch.area.spans(a, b)
    return patch.area.cut_by(lanes).spans(a, b) if spans and lanes else spans


def _brinks(patches: list[Patch], a: Point, b: Point, radius: float) -> list[Brink]:
    return [
        Brink(start, patch.title)
        for patch in patches
        if patch.area.near(a[0], a[1], b[0], b[1], radius)
        for start, _ in patch.area.grown(radius).spans(a, b)
    ]


def _first(brinks: list[Brink]) -> Brink | None:
    return min(brinks, key=lambda brink: brink.run) if brinks else None
