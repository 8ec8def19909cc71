"""The sequence of a turn, and which module judges each kind of order."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.phases import Phase, Turn
from fullsteam.engine.prompts import Order
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.orders import dials, firing, melee
from fullsteam.rulesets.pulp.rules import (
    bombing,
    contact,
    hand_to_hand,
    return_to_base,
    shooting,
    turn,
    victory,
)


def _fly_bombs(sky: Sky, orders: Sequence[Order], ctx: Context) -> None:
    for bomb in bombing.in_flight(sky):
        bombing.fly_on(sky, ctx, bomb)


def _fire(sky: Sky, orders: Sequence[Order], ctx: Context) -> str | None:
    riders = Riders(sky)
    for _ in range(min(len(sky.attacks), _fights_a_step(sky))):
        shooting.fire_next(sky, ctx, riders)
    return "fire" if sky.attacks else None


def _open_melees(sky: Sky, ctx: Context) -> None:
    return_to_base.remove_recalled(sky, ctx)
    sky.melees = contact.gather_melees(sky, ctx)


def _fight(sky: Sky, orders: Sequence[Order], ctx: Context) -> str | None:
    riders = Riders(sky)
    for _ in range(min(len(sky.melees), _fights_a_step(sky))):
        hand_to_hand.fight_next(sky, ctx, riders)
    return "melee" if sky.melees else None


def _fights_a_step(sky: Sky) -> int:
    """One, but more in a huge game: each step saves every unit, so their number must not grow."""
    return 1 + len(sky.units) // 64


# The author's five phases are dials (his first and second), declare, fire and melee. Between them
# come the steps that a referee needs.
TURN: Turn[Sky] = Turn(
    [
        Phase("dials", "Set dials", dials.obey, asks=dials.prompts, opens=turn.begin),
        Phase("bombs", "Bombs fly", _fly_bombs, when=bombing.in_flight),
        Phase("declare", "Declare melees", melee.obey, asks=melee.prompts),
        Phase("aim", "Declare fire", firing.obey, asks=firing.prompts),
        Phase("fire", "Firing", _fire, when=lambda sky: sky.attacks),
        Phase("melee", "Melee", _fight, opens=_open_melees, when=lambda sky: sky.melees),
        Phase("end", "End of turn", lambda sky, _, ctx: turn.end(sky, ctx)),
    ],
    is_over=victory.is_over,
    outcome=victory.outcome,
    announce=victory.announce,
)


def check(sky: Sky, order: Order, pending: Sequence[Order]) -> None:
    judges = {"dial": dials.check, "melee": melee.check, "fire": firing.check}
    judges[order.prompt.kind](sky, order)
