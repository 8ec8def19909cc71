"""Gempunks on paper: its reference, its objectives in words, and the round in hand."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.paper import Paper, millimetres, scale_to_fit
from fullsteam.engine.wording import fill, listed
from fullsteam.rulesets.gempunks import (
    attacks,
    crashes,
    damage,
    gunnery,
    hijacking,
    marks,
    modes,
    movement,
    sinking,
    travel,
    turn,
)
from fullsteam.rulesets.gempunks.aids import gauges, turning_circles
from fullsteam.rulesets.gempunks.charts import charts
from fullsteam.rulesets.gempunks.state import Chase
from fullsteam.rulesets.gempunks.terrain import obstacle

REFERENCE: Final = (
    turn.INITIATIVE,
    modes.CHANGE,
    modes.DECKHANDS,
    movement.SPEED,
    movement.RADIUS,
    crashes.CRASH,
    crashes.AVOIDING,
    travel.FLING,
    travel.SLOWDOWN,
    attacks.TO_HIT,
    attacks.CRITICAL,
    attacks.DAMAGE,
    attacks.DEMOLITION,
    marks.MAIN_BODY,
    marks.COMPONENT,
    marks.PASSENGERS,
    marks.COVER,
    damage.DESTROYED,
    gunnery.FIRE,
    gunnery.RANGE,
    gunnery.INSTABILITY,
    hijacking.HIJACK,
    sinking.PUMPS,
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
    scale = scenario.scale or scale_to_fit(scenario.width, scenario.height, "m")
    metre = millimetres("m", scale)
    return Paper(
        aids=(turning_circles(chase, metre), gauges(chase, metre)),
        rules=REFERENCE,
        # What the other charts say of a piece is on its sheet.
        charts=[
            chart
            for chart in charts(chase.options)
            if chart.reads in (("crashes.weights",), ("creatures",))
        ],
        objectives={side.id: list(_objectives(chase, side.id)) for side in scenario.sides},
        notes={"Obstacles": list(_obstacles(chase)), "This round": list(_round(chase))},
        scale=scale,
    )


def _objectives(chase: Chase, side: str) -> Iterator[str]:
    for objective in chase.scenario.objectives:
        if objective.side == side:
            facts = {"points": objective.points, "unit": chase.units[objective.unit]}
            yield fill(GOALS[objective.goal], facts)
    enemies = [piece for piece in chase.units.values() if piece.flag != side and piece.points]
    if prizes := [f"{piece.name} {piece.points}" for piece in enemies]:
        yield f"Points for each enemy that is lost, or that you hold: {listed(prizes)}."


def _obstacles(chase: Chase) -> Iterator[str]:
    """Those that can be broken, as they now stand."""
    for index, feature in enumerate(chase.scenario.terrain):
        if (thing := obstacle(chase, index)) and thing.hp_left:
            weight = f", {thing.weight:,.0f} kg" if thing.weight else ""
            figures = f"AD {thing.ad}, HP {thing.hp_left}, Toughness {thing.toughness}{weight}"
            x, y = feature.points[0]
            yield f"At {x:g}, {y:g}, {thing.name}: {thing.height:g} m high, {figures}"


def _round(chase: Chase) -> Iterator[str]:
    if chase.initiative:
        yield f"Initiative dice: {listed([f'{seat} {n}' for seat, n in chase.initiative.items()])}."
    if chase.queue:
        yield f"Still to go, in order: {listed([chase.units[unit].name for unit in chase.queue])}."
