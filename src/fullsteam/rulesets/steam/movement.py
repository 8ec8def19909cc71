"""The movement phase: who is asked for a path, and what Enter gives them."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.paths import Leg, Path
from fullsteam.engine.prompts import Order, Prompt, Route
from fullsteam.rulesets.steam import steering, walking
from fullsteam.rulesets.steam.courses import destination, this_turn, with_course
from fullsteam.rulesets.steam.driving import can_steer, drive, is_runaway, raise_steam
from fullsteam.rulesets.steam.errands import errand
from fullsteam.rulesets.steam.malfunctions import trouble
from fullsteam.rulesets.steam.reactions import is_calm
from fullsteam.rulesets.steam.state import Hunter, Safari, Vehicle


def roll_speeds(safari: Safari, ctx: Context) -> None:
    for vehicle in safari.every(Vehicle):
        if can_steer(safari, vehicle) or is_runaway(vehicle):
            raise_steam(safari, ctx, vehicle)
    walking.set_the_pace(safari, ctx)


def move_prompts(safari: Safari) -> list[Prompt]:
    calm = is_calm(safari)
    vehicles = [vehicle for vehicle in safari.every(Vehicle) if can_steer(safari, vehicle)]
    return [
        *(_drive_prompt(safari, vehicle, calm) for vehicle in vehicles),
        *(_walk_prompt(safari, hunter, calm) for hunter in walking.walkers(safari)),
    ]


def _drive_prompt(safari: Safari, vehicle: Vehicle, calm: bool) -> Prompt:
    goal, runaway = vehicle.destination, is_runaway(vehicle)
    waiting = bool(safari.awaited(vehicle)) and not runaway
    if goal is None:
        default = steering.ride_it_out(safari, vehicle) if runaway else ()
    else:
        default = (
            with_course(vehicle, (), [goal]) if waiting else steering.route(safari, vehicle, goal)
        )
    routine = calm and (waiting or vehicle.fault == "track" or bool(goal and default))
    title = f"Drive where? ({trouble(vehicle)})" if vehicle.fault else "Drive where?"
    limits = Route(vehicle.speed if runaway else 0.0, vehicle.speed)
    return Prompt("drive", vehicle.seat, vehicle.id, title, limits, default, routine)


def _walk_prompt(safari: Safari, hunter: Hunter, calm: bool) -> Prompt:
    if hunter.destination:
        default = walking.route(safari, hunter, hunter.destination)
    else:
        default = (
            walking.head_for(safari, hunter, goal)[0] if (goal := errand(safari, hunter)) else ()
        )
    others_busy = any(each.destination for each in (*safari.every(Vehicle), *safari.on_foot()))
    content = default or hunter.rejoins or (safari.in_camp(hunter) and others_busy)
    limits = Route(0.0, safari.pace)
    return Prompt(
        "walk", hunter.seat, hunter.id, "Walk where?", limits, default, calm and bool(content)
    )


def route(safari: Safari, prompt: Prompt, x: float, y: float, climb: float) -> Path:
    if prompt.kind == "drive":
        return steering.route(safari, safari.the(Vehicle, prompt.unit), (x, y))
    return walking.route(safari, safari.the(Hunter, prompt.unit), (x, y))


def move_all(safari: Safari, ctx: Context, orders: Sequence[Order]) -> None:
    paths = {order.prompt.unit: order.path for order in orders}
    for vehicle in safari.every(Vehicle):
        if vehicle.id in paths:
            vehicle.destination = destination(vehicle, paths[vehicle.id])
            drive(safari, ctx, vehicle, this_turn(paths[vehicle.id]))
        elif is_runaway(vehicle) and vehicle.speed:
            drive(safari, ctx, vehicle, (Leg(-vehicle.speed),))
    for hunter in safari.on_foot():
        if hunter.id in paths:
            hunter.destination = destination(hunter, paths[hunter.id])
            if hunter.destination:
                hunter.rejoins = None
            walking.walk(ctx, hunter, this_turn(paths[hunter.id]))
