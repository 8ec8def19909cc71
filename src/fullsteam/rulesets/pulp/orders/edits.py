"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, look_up
from fullsteam.engine.paths import pose_of
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.pulp.model.bases import Riders, base_of, set_down
from fullsteam.rulesets.pulp.model.dials import read_code
from fullsteam.rulesets.pulp.model.scenario import has_room
from fullsteam.rulesets.pulp.model.state import SMALL_BOMB, Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, large_objects, movement, wounds


def amend(before: Sky, sky: Sky) -> None:
    """Do what an edit implies, where only a look at the state `before` it can tell."""
    changed = [model for model in sky.units.values() if model != before.units.get(model.id, model)]
    for model in changed:
        was, kind = before.units[model.id], sky.options.kinds[model.type]
        if was.gone and (not model.gone or _is_reprieved(sky, was, model)):
            _bring_back(sky, was, model)
        if len(model.crew) > len(was.crew):
            if not has_room(kind, len(model.crew)):
                raise BadInput(f"{model.name} cannot have a crew of {len(model.crew)}.")
            model.complement = max(model.complement, len(model.crew))
        if model.side != was.side and model.flag == was.flag and not kind.large:
            model.flag = model.side  # Only a large object can be held captive.
    sky.check_references()  # Those of a unit that was gone have not been looked at.
    moved = [model for model in changed if pose_of(model) != pose_of(before.units[model.id])]
    _move(before, sky, [model for model in moved if not model.gone])


def _is_reprieved(sky: Sky, was: Model, model: Model) -> bool:
    """Whether an edit has corrected the hurts that killed a model, or the move that lost it."""
    if model.gone != was.gone:
        return False
    if model.gone == "withdrawn":
        table = sky.scenario
        return on_table(table, model.x, model.y) and not on_table(table, was.x, was.y)
    eased = (
        model.wounds < was.wounds or model.damage < was.damage or len(model.crew) > len(was.crew)
    )
    fatal = wounds.is_fatal(sky.options, model) or large_objects.is_wrecked(sky.options, model)
    return model.gone in ("killed", "destroyed") and eased and not fatal


def _bring_back(sky: Sky, was: Model, model: Model) -> None:
    """Put a model in play again, with the crew and the riders that were lost with it."""
    fate, model.gone, model.hurt_by = was.gone, None, None
    if fate in ("killed", "destroyed") and not model.crew:
        model.crew = [0] * model.complement
    if aboard.takes_riders(sky.options.kinds[model.type], fate):
        for rider in sky.units.values():
            if rider.host == model.id and rider.gone == fate:
                _bring_back(sky, rider, rider)


def _move(before: Sky, sky: Sky, moved: list[Model]) -> None:
    """Make the moves again with the riders aboard. One that is moved off its host has left it."""
    wanted = {model.id: pose_of(model) for model in moved}
    for model in moved:
        model.x, model.y, model.heading = pose_of(before.units[model.id])
    riders = Riders(sky)
    for model in sorted(moved, key=lambda each: len(_beneath(sky, each))):
        was = before.units[model.id]
        # It may have been carried already, and only what the edit names overrules that.
        x, y, heading = [
            now if new == old else new
            for now, new, old in zip(pose_of(model), wanted[model.id], pose_of(was), strict=True)
        ]
        movement.carry(model, (x, y, heading), riders)
        model.came_from = None
        if model.host == was.host and _is_clear_of_host(sky, model):
            aboard.take_off(model)


def _beneath(sky: Sky, model: Model) -> list[Model]:
    """What a model stands on, what that stands on, and so on down."""
    hosts: list[Model] = []
    below = model
    while below.host and not below.gone:
        below = sky.units[below.host]
        if any(below is each for each in hosts):
            raise BadInput(f"{below.name} cannot ride on what it carries.")
        hosts.append(below)
    return hosts


def _is_clear_of_host(sky: Sky, model: Model) -> bool:
    host = sky.units[model.host] if model.host else None
    return host is not None and not base_of(sky, model).touches(base_of(sky, host))


def settle(sky: Sky, ctx: Context) -> None:
    for attack in sky.attacks:
        if attack.weapon != SMALL_BOMB:
            look_up("weapon", attack.weapon, sky.options.weapons)
    for model in sky.in_play():
        _check_place(sky, model)
        _check_hurts(sky, model)
        model.heading %= 360
        if model.manoeuvre:
            model.manoeuvre = read_code(model.manoeuvre)
    for model in sorted(sky.carried(), key=lambda each: len(_beneath(sky, each))):
        if _is_clear_of_host(sky, model):  # It was put aboard with no place of its own there.
            set_down(model, base_of(sky, _beneath(sky, model)[0]))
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
