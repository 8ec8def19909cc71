"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.rulesets.pulp.aiming import SMALL_BOMB
from fullsteam.rulesets.pulp.bases import on_table
from fullsteam.rulesets.pulp.damage import reckon
from fullsteam.rulesets.pulp.dials import read_code
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.movement import TABLE_EDGE
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import lose


def settle(sky: Sky, ctx: Context) -> None:
    _check_queues(sky)
    _check_scoring(sky)
    for model in sky.in_play():
        _check_model(sky, model)
        _check_hurts(sky, model)
    hosts = {model.host for model in sky.in_play()}
    for model in list(sky.units.values()):
        reckon(ctx, sky.options, model, model.damage)
        if not (model.gone or model.host or model.parent or on_table(sky, model.x, model.y)):
            lose(ctx, model, "withdrawn", TABLE_EDGE)
        model.boarded = model.id in hosts
        if model.boarded:
            clear_up(sky, ctx, model)


def _check_model(sky: Sky, model: Model) -> None:
    if sky.scenario.sides and not model.seat:
        raise BadInput(f"{model.name} needs a seat.")
    if model.errand in ("refitting", "setting") and not model.host:
        raise BadInput(f"{model.name} cannot be {model.errand} without a `host` to stand on.")
    if model.manoeuvre:
        model.manoeuvre = read_code(model.manoeuvre)
    for name in (model.foe, model.parent):
        _check_unit(sky, name)
    for name in (model.host, model.parent):
        if name in sky.units and sky.units[name].type in sky.options.in_flight:
            raise BadInput(f"{model.name} cannot belong to a bomb or a troop, as they do not last.")
    carriers = [model.id]
    while model.host:
        _check_unit(sky, model.host)
        if model.host in carriers:
            raise BadInput(f"{model.name} cannot ride on what it carries.")
        carriers.append(model.host)
        model = sky.units[model.host]


def _check_hurts(sky: Sky, model: Model) -> None:
    kind = sky.options.kinds[model.type]
    if (model.wounds and kind.role != "beast") or (model.damage and not kind.large):
        raise BadInput(
            f"{model.name} cannot be hurt in that way: `wounds` are a beast's, `damage` is a large "
            f"object's, and figures' wounds are listed in `crew`, as in {model.id}.crew=1."
        )
    fatal = sky.options.figures[kind.figure].killed_at
    if any(wounds >= fatal for wounds in model.crew):
        raise BadInput(
            f"{model.name}: `crew` lists the wounds of each living figure, and each must be under "
            f"{fatal}. Write {model.id}.crew=0,0 for two unhurt, or {model.id}.crew= for none."
        )


def _check_scoring(sky: Sky) -> None:
    sides = [side.id for side in sky.scenario.sides]
    for model in sky.units.values() if sides else ():
        for key, side in (("side", model.side), ("flag", model.flag)):
            if side not in sides:
                raise BadInput(f"{model.name}: {unknown(key, side, sides)}")
    lasting = [model.id for model in sky.units.values() if model.type in sky.options.units]
    for objective in sky.scenario.objectives:
        if objective.side not in sides:
            raise BadInput(f"An objective has an {unknown('side', objective.side, sides)}")
        if objective.unit not in lasting:
            raise BadInput(f"An objective has an {unknown('unit', objective.unit, lasting)}")


def _check_queues(sky: Sky) -> None:
    for attack in sky.attacks:
        if attack.weapon not in (*sky.options.weapons, SMALL_BOMB):
            raise BadInput(unknown("weapon", attack.weapon, sky.options.weapons))
    named = [name for attack in sky.attacks for name in (attack.shooter, attack.target)]
    named += [name for melee in sky.melees for name in melee]
    for name in named:
        _check_unit(sky, name)


def _check_unit(sky: Sky, name: str | None) -> None:
    if name is not None and name not in sky.units:
        raise BadInput(unknown("unit", name, sky.units))
