"""Finding a legal move towards a point, round swamps, slopes and whatever stands about."""

from collections.abc import Iterator
from math import copysign, cos, dist, radians
from typing import Final

from fullsteam.engine.geometry import SLACK, Point, bearing, offset, relative, turn_to, within
from fullsteam.engine.paths import Leg, Path, Pose, end_of, pose_of
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.terrain import nearest_on_table
from fullsteam.rulesets.steam.model.courses import ARRIVED, CLEARANCE, legs_to, with_course
from fullsteam.rulesets.steam.model.state import Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between, radius_of, touching
from fullsteam.rulesets.steam.model.units import the
from fullsteam.rulesets.steam.rules.dinosaur_encounters import obstacles
from fullsteam.rulesets.steam.rules.house import hunters
from fullsteam.rulesets.steam.rules.malfunctions import is_locked_against, oversteers
from fullsteam.rulesets.steam.rules.movement import cost, must_halt, sweep

HALT_COSTS: Final = 3.5  # About what a turn's standing still loses, in inches.
RELUCTANCE: Final = 0.3  # To go an inch backwards, which leaves the gun facing the wrong way.
LOOKAHEAD: Final = 6.0  # Animals and vehicles farther off than this are not steered round yet.


def route(safari: Safari, prompt: Prompt, x: float, y: float, climb: float) -> Path:
    """This turn's move towards a point, and the rest of the way as a course."""
    goal = nearest_on_table(safari.scenario, x, y)
    if prompt.kind == "walk":
        hunter = the(safari, Hunter, prompt.unit)
        legs, way = head_for(safari, hunter, goal)
        return with_course(hunter, legs, way) if legs else ()
    vehicle = the(safari, Vehicle, prompt.unit)
    legs, way = steer(safari, vehicle, goal)
    stuck = not legs and not vehicle.fault and not vehicle.way
    return () if stuck else with_course(vehicle, legs, way)


def head_for(safari: Safari, hunter: Hunter, goal: Point) -> tuple[Path, list[Point]]:
    """This turn's walk towards `goal`, and the points that are left to make for."""
    way = safari.scenario.ground.wayfinder(None).way(hunter.at, goal)
    legs: Path = ()
    for index, point in enumerate(way):
        pose = end_of(pose_of(hunter), legs)
        left, whole = safari.pace - hunters.effort(safari, hunter, legs), dist(pose[:2], point)
        heading = end_of(pose, legs_to(pose, point))[2]
        reach = hunters.stride(safari, pose[:2], heading, left) if left > CLEARANCE else 0.0
        run = min(whole, reach)
        if run > CLEARANCE:
            legs += legs_to(pose, point, run)
        if run < whole - CLEARANCE:
            return legs, way[index:]
    return legs, way[-1:]


def steer(safari: Safari, vehicle: Vehicle, goal: Point) -> tuple[Path, list[Point]]:
    """This turn's move towards `goal`, and the points that are left to make for."""
    others = obstacles(safari, vehicle, max(LOOKAHEAD, vehicle.speed))
    near = [other for other in others if gap_between(safari, vehicle, other) < LOOKAHEAD]
    discs = [(other.at, touching(safari, vehicle, other)) for other in near]
    way = safari.scenario.ground.wayfinder(radius_of(safari, vehicle)).way(vehicle.at, goal, discs)
    while len(way) > 1 and dist(vehicle.at, way[0]) < CLEARANCE:
        del way[0]
    if vehicle.runaway:
        return _back_towards(safari, vehicle, way[0]), way
    if dist(vehicle.at, way[-1]) <= ARRIVED:
        return (), way
    if vehicle.fault == "track":
        return face(safari, vehicle, bearing(*vehicle.at, *way[0])), way
    backwards = _is_better_backwards(safari, vehicle, way)
    if must_halt(vehicle, backwards) or is_locked_against(vehicle, backwards):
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
    if vehicle.fault == "steering":
        return ()
    turn = turn_to(vehicle.heading, heading)
    if vehicle.fault == "track":
        step = safari.options.pivot
        least, most = (0, step) if vehicle.track_side == "right" else (-step, 0)
        turn = min(max(turn, least), most)
    return _pivot(safari, vehicle, (), turn)


def runaway_moves(safari: Safari, vehicle: Vehicle, *also: float) -> Iterator[Path]:
    """Whole moves in reverse: straight, then after ever more pivots, and `also` after these turns."""
    turns = [side * safari.options.pivot * count for count in (1, 2, 3, 4) for side in (1, -1)]
    for turn in (0.0, *turns, *also):
        legs = _pivot(safari, vehicle, (), turn)
        left = vehicle.speed - cost(safari.options, legs)
        yield (*legs, Leg(-left)) if left > SLACK else legs


def _back_towards(safari: Safari, vehicle: Vehicle, goal: Point) -> Path:
    """A runaway's move, which like any route keeps out of the mire if it can."""
    options, others = safari.options, obstacles(safari, vehicle, vehicle.speed)

    def shortfall(legs: Path) -> tuple[bool, float]:
        run = sweep(safari, vehicle, legs, others)
        askew = abs(_turn_towards(run.end, goal, backwards=True)) / options.pivot
        return run.bogs, dist(run.end[:2], goal) + askew * options.pivot_price

    straight_at_it = _turn_towards(pose_of(vehicle), goal, backwards=True)
    return min(runaway_moves(safari, vehicle, straight_at_it), key=shortfall)


def _turn_towards(pose: Pose, point: Point, backwards: bool) -> float:
    x, y, heading = pose
    return turn_to(heading + 180 if backwards else heading, bearing(x, y, *point))


def _pivot(safari: Safari, vehicle: Vehicle, legs: Path, turn: float) -> Path:
    """`legs`, and then as much of a pivot as can be paid for."""
    options, size = safari.options, abs(turn)
    while size > 0.01:
        longer = (*legs, Leg(turn=copysign(size, turn)))
        affordable = within(cost(options, longer), vehicle.speed)
        if affordable and not oversteers(options, vehicle, longer):
            return longer
        size = (size - SLACK) // options.pivot * options.pivot
    return legs


def _is_better_backwards(safari: Safari, vehicle: Vehicle, way: list[Point]) -> bool:
    def loss(backwards: bool) -> float:
        turn = _turn_towards(pose_of(vehicle), way[0], backwards)
        if vehicle.fault == "steering":
            return abs(turn)
        pivoting = cost(safari.options, (Leg(turn=turn),))
        reversing = RELUCTANCE * dist(vehicle.at, way[-1]) if backwards else 0.0
        halting = HALT_COSTS if must_halt(vehicle, backwards) else 0.0
        return pivoting + reversing + halting

    return loss(True) < loss(False)


def _follow(
    safari: Safari, vehicle: Vehicle, way: list[Point], backwards: bool
) -> tuple[Path, list[Point]]:
    """As much of a way as this turn's speed covers, and what is left of it."""
    options, sign = safari.options, -1 if backwards else 1
    finder = safari.scenario.ground.wayfinder(radius_of(safari, vehicle))
    legs: Path = ()
    for index, point in enumerate(way):
        pose, left = end_of(pose_of(vehicle), legs), vehicle.speed - cost(options, legs)
        turn, run = _turn_towards(pose, point, backwards), dist(pose[:2], point)
        if left < CLEARANCE:
            return legs, way[index:]
        # A slight correction costs as much as a whole pivot, so it waits until it is worth that.
        ahead = offset(*pose, sign * left)
        slight = run > left + 1 and cos(radians(turn)) > 0.97
        if slight and finder.is_clear(pose[:2], ahead) and finder.is_clear(ahead, point):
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
