"""What a Gempunks scenario may say."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from fullsteam.engine import points, scenario
from fullsteam.engine.deployment import Deployment, Engagement
from fullsteam.engine.errors import unknown
from fullsteam.engine.schema import (
    CONDITION,
    NAMES_SIDE,
    PLACE,
    Count,
    Degrees,
    Id,
    Metres,
    Name,
    Positive,
    Problem,
    Tally,
    about,
    example,
    folded,
    names,
    names_unit,
    only_for,
)
from fullsteam.engine.terrain import Outline
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    Arms,
    Creature,
    CreatureName,
    Distance,
    GroupSize,
    Hold,
    Kilos,
    Orders,
    Post,
    Size,
    Surface,
    Traits,
    Vehicle,
    WeaponName,
    with_traits,
)

MOST_CREW: Final = 1_000

Height = Annotated[Metres, Meta(ge=-100_000, le=100_000)]
Scale = Annotated[int, Meta(ge=1, le=100_000)]


FOR_VEHICLES, FOR_CREATURES = only_for("vehicles"), only_for("creatures")
ABILITIES = folded("Abilities")


class Hands(Struct, frozen=True, kw_only=True):
    """Creatures at one post. Listing a post replaces the stock crew at that post."""

    name: Annotated[Name, about("Makes it a character, who can be picked out")] = ""
    post: Post = "fighter"
    seat: Annotated[Id | None, about("Its own player, who gives its orders")] = None
    weapon: Annotated[WeaponName | None, about("What each carries")] = None
    mount: Annotated[Count, about("The number of the mount that it fires, if any")] = 0
    count: Count = 1
    type: Annotated[CreatureName | None, about("If not the usual kind for the post"), ABILITIES] = (
        None
    )
    traits: Annotated[Traits | None, about("Figures of its own"), ABILITIES] = None
    id: Annotated[
        Id | None, about("What edits call this one creature; made from its name"), CONDITION
    ] = None
    wounds: Annotated[Tally, CONDITION] = 0
    side: Annotated[Annotated[Id, NAMES_SIDE] | None, about("That of a boarder"), CONDITION] = None
    hold: Annotated[Hold, about("Where a boarder is"), CONDITION] = "inside"

    def kind(self, vehicle: Vehicle) -> str:
        return self.type or (vehicle.puller if self.post == "puller" else vehicle.driver)

    def creature(self, options: Options, vehicle: Vehicle) -> Creature:
        creature = options.creatures[self.kind(vehicle)]
        return with_traits(creature, self.traits) if self.traits else creature


class Fitting(Struct, frozen=True, kw_only=True):
    """A mounted weapon. It comes with a gunner unless one of the crew names it as theirs."""

    weapon: Annotated[WeaponName, example("ballista")]
    count: Annotated[GroupSize, about("Two or more make a group")] = 1
    plus: Annotated[
        tuple[Arms, ...],
        Meta(max_length=10),
        about("Other kinds in the group"),
        folded("A mixed group"),
    ] = ()
    facing: Annotated[Degrees, about("The middle of its arc, clockwise from the bow")] = 0.0


class Placement(Deployment, frozen=True, kw_only=True):
    type: Annotated[str, names("kinds"), about("A vehicle, or a creature on its own")]
    x: Metres = 0.0
    y: Metres = 0.0
    height: Annotated[Height | None, about("Above the ground; below 0 is under water"), PLACE] = (
        None
    )
    mode: Annotated[
        Id | None, about("Its movement mode; the slowest that suits, if none"), FOR_VEHICLES, PLACE
    ] = None
    cargo: Annotated[Kilos, about("Kilograms aboard, besides the crew"), FOR_VEHICLES] = 0.0
    mounts: Annotated[
        tuple[Fitting, ...], Meta(max_length=100), about("Mounted weapons"), FOR_VEHICLES
    ] = ()
    crew: Annotated[
        tuple[Hands, ...],
        Meta(max_length=MOST_CREW),
        about("Listing a post replaces the usual crew there"),
        FOR_VEHICLES,
    ] = ()
    weapon: Annotated[
        WeaponName | None, about("What a creature on its own carries"), FOR_CREATURES
    ] = None
    traits: Annotated[Traits | None, about("Figures of its own"), FOR_CREATURES, ABILITIES] = None
    points: Annotated[Count, about("What the enemy scores for destroying or taking it"), PLACE] = 1

    wounds: Annotated[Tally, about("To a creature, or to a main body"), CONDITION] = 0
    parts: Annotated[dict[str, Tally], about("Wounds, by component"), FOR_VEHICLES, CONDITION] = {}
    water: Annotated[Kilos, FOR_VEHICLES, CONDITION] = 0.0
    lift_lost: Annotated[Kilos, about("For want of a furnace"), FOR_VEHICLES, CONDITION] = 0.0
    sinking: Annotated[Tally, about("Its rounds overloaded so far"), FOR_VEHICLES, CONDITION] = 0
    orders: Annotated[Orders, FOR_VEHICLES, CONDITION] = "posts"
    speed: Annotated[Distance | None, about("How far it last moved"), FOR_VEHICLES, CONDITION] = (
        None
    )
    careered: Annotated[
        bool, about("Whether it has run on two wheels"), FOR_VEHICLES, CONDITION
    ] = False
    held_by: Annotated[
        Annotated[Id, names_unit("creatures", "beast")] | None, FOR_VEHICLES, CONDITION
    ] = None
    captured_from: Annotated[Annotated[Id, NAMES_SIDE] | None, CONDITION] = None

    def problems(self, options: Options) -> Iterator[Problem]:
        """What is wrong with the way that it is fitted out, wherever it stands."""
        kind = options.vehicles.get(self.type)
        for place, _ in self.strays(options):
            if kind is None:
                yield place, f"is for vehicles, and a {self.type} is a creature."
            else:
                yield place, "is for a creature. A vehicle lists `mounts`, and arms its `crew`."
        if kind is None:
            return
        parts = [part.name for part in kind.components]
        for name in self.parts:
            if name not in parts:
                yield ("parts", name), unknown("component", name, parts)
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
        drivers = [
            h for h in self.crew if h.post == "driver" and h.wounds < h.creature(options, kind).hp
        ]
        if sum(hands.count for hands in drivers) > 1:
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


class Scenario(Engagement[scenario.Side, Placement], frozen=True, kw_only=True):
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

    @cached_property
    def has_players(self) -> bool:
        """Whether any character has a seat, or could be given one."""
        return any(len(side.seats) > 1 for side in self.sides) or any(
            unit.seat or any(hands.seat for hands in unit.crew) for unit in self.units
        )

    def at_stake(self) -> set[str]:
        return {objective.unit for objective in self.objectives}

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
        seats = self.seats()
        for index, hands in enumerate(unit.crew):
            side = hands.side or unit.side or seats.get(unit.seat or "")
            allowed = [seat for seat in seats if side in (None, seats[seat])]
            if hands.seat and hands.seat not in allowed:
                yield ("crew", index, "seat"), unknown("seat", hands.seat, allowed)

    def _repeated_people(self) -> Iterator[Problem]:
        seen = set()
        for index, unit in enumerate(self.units):
            for row, hands in enumerate(unit.crew):
                if hands.id and hands.id in seen:
                    place = "units", index, "crew", row, "id"
                    yield place, f"two people have the id {hands.id!r}."
                seen.add(hands.id)

    def _stranded(self, unit: Placement, options: Options) -> str:
        """Why a vehicle cannot be where it is set out, if it cannot. One that has been
        under way may have come to grief anywhere."""
        kind = options.vehicles.get(unit.type)
        if kind and unit.speed is None and not unit.gone:
            height = kind.floats_at if unit.height is None else unit.height
            surface = self.surface_at(options, unit.x, unit.y)
            modes = [mode for mode in kind.modes if mode.name == unit.mode] or kind.modes
            places = [mode.out_of_place(height, surface) for mode in modes]
            if all(places):
                where = f"at a height of {height:g} m" if height else f"on {surface}"
                advice = "" if height else " Move it, or change the scenario's surface."
                return f"this {kind.title} is {where}, and must be {places[0]}.{advice}"
        return ""
