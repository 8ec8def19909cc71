"""What a move, a shot or an order to the crew would come to."""

from collections.abc import Iterator
from copy import copy
from math import dist
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import Point, offset, sector, turn_to
from fullsteam.engine.paths import Leg, Path, end_of, trace
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview, Shape
from fullsteam.engine.wording import fill
from fullsteam.rulesets.steam import driving, firing, walking
from fullsteam.rulesets.steam.aiming import conditions, gun_arc, shooter_of, weapon_of
from fullsteam.rulesets.steam.courses import destination, pose_of, this_turn
from fullsteam.rulesets.steam.scene import arcs
from fullsteam.rulesets.steam.shooting import fire
from fullsteam.rulesets.steam.state import Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.sweeping import in_the_lane, obstacles, sweep

RAYS: Final = range(0, 360, 5)


def preview(safari: Safari, prompt: Prompt, answer: Answer | None) -> Preview:
    if prompt.kind == "drive":
        vehicle = safari.the(Vehicle, prompt.unit)
        if answer is None:
            return Preview(shapes=(Shape(list(_range_of(safari, vehicle)), "reach"),))
        return _drive(safari, vehicle, Order(prompt, answer).path)
    if prompt.kind == "walk":
        hunter = safari.the(Hunter, prompt.unit)
        if answer is None:
            runs = [(ray, walking.stride(safari, hunter.at, ray, safari.pace)) for ray in RAYS]
            return Preview(shapes=(Shape([offset(*hunter.at, *run) for run in runs], "reach"),))
        return _walk(safari, hunter, Order(prompt, answer).path)
    if prompt.kind == "fire" and answer not in (None, firing.HOLD):
        try:
            return _shot(safari, prompt, str(answer))
        except BadInput as error:
            return Preview(warning=str(error))
    return Preview()


def _range_of(safari: Safari, vehicle: Vehicle) -> Iterator[Point]:
    """How far it can safely get in each direction, with one pivot and one straight run."""
    others, runaway = obstacles(safari, vehicle), driving.is_runaway(vehicle)
    signs = [-1] if runaway else [s for s in (1, -1) if not driving.must_halt(vehicle, s < 0)]
    for ray in RAYS:
        ends = [vehicle.at]
        for sign in signs if vehicle.fault != "track" else ():
            pivot = Leg(turn=turn_to(180 * (sign < 0), ray))
            left = vehicle.speed - driving.cost(safari.options, (pivot,))
            locked = pivot.turn and vehicle.fault == "steering"
            if (
                left > 0
                and not locked
                and not driving.oversteers(safari.options, vehicle, (pivot,))
            ):
                ends.append(sweep(safari, vehicle, (pivot, Leg(sign * left)), others).end[:2])
        yield max(ends, key=lambda end: dist(end, vehicle.at))


def _paths(member: Member, path: Path, legs: Path) -> Iterator[Shape]:
    yield Shape(trace(pose_of(member), legs), "path", closed=False)
    if goal := destination(member, path):
        now = this_turn(path)
        yield Shape(trace(end_of(pose_of(member), now), path[len(now) :]), "path", "later", False)
        yield Shape(sector(*goal, 0.4), "goal")


def _onward(member: Member, path: Path) -> str:
    goal = destination(member, path)
    return f" Bound for {goal[0]:.1f}, {goal[1]:.1f}." if goal else ""


def _drive(safari: Safari, vehicle: Vehicle, path: Path) -> Preview:
    options, legs = safari.options, this_turn(path)
    run = sweep(safari, vehicle, legs, obstacles(safari, vehicle))
    note = "Halts, and may go either way next turn." if vehicle.way else "Stands still."
    if legs:
        cost, pivots = round(driving.cost(options, legs), 1), driving.pivots(options, legs)
        note = f'Takes {cost:g}" of {vehicle.speed:g}"'
        note += fill(", with {n:pivot/pivots}.", {"n": pivots}) if pivots else "."
    if crushed := in_the_lane(safari, vehicle, run):
        note += fill(" Runs down {crushed}.", {"crushed": crushed})
    warning = ""
    if run.stop == "soft":
        warning = f"This bogs {vehicle.name} in the {run.what}, for good!"
    elif run.stop:
        warning = f"Stopped by {'' if run.blocker else 'the '}{run.what}."
    ghost = copy(vehicle)
    ghost.x, ghost.y, ghost.heading = run.end
    shapes = (*_paths(vehicle, path, run.legs), *arcs(safari, ghost))
    return Preview(note + _onward(vehicle, path), warning, run.end, shapes)


def _walk(safari: Safari, hunter: Hunter, path: Path) -> Preview:
    legs = this_turn(path)
    note = "Stays put."
    if legs:
        note = f'Takes {round(walking.effort(safari, hunter, legs), 1):g}" of {safari.pace:g}".'
    ghost, shapes = end_of(pose_of(hunter), legs), tuple(_paths(hunter, path, legs))
    return Preview(note + _onward(hunter, path), ghost=ghost, shapes=shapes)


def _shot(safari: Safari, prompt: Prompt, answer: str) -> Preview:
    stand = firing.stand_asked(safari, prompt)
    if traverse := firing.read_traverse(safari, stand, answer):
        turned = copy(traverse[0])
        turned.traverse = traverse[1]
        reach = safari.radius(turned) + (safari.options.guns[turned.gun].range if turned.gun else 0)
        arc = Shape(gun_arc(safari, turned).outline(reach), "arc")
        return Preview(note="The gun cannot fire this turn.", shapes=(arc,))
    firer, target = firing.read_shot(safari, stand, answer)
    shooter, modifiers = shooter_of(safari, firer), conditions(safari, firer, target)

    def trial(ctx: Context) -> str:
        victim = copy(target)
        fire(ctx, safari.options, shooter, weapon_of(firer), victim, modifiers)
        if safari.is_dead(victim):
            return "killed"
        if victim.damage == target.damage:
            return "unharmed"
        return "knocked out" if safari.is_down(victim) else "wounded"

    return Preview(shapes=(Shape([stand.at, target.at], "danger", closed=False),), trial=trial)
