"""A steam safari at one moment."""

from typing import Annotated, Final, Literal, TypeVar

from fullsteam.engine.geometry import Point, bearing
from fullsteam.engine.schema import (
    INTERNAL,
    Count,
    Degrees,
    Inches,
    Positive,
    Tally,
    names,
    names_unit,
)
from fullsteam.engine.state import Phased, Unit
from fullsteam.rulesets.steam.model.options import (
    Fault,
    GunName,
    Options,
    Reach,
    Size,
    WeaponName,
)
from fullsteam.rulesets.steam.model.scenario import Fate, Job, Mood, Scenario

PhaseName = Literal[
    "steam", "crew", "jobs", "move", "look", "fire", "herds", "animals", "end", "over"
]
Way = Literal["forwards", "backwards"]
NamesVehicle = Annotated[str, names_unit("vehicles")]

POSTS: Final[tuple[Job, ...]] = ("engineer", "gunner", "loader")  # The jobs that only one can have.
STOPPAGES: Final[tuple[Fault, ...]] = ("low-steam", "boiler-leak", "piston")  # No driving at all.


class Piece(Unit, kw_only=True, tag_field="role"):
    """Anything on a round base."""

    x: Inches = 0.0
    y: Inches = 0.0
    trail: tuple[Point, ...] = ()

    @property
    def at(self) -> Point:
        return self.x, self.y

    def bearing_to(self, other: "Piece") -> float:
        return bearing(self.x, self.y, other.x, other.y)


class Member(Piece, kw_only=True):
    """One of the party: a vehicle or a hunter."""

    destination: tuple[Inches, Inches] | None = None
    moved: bool = False
    fired: bool = False
    holding: bool = False  # Its player has done with shooting.
    declined: bool = False  # And passed up a good shot, so need not be woken for the next.

    # With miniatures, what its player has said of it. Until then, it is where it was set out.
    camped: bool | None = None
    beside: Annotated[str, names_unit()] | None = None


class Vehicle(Member, kw_only=True, tag="vehicle"):
    type: Annotated[str, names("vehicles")]
    gun: GunName | None = None
    turret: bool = False
    traverse: Degrees = 0.0  # How far to the right of the nose the turret points.

    fate: Fate | None = None
    fault: Fault | None = None
    fault_turns: Tally = 0  # What is left of its duration, repair or fuse.
    track_side: Literal["left", "right"] = "left"
    repairer: Annotated[str, names_unit("hunters")] | None = None
    valve_tried: bool = False
    way: Way | None = None  # How it has gone since its last halt.
    last_way: Way | None = None  # And how it went before that.
    parked: bool = True  # It stood still all last turn.

    speed: Reach = 0.0
    worked: bool = False
    gun_used: bool = False
    ports_used: tuple[float, ...] = ()

    @property
    def upright(self) -> bool:
        return self.fate in (None, "bogged")

    @property
    def runaway(self) -> bool:
        """Whether it is jammed in reverse, and so must go backwards."""
        return self.fault == "reverse" and not self.fate

    @property
    def direction(self) -> Way | None:
        """The way that it last went, whether or not it has halted since."""
        return self.way or self.last_way

    @property
    def ticking(self) -> bool:
        """Whether its safety valve is stuck."""
        return self.fault == "safety-valve"

    @property
    def posts(self) -> tuple[Job, ...]:
        return POSTS if self.gun else ("engineer",)

    def meet(self, fate: Fate) -> None:
        """A bogged vehicle keeps its fault, and a tipped one only a stuck valve."""
        self.fate, self.destination = fate, None
        if not self.upright:
            self.repairer = None
            if fate == "wrecked" or not self.ticking:
                self.fault, self.fault_turns = None, 0


class Hunter(Member, kw_only=True, tag="hunter"):
    """A score of None has yet to be rolled."""

    type: Annotated[str, names("hunters")]
    weapon: WeaponName
    shooting: Positive | None = None
    awareness: Positive | None = None
    agility: Positive | None = None
    strength: Count | None = None
    full_strength: Count = 0

    aboard: NamesVehicle | None = None
    job: Job = "passenger"
    rejoins: NamesVehicle | None = None  # To go back to, having stepped out only for a while.
    busy: bool = False  # Getting in or out has taken this turn.

    @property
    def company(self) -> str | None:
        return self.aboard


class Animal(Piece, kw_only=True, tag="animal"):
    type: Annotated[str, names("species")]
    herd: str = ""
    spotted: bool = False
    scatter: Annotated[Reach, INTERNAL] = 0.0  # How far it has yet to stray, before it is met.
    mood: Mood = "graze"
    damage: Tally = 0
    stung: bool = False  # It was wounded this turn.
    gnawing: NamesVehicle | None = None  # The vehicle that it has hold of.
    carrier: Annotated[str, names_unit("party")] | None = None  # Who has it as a trophy.
    bidden: Annotated[bool, INTERNAL] = False  # The keeper has given it its mood for this turn,
    prey: Annotated[str, INTERNAL] = ""  # and perhaps something to go for.

    # Turns until it gives up on a vehicle, stops stampeding, or comes round.
    patience: Tally = 0
    panic: Tally = 0
    stunned: Tally = 0

    @property
    def company(self) -> str | None:
        return self.herd


PieceT = TypeVar("PieceT", bound=Piece)
Firer = Hunter | Vehicle  # A vehicle fires its mounted gun.


class Safari(Phased[Options, Scenario, Vehicle | Hunter | Animal], kw_only=True):
    phase: PhaseName = "steam"
    lanes: tuple[tuple[Point, Point, Size], ...] = ()  # From, to, and how wide.
    pace: Reach = 0.0  # How far those on foot may walk this turn.
    reshuffling: tuple[str, ...] = ()  # The vehicles whose crews are changing jobs.
    news: bool = False  # A herd was spotted or a vehicle lost since the players were last asked.
    abroad: bool = False  # Somebody was out of camp at the end of last turn.

    def lose(self, vehicle: Vehicle, fate: Fate) -> None:
        vehicle.meet(fate)
        self.news = True
