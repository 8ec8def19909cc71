"""What each procedure is told, and what it answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fullsteam.engine.schema import Count, Degrees, DiceText, Id, Positive, about, names
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    BODY,
    Bonus,
    Distance,
    Face,
    Kilos,
    WeaponName,
)

Anyone = Annotated[str, names("kinds", or_unit=True)]
AnyVehicle = Annotated[str, names("vehicles", or_unit=True)]
Several = Annotated[int, Meta(ge=1, le=100)]


class Attack(Struct, frozen=True):
    accuracy: Bonus
    defense: Annotated[Bonus, about("the target's AD or GD")]
    damage: DiceText
    toughness: Positive
    hp: Positive


class Attacked(Struct, frozen=True):
    hit: bool
    wounds: int


class Shoot(Struct, frozen=True):
    weapon: WeaponName
    target: Anyone
    at: Annotated[Id, about("body, a component or a post: mast, driver, driver-port")] = BODY
    side: Annotated[Face, about("the side of the target that is in view")] = "left"
    slant: Annotated[Degrees, Meta(ge=-90, le=90), about("degrees off square to that side")] = 0.0
    range: Distance = 0.0
    shooter: Anyone = "human"
    mount: Annotated[
        Literal["hand", "light", "medium", "strong"] | None, about("if not what suits the shooter")
    ] = None
    count: Annotated[Several, about("weapons in the group, or shooters")] = 1
    extra: Annotated[Count, about("extra shots")] = 0


class Shot(Struct, frozen=True):
    """`destroyed` counts the bodies, components or creatures that were finished."""

    hits: int
    wounds: int
    destroyed: int


class Crash(Struct, frozen=True):
    mover: AnyVehicle
    other: Anyone
    speed: Annotated[Distance, about("the mover's whole planned move")]
    other_speed: Annotated[Distance, about("the other's last move")] = 0.0
    angle: Annotated[Degrees, about("between headings: 0 from astern, 180 head-on")] = 0.0
    avoid: Annotated[Literal["none", "both", "mover", "other"], about("who tries to")] = "none"


class Crashed(Struct, frozen=True):
    hit: bool
    modifier_to_mover: int
    modifier_to_other: int
    demolition_to_mover: int
    demolition_to_other: int
    mover_wounds: int
    other_wounds: int


class Deckhands(Struct, frozen=True):
    missing: Count
    vehicle: AnyVehicle | None = None


class Slipped(Struct, frozen=True):
    steps_lost: int


class Mount(Struct, frozen=True):
    vehicle: AnyVehicle
    weight: Annotated[Kilos, about("of one weapon")]
    count: Annotated[Positive, about("2 or more is a group")] = 1


class Mounted(Struct, frozen=True):
    mount: str
    accuracy: int


class Leak(Struct, frozen=True):
    vehicle: AnyVehicle
    wounds: Annotated[Count | None, about("to its lower hull; blank for those that it has")] = None
    load: Annotated[Kilos | None, about("of all aboard, pumpers too; blank for its own")] = None
    pumpers: Annotated[Count | None, about("how many humans pump; blank for its own crew")] = None


class Leaked(Struct, frozen=True):
    overloaded_on_turn: int | None


class Fall(Struct, frozen=True):
    faller: Anyone
    height: Distance
    overloaded: Annotated[bool, about("whether it sank, so that half the height counts")] = False


class Fell(Struct, frozen=True):
    wounds: int
    destroyed: bool


class Hijack(Struct, frozen=True):
    vehicle: AnyVehicle
    hijacker: Annotated[str, names("creatures", or_unit=True)] = "human"


class Hijacked(Struct, frozen=True):
    inside: bool


class EndRound(Struct, frozen=True):
    pass


class Ended(Struct, frozen=True):
    lost: int
