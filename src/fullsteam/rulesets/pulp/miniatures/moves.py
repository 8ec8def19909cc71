"""Moving the models: dials are revealed as a list, and each player says where their flyers ended."""

from collections.abc import Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.orders import dials
from fullsteam.rulesets.pulp.rules import bombing, movement, return_to_base

FLYING: Final = "flying"
OFF: Final = "off"
NOTHING: Final = "nothing"

_HEADS_HOME = return_to_base.RETURN.saying(
    "{unit} must head for {where}, by any manoeuvre on its dial", kind="moved"
)
_WITHDRAWS = return_to_base.WITHDRAW.saying(_HEADS_HOME.says, kind="moved")


def reveal(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    for model in movement.move_together(sky, ctx, dials.chosen(sky, orders)):
        if _flies_itself(sky, model):
            homes = return_to_base.homes_of(sky, model)
            edge = f"the {sky.scenario.side(model.side).edge} edge"
            where = " or ".join([home.name for home in homes]) or edge
            ctx.begin_action()
            large = sky.options.kinds[model.type].large
            ctx.emit(_WITHDRAWS if large else _HEADS_HOME, model, where=where)


def _flies_itself(sky: Sky, model: Model) -> bool:
    homing = return_to_base.duty(sky.options, model) in ("returning", "withdrawing")
    return homing and model.type in sky.options.flights and not model.host


def prompts(sky: Sky) -> list[Prompt]:
    return [
        _prompt(sky, model)
        for model in sky.in_play()
        if _flies_itself(sky, model) or (model.came_from and model.type in sky.options.flights)
    ]


def _prompt(sky: Sky, model: Model) -> Prompt:
    homing = _flies_itself(sky, model)
    homes = return_to_base.homes_of(sky, model) if homing else []
    options = (
        Option(FLYING, "Still flying"),
        *[Option(f"lands:{home.id}", f"Touching {home.name}: it lands") for home in homes],
        Option(OFF, "Its centre is off the table"),
    )
    title = f"{'Pick its way home' if homing else 'Lay its template'}. Where does it end?"
    return Prompt("ended", model.seat, model.id, title, Choice(options), FLYING)


def obey(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    riders = Riders(sky)
    for order in sorted(orders, key=lambda order: order.choice == OFF):
        model, (verb, _, home) = sky.units[order.prompt.unit], order.choice.partition(":")
        ctx.begin_action()
        if verb == OFF and not model.gone:
            movement.leave(sky, ctx, model, riders)
        elif home:
            return_to_base.land(sky, ctx, model, sky.units[home])
            riders.forget()


def fly_bombs(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    for bomb in bombing.in_flight(sky):
        ctx.begin_action()
        objects = [model for model in sky.in_play() if sky.options.kinds[model.type].large]
        answers = {NOTHING: "Nothing", **{f"hits:{each.id}": each.name for each in objects}}
        question = f'Move {{unit}} {bomb.speed:.1f}" straight ahead. What does it meet first?'
        met = ctx.ask(
            bombing.FLIGHT.saying(question), bomb, answers | {OFF: "The edge of the table"}, NOTHING
        )
        target = sky.units.get(met.partition(":")[2])
        bombing.end_flight(sky, ctx, bomb, target, off_table=met == OFF)
