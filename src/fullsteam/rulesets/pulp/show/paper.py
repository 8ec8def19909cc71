"""Pulp Flying on paper: its reference, its objectives in words, and which aids a game needs."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.paper import Paper
from fullsteam.engine.points import objectives_in_words
from fullsteam.engine.scene import Token
from fullsteam.engine.wording import listed
from fullsteam.rulesets.pulp.model.options import BOMB, TROOP
from fullsteam.rulesets.pulp.model.scenario import Side
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.rules import (
    bombing,
    contact,
    damage_tables,
    flying_monkeys,
    hand_to_hand,
    movement,
    return_to_base,
    shooting,
    turn,
    victory,
    wounds,
    zeppelins,
)
from fullsteam.rulesets.pulp.show.aids import dials, gauges, templates
from fullsteam.rulesets.pulp.show.charts import charts

REFERENCE: Final = (
    turn.PHASES,
    movement.DIALS,
    movement.TABLE_EDGE,
    contact.CONTACT,
    flying_monkeys.LEAP,
    shooting.TO_HIT,
    shooting.RANGE,
    shooting.ARCS,
    damage_tables.TABLES,
    damage_tables.EACH_HIT,
    zeppelins.EXTRA_DIE,
    wounds.HUMANS,
    wounds.DINOSAURS,
    bombing.TARGETS,
    bombing.SMALL,
    bombing.LARGE,
    bombing.SATCHEL,
    hand_to_hand.HIGHEST_DIE,
    hand_to_hand.CASUALTIES,
    hand_to_hand.WHO_FALLS,
    return_to_base.RETURN,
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
        spares = [BOMB] * model.large_bombs
        if model.crew and flying_monkeys.leap_from(options, options.kinds[model.type]):
            spares.insert(0, TROOP)
        for name in spares:
            kind = options.in_flight[name]
            yield Token.spare(f"{name} of {model.id}", model.name, model.side, kind.art, kind.base)


def _objectives(sky: Sky, side: Side) -> Iterator[str]:
    yield from objectives_in_words(sky, sky.scenario.objectives, side.id, GOALS)
    yield f"Enemy losses score the points on their cards. Your own edge is the {side.edge}."


def _unfinished(sky: Sky) -> Iterator[str]:
    for attack in sky.attacks:
        weapon = sky.options.weapons.get(attack.weapon)
        arms = f"{attack.count} x {weapon.title}" if weapon else attack.weapon.replace("-", " ")
        yield f"{sky.units[attack.shooter].name} attacks {sky.units[attack.target].name}: {arms}"
    for fighters in sky.melees:
        yield f"A melee between {listed([sky.units[unit].name for unit in fighters])}"
    for model in sky.in_play():
        if model.foe and sky.phase in ("aim", "fire"):
            yield f"{model.name} has started a melee with {sky.units[model.foe].name}"
