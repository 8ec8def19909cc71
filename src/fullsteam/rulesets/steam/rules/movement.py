"""The author's "Movement": speed, the halt, pivots, and what the ground does to a vehicle.

His figures are in `data/vehicles.toml`. Which terrain is soft, and which blocks the way, is in
`model.ground`.
"""

from math import ceil, copysign
from typing import Literal, NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.conditions import adjustments
from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import SLACK, Point, offset, within
from fullsteam.engine.modifiers import itemised, total
from fullsteam.engine.paths import Leg, Path, Pose, follow, length_of, pose_of
from fullsteam.engine.rules import Chapter
from fullsteam.engine.sweeps import run_to_contact
from fullsteam.engine.terrain import run_to_edge
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.model.courses import CLEARANCE
from fullsteam.rulesets.steam.model.herds import is_riding
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.model.state import Animal, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import radius_of
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.dinosaur_encounters import (
    CRUSH,
    IN_THE_WAY,
    crushed,
    obstacles,
    ride_along,
)
from fullsteam.rulesets.steam.rules.house.spotting import blunder_into
from fullsteam.rulesets.steam.rules.house.wounds import kill

CHAPTER = Chapter("steam.driving", "Movement")

SPEED = CHAPTER.rule(
    "source",
    "speed",
    "A vehicle moves {speed} a turn, forwards or backwards. It needs no roll to restart.",
    says='{unit} has steam for {speed}"',
    words=("throttle",),
)
CHANGED_SPEED = SPEED.saying(SPEED.says + ": {dice} ({reasons})")
MOVE = CHAPTER.rule(
    "ruling",
    "move",
    "Speed is in inches, and is rolled each turn after the malfunction roll; less may be used. The "
    "vehicle stands on a round base as wide as itself, and meets whatever that base sweeps over.",
    says="{unit} {did}",
    kind="moved",
)


def roll_speed(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    rolled = ctx.roll(Sum.of(safari.options.speed), SPEED, vehicle)
    modifiers = adjustments(safari.options, vehicle, "speed")
    rolled += total(modifiers)
    vehicle.speed = float(min(max(0, rolled), limits.MAGNITUDE))  # No path can be longer.
    if modifiers:
        ctx.emit(CHANGED_SPEED, vehicle, speed=vehicle.speed, reasons=itemised(modifiers))
    else:
        ctx.emit(SPEED, vehicle, speed=vehicle.speed)


HALT = CHAPTER.rule("source", "halt", "A change of direction needs a turn at a standstill first.")


def must_halt(vehicle: Vehicle, backwards: bool) -> bool:
    """Whether it has to stop for a turn before it can go that way. `house.turn` notes the stop."""
    return vehicle.way == ("forwards" if backwards else "backwards") and not vehicle.runaway


def check_halt(vehicle: Vehicle, legs: Path) -> None:
    ways = {leg.length < 0 for leg in legs if leg.length}
    if len(ways) > 1 or any(must_halt(vehicle, backwards) for backwards in ways):
        reason = f"{vehicle.name} must stop for a turn between going forwards and backwards."
        raise Illegal(reason, HALT)


PIVOTS = CHAPTER.rule(
    "source",
    "pivots",
    'A move may hold any number of pivots, of up to {pivot:g} degrees, for {pivot_price:g}".',
    words=("turn", "steer"),
)
PAYING = CHAPTER.rule(
    "ruling",
    "paying-for-pivots",
    "Pivots are made on the spot, and each {pivot:g} degrees or part of it must be paid for out of "
    "the turn's speed; by the switch, one payment covers them all. The halt is a full turn, and is "
    "needed only between going forwards and going backwards. A turn with a pivot in it is not one.",
    reads=("pivot_cost",),
)


def pivots(options: Options, legs: Path) -> int:
    return sum([ceil(abs(leg.turn) / options.pivot - SLACK) for leg in legs if leg.turn])


def cost_of_pivots(options: Options, legs: Path) -> float:
    paid = pivots(options, legs)
    return (min(paid, 1) if options.pivot_cost == "once" else paid) * options.pivot_price


def cost(options: Options, legs: Path) -> float:
    return sum([abs(leg.length) for leg in legs]) + cost_of_pivots(options, legs)


def check_cost(options: Options, vehicle: Vehicle, legs: Path) -> None:
    if not within(price := cost(options, legs), vehicle.speed):
        steam = f'{vehicle.name} has steam for {vehicle.speed:g}"'
        rule = PIVOTS if pivots(options, legs) else SPEED
        raise Illegal(f'That costs {round(price, 2):g}", and {steam}.', rule)


class Stop(NamedTuple):
    """Something that would end a move after so long a `run`, and `what` it is called."""

    run: float
    cause: Literal["edge", "steep", "soft", "blocked"]
    what: str
    blocker: Piece | None = None


class Run(NamedTuple):
    """How much of a path a vehicle would drive, and what would `stop` it."""

    legs: Path
    end: Pose
    stretches: list[tuple[Point, Point]]
    stop: Stop | None = None

    @property
    def bogs(self) -> bool:
        return self.stop is not None and self.stop.cause == "soft"


SLOPES = CHAPTER.rule(
    "source",
    "slopes",
    "Low hills can be climbed, and steep slopes cannot be crossed.",
    says="{unit} is brought up short by the {what}",
)


def check_slopes(vehicle: Vehicle, run: Run) -> None:
    if run.stop and run.stop.cause == "steep" and not vehicle.runaway:
        raise Illegal(f"{vehicle.name} cannot climb the {run.stop.what}.", SLOPES)


LANES = CHAPTER.rule(
    "source",
    "lanes",
    "Vegetation of any kind costs nothing, and the vehicle clears a lane of its own width through it.",
    says="{unit} clears a lane through the {what}",
    words=("trees", "jungle", "trail"),
)


def _clear_lanes(safari: Safari, ctx: Context, vehicle: Vehicle, run: Run) -> None:
    radius = radius_of(safari, vehicle)
    through: list[str] = []
    for a, b in run.stretches:
        if patches := safari.scenario.ground.overgrown(a, b, radius, safari.lanes):
            safari.lanes += ((a, b, 2 * radius),)
            through += [patch.title for patch in patches]
    if through:
        ctx.emit(LANES, vehicle, what=list(dict.fromkeys(through)))


BOGGING = CHAPTER.rule(
    "source",
    "bogging",
    "A vehicle that drives into swamp, marsh, river or soft sand is bogged down for good.",
    says="{unit} sinks into the {what}, and is bogged down for good",
    kind="lost",
    words=("stuck", "mud", "swamp"),
)
GROUND = CHAPTER.rule(
    "ruling",
    "ground",
    "A vehicle bogs as soon as it touches soft ground, and its guns still work. Low hills cost "
    "nothing; steep slopes and the table's edge are walls. Lanes stay, and are open ground for "
    "walking and for sight.",
    says="{unit} is brought up short by the {what}",
)


def bog_down(safari: Safari, ctx: Context, vehicle: Vehicle, what: str) -> None:
    safari.lose(vehicle, "bogged")
    ctx.emit(BOGGING, vehicle, what=what)


def _stop_at(safari: Safari, ctx: Context, vehicle: Vehicle, stop: Stop) -> None:
    match stop.cause:
        case "soft":
            bog_down(safari, ctx, vehicle, stop.what)
        case "steep":
            ctx.emit(SLOPES, vehicle, what=stop.what)
        case "edge":
            ctx.emit(GROUND, vehicle, what=stop.what)
        case "blocked":
            if isinstance(stop.blocker, Animal):
                blunder_into(safari, ctx, stop.blocker)
            ctx.emit(IN_THE_WAY, vehicle, what=stop.blocker)


def sweep(
    safari: Safari, vehicle: Vehicle, legs: Path, others: list[Piece], climbs: bool = False
) -> Run:
    """Follow some legs until the ground, or one of the `others`, is in the way. Nothing changes."""
    ground, radius = safari.scenario.ground, radius_of(safari, vehicle)
    pose = pose_of(vehicle)
    stretches: list[tuple[Point, Point]] = []
    for index, leg in enumerate(legs):
        end = follow(pose, leg)
        if leg.length:
            a, b = pose[:2], end[:2]
            course = pose[2] + 180 if leg.length < 0 else pose[2]
            stops = [Stop(run_to_edge(safari.scenario, a, b), "edge", "edge of the table")]
            if not climbs and (steep := ground.first_steep(a, b, radius)):
                stops.append(Stop(steep.run, "steep", steep.title))
            if soft := ground.first_soft(a, b, radius):
                stops.append(Stop(soft.run, "soft", soft.title))
            for other in others:
                run = run_to_contact(a, course, other.at, radius + radius_of(safari, other))
                if run <= abs(leg.length) and not ground.first_steep(
                    offset(*a, course, run), other.at
                ):
                    stops.append(Stop(run, "blocked", other.name, other))
            stop = min(stops, key=lambda each: each.run)
            if stop.run <= abs(leg.length):
                if stop.run <= 2 * CLEARANCE:
                    return Run(legs[:index], pose, stretches, stop)
                last = Leg(copysign(stop.run - CLEARANCE, leg.length))
                end = follow(pose, last)
                return Run((*legs[:index], last), end, [*stretches, (a, end[:2])], stop)
            stretches.append((a, b))
        pose = end
    return Run(legs, pose, stretches)


def drive(safari: Safari, ctx: Context, vehicle: Vehicle, legs: Path) -> None:
    """One vehicle's move, with all that it clears, crushes and runs into."""
    ctx.begin_action()
    # Only a runaway meets a slope: any other order to cross one had the game master's leave.
    others = obstacles(safari, vehicle, length_of(legs), unseen=True)
    run = sweep(safari, vehicle, legs, others, climbs=not vehicle.runaway)
    victims = crushed(safari, vehicle, run.stretches)
    if run.legs:
        _carry_out(safari, vehicle, run)
        ctx.emit(MOVE, vehicle, did=_in_words(run))
        _clear_lanes(safari, ctx, vehicle, run)
    for animal in victims:
        blunder_into(safari, ctx, animal)
        crush(safari, ctx, vehicle, animal)
    if run.stop:
        _stop_at(safari, ctx, vehicle, run.stop)


def crush(safari: Safari, ctx: Context, vehicle: Vehicle, animal: Animal) -> None:
    ctx.emit(CRUSH, vehicle, target=animal)
    kill(ctx, safari.options, animal, vehicle)


def _carry_out(safari: Safari, vehicle: Vehicle, run: Run) -> None:
    x, y, heading = run.end
    for animal in every(safari, Animal):
        if is_riding(safari, animal, vehicle):
            ride_along(safari, animal, vehicle.at, (x, y))
    for hunter in crew_of(safari, vehicle):
        hunter.x, hunter.y = x, y
    vehicle.trail = (vehicle.at, *(b for _, b in run.stretches)) if run.stretches else ()
    vehicle.x, vehicle.y, vehicle.heading = x, y, heading
    vehicle.moved = True
    if vehicle.runaway or any(leg.length < 0 for leg in run.legs):
        vehicle.way = "backwards"
    elif run.stretches:
        vehicle.way = "forwards"


def _in_words(run: Run) -> str:
    steps = [
        f'{"drives" if leg.length > 0 else "reverses"} {round(abs(leg.length), 1):g}"'
        if leg.length
        else f"pivots {abs(leg.turn):.0f}° {'right' if leg.turn > 0 else 'left'}"
        for leg in run.legs
        if leg.turn or abs(leg.length) >= 0.05 or len(run.legs) == 1
    ]
    where = f" to {run.end[0]:.1f}, {run.end[1]:.1f}" if run.stretches else ""
    return ", then ".join(steps) + where
