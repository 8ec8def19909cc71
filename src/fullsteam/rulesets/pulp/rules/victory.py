"""Our own points and end of the game, since the author gives none."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.deployment import IN_RESERVE, more_to_come
from fullsteam.engine.points import announce_scores, tally, won_on_points
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.pulp.model.scenario import Objective
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import large_objects, wounds

CHAPTER = Chapter("pulp.victory", "Victory")

POINTS = CHAPTER.rule(
    "house",
    "points",
    "A side scores the points of each enemy that it destroys or holds captive, and half for one "
    "that it drives off the table, grounds or sets withdrawing. A loss that no enemy caused scores "
    "for them all. A scenario's objectives add to this. A unit that the game master removes scores "
    "for nobody.",
    says="{score:point/points} to {side}",
    kind="scored",
    words=("win", "score"),
)
_SCORELESS: Final = ("removed", "abandoned", IN_RESERVE)
_NOT_TAKEN: Final = (None, "withdrawn", *_SCORELESS)


def scores(sky: Sky) -> dict[str, int]:
    return tally(sky.scenario, _awards(sky))


def _awards(sky: Sky) -> Iterator[tuple[str, int]]:
    yield from sky.awarded.items()
    for model in sky.units.values():
        if points := _forfeit(sky, model):
            for side in _credited(sky, model):
                yield side, points
    for objective in sky.scenario.objectives:
        yield objective.side, _earned(sky, objective)


def _forfeit(sky: Sky, model: Model) -> int:
    """The points that a model has given away so far."""
    options = sky.options
    points = options.kinds[model.type].points
    if model.gone in _SCORELESS:
        return 0
    if _taken(model):
        return points
    beaten = wounds.too_hurt_to_fight(options, model) or large_objects.must_withdraw(options, model)
    return points // 2 if model.gone or beaten else 0


def _taken(model: Model) -> bool:
    """Whether it is destroyed, or held captive."""
    return model.gone not in _NOT_TAKEN or model.captured


def _credited(sky: Sky, model: Model) -> list[str]:
    if not model.gone and model.captured:
        return [model.side]
    culprit = sky.units.get(model.hurt_by) if model.hurt_by else None
    if culprit and culprit.flag != model.flag:
        return [culprit.flag]
    return [side.id for side in sky.scenario.sides if side.id != model.flag]


def _earned(sky: Sky, objective: Objective) -> int:
    model = sky.units[objective.unit]
    if model.gone == "removed":
        return 0
    if objective.goal == "damage":
        most = sky.options.kinds[model.type].destroyed_at or 0
        return objective.points * min(model.damage, most)
    achieved = _taken(model) if objective.goal == "destroy" else not _taken(model)
    return objective.points if achieved else 0


END = CHAPTER.rule(
    "house",
    "end",
    "The game ends after the scenario's last turn, or once nobody can attack anything and no more "
    "units are to come. The highest score wins; equal best scores draw.",
    says="{reason}",
    headline="{reason}",
)


def is_over(sky: Sky, ctx: Context) -> bool:
    return _time_is_up(sky) or not (_anything_to_attack(sky) or more_to_come(sky))


def _time_is_up(sky: Sky) -> bool:
    return sky.turn >= sky.scenario.turns


def _anything_to_attack(sky: Sky) -> bool:
    """Whether somebody can still fight, and two sides still have something worth attacking."""
    options = sky.options
    attackers = False
    targets: set[str] = set()
    for model in sky.units.values():
        if model.gone or (attackers and model.side in targets):
            continue
        large = options.kinds[model.type].large
        spent = wounds.too_hurt_to_fight(options, model) or (large and not model.crew)
        attackers = attackers or not spent
        if large or not spent:
            targets.add(model.side)
        if attackers and len(targets) > 1:
            return True
    return False


def outcome(sky: Sky) -> Outcome:
    why = "Time is up" if _time_is_up(sky) else "The sky is clear"
    return won_on_points(sky.scenario, scores(sky), why)


def announce(sky: Sky, ctx: Context) -> None:
    announce_scores(ctx, sky.scenario, outcome(sky), POINTS, END)
