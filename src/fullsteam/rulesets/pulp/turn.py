"""The turn: which phase comes next, and who is asked what in it."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.pulp import (
    aiming,
    boarding,
    bombs,
    firing,
    homing,
    monkeys,
    movement,
    victory,
)
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.state import Sky

TURN = Chapter("pulp.turn", "The turn")
PHASES = TURN.rule(
    "source",
    "phases",
    "A turn has five phases: set dials, move, declare melees and boarding, fire, and fight the melees.",
)


def prompts(sky: Sky) -> Sequence[Prompt] | Outcome:
    match sky.phase:
        case "dials":
            return movement.dial_prompts(sky)
        case "declare":
            return boarding.melee_prompts(sky)
        case "aim":
            return aiming.fire_prompts(sky)
        case "over":
            return victory.outcome(sky)
    return ()


def check(sky: Sky, order: Order, pending: Sequence[Order]) -> None:
    match order.prompt.kind:
        case "dial":
            movement.check_dial(sky, order)
        case "melee":
            boarding.check_melee(sky, order)
        case "fire":
            aiming.check_fire(sky, order)


def apply(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    match sky.phase:
        case "dials":
            movement.move_all(sky, ctx, orders)
            sky.phase = "bombs" if bombs.in_flight(sky) else "declare"
        case "bombs":
            bombs.fly_bombs(sky, ctx)
            sky.phase = "declare"
        case "declare":
            boarding.declare_melees(sky, ctx, orders)
            sky.phase = "aim"
        case "aim":
            firing.declare_fire(sky, ctx, orders)
            sky.phase = "fire"
        case "fire":
            for _ in range(min(len(sky.attacks), _fights_a_step(sky))):
                firing.fire_next(sky, ctx)
            if sky.attacks:
                return
        case "melee":
            for _ in range(min(len(sky.melees), _fights_a_step(sky))):
                boarding.fight_next(sky, ctx)
        case "end":
            _end_turn(sky, ctx)
    if sky.phase == "fire" and not sky.attacks:
        _remove_recalled(sky, ctx)
        sky.phase, sky.melees = "melee", boarding.gather_melees(sky, ctx)
    if sky.phase == "melee" and not sky.melees:
        sky.phase = "end"


def _fights_a_step(sky: Sky) -> int:
    """One, but more in a huge game: each step saves every unit, so their number must not grow."""
    return 1 + len(sky.units) // 64


def _end_turn(sky: Sky, ctx: Context) -> None:
    _remove_recalled(sky, ctx)
    monkeys.regroup(sky, ctx)
    bombs.set_off_charges(sky, ctx)
    homing.finish_refits(sky, ctx)
    # Spent bombs and troops are forgotten, unless they have a kill to their name.
    spent, in_flight = set(), sky.options.in_flight
    for model in sky.units.values():
        model.foe = None
        if model.gone and model.type in in_flight:
            spent.add(model.id)
    if spent:
        spent -= {model.hurt_by for model in sky.units.values()}
        sky.units = {key: model for key, model in sky.units.items() if key not in spent}
    if victory.is_over(sky):
        sky.phase = "over"
        victory.announce(sky, ctx)
    else:
        sky.turn, sky.phase = sky.turn + 1, "dials"


def _remove_recalled(sky: Sky, ctx: Context) -> None:
    if sky.options.return_to_base == "remove":
        for model in sky.in_play():
            homing.remove_if_recalled(ctx, sky.options, model)
            clear_up(sky, ctx, model)
