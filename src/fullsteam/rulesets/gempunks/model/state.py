"""A game of Gempunks at one moment."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.geometry import Point
from fullsteam.engine.schema import (
    INTERNAL,
    NAMES_SIDE,
    Count,
    Degrees,
    Id,
    Metres,
    Tally,
    names,
    names_unit,
)
from fullsteam.engine.state import Person, Phased, Unit
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.scenario import Scenario
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    STOPPED,
    Arms,
    CreatureName,
    GroupSize,
    Hold,
    Kilos,
    Orders,
    Post,
    Traits,
    WeaponName,
)

Run = Annotated[Metres, Meta(ge=0)]

# Some of the reasons why a piece is `gone`. ABOARD is followed by the name of a vehicle.
ESCAPED: Final = "escaped"
FLED: Final = "left the table"
ABOARD: Final = "aboard"
REMOVED: Final = "removed"


class Figure(Person, kw_only=True):
    """A creature. It serves whoever holds its vehicle, unless it has a `side` of its own.

    Only characters have a name. A creature's own piece keeps its figure, and so its id, while it
    is `gone_aboard`.
    """

    type: CreatureName
    post: Post = "fighter"
    weapon: WeaponName | None = None
    mount: Count = 0  # The one that it fires, counting from 1.
    wounds: Tally = 0
    traits: Traits | None = None
    player: str = ""  # The seat of a character who has one, wherever they go.
    side: str = ""
    seat: str = ""
    hold: Hold = "inside"
    acted: bool = False  # It has spent this round's standard action.
    attacks_made: Annotated[tuple[str, ...], INTERNAL] = ()  # By a beast, this round.
    port: bool = False  # It has opened a port to shoot.

    def join_the_crew(self) -> None:
        self.side = self.seat = ""
        self.hold = "inside"


class Mount(Struct, kw_only=True):
    weapon: WeaponName
    count: GroupSize = 1
    plus: Annotated[tuple[Arms, ...], Meta(max_length=10)] = ()
    facing: Degrees = 0.0
    guard: Degrees | None = None  # The middle of the cone that it watches, from the bow.
    reloading: Tally = 0

    @property
    def arms(self) -> dict[str, int]:
        """How many there are of each kind of weapon."""
        counts = {self.weapon: self.count}
        for each in self.plus:
            counts[each.weapon] = counts.get(each.weapon, 0) + each.count
        return counts

    @property
    def weapons(self) -> int:
        return sum(self.arms.values()) if self.plus else self.count


class Piece(Unit, kw_only=True):
    """A vehicle with everyone aboard; or a creature on its own, which is its own whole `crew`."""

    type: Annotated[str, names("kinds")]
    x: Metres = 0.0
    y: Metres = 0.0
    height: Metres = 0.0
    flag: Annotated[str, NAMES_SIDE] = ""  # The side that it began on.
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

    held_by: Annotated[str, names_unit("creatures")] | None = None
    freed_at: Tally = 0  # The wounds at which that beast lets go.
    sinking: Tally = 0  # Its turns in a row overloaded on the water.
    falling: bool = False
    fallen: Run = 0.0  # So far, as counted for damage.
    plunged: Annotated[bool, INTERNAL] = False  # It has fallen as far as it can this round.

    @property
    def gone_aboard(self) -> bool:
        """Whether it is a creature that has climbed onto a vehicle, and is among its crew for now."""
        return self.gone is not None and self.gone.startswith(ABOARD)

    @property
    def is_lost(self) -> bool:
        if self.gone in (ESCAPED, REMOVED, IN_RESERVE) or self.gone_aboard:
            return False
        return self.wrecked or self.gone is not None

    def allegiance_of(self, figure: Figure) -> tuple[str, str]:
        """The side and the seat of someone aboard."""
        return figure.side or self.side, figure.seat or figure.player or self.seat

    def part_with(self, figure: Figure) -> None:
        self.crew = [each for each in self.crew if each is not figure]


class Chase(Phased[Options, Scenario, Piece], kw_only=True):
    phase: Literal["initiative", "move", "act", "over"] = "initiative"
    initiative: dict[str, int] = {}  # Each seat's die.
    queue: list[Annotated[str, names_unit()]] = []  # Who has yet to finish a turn this round.
    battered: dict[str, Tally] = {}  # The wounds of terrain, by its number in the scenario.

    @property
    def up_next(self) -> Piece:
        """The piece whose turn it is, while anyone is in the queue."""
        return self.units[self.queue[0]]
