"""Steam Safari: hunting dinosaurs from a vehicle that is slow, armoured and usually broken."""

from pathlib import Path

from fullsteam.engine.ruleset import RuleSet
from fullsteam.rulesets.steam import (
    aiming,
    boom,
    collisions,
    crew,
    driving,
    forces,
    malfunctions,
    movement,
    reactions,
    shooting,
    spotting,
    trophies,
    turn,
    wounds,
)
from fullsteam.rulesets.steam.bot import Tactical
from fullsteam.rulesets.steam.charts import charts
from fullsteam.rulesets.steam.edits import settle
from fullsteam.rulesets.steam.options import Options
from fullsteam.rulesets.steam.paper import paper
from fullsteam.rulesets.steam.previews import preview
from fullsteam.rulesets.steam.procedures import PROCEDURES
from fullsteam.rulesets.steam.scenario import Placement, Scenario
from fullsteam.rulesets.steam.scene import scene
from fullsteam.rulesets.steam.secrets import view
from fullsteam.rulesets.steam.state import Safari

RULES = RuleSet(
    name="steam",
    title="Steam Safari",
    credit=(
        "The steam vehicle rules that Jim gave away at jimswargamesworkbench.blogspot.com in "
        "February 2010, as an add-on to Chris Peers's Saurian Safari. That book is not reproduced "
        "here: the hunt around the vehicles is our own, and marked house. This is an unofficial "
        "referee, in our own words."
    ),
    folder=Path(__file__).parent,
    state=Safari,
    options=Options,
    scenario=Scenario,
    placement=Placement,
    enlist=forces.enlist,
    prompts=turn.prompts,
    check=turn.check,
    apply=turn.apply,
    scene=scene,
    view=view,
    settle=settle,
    preview=preview,
    route=movement.route,
    paper=paper,
    chapters=(
        turn.TURN,
        driving.DRIVING,
        crew.CREW,
        aiming.ARMAMENT,
        malfunctions.MALFUNCTIONS,
        boom.EXPLOSIONS,
        collisions.DINOSAURS,
        forces.HUNTERS,
        spotting.SPOTTING,
        shooting.SHOOTING,
        wounds.WOUNDS,
        reactions.ANIMALS,
        trophies.TROPHIES,
    ),
    charts=charts,
    procedures=PROCEDURES,
    bots={"tactical": Tactical},
)
