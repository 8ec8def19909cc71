"""The figures and switches of a steam safari, as `data/` and house rules write them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from fullsteam.engine import scenario
from fullsteam.engine.errors import unknown
from fullsteam.engine.quantities import figure
from fullsteam.engine.schema import (
    Count,
    Degrees,
    DiceText,
    Id,
    Inches,
    Name,
    Positive,
    Problem,
    names,
    rows,
    switch,
    written,
)
from fullsteam.engine.tables import Table, label_of, span

Fault = Literal[
    "steering", "reverse", "low-steam", "boiler-leak", "gun-jam", "track", "piston", "safety-valve"
]
Malfunction = Literal["none", Fault, "boom"]
Injury = Literal["dead", "wounded", "thrown-clear"]
Family = Literal["carnosaur", "pack-hunter", "ceratopsian", "ankylosaur", "sauropod", "other"]
Reaction = Literal["graze", "wander", "flee", "stalk", "charge", "stampede"]
Score = Literal["shooting", "awareness", "agility", "strength"]

FAMILIES: Final[tuple[Family, ...]] = get_args(Family)
SCORES: Final[tuple[Score, ...]] = get_args(Score)
NOTHING: Final = "nothing"
STAMPEDING: Final = "stampeding "

Reach = Annotated[Inches, Meta(ge=0)]
Size = Annotated[Inches, Meta(gt=0, le=10_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]
WeaponName = Annotated[str, names("weapons")]
GunName = Annotated[str, names("guns")]
EncounterRows = Annotated[dict[str, Annotated[str, written(figure)]], rows(1, 100)]


class Weapon(Struct, frozen=True, kw_only=True):
    title: Name
    range: Reach
    shots: Annotated[int, Meta(ge=1, le=100)] = 1
    accuracy: int = 0
    misfire: Percent = 0
    penetration: Count
    damage: Count


class Kind(Struct, frozen=True, kw_only=True):
    """A type of unit, on a round `base`. A tail may overhang it, to `length`."""

    title: Name
    art: Id
    base: Size
    length: Reach = 0.0


class Machine(Kind, frozen=True, kw_only=True):
    """`ports` face so many degrees to the right of the nose. It `hauls` so many heavy trophies."""

    gun: GunName | None = None
    turret: bool = False
    ports: tuple[Degrees, ...] = ()
    hauls: Count = 1


class Person(Kind, frozen=True, kw_only=True):
    weapon: WeaponName


class Species(Kind, frozen=True, kw_only=True):
    """`size` makes it easier to spot and to hit. Only a vehicle can move a `heavy` trophy."""

    family: Family
    speed: Reach
    hide: Count
    stamina: Positive
    killed_at: Positive
    attack: DiceText
    group: DiceText
    size: int = 0
    trophy: Count
    heavy: bool = False

    @property
    def predator(self) -> bool:
        return self.family in ("carnosaur", "pack-hunter")


class Talent(Struct, frozen=True, kw_only=True):
    """How a score is rolled. A hunter whom nobody has named has the `typical` one."""

    dice: DiceText
    times: Positive = 1
    plus: Count = 0
    typical: Positive


class Talents(Struct, frozen=True):
    shooting: Talent
    awareness: Talent
    agility: Talent
    strength: Talent


class Depths(Struct, frozen=True):
    scrub: Size
    forest: Size
    jungle: Size


class Sight(Struct, frozen=True):
    limit: Reach
    obvious: Reach
    far: Reach
    at_far: int
    in_cover: int
    through: Depths


class Aim(Struct, frozen=True):
    long_range: int
    in_cover: int
    on_the_move: int
    best: Percent
    worst: Percent


class Temper(Struct, frozen=True):
    notice: Reach
    close: Reach
    far: Reach
    at_close: int
    at_far: int
    wounded: int
    gunfire: int
    wander: Share
    stalk: Share
    stalks_to: Reach


class Campaign(Struct, frozen=True, kw_only=True):
    trophy: Count
    rest: Count
    doctor: Count
    mechanic: Count
    salvage: Count
    hunter: Count
    turret: Count
    unlisted: Count
    prices: dict[str, Count]


class Options(scenario.Options, frozen=True, kw_only=True):
    pivot_cost: Annotated[
        Literal["each", "once"],
        switch("Whether each pivot is paid for, or all of a move's at once"),
    ]
    roll_when_parked: Annotated[bool, switch("Whether a vehicle that stood still can malfunction")]
    repair_timers: Annotated[
        Literal["worked", "elapsed"], switch("Which turns count towards a repair")
    ]
    thrown_track: Annotated[
        Literal["repairable", "permanent"], switch("Whether a thrown track can be mended")
    ]
    valve_attempts: Annotated[
        Literal["each-turn", "once"], switch("How often the crew may try a stuck safety valve")
    ]
    port_sight: Annotated[
        Literal["all-round", "arcs"], switch("Where those inside a vehicle can spot animals")
    ] = "all-round"
    reactions: Annotated[
        Literal["chart", "ask"], switch("Whether animals follow our charts, or you read your own")
    ]

    speed: DiceText
    pivot: Annotated[Degrees, Meta(ge=1, le=360)]
    pivot_price: Reach
    runaway_pivots: Share = 0.5
    places: Count
    arc: Annotated[Degrees, Meta(gt=0, le=360)]
    spotting_aboard: int
    fault_turns: DiceText
    valve_needs: int
    boom_wound: DiceText
    patience: DiceText
    malfunctions: Annotated[dict[str, Malfunction], rows(1, 100)]
    boom: Annotated[dict[str, Injury], rows(1, 6)]
    tipping: dict[str, Percent]
    vehicles: dict[str, Machine]

    walk: DiceText
    slow_going: Annotated[float, Meta(ge=1)]
    reach: Size
    chain: Reach
    dodge: DiceText
    stunned_turns: DiceText
    forfeit: Count
    scores: Talents
    hunters: dict[str, Person]
    sight: Sight
    aim: Aim
    weapons: dict[str, Weapon]
    guns: dict[str, Weapon]

    reaction_die: Annotated[int, Meta(ge=2, le=100)]
    encounter_distance: DiceText
    crowd: Count
    stampede_turns: DiceText
    temper: Temper
    stampede_veer: Annotated[dict[str, int], rows(1, 6)]
    reaction_charts: dict[str, Annotated[dict[str, Reaction], rows(1, 1)]]
    species: dict[str, Species]
    encounters: dict[str, EncounterRows]
    campaign: Campaign

    @property
    def capacity(self) -> int:
        """How many a vehicle holds, with its engineer."""
        return self.places + 1

    @cached_property
    def party(self) -> dict[str, Kind]:
        return {**self.vehicles, **self.hunters}

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {**self.party, **self.species}

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        return self.weapons | self.guns

    @cached_property
    def animals(self) -> dict[str, str]:
        """The species that a name stands for: a family's name stands for its first."""
        firsts = {kind.family: name for name, kind in reversed(self.species.items())}
        families = {str(family): firsts[family] for family in FAMILIES if family in firsts}
        return families | {name: name for name in self.species}

    @cached_property
    def radii(self) -> dict[str, float]:
        return {name: kind.base / 2 for name, kind in self.kinds.items()}

    @cached_property
    def largest_base(self) -> float:
        return max(kind.base for kind in self.kinds.values())

    @cached_property
    def malfunction_table(self) -> Table[Malfunction]:
        return Table(self.malfunctions)

    @cached_property
    def boom_table(self) -> Table[Injury]:
        return Table(self.boom)

    @cached_property
    def veer_table(self) -> Table[int]:
        return Table(self.stampede_veer)

    @cached_property
    def reaction_tables(self) -> dict[str, Table[Reaction]]:
        return {family: Table(chart) for family, chart in self.reaction_charts.items()}

    @cached_property
    def encounter_tables(self) -> dict[str, Table[str]]:
        return {name: Table(table) for name, table in self.encounters.items()}

    def problems(self) -> Iterator[Problem]:
        for section in ("tipping", "reaction_charts"):
            for name in getattr(self, section):
                if name not in FAMILIES:
                    yield (section, name), unknown("family", name, FAMILIES)
        for name, chart in self.reaction_charts.items():
            # The die is an option too, so the field's own mark cannot say where a chart must end.
            if (top := max(span(row)[1] for row in chart)) < self.reaction_die:
                missing = label_of(top + 1, self.reaction_die)
                yield ("reaction_charts", name), f"no row covers {missing}."
        for name, table in self.encounters.items():
            for row, met in table.items():
                if met != NOTHING and met.removeprefix(STAMPEDING) not in self.species:
                    cause = unknown("species", met, [NOTHING, *self.species])
                    yield ("encounters", name, row), cause
        for name, kind in self.species.items():
            if kind.killed_at < kind.stamina:
                yield ("species", name, "killed_at"), f"is less than its stamina, {kind.stamina}."
        every = [*self.vehicles, *self.hunters, *self.species]
        for name in self.kinds:
            if every.count(name) > 1:
                yield (), f"{name!r} can be only one of a vehicle, a hunter and a species."
        for name in self.guns:
            if name in self.weapons:
                yield ("guns", name), "is the name of a hunter's weapon too."
