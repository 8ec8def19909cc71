"""What follows on the table when a model leaves play."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp.bases import base_of, riders
from fullsteam.rulesets.pulp.monkeys import flee, muster
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import lose

LOSSES = Chapter("pulp.aboard", "Aboard a carrier")
LOST_WITH_IT = LOSSES.rule(
    "ruling",
    "lost-with-it",
    "All who are aboard a destroyed carrier or base are lost with it, and whoever rides on a model "
    "that withdraws leaves with it.",
    says="{unit} {destroyed:goes down|leaves} with {target}",
    counts="loss",
)


def clear_up(sky: Sky, ctx: Context, model: Model) -> None:
    """If `model` has just gone, see to its riders and any crew that can still fly."""
    if not model.gone:
        return
    kind = sky.options.kinds[model.type]
    destroyed = kind.large and model.gone == "destroyed"
    for rider in riders(sky, model):
        if destroyed or model.gone == "withdrawn":
            rider.hurt_by = model.hurt_by
            lose(ctx, rider, model.gone, LOST_WITH_IT, target=model, destroyed=destroyed)
            rider.crew = [] if destroyed else rider.crew
            clear_up(sky, ctx, rider)
        else:
            rider.host = None
            rider.errand = "returning" if rider.errand == "refitting" else "fighting"
    if kind.role == "carpet" and model.gone == "destroyed" and model.crew:
        troop = muster(sky, model, len(model.crew))
        troop.hurt_by = model.hurt_by
        flee(sky, ctx, troop, base_of(sky, model))
