"""Our ruling on those who stand or ride on a model when it leaves play."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.options import Kind
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import flying_monkeys, wounds

CHAPTER = Chapter("pulp.aboard", "Aboard a carrier")

LOST_WITH_IT = CHAPTER.rule(
    "ruling",
    "lost-with-it",
    "All who are aboard a destroyed carrier or base are lost with it, and whoever rides on a model "
    "that withdraws leaves with it.",
    says="{unit} {destroyed:goes down|leaves} with {target}",
    kind="lost",
)


def takes_riders(kind: Kind, fate: str | None) -> bool:
    """Whether those aboard a model share its fate."""
    return fate == "withdrawn" or (fate == "destroyed" and kind.large)


def take_off(rider: Model) -> None:
    """Leave a host without launching from it, which cuts short a refit or the setting of a charge."""
    rider.host = None
    rider.errand = "returning" if rider.errand == "refitting" else "fighting"


def clear_up(sky: Sky, ctx: Context, model: Model, riders: Riders) -> None:
    """If `model` has just gone, see to its riders and any crew that can still fly."""
    if not model.gone:
        return
    kind = sky.options.kinds[model.type]
    destroyed = model.gone == "destroyed"
    for rider in riders.on(model):
        if takes_riders(kind, model.gone):
            rider.hurt_by = model.hurt_by
            wounds.lose(ctx, rider, model.gone, LOST_WITH_IT, target=model, destroyed=destroyed)
            if destroyed:
                rider.crew = []
            clear_up(sky, ctx, rider, riders)
        else:
            take_off(rider)
    if kind.role == "carpet" and model.gone == "destroyed" and model.crew:
        flying_monkeys.flee_wreck(sky, ctx, model)
        riders.forget()
