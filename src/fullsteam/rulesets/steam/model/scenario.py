"""What a steam safari's scenario may say."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta, structs

from fullsteam.engine import limits, scenario
from fullsteam.engine.areas import encloses
from fullsteam.engine.schema import Count, Id, Inches, Positive, Problem, about, names, names_unit
from fullsteam.rulesets.steam.model.ground import Ground, survey
from fullsteam.rulesets.steam.model.options import SCORES, GunName, Options, Reach, Size, WeaponName
from fullsteam.rulesets.steam.model.terrain import Terrain

Job = Literal["engineer", "gunner", "loader", "passenger"]
VehicleId = Annotated[Id, names_unit("vehicles", "vehicle")]

LARGEST_HERD: Final = 30


class Placement(scenario.Placement, frozen=True, kw_only=True):
    type: Annotated[str, names("kinds")]
    x: Inches = 0.0
    y: Inches = 0.0
    gun: Annotated[GunName | None, about("A vehicle's gun, if not the usual one")] = None
    turret: Annotated[bool | None, about("Whether a vehicle's gun is in a turret")] = None
    aboard: Annotated[VehicleId | None, about("The id of the vehicle that a hunter starts in")] = (
        None
    )
    job: Annotated[Job | None, about("A hunter's job aboard; the first that is vacant")] = None
    weapon: Annotated[WeaponName | None, about("A hunter's weapon, if not the usual one")] = None
    shooting: Annotated[Positive | None, about("A hunter's score; rolled if left out")] = None
    awareness: Annotated[Positive | None, about("Likewise")] = None
    agility: Annotated[Positive | None, about("Likewise")] = None
    strength: Annotated[Positive | None, about("Likewise")] = None
    count: Annotated[int, Meta(ge=1, le=LARGEST_HERD), about("How many animals are in a herd")] = 1
    spotted: Annotated[bool, about("Whether the players know of an animal from the start")] = False
    scatter: Annotated[Reach, about("How far from here a hidden herd may be, by a secret roll")] = (
        0.0
    )

    def strays(self, options: Options) -> Iterator[Problem]:
        """The keys that belong to another sort of unit."""
        for sort, kinds, keys in (
            ("vehicles", options.vehicles, ("gun", "turret")),
            ("hunters", options.hunters, ("aboard", "job", "weapon", *SCORES)),
            ("animals", options.species, ("count", "spotted", "scatter")),
        ):
            for key in keys:
                if self.type not in kinds and getattr(self, key) != getattr(_BARE, key):
                    yield (key,), f"is for {sort}, and {self.type} is not one."


_BARE: Final = Placement(type="")


class Scenario(scenario.Scenario[scenario.Side, Placement], frozen=True, kw_only=True):
    turns: Annotated[int, Meta(ge=1, le=limits.TURNS), about("The last turn")] = 30
    width: Size = 40.0
    height: Size = 30.0
    bag: Annotated[Count, about("The points that the party needs to win")] = 6
    encounters: Annotated[
        Annotated[str, names("encounters")] | None, about("The table of chance encounters")
    ] = None
    breakdowns: Annotated[
        Annotated[str, names("encounters")] | None,
        about("The table that takes its place while a vehicle stands broken down"),
    ] = None
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=500)] = ()

    @cached_property
    def ground(self) -> Ground:
        return survey(self.terrain, self.width, self.height)

    @cached_property
    def public(self) -> "Scenario":
        """The scenario as players may know it. Only animals are placed without a side."""
        return structs.replace(self, units=tuple(u for u in self.units if u.side or u.seat))

    def problems(self, options: Options) -> Iterator[Problem]:
        yield from super().problems(options)
        if len(self.sides) > 1:
            yield ("sides",), "a hunt has one side. Give it `seats` for several players."
        if sum(unit.count for unit in self.units) > limits.UNITS:
            yield ("units",), f"the herds are past the limit of {limits.UNITS:,} units."
        for index, patch in enumerate(self.terrain):
            if not encloses(patch.points):
                yield (
                    ("terrain", index, "points"),
                    "the outline crosses itself or encloses nothing.",
                )
        places = {unit.id: index for index, unit in enumerate(self.units) if unit.id}
        for index, unit in enumerate(self.units):
            if unit.aboard and places.get(unit.aboard, 0) > index:
                yield ("units", index, "aboard"), f"{unit.aboard} must be listed above its crew."

    def misplaced(self, unit: Placement, options: Options) -> Iterator[Problem]:
        yield from super().misplaced(unit, options)
        yield from unit.strays(options)
        wild, owned = unit.type in options.species, bool(unit.side or unit.seat)
        if wild and owned:
            yield ("side",), "animals have no side."
        elif not wild and not owned:
            yield ("side",), "hunters and vehicles need a side."
        if unit.type in options.vehicles:
            radius = options.vehicles[unit.type].base / 2
            if patch := self.ground.bad_going_at((unit.x, unit.y), radius):
                yield ("x",), f"a vehicle cannot start on or against the {patch.title}."
