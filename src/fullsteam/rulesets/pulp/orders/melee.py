"""The `melee` prompt. The answer is an enemy's id or `hold`; a carpet may give one for each monkey."""

from collections.abc import Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.pulp.model.bases import Base, Riders, Survey, base_of
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.orders.targets import HOLD, enemy_named, picks_of
from fullsteam.rulesets.pulp.rules import contact, flying_monkeys, hand_to_hand

_KEEP_OUT: Final = Option(HOLD, "Keep out of it")


def prompts(sky: Sky) -> list[Prompt]:
    options, survey, riders = sky.options, Survey(sky), Riders(sky)
    asked = []
    for own in survey.bases:
        foes = contact.foes_in_reach(options, survey, own)
        if foes and contact.may_start_melee(sky, own.model):
            asked.append(prompt_for(options, own, foes, riders))
    return asked


def prompt_for(options: Options, own: Base, foes: list[Model], riders: Riders) -> Prompt:
    model = own.model
    if flying_monkeys.leap_from(options, own.kind):
        title, verb, count = "Leap into melee?", "Leap at", len(model.crew)
    else:
        title, verb, count = "Start a melee?", "Fight", 1
    ours, choices = hand_to_hand.pool(options, model), [_KEEP_OUT]
    for foe in foes:
        theirs = hand_to_hand.add_up_dice(options, hand_to_hand.defenders(foe, riders))
        choices.append(Option(foe.id, f"{verb} {foe.name} (dice: {ours} to {theirs})", foe.id))
    choice = Choice(tuple(choices), count, open=True)
    return Prompt("melee", model.seat, model.id, title, choice, HOLD)


def check(sky: Sky, order: Order) -> None:
    model = sky.units[order.prompt.unit]
    foes = [enemy_named(sky, model, name) for name in picks_of(order)]
    contact.check_melees(sky.options, base_of(sky, model), foes)


def obey(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    contact.start_forced_melees(sky, ctx)
    for order in orders:
        if order.choice != HOLD:
            for name, count in picks_of(order).items():
                contact.start_melee(sky, ctx, sky.units[order.prompt.unit], sky.units[name], count)
