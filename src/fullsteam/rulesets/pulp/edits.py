"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.rulesets.pulp.aiming import SMALL_BOMB
from fullsteam.rulesets.pulp.damage import reckon
from fullsteam.rulesets.pulp.dials import read_code
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.state import Model, Sky


def settle(sky: Sky, ctx: Context) -> None:
    _check_queues(sky)
    for model in sky.in_play():
        _check_model(sky, model)
    hosts = {model.host for model in sky.in_play()}
    for model in list(sky.units.values()):
        fatal = sky.options.figures[sky.options.kinds[model.type].figure].killed_at
        model.crew = [wounds for wounds in model.crew if wounds < fatal]
        reckon(ctx, sky.options, model, model.damage)
        if model.id in hosts:
            clear_up(sky, ctx, model)


def _check_model(sky: Sky, model: Model) -> None:
    sides = [side.id for side in sky.scenario.sides]
    if sides and not model.seat:
        raise BadInput(f"{model.name} needs a seat.")
    if sides and model.flag not in sides:
        raise BadInput(f"{model.name}: {unknown('flag', model.flag, sides)}")
    if model.wounds and sky.options.kinds[model.type].role != "beast":
        raise BadInput(
            f"{model.name} is not a beast. Its figures' wounds are listed in `crew`, as in "
            f"{model.id}.crew=1, and damage to a hull in `damage`."
        )
    if model.manoeuvre:
        model.manoeuvre = read_code(model.manoeuvre)
    for name in (model.foe, model.parent):
        _check_unit(sky, name)
    carriers = [model.id]
    while model.host:
        _check_unit(sky, model.host)
        if model.host in carriers:
            raise BadInput(f"{model.name} cannot ride on what it carries.")
        carriers.append(model.host)
        model = sky.units[model.host]


def _check_queues(sky: Sky) -> None:
    for attack in sky.attacks:
        if attack.weapon not in (*sky.options.weapons, SMALL_BOMB):
            raise BadInput(unknown("weapon", attack.weapon, sky.options.weapons))
    named = [name for attack in sky.attacks for name in (attack.shooter, attack.target)]
    named += [name for melee in sky.melees for name in melee]
    for name in named + [objective.unit for objective in sky.scenario.objectives]:
        _check_unit(sky, name)


def _check_unit(sky: Sky, name: str | None) -> None:
    if name is not None and name not in sky.units:
        raise BadInput(unknown("unit", name, sky.units))
