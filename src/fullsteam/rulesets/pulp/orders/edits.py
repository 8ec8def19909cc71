"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, look_up
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.dials import read_code
from fullsteam.rulesets.pulp.model.state import SMALL_BOMB, Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, large_objects, movement, wounds


def settle(sky: Sky, ctx: Context) -> None:
    for attack in sky.attacks:
        if attack.weapon != SMALL_BOMB:
            look_up("weapon", attack.weapon, sky.options.weapons)
    for model in sky.in_play():
        _check_place(sky, model)
        _check_hurts(sky, model)
        if model.manoeuvre:
            model.manoeuvre = read_code(model.manoeuvre)
    riders = Riders(sky)
    for model in list(sky.units.values()):
        large_objects.reckon_damage(ctx, sky.options, model, before=model.damage)
        wounds.count_the_dead(ctx, sky.options, model)
        if not (model.gone or model.host or model.parent):
            movement.leave_if_off_table(sky, ctx, model, riders)
        if riders.on(model):
            aboard.clear_up(sky, ctx, model, riders)


def _check_place(sky: Sky, model: Model) -> None:
    """Whose a model is, and what it stands on."""
    if sky.scenario.sides and not model.seat:
        raise BadInput(f"{model.name} needs a seat.")
    if model.errand in ("refitting", "setting") and not model.host:
        raise BadInput(f"{model.name} cannot be {model.errand} without a `host` to stand on.")
    for name in (model.host, model.parent):
        if name and sky.units[name].type in sky.options.in_flight:
            raise BadInput(f"{model.name} cannot belong to a bomb or a troop, as they do not last.")
    stack = [model.id]
    while model.host:
        if model.host in stack:
            raise BadInput(f"{model.name} cannot ride on what it carries.")
        stack.append(model.host)
        model = sky.units[model.host]


def _check_hurts(sky: Sky, model: Model) -> None:
    kind = sky.options.kinds[model.type]
    if (model.wounds and kind.role != "beast") or (model.damage and not kind.large):
        raise BadInput(
            f"{model.name} cannot be hurt in that way: `wounds` are a beast's, `damage` is a large "
            f"object's, and figures' wounds are listed in `crew`, as in {model.id}.crew=1."
        )
    fatal = sky.options.figures[kind.figure].killed_at
    if any(taken >= fatal for taken in model.crew):
        raise BadInput(
            f"{model.name}: `crew` lists the wounds of each living figure, and each must be under "
            f"{fatal}. Write {model.id}.crew=0,0 for two unhurt, or {model.id}.crew= for none."
        )
