"""Points, and the end of the game."""

from fullsteam.engine.context import Context
from fullsteam.engine.points import won_on_points
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.pulp.scenario import Objective
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import duty

VICTORY = Chapter("pulp.victory", "Victory")
POINTS = VICTORY.rule(
    "house",
    "points",
    "A side scores the points of each enemy that it destroys or holds captive, and half for one "
    "that it drives off the table, grounds or sets withdrawing. A loss that no enemy caused scores "
    "for them all. A scenario's objectives add to this.",
    says="{score:point/points} to {side}",
)
END = VICTORY.rule(
    "house",
    "end",
    "The game ends after the scenario's last turn, or once nobody can attack anything. The highest "
    "score wins; equal best scores draw.",
    says="{reason}",
)

_SCORELESS = ("removed", "abandoned")
_NOT_TAKEN = (None, "withdrawn", *_SCORELESS)


def scores(sky: Sky) -> dict[str, int]:
    totals = {side.id: 0 for side in sky.scenario.sides}
    for model in sky.units.values():
        if points := _forfeit(sky, model):
            for side in _credited(sky, model, list(totals)):
                totals[side] += points
    for objective in sky.scenario.objectives:
        totals[objective.side] += _earned(sky, objective)
    return totals


def _forfeit(sky: Sky, model: Model) -> int:
    """The points that a model has given away so far."""
    points = sky.options.traits[model.type].points
    if model.gone in _SCORELESS:
        return 0
    if _taken(model):
        return points
    beaten = model.wounds >= sky.options.beasts.home_at or duty(sky.options, model) == "withdrawing"
    return points // 2 if model.gone or beaten else 0


def _taken(model: Model) -> bool:
    return model.side != model.flag or model.gone not in _NOT_TAKEN


def _credited(sky: Sky, model: Model, sides: list[str]) -> list[str]:
    if model.side != model.flag and not model.gone:
        return [model.side]
    culprit = sky.units.get(model.hurt_by or "")
    if culprit and culprit.flag != model.flag:
        return [culprit.flag]
    return [side for side in sides if side != model.flag]


def _earned(sky: Sky, objective: Objective) -> int:
    model = sky.units[objective.unit]
    if objective.goal == "damage":
        most = sky.options.kinds[model.type].destroyed_at or 0
        return objective.points * min(model.damage, most)
    return objective.points if _taken(model) == (objective.goal == "destroy") else 0


def is_over(sky: Sky) -> bool:
    if sky.turn >= sky.scenario.turns:
        return True
    types, home_at = sky.options.traits, sky.options.beasts.home_at
    attackers = False
    targets: set[str] = set()
    for model in sky.units.values():
        if model.gone:
            continue
        large = types[model.type].large
        spent = model.wounds >= home_at or (large and not model.crew)
        attackers = attackers or not spent
        if large or not spent:
            targets.add(model.side)
        if attackers and len(targets) > 1:
            return False
    return True


def outcome(sky: Sky) -> Outcome:
    why = "Time is up" if sky.turn >= sky.scenario.turns else "The sky is clear"
    return won_on_points(sky.scenario, scores(sky), why)


def announce(sky: Sky, ctx: Context) -> None:
    result = outcome(sky)
    for side, score in result.scores.items():
        ctx.emit(POINTS, side=sky.scenario.side(side).title, score=score)
    ctx.emit(END, reason=result.reason)
