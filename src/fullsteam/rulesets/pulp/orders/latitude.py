"""What users' triggers and conditions may get at."""

from fullsteam.engine.context import Context
from fullsteam.engine.latitude import Latitude
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.forces import culprit
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, large_objects, wounds


def _wound(sky: Sky, ctx: Context, model: Model, count: int, by: Model | None) -> None:
    if by:
        model.hurt_by = culprit(by)
    options = sky.options
    kind = options.kinds[model.type]
    if kind.large:
        model.damage += count
        large_objects.reckon_damage(ctx, options, model, before=model.damage - count)
    else:
        for _ in range(count):
            if kind.role == "beast":
                wounds.wound_beast(ctx, options, model)
            elif model.crew:
                wounds.wound_figure(ctx, options, model)
    wounds.count_the_dead(ctx, options, model)
    aboard.clear_up(sky, ctx, model, Riders(sky))


LATITUDE = Latitude(
    orders={"fire": "fire or bomb", "melee": "start a melee", "dial": "steer"},
    figures={
        "accuracy": "each die to hit",
        "dice": "each gun's dice",
        "damage": "its rolls on damage tables",
        "evasion": "the score needed to hit it",
        "melee": "its melee dice",
    },
    types="kinds",
    weapons="weapons",
    wound=_wound,
    wounds_mean="A wound is to the beast, or else one of the crew. To a large object it is a point "
    "of damage.",
    scores=True,
)
