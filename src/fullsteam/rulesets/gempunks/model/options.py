"""The figures and switches of Gempunks, as `data/` and house rules write them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from fullsteam.engine import scenario
from fullsteam.engine.scene import Ground
from fullsteam.engine.schema import Count, Degrees, DiceText, Positive, Problem, about, switch
from fullsteam.engine.state import id_from
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    Bonus,
    Creature,
    Distance,
    Kilos,
    Price,
    Size,
    Surface,
    Vehicle,
    Weapon,
)

UNARMED: Final = "unarmed"


class Mounting(Struct, frozen=True):
    """A class of mount. `own` is what a gunner adds to use their own Accuracy instead."""

    accuracy: Bonus
    own: Bonus
    arc: Annotated[Degrees, Meta(ge=0, le=360)]


class Mounts(Struct, frozen=True):
    light: Mounting
    medium: Mounting
    strong: Mounting
    shots: Annotated[int, Meta(ge=1, le=10)]
    group_price: Count
    group_weight: Kilos
    guard_arc: Annotated[Degrees, Meta(gt=0, le=360)]


class Band(Struct, frozen=True):
    """A row of the weight table: up to `most` kilograms, or less than that if `below`."""

    damage: Bonus
    demolition: Bonus
    slowdown: Annotated[float, Meta(gt=0)]
    most: Kilos | None = None
    below: bool = False


class Doubling(Struct, frozen=True, kw_only=True):
    """Damage that grows by `step` and `demolition` each time that a figure doubles `start`."""

    damage: DiceText
    start: Size
    step: Bonus
    demolition: Bonus


class Crashes(Doubling, frozen=True, kw_only=True):
    both_avoid: Bonus
    one_avoids: Bonus
    fling: Distance
    fling_angle: Degrees
    slowdown: Distance
    weights: Annotated[tuple[Band, ...], Meta(min_length=1)]


class Falls(Doubling, frozen=True, kw_only=True):
    most: Size
    speed: Size


class TerrainKind(Struct, frozen=True, kw_only=True):
    """Something with a `height` is in the way. With no `hp` it cannot be broken or shot past."""

    style: Ground | Literal["goal"]
    surface: Surface | None = None
    height: Distance = 0.0
    hp: Positive | None = None
    toughness: Positive = 4
    ad: Bonus = 4
    weight: Annotated[Kilos | None, about("None is the top band of the weight table")] = None


class Beasts(Struct, frozen=True, kw_only=True):
    size: Size
    run_up: Distance
    holds: Annotated[float, Meta(ge=0)]
    lets_go: Positive


class Campaign(Struct, frozen=True, kw_only=True):
    wage: Price
    bounty: Price
    prize: Count
    rest: Count
    healer: Price
    shipwright: Count


_BESTIARY: Final = ("kraken", "sea-serpent", "roc", "wyvern", "tusker", "dire-wolf")


class Options(scenario.Options, frozen=True, kw_only=True):
    latecomers = tuple(("creatures", name) for name in ("ships-master", *_BESTIARY))
    named_alike = ("vehicles", "creatures")

    demolition: Annotated[
        Literal["adds-damage", "off"], switch("What Demolition does to a main body or an object")
    ]
    deckhand_drops: Annotated[
        Literal["each", "one"], switch("Whether each 1 for a missing deckhand costs a step")
    ]
    wrecks: Annotated[Literal["coast", "vanish"], switch("What a vehicle does at 0 HP")]

    six_counts: Bonus
    dead_at: Annotated[int, Meta(ge=-100, le=0)]
    glancing: Annotated[Degrees, Meta(ge=0, le=90)]
    sink_distance: Size
    mounts: Mounts
    crashes: Crashes

    cover: Bonus
    total_cover: Bonus
    each_range: Bonus
    each_extra_shot: Bonus
    extra_shots: dict[str, Annotated[int, Meta(ge=0, le=20)]]
    encumbered: Annotated[float, Meta(ge=0)]
    contact: Distance
    climb: Annotated[Degrees, Meta(ge=0, le=90)]
    lifeline: Distance
    falls: Falls
    beasts: Beasts
    prices: dict[str, Price]
    campaign: Campaign

    vehicles: dict[str, Vehicle]
    creatures: dict[str, Creature]
    weapons: dict[str, Weapon]
    terrain: dict[str, TerrainKind]

    @cached_property
    def kinds(self) -> dict[str, Vehicle | Creature]:
        return {**self.vehicles, **self.creatures}

    @cached_property
    def largest(self) -> float:
        """The size of the largest thing that could be on the table."""
        return max(kind.size for kind in self.kinds.values())

    def is_priced(self, weapon: str) -> bool:
        return self.weapons[weapon].price is not None or weapon in self.prices

    def problems(self) -> Iterator[Problem]:
        for name, vehicle in self.vehicles.items():
            if name in self.creatures:
                yield ("creatures", name), "a vehicle has that name already."
            for place, cause in vehicle.problems():
                yield ("vehicles", name, *place), cause
        for name, creature in self.creatures.items():
            keys = [id_from(attack.title) for attack in creature.attacks]
            for index, key in enumerate(keys):
                if not key or key in keys[:index]:
                    yield ("creatures", name, "attacks", index, "title"), "needs one of its own."
        for name, weapon in self.weapons.items():
            if list(weapon.ranges) != sorted(weapon.ranges):
                yield ("weapons", name, "ranges"), "should run from the shortest to the longest."
