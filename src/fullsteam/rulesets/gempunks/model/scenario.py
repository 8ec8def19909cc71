"""What a Gempunks scenario may say."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from fullsteam.engine import points, scenario
from fullsteam.engine.errors import unknown
from fullsteam.engine.schema import (
    Count,
    Degrees,
    Id,
    Metres,
    Name,
    Positive,
    Problem,
    about,
    names,
)
from fullsteam.engine.terrain import Outline
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    Arms,
    CreatureName,
    Distance,
    GroupSize,
    Kilos,
    Post,
    Size,
    Surface,
    WeaponName,
)

MOST_CREW: Final = 1_000

Height = Annotated[Metres, Meta(ge=-100_000, le=100_000)]
Scale = Annotated[int, Meta(ge=1, le=100_000)]


class Hands(Struct, frozen=True, kw_only=True):
    """Creatures at one post. Listing a post replaces the stock crew at that post."""

    post: Post = "fighter"
    type: Annotated[CreatureName | None, about("If not the usual kind for the post")] = None
    count: Count = 1
    id: Annotated[Id | None, about("What edits call this one creature; made from its name")] = None
    name: Annotated[Name, about("Makes it a character, who can be picked out")] = ""
    weapon: Annotated[WeaponName | None, about("What each carries")] = None
    mount: Annotated[Count, about("The number of the mount that it fires, if any")] = 0


class Fitting(Struct, frozen=True, kw_only=True):
    """A mounted weapon. It comes with a gunner unless one of the crew names it as theirs."""

    weapon: WeaponName
    count: Annotated[GroupSize, about("Two or more make a group")] = 1
    plus: Annotated[tuple[Arms, ...], Meta(max_length=10), about("Other kinds in the group")] = ()
    facing: Annotated[Degrees, about("The middle of its arc, clockwise from the bow")] = 0.0


class Placement(scenario.Placement, frozen=True, kw_only=True):
    type: Annotated[str, names("kinds"), about("A vehicle, or a creature on its own")]
    x: Metres = 0.0
    y: Metres = 0.0
    height: Annotated[Height | None, about("Above the ground; below 0 is under water")] = None
    mode: Annotated[Id | None, about("Its movement mode; the slowest that suits, if none")] = None
    cargo: Annotated[Kilos, about("Kilograms aboard, besides the crew")] = 0.0
    mounts: Annotated[tuple[Fitting, ...], Meta(max_length=100), about("Mounted weapons")] = ()
    crew: Annotated[tuple[Hands, ...], Meta(max_length=100), about("Changes to its crew")] = ()
    weapon: Annotated[WeaponName | None, about("What a creature on its own carries")] = None
    points: Annotated[Count, about("What the enemy scores for destroying or taking it")] = 1

    def problems(self, options: Options) -> Iterator[Problem]:
        """What is wrong with the way that it is fitted out, wherever it stands."""
        kind = options.vehicles.get(self.type)
        if kind is None:
            for key in ("mode", "cargo", "mounts", "crew"):
                if getattr(self, key):
                    yield (key,), f"is for vehicles, and a {self.type} is a creature."
            return
        if self.weapon:
            yield ("weapon",), "is for a creature. A vehicle lists `mounts`, and arms its `crew`."
        if self.mode and self.mode not in kind.ladder:
            yield ("mode",), unknown("mode", self.mode, kind.ladder)
        for index, hands in enumerate(self.crew):
            species = options.creatures[hands.type or kind.puller].species
            if hands.id and hands.count != 1:
                yield ("crew", index, "id"), f"is for one creature, and the count is {hands.count}."
            if hands.mount > len(self.mounts):
                yield ("crew", index, "mount"), f"there is no mount {hands.mount}."
            if hands.post == "puller" and not kind.pullers:
                yield ("crew", index, "post"), f"a {kind.title} is not pulled."
            elif hands.post == "puller" and kind.harness not in (None, species):
                yield ("crew", index, "type"), f"only a {kind.harness} can pull a {kind.title}."
        if sum(hands.count for hands in self.crew) > MOST_CREW:
            yield ("crew",), f"is past the limit of {MOST_CREW:,} creatures."
        if self._listed("driver") > 1:
            yield ("crew",), "a vehicle has one driver."
        if kind.harness and self._listed("puller") > kind.pullers:
            yield ("crew",), f"a {kind.title} has harness for {kind.pullers} pullers."

    def _listed(self, post: Post) -> int:
        return sum(hands.count for hands in self.crew if hands.post == post)


class Terrain(Struct, frozen=True, kw_only=True):
    """An area, or a line if it has two points. Figures that are left out are its type's."""

    type: Annotated[str, names("terrain")]
    name: Name = ""
    points: Annotated[tuple[tuple[Metres, Metres], ...], Meta(min_length=2)]
    height: Annotated[Distance | None, about("How high it stands in the way")] = None
    hp: Annotated[Positive | None, about("The wounds that break it")] = None
    toughness: Positive | None = None
    weight: Annotated[Kilos | None, about("Kilograms")] = None

    @property
    def title(self) -> str:
        return self.name or f"the {self.type.replace('-', ' ')}"


class Objective(points.Objective, frozen=True):
    """Points for a side if a unit reaches a goal (`escape`), is taken, is lost, or is not."""

    goal: Literal["escape", "capture", "destroy", "protect"]


class Scenario(scenario.Scenario[scenario.Side, Placement], frozen=True, kw_only=True):
    width: Size = 1000.0
    height: Size = 600.0
    surface: Annotated[Surface, about("What lies wherever no terrain says otherwise")] = "land"
    depth: Annotated[Size, about("How deep the water is")] = 100.0
    scale: Annotated[
        Scale | None, about("500 prints the kit at 1:500; it fits a table if none")
    ] = None
    terrain: tuple[Terrain, ...] = ()
    objectives: tuple[Objective, ...] = ()

    @cached_property
    def outlines(self) -> list[Outline]:
        return [Outline(feature.points) for feature in self.terrain]

    def surface_at(self, options: Options, x: float, y: float) -> Surface:
        """Later terrain lies over earlier, so that a road can bridge a river."""
        found = self.surface
        for feature, outline in zip(self.terrain, self.outlines, strict=True):
            if (surface := options.terrain[feature.type].surface) and outline.holds(x, y):
                found = surface
        return found

    def goals(self, options: Options) -> list[Outline]:
        areas = zip(self.terrain, self.outlines, strict=True)
        return [area for feature, area in areas if options.terrain[feature.type].style == "goal"]

    def problems(self, options: Options) -> Iterator[Problem]:
        yield from super().problems(options)
        for index, unit in enumerate(self.units):
            if cause := self._stranded(unit, options):
                yield ("units", index), cause
        yield from self._repeated_people()
        for index, objective in enumerate(self.objectives):
            if objective.goal == "escape" and not self.goals(options):
                yield ("objectives", index, "goal"), 'needs some terrain with type = "goal".'

    def misplaced(self, unit: Placement, options: Options) -> Iterator[Problem]:
        yield from super().misplaced(unit, options)
        if unit.side is None and unit.seat is None:
            yield ("side",), "every unit needs a side."
        yield from unit.problems(options)

    def _repeated_people(self) -> Iterator[Problem]:
        seen = set()
        for index, unit in enumerate(self.units):
            for row, hands in enumerate(unit.crew):
                if hands.id and hands.id in seen:
                    place = "units", index, "crew", row, "id"
                    yield place, f"two people have the id {hands.id!r}."
                seen.add(hands.id)

    def _stranded(self, unit: Placement, options: Options) -> str:
        """Why a vehicle cannot be where it is set out, if it cannot."""
        if kind := options.vehicles.get(unit.type):
            height = kind.floats_at if unit.height is None else unit.height
            surface = self.surface_at(options, unit.x, unit.y)
            modes = [mode for mode in kind.modes if mode.name == unit.mode] or kind.modes
            places = [mode.out_of_place(height, surface) for mode in modes]
            if all(places):
                where = f"at a height of {height:g} m" if height else f"on {surface}"
                return f"this {kind.title} is {where}, and must be {places[0]}."
        return ""
