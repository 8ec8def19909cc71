"""A game of Pulp Flying at one moment."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from fullsteam.engine.schema import NAMES_SIDE, Count, Inches, Positive, Tally, names, names_unit
from fullsteam.engine.state import Phased, Unit
from fullsteam.rulesets.pulp.model.options import Options, Reach, WeaponName
from fullsteam.rulesets.pulp.model.scenario import Errand, Scenario

Phase = Literal["dials", "moves", "bombs", "declare", "aim", "fire", "melee", "end", "over"]
UnitId = Annotated[str, names_unit()]
SideId = Annotated[str, NAMES_SIDE]

# What an attack names in place of a weapon.
SMALL_BOMB: Final = "small-bomb"
LARGE_BOMB: Final = "large-bomb"
SATCHEL: Final = "satchel"


class Gear(Struct, frozen=True):
    """What a model sets out with, and has again after a refit."""

    guns: Count = 0
    small_bombs: Count = 0
    large_bombs: Count = 0
    satchels: Count = 0


class Model(Unit, kw_only=True):
    """Anything on a base, from a bomb to a Zeppelin."""

    type: Annotated[str, names("kinds")]
    side: SideId = ""
    x: Inches = 0.0
    y: Inches = 0.0
    flag: SideId = ""  # The side it began on; a captured carrier keeps it.

    crew: list[Tally] = []  # The wounds of each living figure aboard.
    complement: Tally = 0  # How many it set out with.
    away: bool = False  # Some of its monkeys have leapt off this turn.
    wounds: Tally = 0  # The beast's own.
    damage: Tally = 0  # To the hull.
    hurt_by: str | None = None

    gun: WeaponName | None = None
    sidearm: WeaponName | None = None
    guns: Count = 0  # How many still work.
    small_bombs: Count = 0
    large_bombs: Count = 0
    satchels: Count = 0
    issued: Gear = Gear()

    errand: Errand = "fighting"
    until: int = 0  # The last turn of a refit, a charge's setting or a bomb's flight.
    host: UnitId | None = None  # What it stands or rides on.
    foe: UnitId | None = None  # What it has started a melee with this turn.
    parent: UnitId | None = None  # A troop's carpet, or a bomb's bomber.

    speed: Reach = 0.0  # How far it last flew.
    manoeuvre: str | None = None
    came_from: tuple[float, float, float] | None = None

    @property
    def company(self) -> str | None:
        return self.host

    @property
    def captured(self) -> bool:
        return self.side != self.flag


class Edge(Struct, frozen=True, gc=False):
    """What the conditions of a shooter and its target add to a shot."""

    to_hit: int = 0
    dice: int = 0
    damage: int = 0


class Attack(Struct, frozen=True, gc=False):
    """Declared fire: so many of one weapon, or a small bomb, at one target.

    Fire that takes effect together keeps the `edge` that it had when it was declared.
    """

    shooter: UnitId
    weapon: str
    target: UnitId
    count: Positive = 1
    edge: Edge | None = None


class Sky(Phased[Options, Scenario, Model], kw_only=True):
    """`attacks` and `melees` are those declared this turn that are still to be rolled."""

    phase: Phase = "dials"
    attacks: list[Attack] = []
    melees: list[list[UnitId]] = []

    def carried(self) -> list[Model]:
        """All in play that stand or ride on another."""
        return [model for model in self.units.values() if model.host and not model.gone]
