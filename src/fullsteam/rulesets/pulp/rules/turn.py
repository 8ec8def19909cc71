"""The author's "Turns run in phases", and what falls due once they are done.

The phases themselves are strung together in `orders.phases`.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.deployment import bring_on
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.rules import bombing, flying_monkeys, return_to_base

CHAPTER = Chapter("pulp.turn", "The turn")

PHASES = CHAPTER.rule(
    "source",
    "phases",
    "A turn has five phases: set dials, move, declare melees and boarding, fire, and fight the melees.",
)


ARRIVES = CHAPTER.rule(
    "house",
    "reinforcements",
    "A reinforcement comes on where the scenario puts it, as its turn begins or when the game master "
    "says. Until then its enemies know of it only if an objective names it.",
    says="{unit} arrives",
    headline="{unit} arrives!",
)


def begin(sky: Sky, ctx: Context) -> None:
    bring_on(sky, ctx, ARRIVES)


def end(sky: Sky, ctx: Context) -> None:
    return_to_base.remove_recalled(sky, ctx)
    flying_monkeys.regroup(sky, ctx)
    bombing.set_off_charges(sky, ctx)
    return_to_base.finish_refits(sky, ctx)
    for model in sky.units.values():
        model.foe = None
    _forget_the_spent(sky)


def _forget_the_spent(sky: Sky) -> None:
    """Bombs and troops that are gone leave the state, unless they have a kill to their name."""
    in_flight = sky.options.in_flight
    spent = {model.id for model in sky.units.values() if model.gone and model.type in in_flight}
    if spent:
        spent -= {model.hurt_by for model in sky.units.values()}
        sky.units = {key: model for key, model in sky.units.items() if key not in spent}
