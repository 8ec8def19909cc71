"""The `dial` prompt. The answer is a code such as `2B`, or `stay` for a unit aboard another."""

from collections.abc import Sequence
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.prompts import Dial, Option, Order, Prompt
from fullsteam.rulesets.pulp.model.flights import Flight, Manoeuvre
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.rules import movement, return_to_base

STAY: Final = "stay"
_STAY: Final = Option(STAY, "stay aboard")


def prompts(sky: Sky) -> list[Prompt]:
    flights, dials = sky.options.flights, sky.options.derived(_dials)
    asked = []
    for model in sky.in_play():
        flight = flights.get(model.type)
        if flight is not None and return_to_base.obeys_dial(sky, model):
            title, dial = "Set the dial", dials[flight]
            if model.host:
                title = "Set the dial to launch"
                dial = Dial((_STAY, *dial.options), open=True, layout=((-1, 0.0), *dial.layout))
            asked.append(Prompt("dial", model.seat, model.id, title, dial, flight.cruise.code))
    return asked


def _dials(options: Options) -> dict[Flight, Dial]:
    dials = {}
    for flight in options.flights.values():
        codes = tuple([Option(move.code, move.label) for move in flight.manoeuvres])
        layout = tuple([_place(move, row) for row, move in enumerate(flight.manoeuvres)])
        dials[flight] = Dial(codes, open=True, layout=layout)
    return dials


def _place(move: Manoeuvre, row: int) -> tuple[int, float]:
    """By speed and turn. Loops, rolls and reverses have no arrow, so each has a row below `stay`."""
    if move.bearing.backwards or (move.bearing.spin and move.bearing.hand):
        return -2 - row, 0.0
    return int(move.code[0]), move.turn


def check(sky: Sky, order: Order) -> None:
    model = sky.units[order.prompt.unit]
    if order.choice != STAY:
        flight = sky.options.flights[model.type]
        movement.check_on_dial(model, flight, flight.manoeuvre(order.choice))
    elif not model.host:
        raise BadInput(f"{model.name} is not aboard anything.")


def chosen(sky: Sky, orders: Sequence[Order]) -> dict[str, Manoeuvre]:
    units, flights, dials = sky.units, sky.options.flights, {}
    for order in orders:
        unit, code = order.prompt.unit, str(order.answer)
        if code != STAY:
            dials[unit] = flights[units[unit].type].manoeuvre(code)
    return dials


def obey(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    unmoved = movement.move_together(sky, ctx, chosen(sky, orders))
    return_to_base.fly_themselves(sky, ctx, unmoved)
