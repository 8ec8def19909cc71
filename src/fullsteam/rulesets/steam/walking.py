"""Hunters on foot."""

from math import dist

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import Point, offset, within
from fullsteam.engine.paths import Path, end_of, trace
from fullsteam.engine.quantities import dice
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.courses import (
    CLEARANCE,
    check_legs,
    legs_to,
    pose_of,
    run_to_edge,
    this_turn,
    with_course,
)
from fullsteam.rulesets.steam.forces import HUNTERS
from fullsteam.rulesets.steam.state import Hunter, Piece, Safari

PACE = HUNTERS.rule(
    "house",
    "pace",
    "One roll of {walk} says how many inches everyone on foot may walk this turn.",
    says='Those on foot may walk {pace}"',
    reads=("walk",),
)
WALK = HUNTERS.rule(
    "house",
    "walking",
    "Hunters turn freely. An inch of vegetation or soft ground counts as {slow_going:g}, and steep "
    "slopes cannot be climbed.",
    says='{unit} walks {run}" to {x:.1f}, {y:.1f}',
    reads=("slow_going",),
)


def walkers(safari: Safari) -> list[Hunter]:
    return [hunter for hunter in safari.on_foot() if not hunter.busy]


def set_the_pace(safari: Safari, ctx: Context) -> None:
    if party := walkers(safari):
        safari.pace = max(0.0, float(ctx.roll(Sum.of(dice(safari.options.walk)), PACE, party[0])))
        ctx.emit(PACE, pace=safari.pace)


def _stretches(hunter: Hunter, legs: Path) -> list[tuple[Point, Point]]:
    points = trace(pose_of(hunter), legs)
    return [(points[index - 1], points[index]) for index in range(1, len(points))]


def _effort(safari: Safari, a: Point, b: Point) -> float:
    slow = sum(end - start for start, end in safari.scenario.ground.slow_spans(a, b, safari.lanes))
    return dist(a, b) + slow * (safari.options.slow_going - 1)


def effort(safari: Safari, hunter: Hunter, legs: Path) -> float:
    """How much of the turn's pace a walk takes."""
    return sum(_effort(safari, a, b) for a, b in _stretches(hunter, legs))


def stride(safari: Safari, a: Point, heading: float, pace: float) -> float:
    """How far in a straight line so much pace will take someone."""
    ground, b = safari.scenario.ground, offset(*a, heading, pace)
    steep, slowness, run = ground.first_steep(a, b), safari.options.slow_going, pace
    for start, end in ground.slow_spans(a, b, safari.lanes):
        if start < run:
            run -= min(end - start, (run - start) / slowness) * (slowness - 1)
    wall = min(run_to_edge(safari, a, b), steep[0] if steep else pace + 1)
    return max(0.0, min(run, wall - CLEARANCE))


def check_walk(safari: Safari, hunter: Hunter, path: Path) -> None:
    check_legs(safari, hunter, path)
    legs = this_turn(path)
    stretches = _stretches(hunter, legs)
    if any(run_to_edge(safari, a, b) <= dist(a, b) for a, b in stretches):
        raise BadInput(f"That would take {hunter.name} off the table.")
    for a, b in stretches:
        if steep := safari.scenario.ground.first_steep(a, b):
            raise Illegal(f"{hunter.name} cannot climb the {steep[1].title}.", WALK)
    if not within(needed := effort(safari, hunter, legs), safari.pace + CLEARANCE):
        raise Illegal(f'That takes {needed:.1f}", and {hunter.name} has {safari.pace:g}".', WALK)


def walk(ctx: Context, hunter: Hunter, legs: Path) -> None:
    start = pose_of(hunter)
    hunter.x, hunter.y, hunter.heading = end_of(start, legs)
    if run := sum(abs(leg.length) for leg in legs):
        hunter.trail, hunter.moved = tuple(trace(start, legs)), True
        ctx.emit(WALK, hunter, run=round(run, 1), x=hunter.x, y=hunter.y)


def head_for(safari: Safari, hunter: Hunter, goal: Point) -> tuple[Path, list[Point]]:
    """This turn's walk towards `goal`, and the points that are left to make for."""
    way = safari.scenario.ground.wayfinder(None).way(hunter.at, goal)
    legs: Path = ()
    for index, point in enumerate(way):
        pose = end_of(pose_of(hunter), legs)
        left, whole = safari.pace - effort(safari, hunter, legs), dist(pose[:2], point)
        heading = end_of(pose, legs_to(pose, point))[2]
        run = min(whole, stride(safari, pose[:2], heading, left)) if left > CLEARANCE else 0.0
        if run > CLEARANCE:
            legs += legs_to(pose, point, run)
        if run < whole - CLEARANCE:
            return legs, way[index:]
    return legs, way[-1:]


def route(safari: Safari, hunter: Hunter, goal: Point) -> Path:
    legs, way = head_for(safari, hunter, goal)
    return with_course(hunter, legs, way) if legs else ()


def beside(safari: Safari, hunter: Hunter, piece: Piece) -> Point:
    """Where a hunter would stand to touch something."""
    return offset(*piece.at, piece.bearing_to(hunter), safari.radius(piece) + safari.radius(hunter))
