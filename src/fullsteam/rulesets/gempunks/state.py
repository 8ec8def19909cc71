"""A game of Gempunks at one moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from fullsteam.engine.geometry import Point
from fullsteam.engine.schema import INTERNAL, Count, Degrees, Id, Metres, Name, names
from fullsteam.engine.state import State, Unit
from fullsteam.rulesets.gempunks.blocks import STOPPED, CreatureName, Kilos, Post
from fullsteam.rulesets.gempunks.options import Options, WeaponName
from fullsteam.rulesets.gempunks.scenario import Scenario

Phase = Literal["initiative", "move", "act", "over"]
Orders = Literal["posts", "pump", "fight"]
Hold = Literal["inside", "riding", "grappling"]
Tally = Annotated[int, Meta(ge=0)]
Run = Annotated[Metres, Meta(ge=0)]


class Figure(Struct, kw_only=True):
    """A creature. It serves whoever holds its vehicle, unless it has a `side` of its own."""

    type: CreatureName
    post: Post = "fighter"
    name: Name = ""  # Only characters have one.
    weapon: WeaponName | None = None
    mount: Count = 0  # The one that it fires, counting from 1.
    wounds: Tally = 0
    side: str = ""
    seat: str = ""
    hold: Hold = "inside"
    acted: bool = False  # It has spent this round's standard action.
    port: bool = False  # It has opened a port to shoot.


class Mount(Struct, kw_only=True):
    weapon: WeaponName
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    facing: Degrees = 0.0
    guard: Degrees | None = None  # The middle of the cone that it watches, from the bow.
    reloading: Tally = 0


class Piece(Unit, kw_only=True):
    """A vehicle with everyone aboard; or a creature on its own, which is its own whole `crew`."""

    type: Annotated[str, names("kinds")]
    x: Metres = 0.0
    y: Metres = 0.0
    height: Metres = 0.0
    flag: str = ""  # The side that it began on.
    points: Count = 0

    crew: list[Figure] = []
    mounts: list[Mount] = []
    orders: Orders = "posts"
    cargo: Kilos = 0.0
    water: Kilos = 0.0

    wounds: Tally = 0  # To the main body.
    parts: dict[str, Tally] = {}  # The wounds of each kind of component.
    lift_lost: Kilos = 0.0  # For want of a furnace.
    hurt_by: str | None = None
    wrecked: Annotated[bool, INTERNAL] = False

    mode: Id = STOPPED
    speed: Run = 0.0  # How far it last moved.
    pitch: Degrees = 0.0
    trail: Annotated[list[Point], INTERNAL] = []
    jammed: bool = False  # A crash cut its last move short.
    careered: bool = False  # It has had its one round on two wheels.

    sinking: Tally = 0  # Its turns in a row overloaded on the water.
    falling: bool = False
    fallen: Run = 0.0  # So far, as counted for damage.
    plunged: Annotated[bool, INTERNAL] = False  # It has fallen as far as it can this round.

    def copy(self) -> "Piece":
        return structs.replace(
            self,
            crew=[structs.replace(figure) for figure in self.crew],
            mounts=[structs.replace(mount) for mount in self.mounts],
            parts=dict(self.parts),
        )


class Chase(State[Options, Scenario, Piece], kw_only=True):
    phase: Phase = "initiative"
    initiative: dict[str, int] = {}  # Each seat's die.
    queue: list[str] = []  # Who has yet to finish a turn this round, the next first.
    battered: dict[str, Tally] = {}  # The wounds of terrain, by its number in the scenario.
