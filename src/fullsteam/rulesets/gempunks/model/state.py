"""A game of Gempunks at one moment."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from fullsteam.engine.geometry import Point, within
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
    FLOATING,
    FLYING,
    STOPPED,
    Arms,
    Component,
    CreatureName,
    Effect,
    GroupSize,
    Kilos,
    Medium,
    Mode,
    Post,
    Vehicle,
    WeaponName,
)

Orders = Literal["posts", "pump", "fight"]
Hold = Literal["inside", "riding", "grappling"]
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
    side: str = ""
    seat: str = ""
    hold: Hold = "inside"
    acted: bool = False  # It has spent this round's standard action.
    port: bool = False  # It has opened a port to shoot.

    def fit(self, options: Options) -> bool:
        return self.wounds < options.creatures[self.type].hp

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
        return sum(self.arms.values())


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
        if self.gone in (ESCAPED, REMOVED) or self.gone_aboard:
            return False
        return self.wrecked or self.gone is not None

    @property
    def on_guard(self) -> bool:
        return any(mount.guard is not None for mount in self.mounts)

    def on_foot(self, options: Options) -> bool:
        return self.type in options.creatures

    def hp_left(self, options: Options) -> int:
        """That of a vehicle's main body, or of a creature on its own."""
        wounds = self.crew[0].wounds if self.on_foot(options) else self.wounds
        return max(0, options.kinds[self.type].hp - wounds)

    # Who is aboard.

    def company(self, options: Options, *posts: Post) -> list[Figure]:
        """Its own fit creatures at these posts."""
        return [f for f in self.crew if f.post in posts and not f.side and f.fit(options)]

    def intruders(self, options: Options) -> list[Figure]:
        return [figure for figure in self.crew if figure.side and figure.fit(options)]

    def driver(self, options: Options) -> Figure | None:
        for figure in self.crew:
            if figure.post == "driver" and not figure.side and figure.fit(options):
                return figure
        return None

    def gunner(self, options: Options, mount: int) -> Figure | None:
        for figure in self.crew:
            if figure.mount == mount and not figure.side and figure.fit(options):
                return figure
        return None

    def allegiance_of(self, figure: Figure) -> tuple[str, str]:
        """The side and the seat of someone aboard."""
        return figure.side or self.side, figure.seat or self.seat

    def part_with(self, figure: Figure) -> None:
        self.crew = [each for each in self.crew if each is not figure]

    # A vehicle's components.

    def broken(self, part: Component) -> int:
        """How many of a component are destroyed."""
        return min(part.count, self.parts.get(part.name, 0) // part.hp) if part.hp else 0

    def lost(self, kind: Vehicle, *effects: Effect) -> int:
        """How many components with these effects are destroyed."""
        if not any(self.parts.values()):
            return 0  # As for most vehicles, most of the time; and bots ask very often.
        return sum([self.broken(part) for part in kind.components if part.effect in effects])

    def toll(self, kind: Vehicle, effect: Effect) -> float:
        """The kilograms that wounds to such components come to."""
        parts = [part for part in kind.components if part.effect == effect]
        return sum([part.kg * self.parts.get(part.name, 0) for part in parts])

    # Its mode.

    def present_mode(self, kind: Vehicle) -> Mode | None:
        """None is Stopped."""
        for mode in kind.modes:
            if mode.name == self.mode:
                return mode
        return None

    def medium(self, kind: Vehicle) -> Medium:
        return (self.present_mode(kind) or kind.modes[0]).medium

    def afloat(self, options: Options) -> bool:
        return self.height <= 0 and self.medium(options.vehicles[self.type]) in FLOATING

    def pace(self, options: Options) -> float:
        """What its modes' speeds are multiplied by: the speed of its rower or slowest puller."""
        kind = options.vehicles[self.type]
        if not (kind.pullers or kind.rowed):
            return 1.0
        team = self.company(options, "puller" if kind.pullers else "driver")
        flies = self.medium(kind) in FLYING
        creatures = [options.creatures[figure.type] for figure in team]
        return min([each.fly if flies else each.land for each in creatures], default=0.0)

    # Its load.

    def load(self, options: Options) -> float:
        people = sum([options.creatures[f.type].weight for f in self.crew if f.post != "puller"])
        return people + self.cargo + self.water

    def capacity(self, options: Options, undamaged: bool = False) -> float:
        kind = options.vehicles[self.type]
        whole = kind.capacity
        if kind.pullers:
            able = self.crew if undamaged else self.company(options, "puller")
            team = [options.creatures[f.type].capacity for f in able if f.post == "puller"]
            whole = kind.pull * sum(team) - kind.weight
        return whole if undamaged else whole - self.toll(kind, "buoyancy") - self.lift_lost

    def spare_capacity(self, options: Options) -> float:
        return self.capacity(options) - self.load(options)

    def overloaded(self, options: Options) -> bool:
        return not within(self.load(options), self.capacity(options))

    def too_heavy_to_move(self, options: Options, mode: Mode) -> bool:
        return self.height == 0 and mode.medium not in FLOATING and self.overloaded(options)


class Chase(Phased[Options, Scenario, Piece], kw_only=True):
    phase: Literal["initiative", "move", "act", "over"] = "initiative"
    initiative: dict[str, int] = {}  # Each seat's die.
    queue: list[Annotated[str, names_unit()]] = []  # Who has yet to finish a turn this round.
    battered: dict[str, Tally] = {}  # The wounds of terrain, by its number in the scenario.

    @property
    def up_next(self) -> Piece:
        """The piece whose turn it is, while anyone is in the queue."""
        return self.units[self.queue[0]]

    def foes_of(self, piece: Piece) -> list[Piece]:
        """The other sides' pieces that can still fight."""
        return [other for other in self.in_play() if other.side != piece.side and not other.wrecked]

    def wants(self, side: str, goal: str, piece: Piece) -> bool:
        """Whether a side has this objective."""
        wanted = side, goal, piece.id
        return any((each.side, each.goal, each.unit) == wanted for each in self.scenario.objectives)
