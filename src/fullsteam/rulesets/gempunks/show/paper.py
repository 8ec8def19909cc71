"""Gempunks on paper: its reference, its objectives in words, and the round in hand."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.paper import Paper, millimetres
from fullsteam.engine.points import objectives_in_words
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.state import Chase
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_components,
    attacking_main_body,
    attacking_passengers,
    crashing,
    crew,
    facing,
    hijacking,
    mounting_weapons,
    movement,
    range_and_cover,
    rounds,
    sinking,
)
from fullsteam.rulesets.gempunks.show import aids, charts

REFERENCE: Final = (
    rounds.INITIATIVE,
    movement.CHANGE,
    crew.DECKHANDS,
    movement.SPEED,
    facing.RADIUS,
    crashing.CRASH,
    crashing.AVOIDING,
    crashing.FLING,
    crashing.SLOWDOWN,
    attack_dice.TO_HIT,
    attack_dice.CRITICAL,
    attack_dice.DAMAGE,
    attacking_main_body.DEMOLITION,
    attacking_main_body.MAIN_BODY,
    attacking_components.COMPONENT,
    attacking_passengers.PASSENGERS,
    range_and_cover.COVER,
    attacking_main_body.DESTROYED,
    mounting_weapons.FIRE,
    range_and_cover.RANGE,
    range_and_cover.INSTABILITY,
    hijacking.HIJACK,
    crew.PUMPS,
    sinking.IN_WATER,
    sinking.IN_AIR,
)
GOALS: Final = {
    "escape": "{points:point/points} if {unit} escapes.",
    "capture": "{points:point/points} if you hold {unit} at the end.",
    "destroy": "{points:point/points} if {unit} is lost.",
    "protect": "{points:point/points} if you keep {unit} safe.",
}


def paper(chase: Chase) -> Paper:
    scenario = chase.scenario
    scale = table.scale_of(chase)
    metre = millimetres("m", scale)
    return Paper(
        aids=(aids.turning_circles(chase, metre), aids.gauges(chase, metre)),
        rules=REFERENCE,
        # What the other charts say of a piece is on its sheet.
        charts=[charts.weights(chase.options), *charts.creatures(chase.options)],
        objectives={side.id: list(_objectives(chase, side.id)) for side in scenario.sides},
        notes={"Obstacles": list(_obstacles(chase)), "This round": list(_round(chase))},
        scale=scale,
    )


def _objectives(chase: Chase, side: str) -> Iterator[str]:
    yield from objectives_in_words(chase, chase.scenario.objectives, side, GOALS)
    enemies = [piece for piece in chase.units.values() if piece.flag != side and piece.points]
    if prizes := [f"{piece.name} {piece.points}" for piece in enemies]:
        yield f"Points for each enemy that is lost, or that you hold: {listed(prizes)}."


def _obstacles(chase: Chase) -> Iterator[str]:
    """Those that can be broken, as they now stand."""
    for index, feature in enumerate(chase.scenario.terrain):
        if (thing := table.obstacle(chase, index)) and thing.hp_left:
            weight = f", {thing.weight:,.0f} kg" if thing.weight else ""
            figures = f"AD {thing.ad}, HP {thing.hp_left}, Toughness {thing.toughness}{weight}"
            x, y = feature.points[0]
            yield f"At {x:g}, {y:g}, {thing.name}: {thing.height:g} m high, {figures}"


def _round(chase: Chase) -> Iterator[str]:
    if chase.initiative:
        yield f"Initiative dice: {listed([f'{seat} {n}' for seat, n in chase.initiative.items()])}."
    if chase.queue:
        yield f"Still to go, in order: {listed([chase.units[unit].name for unit in chase.queue])}."
