"""A game of Pulp Flying at one moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from fullsteam.engine.schema import INTERNAL, Count, Inches, Positive, names
from fullsteam.engine.state import State, Unit
from fullsteam.rulesets.pulp.options import Options, Reach, WeaponName
from fullsteam.rulesets.pulp.scenario import Scenario

Phase = Literal["dials", "bombs", "declare", "aim", "fire", "melee", "end", "over"]
Errand = Literal["fighting", "returning", "refitting", "setting"]
Duty = Errand | Literal["withdrawing", "grounded"]
Tally = Annotated[int, Meta(ge=0)]


class Gear(Struct, frozen=True):
    guns: Count = 0
    small_bombs: Count = 0
    large_bombs: Count = 0
    satchels: Count = 0


class Model(Unit, kw_only=True):
    """Anything on a base, from a bomb to a Zeppelin."""

    type: Annotated[str, names("kinds")]
    x: Inches = 0.0
    y: Inches = 0.0
    flag: str = ""  # The side it began on; a captured carrier keeps it.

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
    host: str | None = None  # What it stands or rides on.
    boarded: Annotated[bool, INTERNAL] = False  # Something may be standing or riding on it.
    foe: str | None = None  # What it has started a melee with this turn.
    parent: str | None = None  # A troop's carpet, or a bomb's bomber.

    speed: Reach = 0.0  # How far it last flew.
    manoeuvre: str | None = None
    came_from: tuple[float, float, float] | None = None

    def copy(self) -> "Model":
        return structs.replace(self, crew=list(self.crew))


class Attack(Struct, frozen=True, gc=False):
    """Declared fire: so many of one weapon, or a small bomb, at one target."""

    shooter: str
    weapon: str
    target: str
    count: Positive = 1


class Sky(State[Options, Scenario, Model], kw_only=True):
    phase: Phase = "dials"
    attacks: list[Attack] = []
    melees: list[list[str]] = []
