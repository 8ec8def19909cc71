"""Finding a vehicle a legal move towards a point, round swamps, slopes and whatever stands about."""

from math import copysign, cos, dist, radians
from typing import Final

from fullsteam.engine.geometry import SLACK, Point, bearing, offset, relative, turn_to, within
from fullsteam.engine.paths import Leg, Path, Pose, end_of
from fullsteam.rulesets.steam.courses import (
    ARRIVED,
    CLEARANCE,
    pose_of,
    with_course,
)
from fullsteam.rulesets.steam.driving import cost, is_runaway, must_halt, oversteers
from fullsteam.rulesets.steam.state import Safari, Vehicle
from fullsteam.rulesets.steam.sweeping import obstacles, sweep

HALT_COSTS: Final = 3.5  # About what a turn's standing still loses, in inches.
RELUCTANCE: Final = 0.3  # To go an inch backwards, which leaves the gun facing the wrong way.
LOOKAHEAD: Final = 6.0  # Animals and vehicles farther off than this are not steered round yet.


def route(safari: Safari, vehicle: Vehicle, goal: Point) -> Path:
    """This turn's move towards `goal`, and the rest of the way as a course."""
    legs, way = steer(safari, vehicle, goal)
    stuck = not legs and not vehicle.fault and not vehicle.way
    return legs if stuck else with_course(vehicle, legs, way)


def steer(safari: Safari, vehicle: Vehicle, goal: Point) -> tuple[Path, list[Point]]:
    """This turn's move towards `goal`, and the points that are left to make for."""
    others = obstacles(safari, vehicle)
    radius = safari.radius(vehicle)
    near = [other for other in others if safari.gap(vehicle, other) < LOOKAHEAD]
    discs = [(other.at, radius + safari.radius(other)) for other in near]
    way = safari.scenario.ground.wayfinder(radius).way(vehicle.at, goal, discs)
    while len(way) > 1 and dist(vehicle.at, way[0]) < CLEARANCE:
        del way[0]
    if is_runaway(vehicle):
        return ride_it_out(safari, vehicle, way[0]), way
    if dist(vehicle.at, way[-1]) <= ARRIVED:
        return (), way
    if vehicle.fault == "track":
        return face(safari, vehicle, bearing(*vehicle.at, *way[0])), way
    backwards = _is_better_backwards(safari, vehicle, way)
    if must_halt(vehicle, backwards):
        return (), way
    if vehicle.fault == "steering":
        ahead = relative(*pose_of(vehicle), *way[0])[0]
        run = min(abs(ahead), vehicle.speed)
        legs: Path = (Leg(copysign(run, ahead)),) if run > CLEARANCE else ()
    else:
        legs, way = _follow(safari, vehicle, way, backwards)
    return sweep(safari, vehicle, legs, others).legs, way


def face(safari: Safari, vehicle: Vehicle, heading: float) -> Path:
    """As much of a pivot to `heading` as the vehicle can make."""
    turn, step = turn_to(vehicle.heading, heading), safari.options.pivot
    if vehicle.fault == "track":
        turn = (
            min(max(turn, 0), step) if vehicle.track_side == "right" else max(min(turn, 0), -step)
        )
    return () if vehicle.fault == "steering" else _pivot(safari, vehicle, (), turn)


def ride_it_out(safari: Safari, vehicle: Vehicle, goal: Point | None = None) -> Path:
    """A whole move in reverse that keeps out of the mire: towards `goal`, or else straight."""
    options, others = safari.options, obstacles(safari, vehicle)
    turns = [0.0, *(side * options.pivot * n for n in (1, 2, 3, 4) for side in (1, -1))]
    if goal:
        turns.append(_turn_towards(pose_of(vehicle), goal, backwards=True))

    def move(turn: float) -> Path:
        legs = _pivot(safari, vehicle, (), turn)
        left = vehicle.speed - cost(options, legs)
        return (*legs, Leg(-left)) if left > SLACK else legs

    def drawback(legs: Path) -> tuple[bool, float]:
        run = sweep(safari, vehicle, legs, others)
        if goal is None:
            return run.stop == "soft", 0.0
        askew = abs(_turn_towards(run.end, goal, backwards=True)) / options.pivot
        return run.stop == "soft", dist(run.end[:2], goal) + askew * options.pivot_price

    return min(map(move, turns), key=drawback)


def _turn_towards(pose: Pose, point: Point, backwards: bool) -> float:
    return turn_to(pose[2] + 180 * backwards, bearing(pose[0], pose[1], *point))


def _pivot(safari: Safari, vehicle: Vehicle, legs: Path, turn: float) -> Path:
    """`legs`, and then as much of a pivot as can be paid for."""
    options, size = safari.options, abs(turn)
    while size > 0.01:
        longer = (*legs, Leg(turn=copysign(size, turn)))
        if within(cost(options, longer), vehicle.speed) and not oversteers(
            options, vehicle, longer
        ):
            return longer
        size = (size - SLACK) // options.pivot * options.pivot
    return legs


def _is_better_backwards(safari: Safari, vehicle: Vehicle, way: list[Point]) -> bool:
    def loss(backwards: bool) -> float:
        turn = _turn_towards(pose_of(vehicle), way[0], backwards)
        if vehicle.fault == "steering":
            return abs(turn)
        pivoting = cost(safari.options, (Leg(turn=turn),))
        reversing = RELUCTANCE * dist(vehicle.at, way[-1]) * backwards
        return pivoting + reversing + HALT_COSTS * must_halt(vehicle, backwards)

    return loss(True) < loss(False)


def _follow(
    safari: Safari, vehicle: Vehicle, way: list[Point], backwards: bool
) -> tuple[Path, list[Point]]:
    options, sign = safari.options, -1 if backwards else 1
    finder = safari.scenario.ground.wayfinder(safari.radius(vehicle))
    legs: Path = ()
    for index, point in enumerate(way):
        pose, left = end_of(pose_of(vehicle), legs), vehicle.speed - cost(options, legs)
        turn, run = _turn_towards(pose, point, backwards), dist(pose[:2], point)
        if left < CLEARANCE:
            return legs, way[index:]
        # A slight correction costs as much as a whole pivot, so it waits until it is worth that.
        straight_on = offset(*pose, sign * left)
        slight = run > left + 1 and cos(radians(turn)) > 0.97
        if slight and finder.clear(pose[:2], straight_on) and finder.clear(straight_on, point):
            return (*legs, Leg(sign * left)), way[index:]
        legs = _pivot(safari, vehicle, legs, turn)
        left = vehicle.speed - cost(options, legs)
        if abs(_turn_towards(end_of(pose_of(vehicle), legs), point, backwards)) > 1:
            return legs, way[index:]
        if min(run, left) > CLEARANCE:
            legs += (Leg(sign * min(run, left)),)
        if run > left:
            return legs, way[index:]
    return legs, way[-1:]
