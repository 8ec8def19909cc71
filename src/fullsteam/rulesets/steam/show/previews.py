"""What a move or a shot would come to."""

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import Final

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import Point, offset, sector, turn_to
from fullsteam.engine.paths import Leg, Path, end_of, length_of, pose_of, trace
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview, Shape
from fullsteam.engine.wording import counted, fill
from fullsteam.rulesets.steam.model.courses import destination, this_turn
from fullsteam.rulesets.steam.model.herds import is_dead, is_down
from fullsteam.rulesets.steam.model.state import Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import radius_of
from fullsteam.rulesets.steam.model.units import the, the_firer
from fullsteam.rulesets.steam.orders import firing, moving
from fullsteam.rulesets.steam.rules import movement
from fullsteam.rulesets.steam.rules.crew_and_armament import gun_arc
from fullsteam.rulesets.steam.rules.dinosaur_encounters import crushed, obstacles
from fullsteam.rulesets.steam.rules.house import hunters, shooting
from fullsteam.rulesets.steam.show.scene import arcs

RAYS: Final = range(0, 360, 5)


def preview(safari: Safari, prompt: Prompt, answer: Answer | None) -> Preview:
    if prompt.kind == "drive":
        vehicle = the(safari, Vehicle, prompt.unit)
        if answer is None:
            return Preview(shapes=(Shape(list(_range_of(safari, vehicle)), "reach"),))
        return _drive(safari, vehicle, Order(prompt, answer).path)
    if prompt.kind == "walk":
        hunter = the(safari, Hunter, prompt.unit)
        if answer is None:
            runs = [(ray, hunters.stride(safari, hunter.at, ray, safari.pace)) for ray in RAYS]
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
    options, others = safari.options, obstacles(safari, vehicle, vehicle.speed)
    for ray in RAYS:
        ends = [vehicle.at]
        for facing, sign in ((0, 1), (180, -1)):
            pivot = Leg(turn=turn_to(facing, ray))
            left = max(0.0, vehicle.speed - movement.cost(options, (pivot,)))
            legs = (pivot, Leg(sign * left))
            with suppress(Illegal):
                moving.check_legs(options, vehicle, legs)
                ends.append(movement.sweep(safari, vehicle, legs, others).end[:2])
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
    run = movement.sweep(safari, vehicle, legs, obstacles(safari, vehicle, length_of(legs)))
    note = "Halts, and may go either way next turn." if vehicle.way else "Stands still."
    if legs:
        cost, pivots = round(movement.cost(options, legs), 1), movement.pivots(options, legs)
        note = f'Takes {cost:g}" of {vehicle.speed:g}"'
        note += f", with {counted(pivots, 'pivot')}." if pivots else "."
    if victims := crushed(safari, vehicle, run.stretches):
        note += fill(" Runs down {victims}.", {"victims": victims})
    warning = ""
    if run.stop and run.bogs:
        warning = f"This bogs {vehicle.name} in the {run.stop.what}, for good!"
    elif run.stop:
        warning = f"Stopped by {'' if run.stop.blocker else 'the '}{run.stop.what}."
    ghost = copy_of(vehicle)
    ghost.x, ghost.y, ghost.heading = run.end
    shapes = (*_paths(vehicle, path, run.legs), *arcs(safari, ghost))
    onward = _onward(vehicle, path)
    return Preview(note + onward, warning, run.end, shapes, lasting=bool(onward))


def _walk(safari: Safari, hunter: Hunter, path: Path) -> Preview:
    legs = this_turn(path)
    note = "Stays put."
    if legs:
        note = f'Takes {round(hunters.effort(safari, hunter, legs), 1):g}" of {safari.pace:g}".'
    ghost, shapes = end_of(pose_of(hunter), legs), tuple(_paths(hunter, path, legs))
    onward = _onward(hunter, path)
    return Preview(note + onward, ghost=ghost, shapes=shapes, lasting=bool(onward))


def _shot(safari: Safari, prompt: Prompt, answer: str) -> Preview:
    stand = the_firer(safari, prompt.unit)
    if traverse := firing.read_traverse(safari, stand, answer):
        vehicle, angle = traverse
        turned = structs.replace(vehicle, traverse=angle)
        reach = radius_of(safari, turned) + (
            safari.options.guns[turned.gun].range if turned.gun else 0
        )
        arc = Shape(gun_arc(safari, turned).outline(reach), "arc")
        return Preview(note="The gun cannot fire this turn.", shapes=(arc,))
    firer, target = firing.read_shot(safari, stand, answer)
    line = Shape([stand.at, target.at], "danger", closed=False)
    return structs.replace(
        of_shot(safari, shooting.take_aim(safari, firer, target)), shapes=(line,)
    )


def of_shot(safari: Safari, shot: shooting.Shot) -> Preview:
    target = shot.target
    was_down = is_down(safari, target)

    def trial(ctx: Context) -> str:
        victim = copy_of(target)
        shooting.fire(ctx, safari.options, shot._replace(target=victim))
        if is_dead(safari, victim):
            return "killed"
        if victim.damage == target.damage:
            return "unharmed"
        return "knocked out" if is_down(safari, victim) and not was_down else "wounded"

    note = f"{target.name} is down already." if was_down else ""
    return Preview(note, trial=trial, failure="unharmed")
