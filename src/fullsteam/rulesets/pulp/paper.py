"""Pulp Flying on paper: its reference, its objectives in words, and which aids a game needs."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.paper import Paper
from fullsteam.engine.scene import Token
from fullsteam.engine.wording import fill, listed
from fullsteam.rulesets.pulp import (
    aiming,
    boarding,
    bombs,
    damage,
    homing,
    melee,
    monkeys,
    movement,
    shooting,
    turn,
    victory,
    wounds,
)
from fullsteam.rulesets.pulp.aids import dials, gauges, templates
from fullsteam.rulesets.pulp.charts import charts
from fullsteam.rulesets.pulp.options import BOMB, TROOP
from fullsteam.rulesets.pulp.scenario import Side
from fullsteam.rulesets.pulp.state import Sky

REFERENCE: Final = (
    turn.PHASES,
    movement.TOGETHER,
    movement.TABLE_EDGE,
    boarding.CONTACT,
    monkeys.LEAP,
    shooting.TO_HIT,
    aiming.RANGE,
    aiming.ARCS,
    damage.TABLES,
    damage.EACH_HIT,
    damage.ZEPPELINS,
    wounds.HUMANS,
    wounds.BEASTS,
    bombs.TARGETS,
    bombs.SMALL,
    bombs.LARGE,
    bombs.SATCHEL,
    melee.HIGHEST,
    melee.CASUALTIES,
    melee.WHO_FALLS,
    homing.RETURN,
    victory.POINTS,
)
GOALS: Final = {
    "destroy": "{points:point/points} if {unit} is destroyed or captured.",
    "damage": "{points:point/points} for each point of damage to {unit}.",
    "protect": "{points:point/points} if {unit} is neither destroyed nor captured.",
}


def paper(sky: Sky) -> Paper:
    return Paper(
        aids=(dials(sky), templates(sky), gauges(sky)),
        spares=list(_spares(sky)),
        rules=REFERENCE,
        # What our own charts say of a unit is on its card and its dial.
        charts=[chart for chart in charts(sky.options) if chart.origin == "source"],
        objectives={side.id: list(_objectives(sky, side)) for side in sky.scenario.sides},
        notes={"Declared, and still to resolve": list(_unfinished(sky))},
    )


def _spares(sky: Sky) -> Iterator[Token]:
    """Each troop of monkeys that could leap, and each large bomb that could be dropped."""
    options = sky.options
    for model in sky.in_play():
        leaps = bool(model.crew and options.traits[model.type].leap)
        for name in [TROOP] * leaps + [BOMB] * model.large_bombs:
            kind, unit = options.in_flight[name], f"{name} of {model.id}"
            yield Token(unit, model.name, model.side, kind.art, 0, 0, 0, kind.base, kind.base)


def _objectives(sky: Sky, side: Side) -> Iterator[str]:
    for objective in sky.scenario.objectives:
        if objective.side == side.id:
            facts = {"points": objective.points, "unit": sky.units[objective.unit]}
            yield fill(GOALS[objective.goal], facts)
    yield f"Enemy losses score the points on their cards. Your own edge is the {side.edge}."


def _unfinished(sky: Sky) -> Iterator[str]:
    for attack in sky.attacks:
        weapon = sky.options.weapons.get(attack.weapon)
        arms = f"{attack.count} x {weapon.title}" if weapon else attack.weapon.replace("-", " ")
        yield f"{sky.units[attack.shooter].name} attacks {sky.units[attack.target].name}: {arms}"
    for fighters in sky.melees:
        yield f"A melee between {listed([sky.units[unit].name for unit in fighters])}"
    for model in sky.in_play() if sky.phase in ("aim", "fire") else ():
        if model.foe:
            yield f"{model.name} has started a melee with {sky.units[model.foe].name}"
