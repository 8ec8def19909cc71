"""What a steam safari's scenario may say."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta, structs

from fullsteam.engine import limits, scenario
from fullsteam.engine.areas import encloses
from fullsteam.engine.deployment import Deployment, Engagement
from fullsteam.engine.schema import (
    CONDITION,
    Count,
    Degrees,
    Id,
    Inches,
    Positive,
    Problem,
    Tally,
    about,
    names,
    names_unit,
    only_for,
)
from fullsteam.rulesets.steam.model.ground import Ground, survey
from fullsteam.rulesets.steam.model.options import (
    Fault,
    GunName,
    Options,
    Reach,
    Reaction,
    Size,
    WeaponName,
)
from fullsteam.rulesets.steam.model.terrain import Terrain

Job = Literal["engineer", "gunner", "loader", "passenger"]
VehicleId = Annotated[Id, names_unit("vehicles", "vehicle")]
HunterId = Annotated[Id, names_unit("hunters", "hunter")]
MemberId = Annotated[Id, names_unit("party")]
Mood = Literal[Reaction, "gnaw", "leave"]
Fate = Literal["bogged", "tipped", "wrecked"]

LARGEST_HERD: Final = 30


FOR_VEHICLES, FOR_HUNTERS, FOR_ANIMALS = map(only_for, ("vehicles", "hunters", "species"))
FOR_THE_PARTY = only_for("vehicles", "hunters")


class Placement(Deployment, frozen=True, kw_only=True):
    type: Annotated[str, names("kinds")]
    side: Annotated[Id | None, FOR_THE_PARTY] = None
    seat: Annotated[Id | None, about("Who commands it; its side's first seat"), FOR_THE_PARTY] = (
        None
    )
    x: Inches = 0.0
    y: Inches = 0.0
    gun: Annotated[GunName | None, about("A vehicle's gun, if not the usual one"), FOR_VEHICLES] = (
        None
    )
    turret: Annotated[
        bool | None, about("Whether a vehicle's gun is in a turret"), FOR_VEHICLES
    ] = None
    aboard: Annotated[
        VehicleId | None, about("The id of the vehicle that a hunter starts in"), FOR_HUNTERS
    ] = None
    job: Annotated[
        Job | None, about("A hunter's job aboard; the first that is vacant"), FOR_HUNTERS
    ] = None
    weapon: Annotated[
        WeaponName | None, about("A hunter's weapon, if not the usual one"), FOR_HUNTERS
    ] = None
    shooting: Annotated[
        Positive | None, about("A hunter's score; rolled if left out"), FOR_HUNTERS
    ] = None
    awareness: Annotated[Positive | None, about("Likewise"), FOR_HUNTERS] = None
    agility: Annotated[Positive | None, about("Likewise"), FOR_HUNTERS] = None
    strength: Annotated[Positive | None, about("Likewise"), FOR_HUNTERS] = None
    count: Annotated[
        int, Meta(ge=1, le=LARGEST_HERD), about("How many animals are in a herd"), FOR_ANIMALS
    ] = 1
    spotted: Annotated[
        bool, about("Whether the players know of an animal from the start"), FOR_ANIMALS
    ] = False
    scatter: Annotated[
        Reach, about("How far from here a hidden herd may be, by a secret roll"), FOR_ANIMALS
    ] = 0.0

    wounds: Annotated[
        Tally, about("Strength or stamina lost"), only_for("hunters", "species"), CONDITION
    ] = 0
    fate: Annotated[Fate | None, FOR_VEHICLES, CONDITION] = None
    fault: Annotated[Fault | None, FOR_VEHICLES, CONDITION] = None
    fault_turns: Annotated[Tally, about("What is left of its fault"), FOR_VEHICLES, CONDITION] = 0
    track_side: Annotated[Literal["left", "right"], FOR_VEHICLES, CONDITION] = "left"
    traverse: Annotated[Degrees, about("Of its turret, to the right"), FOR_VEHICLES, CONDITION] = (
        0.0
    )
    repairer: Annotated[HunterId | None, FOR_VEHICLES, CONDITION] = None
    herd: Annotated[Id | None, about("Any word, which its herd shares"), FOR_ANIMALS, CONDITION] = (
        None
    )
    mood: Annotated[Mood, FOR_ANIMALS, CONDITION] = "graze"
    mood_turns: Annotated[Tally, about("Left of a stampede or a siege"), FOR_ANIMALS, CONDITION] = 0
    stunned: Annotated[Tally, about("Turns until it comes round"), FOR_ANIMALS, CONDITION] = 0
    gnawing: Annotated[VehicleId | None, FOR_ANIMALS, CONDITION] = None
    carrier: Annotated[MemberId | None, about("Who has it as a trophy"), FOR_ANIMALS, CONDITION] = (
        None
    )

    @property
    def host(self) -> str | None:
        return self.aboard


class Scenario(Engagement[scenario.Side, Placement], frozen=True, kw_only=True):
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
    keeper: Annotated[Id | None, about("A seat, new or not, that runs the animals")] = None
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=500)] = ()

    def seats(self) -> dict[str, str]:
        seats = super().seats()
        return {**seats, self.keeper: self.sides[0].id} if self.keeper and self.sides else seats

    def outsiders(self) -> dict[str, str]:
        task = "You run the animals. Each turn, say what each herd does once it has been spotted."
        return {self.keeper: task} if self.keeper and self.keeper not in super().seats() else {}

    @cached_property
    def ground(self) -> Ground:
        return survey(self.terrain, self.width, self.height)

    @cached_property
    def public(self) -> "Scenario":
        """The scenario as players may know it. Only animals are placed without a side."""
        return structs.replace(self, units=tuple(u for u in self.units if u.side or u.seat))

    def problems(self, options: Options) -> Iterator[Problem]:
        yield from super().problems(options)
        if self.keeper in scenario.RESERVED_IDS:
            yield ("keeper",), f"{self.keeper!r} is reserved. Name a new seat, and sit in that."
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

    def misplaced(self, unit: Placement, options: Options) -> Iterator[Problem]:
        yield from super().misplaced(unit, options)
        yield from unit.strays(options)
        if unit.type not in options.species and not (unit.side or unit.seat):
            yield ("side",), "hunters and vehicles need a side."
        if unit.wounds and unit.type in options.hunters and not unit.strength:
            yield ("wounds",), "a wounded hunter needs a `strength` too."
        if unit.type in options.vehicles and not (unit.fate or unit.gone):
            radius = options.vehicles[unit.type].base / 2
            if patch := self.ground.bad_going_at((unit.x, unit.y), radius):
                yield ("x",), f"a vehicle cannot start on or against the {patch.title}."
