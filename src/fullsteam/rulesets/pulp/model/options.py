"""The figures and switches of Pulp Flying, as `data/` and house rules write them."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, Final, Literal, TypeVar, cast

from msgspec import Meta, Struct

from fullsteam.engine import scenario
from fullsteam.engine.errors import BadInput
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
from fullsteam.engine.tables import Table
from fullsteam.rulesets.pulp.model.dials import Size, Templates, read_code, template
from fullsteam.rulesets.pulp.model.effects import Effect, read_effect
from fullsteam.rulesets.pulp.model.flights import Flight

T = TypeVar("T")

TROOP: Final = "monkeys"
BOMB: Final = "large-bomb"

Role = Literal["flyer", "beast", "carpet", "carrier", "base", "troop", "bomb"]
Reach = Annotated[Inches, Meta(ge=0)]
WeaponName = Annotated[str, names("weapons")]
TableName = Annotated[str, names("tables")]
DamageRows = Annotated[
    dict[str, Annotated[str, written(lambda row: str(read_effect(row)))]], rows(1, 10)
]
DialCodes = Annotated[tuple[Annotated[str, written(read_code)], ...], Meta(min_length=1)]


class Weapon(Struct, frozen=True):
    title: Name
    dice: Positive
    range: Reach
    modifier: int = 0


class Bomb(Struct, frozen=True):
    title: Name
    damage: DiceText
    needs: int | None = None


class Figure(Struct, frozen=True):
    one: Name
    many: Name
    killed_at: Positive
    leap: Reach = 0.0


class Beasts(Struct, frozen=True):
    home_at: Positive
    killed_at: Positive


class Kind(Struct, frozen=True, kw_only=True, dict=True):
    """A type of unit. Of its `guns`, `sidearms` and bombs, it carries the first unless told."""

    title: Name
    role: Role
    art: Id
    base: Size
    length: Reach = 0.0
    dial: Annotated[str, names("dials")] | None = None
    table: TableName | None = None
    ridden_table: TableName | None = None
    borrows_table: bool = False  # The author gives it none, so the one it uses is our ruling.
    riderless: Annotated[str, names("units")] | None = None
    dinosaur: bool = True  # The author gives wounds for dinosaurs; other beasts' are our ruling.
    melee_dice: Count = 0
    figure: Annotated[str, names("figures")] = "human"
    crew: Count = 0
    guns: tuple[WeaponName, ...] = ()
    mounts: Positive = 1
    fixed: bool = False
    sidearms: tuple[WeaponName, ...] = ()
    small_bombs: Count = 0
    large_bombs: Count = 0
    satchels: Count = 0
    withdraws_at: Positive | None = None
    destroyed_at: Positive | None = None
    zeppelin: bool = False
    points: Count = 0

    @cached_property
    def large(self) -> bool:
        """Whether it is one of the author's large objects: a carrier or a base."""
        return self.destroyed_at is not None

    @cached_property
    def half_spine(self) -> float:
        """From the middle of its base to the centre of either round end; 0 for a circle."""
        return max(0.0, self.length / 2 - self.base / 2)


class Campaign(Struct, frozen=True, kw_only=True):
    price_a_point: Count
    pay_a_point: Count
    rescued: Annotated[int, Meta(ge=0, le=100)]
    rest: Count
    surgeon: Count
    vet: Count
    patch: Count
    hand: Count


class Options(scenario.Options, frozen=True, kw_only=True):
    fixed_arc: Annotated[Degrees, Meta(gt=0, le=360), switch("How many degrees fixed guns cover")]
    simultaneous_fire: Annotated[bool, switch("Whether a unit killed in this phase still shoots")]
    melee_die: Annotated[Literal[10, 6], switch("The die for melee")]
    melee_ties: Annotated[
        Literal["rethrow", "next-highest"], switch("How tied best dice are settled")
    ]
    beast_casualties: Annotated[
        Literal["wound-per-die", "one-wound"],
        switch("What low dice cost a winning beast; one-wound is a house rule"),
    ]
    dead_pilot: Annotated[Literal["remove", "runs-wild"], switch("What a mount does with no pilot")]
    return_to_base: Annotated[Literal["fly-home", "remove"], switch("How a unit returns to base")]
    zeppelin_bonus: Annotated[
        Literal["all", "explosives", "off"], switch("Which attacks earn the extra die on Zeppelins")
    ]

    to_hit: int
    figure_dice: Positive
    piloted_beast_dice: Count
    small_bomb_reach: Reach
    large_bomb_turns: Annotated[int, Meta(ge=1, le=9)]
    crew_flight: Reach
    zeppelin_die: DiceText
    beaten_bomb_explodes: int
    weapons: dict[str, Weapon]
    bombs: dict[str, Bomb]
    figures: dict[str, Figure]
    beasts: Beasts
    tables: dict[str, DamageRows]
    templates: Templates
    dials: dict[str, DialCodes]
    units: dict[str, Kind]
    in_flight: dict[str, Kind]
    campaign: Campaign

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return self.units | self.in_flight

    @cached_property
    def large_objects(self) -> dict[str, Kind]:
        return {name: kind for name, kind in self.units.items() if kind.large}

    @cached_property
    def damage_tables(self) -> dict[str, Table[Effect]]:
        return {name: Table(table).map(read_effect) for name, table in self.tables.items()}

    @cached_property
    def flights(self) -> dict[str, Flight]:
        """How each type with a dial flies. A large object's template starts at its centre."""
        return {
            name: Flight(self.dials[kind.dial], self.templates, 0.0 if kind.large else kind.base)
            for name, kind in self.kinds.items()
            if kind.dial
        }

    def derived(self, work_out: Callable[["Options"], T]) -> T:
        """`work_out(self)`, done only once: for what the layers above would work out every turn."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        return cast(T, self._derived[work_out])

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def problems(self) -> Iterator[Problem]:
        for name, codes in self.dials.items():
            for index, code in enumerate(codes):
                try:
                    template(code, self.templates)
                except BadInput as error:
                    yield ("dials", name, index), str(error)
        for name, kind in self.units.items():
            if kind.role in ("troop", "bomb") or name in self.in_flight:
                yield ("units", name), "troops and bombs belong under [in_flight]."
            if kind.large != (kind.role in ("carrier", "base")):
                yield ("units", name), "carriers and bases, and nothing else, need destroyed_at."
            if kind.role in ("flyer", "carpet") and not kind.crew:
                yield ("units", name), f"a {kind.role} needs a crew."
        for name, role in ((TROOP, "troop"), (BOMB, "bomb")):
            if self.in_flight[name].role != role:
                yield ("in_flight", name, "role"), f"must be {role}."
