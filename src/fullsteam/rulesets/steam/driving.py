"""How a steam vehicle moves."""

from math import ceil

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import SLACK, within
from fullsteam.engine.paths import Path
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.collisions import CRUSH, CRUSHING, is_on_top
from fullsteam.rulesets.steam.courses import (
    CLEARANCE,
    check_legs,
    this_turn,
)
from fullsteam.rulesets.steam.crew import on_duty
from fullsteam.rulesets.steam.malfunctions import RUNAWAY, STEERING, TRACK
from fullsteam.rulesets.steam.options import Options
from fullsteam.rulesets.steam.spotting import blunder_into
from fullsteam.rulesets.steam.state import Animal, Safari, Vehicle
from fullsteam.rulesets.steam.sweeping import Run, in_the_lane, obstacles, sweep
from fullsteam.rulesets.steam.wounds import kill

DRIVING = Chapter("steam.driving", "Driving")
SPEED = DRIVING.rule(
    "source",
    "speed",
    "A vehicle moves {speed} a turn, forwards or backwards. It needs no roll to restart.",
    says='{unit} has steam for {speed}"',
    reads=("speed",),
)
MOVE = DRIVING.rule(
    "ruling",
    "move",
    "Speed is in inches, and is rolled each turn after the malfunction roll; less may be used. The "
    "vehicle stands on a round base as wide as itself, and meets whatever that base sweeps over.",
    says="{unit} {did}",
)
HALT = DRIVING.rule(
    "source", "halt", "A vehicle must stop for a turn between going forwards and going backwards."
)
PIVOTS = DRIVING.rule(
    "source",
    "pivots",
    'A move may hold any number of pivots, of up to {pivot:g} degrees, for {pivot_price:g}".',
    reads=("pivot", "pivot_price"),
)
PAYING = DRIVING.rule(
    "ruling",
    "paying-for-pivots",
    "Pivots are made on the spot, and each {pivot:g} degrees or part of it must be paid for out of "
    "the turn's speed; by the switch, one payment covers them all. A pivot needs no halt, and a turn "
    "with a pivot in it is not one.",
    reads=("pivot_cost",),
)
SLOPES = DRIVING.rule(
    "source",
    "slopes",
    "Low hills are no hindrance, and steep slopes cannot be crossed.",
    says="{unit} is brought up short by the {what}",
)
LANES = DRIVING.rule(
    "source",
    "lanes",
    "Vegetation of any kind costs nothing, and the vehicle clears a lane of its own width through it.",
    says="{unit} clears a lane through the {what}",
)
BOGGING = DRIVING.rule(
    "source",
    "bogging",
    "A vehicle that drives into swamp, marsh, river or soft sand is bogged down for good.",
    says="{unit} sinks into the {what}, and is bogged down for good",
    counts="loss",
)
GROUND = DRIVING.rule(
    "ruling",
    "ground",
    "A vehicle bogs as soon as it touches soft ground, and its guns still work. Steep slopes and "
    "the table's edge are walls. Lanes stay, and are open ground for walking and for sight.",
    says="{unit} is brought up short by the {what}",
)


def can_steer(safari: Safari, vehicle: Vehicle) -> bool:
    stopped = vehicle.fate or vehicle.fault in ("low-steam", "boiler-leak", "piston")
    return not stopped and on_duty(safari, vehicle, "engineer") is not None


def is_runaway(vehicle: Vehicle) -> bool:
    return vehicle.fault == "reverse" and not vehicle.fate


def raise_steam(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    """Find the speed of a vehicle that is able to move this turn."""
    if vehicle.fault == "track":
        vehicle.speed = safari.options.pivot_price
    else:
        vehicle.speed = max(
            0.0, float(ctx.roll(Sum.of(dice(safari.options.speed)), SPEED, vehicle))
        )
        ctx.emit(SPEED, vehicle, speed=vehicle.speed)


def pivots(options: Options, legs: Path) -> int:
    return sum([ceil(abs(leg.turn) / options.pivot - SLACK) for leg in legs if leg.turn])


def _cost_of_pivots(options: Options, legs: Path) -> float:
    paid = pivots(options, legs)
    return (min(paid, 1) if options.pivot_cost == "once" else paid) * options.pivot_price


def cost(options: Options, legs: Path) -> float:
    return sum([abs(leg.length) for leg in legs]) + _cost_of_pivots(options, legs)


def oversteers(options: Options, vehicle: Vehicle, legs: Path) -> bool:
    """Whether a runaway would spin on the spot, when it has to go backwards."""
    most = vehicle.speed * options.runaway_pivots
    return is_runaway(vehicle) and not within(_cost_of_pivots(options, legs), most)


def must_halt(vehicle: Vehicle, backwards: bool) -> bool:
    """Whether it has to stop for a turn before it can go that way."""
    return vehicle.way == ("forwards" if backwards else "backwards") and not is_runaway(vehicle)


def check_drive(safari: Safari, vehicle: Vehicle, path: Path) -> None:
    check_legs(safari, vehicle, path)
    legs, name = this_turn(path), vehicle.name
    run = sweep(safari, vehicle, legs, obstacles(safari, vehicle))
    if run.stop == "edge" and not is_runaway(vehicle):
        raise BadInput(f"That would take {name} off the table.")
    _check_fault(safari.options, vehicle, legs)
    if not within(price := cost(safari.options, legs), vehicle.speed):
        reason = f'That costs {round(price, 2):g}", and {name} has steam for {vehicle.speed:g}".'
        raise Illegal(reason, PIVOTS if pivots(safari.options, legs) else SPEED)
    ways = {leg.length < 0 for leg in legs if leg.length}
    if len(ways) > 1 or any(must_halt(vehicle, backwards) for backwards in ways):
        raise Illegal(f"{name} must stop for a turn between going forwards and backwards.", HALT)
    if run.stop == "steep" and not is_runaway(vehicle):
        raise Illegal(f"{name} cannot climb the {run.what}.", SLOPES)


def _check_fault(options: Options, vehicle: Vehicle, legs: Path) -> None:
    name = vehicle.name
    if vehicle.fault == "steering" and pivots(options, legs):
        raise Illegal(f"The steering of {name} is jammed, so it cannot pivot.", STEERING)
    if vehicle.fault == "track":
        right = vehicle.track_side == "right"
        if pivots(options, legs) > 1 or any(leg.length or (leg.turn > 0) != right for leg in legs):
            most = f"{options.pivot:g} degrees to the {vehicle.track_side}"
            raise Illegal(f"{name} has thrown a track, and can only pivot {most}.", TRACK)
    if is_runaway(vehicle):
        forwards = any(leg.length > 0 for leg in legs)
        if forwards or cost(options, legs) < vehicle.speed - CLEARANCE:
            reason = f'{name} is jammed in reverse, and must use all {vehicle.speed:g}" backwards.'
            raise Illegal(reason, RUNAWAY)
    if oversteers(options, vehicle, legs):
        most = f'{vehicle.speed * options.runaway_pivots:g}" of its {vehicle.speed:g}"'
        raise Illegal(f"{name} is jammed in reverse, and can spend only {most} on pivots.", RUNAWAY)


def drive(safari: Safari, ctx: Context, vehicle: Vehicle, legs: Path) -> None:
    # Only a runaway meets a slope: any other order to cross one had the game master's leave.
    others = obstacles(safari, vehicle, unseen=True)
    run = sweep(safari, vehicle, legs, others, climbs=not is_runaway(vehicle))
    crushed = in_the_lane(safari, vehicle, run)
    if run.legs:
        _carry_out(safari, vehicle, run)
        ctx.emit(MOVE, vehicle, did=_in_words(run))
        _clear_lanes(safari, ctx, vehicle, run)
    for animal in crushed:
        blunder_into(safari, ctx, animal)
        ctx.emit(CRUSH, vehicle, target=animal)
        kill(ctx, safari.options, animal, vehicle)
    if run.stop == "soft":
        vehicle.fate, vehicle.destination, safari.news = "bogged", None, True
        ctx.emit(BOGGING, vehicle, what=run.what, by=None)
    elif run.blocker:
        if isinstance(run.blocker, Animal):
            blunder_into(safari, ctx, run.blocker)
        ctx.emit(CRUSHING, vehicle, what=run.blocker)
    elif run.stop:
        ctx.emit(SLOPES if run.stop == "steep" else GROUND, vehicle, what=run.what)


def _carry_out(safari: Safari, vehicle: Vehicle, run: Run) -> None:
    x, y, heading = run.end
    for animal in safari.every(Animal):
        if animal.gnawing == vehicle.id and is_on_top(safari, animal):
            perch = animal.x + x - vehicle.x, animal.y + y - vehicle.y
            animal.x, animal.y = safari.scenario.nearest_on_table(perch)
    for hunter in safari.crew(vehicle):
        hunter.x, hunter.y = x, y
    vehicle.trail = (vehicle.at, *(b for _, b in run.stretches)) if run.stretches else ()
    vehicle.x, vehicle.y, vehicle.heading, vehicle.moved = x, y, heading, True
    if is_runaway(vehicle) or any(leg.length < 0 for leg in run.legs):
        vehicle.way = "backwards"
    elif run.stretches:
        vehicle.way = "forwards"


def _clear_lanes(safari: Safari, ctx: Context, vehicle: Vehicle, run: Run) -> None:
    radius, through = safari.radius(vehicle), list[str]()
    for a, b in run.stretches:
        if patches := safari.scenario.ground.overgrown(a, b, radius, safari.lanes):
            safari.lanes += ((a, b, 2 * radius),)
            through += [patch.title for patch in patches]
    if through:
        ctx.emit(LANES, vehicle, what=list(dict.fromkeys(through)))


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
