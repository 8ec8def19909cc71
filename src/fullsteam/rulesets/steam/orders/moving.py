"""The movement phase: a path for each vehicle that can be driven, and each hunter on foot."""

from collections.abc import Sequence
from math import dist

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.paths import Path, length_of
from fullsteam.engine.prompts import Order, Prompt, Route
from fullsteam.engine.terrain import nearest_on_table
from fullsteam.rulesets.steam.model.courses import CLEARANCE, destination, this_turn
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.party import on_foot, seat_of
from fullsteam.rulesets.steam.model.state import Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every, the
from fullsteam.rulesets.steam.orders.crews import titled
from fullsteam.rulesets.steam.rules import malfunctions, movement
from fullsteam.rulesets.steam.rules.dinosaur_encounters import obstacles
from fullsteam.rulesets.steam.rules.house import hunters


def prompts(safari: Safari) -> list[Prompt]:
    vehicles = [v for v in every(safari, Vehicle) if malfunctions.can_be_driven(safari, v)]
    walks = [
        Prompt("walk", hunter.seat, hunter.id, "Walk where?", Route(0.0, safari.pace), ())
        for hunter in hunters.walkers(safari)
    ]
    return [*[_drive_prompt(safari, vehicle) for vehicle in vehicles], *walks]


def _drive_prompt(safari: Safari, vehicle: Vehicle) -> Prompt:
    limits = Route(vehicle.speed if vehicle.runaway else 0.0, vehicle.speed)
    title = titled("Drive where?", vehicle)
    seat = seat_of(safari, vehicle, "engineer")
    return Prompt("drive", seat, vehicle.id, title, limits, malfunctions.undriven(vehicle))


def check(safari: Safari, order: Order) -> None:
    member = the(safari, Member, order.prompt.unit)
    _check_sense(safari, member, order.path)
    if isinstance(member, Vehicle):
        _check_drive(safari, member, this_turn(order.path))
    elif isinstance(member, Hunter):
        hunters.check_walk(safari, member, this_turn(order.path))


def _check_sense(safari: Safari, member: Member, path: Path) -> None:
    """Refuse what nobody on the ground could do, whatever the game master allowed."""
    for leg in path:
        if leg.climb or (leg.length and leg.turn):
            raise BadInput(
                f"{member.name} goes straight or turns on the spot, as in L45 F3, and not {leg}."
            )
    goal = destination(member, path)
    if goal and dist(goal, nearest_on_table(safari.scenario, *goal)) > CLEARANCE:
        raise BadInput(f"That course takes {member.name} off the table.")


def _check_drive(safari: Safari, vehicle: Vehicle, legs: Path) -> None:
    run = movement.sweep(safari, vehicle, legs, obstacles(safari, vehicle, length_of(legs)))
    if run.stop and run.stop.cause == "edge" and not vehicle.runaway:
        raise BadInput(f"That would take {vehicle.name} off the table.")
    check_legs(safari.options, vehicle, legs)
    movement.check_slopes(vehicle, run)


def check_legs(options: Options, vehicle: Vehicle, legs: Path) -> None:
    """Refuse what a vehicle could not do even on open ground."""
    malfunctions.check_steering(options, vehicle, legs)
    malfunctions.check_track(options, vehicle, legs)
    malfunctions.check_runaway(options, vehicle, legs)
    movement.check_cost(options, vehicle, legs)
    movement.check_halt(vehicle, legs)


def obey(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    paths = {order.prompt.unit: order.path for order in orders}
    for vehicle in every(safari, Vehicle):
        if vehicle.id in paths:
            vehicle.destination = destination(vehicle, paths[vehicle.id])
            movement.drive(safari, ctx, vehicle, this_turn(paths[vehicle.id]))
        elif legs := malfunctions.undriven(vehicle):
            movement.drive(safari, ctx, vehicle, legs)
    for hunter in on_foot(safari):
        if hunter.id in paths:
            hunter.destination = destination(hunter, paths[hunter.id])
            if hunter.destination:
                hunter.rejoins = None
            hunters.walk(ctx, hunter, this_turn(paths[hunter.id]))
