"""Gempunks vehicles: chases by road, sea and air, with crashes, gunnery, boarding and sinking."""

from pathlib import Path

from fullsteam.engine.ruleset import RuleSet
from fullsteam.rulesets.gempunks import (
    attacks,
    components,
    crashes,
    crew,
    damage,
    falling,
    gunnery,
    hijacking,
    loads,
    marks,
    modes,
    mounts,
    movement,
    sinking,
    turn,
    victory,
)
from fullsteam.rulesets.gempunks.bot import Tactical
from fullsteam.rulesets.gempunks.charts import charts
from fullsteam.rulesets.gempunks.edits import settle
from fullsteam.rulesets.gempunks.forces import enlist
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.paper import paper
from fullsteam.rulesets.gempunks.previews import preview
from fullsteam.rulesets.gempunks.procedures import PROCEDURES
from fullsteam.rulesets.gempunks.scenario import Placement, Scenario
from fullsteam.rulesets.gempunks.scene import scene
from fullsteam.rulesets.gempunks.state import Chase

RULES = RuleSet(
    name="gempunks",
    title="Gempunks Vehicles",
    credit=(
        "The vehicle rules of the Gempunks role-playing game, published by its authors at "
        "gempunks.com. This is an unofficial referee, in our own words."
    ),
    folder=Path(__file__).parent,
    state=Chase,
    options=Options,
    scenario=Scenario,
    placement=Placement,
    enlist=enlist,
    prompts=turn.prompts,
    check=turn.check,
    apply=turn.apply,
    scene=scene,
    settle=settle,
    preview=preview,
    route=movement.route,
    paper=paper,
    chapters=(
        turn.ROUND,
        modes.MODES,
        movement.MOVEMENT,
        crashes.CRASHES,
        attacks.ATTACKS,
        marks.TARGETS,
        components.COMPONENTS,
        damage.WOUNDS,
        mounts.MOUNTS,
        gunnery.GUNNERY,
        crew.CREW,
        hijacking.BOARDING,
        loads.LOADS,
        sinking.SINKING,
        falling.FALLING,
        victory.VICTORY,
    ),
    charts=charts,
    procedures=PROCEDURES,
    bots={"tactical": Tactical},
)
