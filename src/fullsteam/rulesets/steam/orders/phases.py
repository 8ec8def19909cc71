"""The turn: which phase comes next, and who is asked what in it.

Hidden animals act within steps that are taken anyway, so that none shows.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.phases import OVER, Phase, Turn
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every, find
from fullsteam.rulesets.steam.orders import crews, firing, keeper, moving
from fullsteam.rulesets.steam.rules import dinosaur_encounters, malfunctions
from fullsteam.rulesets.steam.rules.house import (
    animals,
    chance_encounters,
    hunters,
    spotting,
    trophies,
    turn,
    wounds,
)

Obey = Callable[[Safari, Sequence[Order], Context], None]


def prompts(safari: Safari, turn: Turn[Safari] | None = None) -> Sequence[Prompt] | Outcome:
    """Nothing is asked while a hunter has scores to roll."""
    asked = (turn or TURN).prompts(safari)
    return () if asked and safari.phase != OVER and hunters.unrolled(safari) else asked


def check(safari: Safari, order: Order, pending: Sequence[Order]) -> None:
    match order.prompt.kind:
        case "crew":
            crews.check_crew(safari, order)
        case "job":
            crews.check_job(safari, order, pending)
        case "drive" | "walk":
            moving.check(safari, order)
        case "fire":
            firing.check(safari, order)


def apply(
    safari: Safari, orders: Sequence[Order], ctx: Context, turn: Turn[Safari] | None = None
) -> None:
    """Take one step. A hunter's scores come first, since a game master may add one at any time."""
    if newcomers := hunters.unrolled(safari):
        hunters.roll_scores(ctx, safari.options, newcomers[0])
        return
    if orders:
        safari.news = False
    (turn or TURN).apply(safari, orders, ctx)


def _tend_boilers(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    turn.begin(safari, ctx)
    chance_encounters.scatter(safari, ctx)
    for vehicle in every(safari, Vehicle):
        ctx.begin_action()
        if not vehicle.upright:
            dinosaur_encounters.bale_out(safari, ctx, vehicle)
        elif vehicle.fault == "boiler-leak":
            malfunctions.flee_the_steam(safari, ctx, vehicle)
        elif malfunctions.is_due_a_roll(safari, vehicle):
            malfunctions.roll_malfunction(safari, ctx, vehicle)
    trophies.drop_trophies(safari, ctx)


def move_off(safari: Safari, ctx: Context) -> None:
    safari.reshuffling = ()
    for vehicle in every(safari, Vehicle):
        ctx.begin_action()
        malfunctions.raise_steam(safari, ctx, vehicle)
    ctx.begin_action()
    hunters.set_the_pace(safari, ctx)


def _look(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    chance_encounters.roll_encounter(safari, ctx)
    spotting.look_about(safari, ctx)


def shoot_and_repair(
    shoot: Obey, safari: Safari, orders: Sequence[Order], ctx: Context
) -> str | None:
    """Shooting goes on until nobody is left to ask."""
    if orders:
        shoot(safari, orders, ctx)
        return "fire"
    for vehicle in every(safari, Vehicle):
        if repairer := find(safari, Hunter, vehicle.repairer):
            ctx.begin_action()
            malfunctions.repair(safari, ctx, vehicle, repairer)
    return None


def run_timers(safari: Safari, ctx: Context) -> None:
    """Count off a turn of every fault, siege, knock-out and stampede."""
    for vehicle in every(safari, Vehicle):
        ctx.begin_action()
        malfunctions.count_down(safari, ctx, vehicle)
    dinosaur_encounters.lose_patience(safari, ctx)
    for animal in every(safari, Animal):
        wounds.sleep_it_off(safari, ctx, animal)
        animals.calm_down(animal)


def _end(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    trophies.take_trophies(safari, ctx)
    run_timers(safari, ctx)
    trophies.bag_trophies(safari, ctx)
    trophies.drop_trophies(safari, ctx)
    for member in every(safari, Member):
        turn.rest(safari, member)
        if isinstance(member, Vehicle) and not malfunctions.needs_repair(safari, member):
            member.repairer = None


TURN: Final = Turn[Safari](
    [
        Phase("steam", "Malfunctions", _tend_boilers),
        Phase("crew", "Orders for the crew", crews.obey_crews, asks=crews.crew_prompts),
        Phase(
            "jobs",
            "Orders for the crew",
            crews.obey_jobs,
            asks=crews.job_prompts,
            when=lambda safari: safari.reshuffling,
        ),
        Phase("move", "Movement", moving.obey, asks=moving.prompts, opens=move_off),
        Phase("look", "Spotting", _look),
        Phase("fire", "Shooting", partial(shoot_and_repair, firing.obey), asks=firing.prompts),
        Phase(
            "herds", "Orders for the animals", keeper.obey, asks=keeper.prompts, when=keeper.prompts
        ),
        Phase("animals", "Animals", lambda safari, _, ctx: animals.stir(safari, ctx)),
        Phase("end", "End of turn", _end),
    ],
    is_over=trophies.is_over,
    outcome=trophies.outcome,
    announce=trophies.announce,
)
