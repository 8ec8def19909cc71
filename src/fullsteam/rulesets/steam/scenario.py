"""What a steam safari's scenario may say."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Final, Literal

from msgspec import Meta, Struct, structs

from fullsteam.engine import limits, scenario
from fullsteam.engine.errors import unknown
from fullsteam.engine.geometry import Point
from fullsteam.engine.schema import Count, Id, Inches, Name, Positive, Problem, about, names
from fullsteam.rulesets.steam.options import SCORES, GunName, Options, Size, WeaponName

if TYPE_CHECKING:
    from fullsteam.rulesets.steam.ground import Ground

Job = Literal["engineer", "gunner", "loader", "passenger"]
TerrainType = Literal[
    "hill", "steep", "scrub", "forest", "jungle", "swamp", "marsh", "river", "sand", "camp", "spoor"
]

LARGEST_HERD: Final = 30


class Terrain(Struct, frozen=True, kw_only=True):
    type: TerrainType
    name: Name = ""
    points: Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=3, max_length=500)]

    @property
    def title(self) -> str:
        return self.name or {"steep": "steep slope", "sand": "soft sand"}.get(self.type, self.type)


class Placement(scenario.Placement, frozen=True, kw_only=True):
    type: Annotated[str, names("kinds")]
    x: Inches = 0.0
    y: Inches = 0.0
    gun: Annotated[GunName | None, about("A vehicle's gun, if not the usual one")] = None
    turret: Annotated[bool | None, about("Whether a vehicle's gun is in a turret")] = None
    aboard: Annotated[Id | None, about("The id of the vehicle that a hunter starts in")] = None
    job: Annotated[Job | None, about("A hunter's job aboard; the first that is vacant")] = None
    weapon: Annotated[WeaponName | None, about("A hunter's weapon, if not the usual one")] = None
    shooting: Annotated[Positive | None, about("A hunter's score; rolled if left out")] = None
    awareness: Annotated[Positive | None, about("Likewise")] = None
    agility: Annotated[Positive | None, about("Likewise")] = None
    strength: Annotated[Positive | None, about("Likewise")] = None
    count: Annotated[int, Meta(ge=1, le=LARGEST_HERD), about("How many animals are in a herd")] = 1
    spotted: Annotated[bool, about("Whether the players know of an animal from the start")] = False

    def strays(self, options: Options) -> Iterator[Problem]:
        """The keys that belong to another sort of unit."""
        for sort, kinds, keys in (
            ("vehicles", options.vehicles, ("gun", "turret")),
            ("hunters", options.hunters, ("aboard", "job", "weapon", *SCORES)),
            ("animals", options.species, ("count", "spotted")),
        ):
            for key in keys if self.type not in kinds else ():
                if getattr(self, key) != getattr(_BARE, key):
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
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=500)] = ()

    @cached_property
    def ground(self) -> "Ground":
        # Shapely is slow to import, and rulings without a map have no use for it.
        from fullsteam.rulesets.steam.ground import survey

        return survey(self.terrain, self.width, self.height)

    @cached_property
    def public(self) -> "Scenario":
        """The scenario as players may know it. Only animals are placed without a side."""
        return structs.replace(self, units=tuple(u for u in self.units if u.side or u.seat))

    def on_table(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def nearest_on_table(self, point: Point) -> Point:
        return min(max(point[0], 0.0), self.width), min(max(point[1], 0.0), self.height)

    def problems(self, options: Options) -> Iterator[Problem]:
        yield from super().problems(options)
        if len(self.sides) > 1:
            yield ("sides",), "a hunt has one side. Give it `seats` for several players."
        if sum(unit.count for unit in self.units) > limits.UNITS:
            yield ("units",), f"the herds are past the limit of {limits.UNITS:,} units."
        for index, flaw in self.ground.flaws:
            yield ("terrain", index, "points"), flaw
        vehicles: list[str] = []
        for index, unit in enumerate(self.units):
            if unit.id and unit.type in options.vehicles:
                vehicles.append(unit.id)
            elif unit.aboard and unit.aboard not in vehicles:
                cause = unknown("id among the vehicles listed above:", unit.aboard, vehicles)
                yield ("units", index, "aboard"), cause

    def misplaced(self, unit: Placement, options: Options) -> Iterator[Problem]:
        yield from super().misplaced(unit, options)
        yield from unit.strays(options)
        wild, owned = unit.type in options.species, bool(unit.side or unit.seat)
        if wild == owned:
            yield (
                ("side",),
                "animals have no side." if wild else "hunters and vehicles need a side.",
            )
        if unit.type in options.vehicles:
            radius = options.vehicles[unit.type].base / 2
            if patch := self.ground.bad_going_at((unit.x, unit.y), radius):
                yield ("x",), f"a vehicle cannot start on or against the {patch.title}."
