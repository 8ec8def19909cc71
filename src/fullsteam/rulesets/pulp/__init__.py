"""Pulp Flying: pterosaurs, rocketeers and flying monkeys, steered by secret dials."""

from pathlib import Path

from fullsteam.engine.ruleset import RuleSet
from fullsteam.rulesets.pulp import (
    boarding,
    bombs,
    damage,
    homing,
    losses,
    melee,
    monkeys,
    movement,
    shooting,
    turn,
    victory,
    wounds,
)
from fullsteam.rulesets.pulp.bot import Tactical
from fullsteam.rulesets.pulp.charts import charts
from fullsteam.rulesets.pulp.edits import settle
from fullsteam.rulesets.pulp.forces import enlist
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.paper import paper
from fullsteam.rulesets.pulp.previews import preview
from fullsteam.rulesets.pulp.procedures import PROCEDURES
from fullsteam.rulesets.pulp.scenario import Placement, Scenario
from fullsteam.rulesets.pulp.scene import scene
from fullsteam.rulesets.pulp.state import Sky

RULES = RuleSet(
    name="pulp",
    title="Pulp Flying",
    credit=(
        "The rules of Pterosaurs at One O'clock High, given away by their author at "
        "henriettagames.blogspot.com in July 2013. This is an unofficial referee, in our own words."
    ),
    folder=Path(__file__).parent,
    state=Sky,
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
    paper=paper,
    chapters=(
        turn.TURN,
        movement.MOVEMENT,
        boarding.BOARDING,
        monkeys.MONKEYS,
        shooting.SHOOTING,
        damage.DAMAGE,
        wounds.WOUNDS,
        bombs.BOMBING,
        melee.MELEE,
        homing.HOMING,
        losses.LOSSES,
        victory.VICTORY,
    ),
    charts=charts,
    procedures=PROCEDURES,
    bots={"tactical": Tactical},
)
