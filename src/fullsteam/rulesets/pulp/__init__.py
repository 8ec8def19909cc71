"""Pulp Flying: pterosaurs, rocketeers and flying monkeys, steered by secret dials."""

from pathlib import Path

from fullsteam.engine.bots import careless
from fullsteam.engine.ruleset import RuleSet
from fullsteam.rulesets.pulp.bot.ace import Ace
from fullsteam.rulesets.pulp.bot.advice import advise, skim, suggest
from fullsteam.rulesets.pulp.bot.tactical import Tactical
from fullsteam.rulesets.pulp.miniatures import MINIATURES
from fullsteam.rulesets.pulp.model.forces import enlist
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.positions import position
from fullsteam.rulesets.pulp.model.scenario import Placement, Scenario
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.orders.edits import amend, settle
from fullsteam.rulesets.pulp.orders.latitude import LATITUDE
from fullsteam.rulesets.pulp.orders.phases import TURN, check
from fullsteam.rulesets.pulp.orders.procedures import PROCEDURES
from fullsteam.rulesets.pulp.rules import (
    aboard,
    between_games,
    bombing,
    contact,
    damage_tables,
    flying_monkeys,
    hand_to_hand,
    large_objects,
    movement,
    return_to_base,
    shooting,
    turn,
    victory,
    wounds,
    zeppelins,
)
from fullsteam.rulesets.pulp.show.charts import charts
from fullsteam.rulesets.pulp.show.diagrams import diagrams
from fullsteam.rulesets.pulp.show.paper import paper
from fullsteam.rulesets.pulp.show.previews import preview
from fullsteam.rulesets.pulp.show.scene import scene
from fullsteam.rulesets.pulp.show.sheets import corrections
from fullsteam.rulesets.pulp.surprise import surprise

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
    prompts=TURN.prompts,
    check=check,
    apply=TURN.apply,
    reopen=TURN.reopen,
    advise=advise,
    skim=skim,
    suggest=suggest,
    latitude=LATITUDE,
    scene=scene,
    amend=amend,
    settle=settle,
    preview=preview,
    paper=paper,
    corrections=corrections,
    chapters=(
        turn.CHAPTER,
        movement.CHAPTER,
        contact.CHAPTER,
        flying_monkeys.CHAPTER,
        hand_to_hand.CHAPTER,
        shooting.CHAPTER,
        bombing.CHAPTER,
        zeppelins.CHAPTER,
        large_objects.CHAPTER,
        wounds.CHAPTER,
        damage_tables.CHAPTER,
        return_to_base.CHAPTER,
        aboard.CHAPTER,
        victory.CHAPTER,
        between_games.CHAPTER,
    ),
    charts=charts,
    diagrams=diagrams,
    procedures=PROCEDURES,
    miniatures=MINIATURES,
    surprise=surprise,
    position=position,
    quartermaster=between_games.QUARTERMASTER,
    bots={"tactical": Tactical, "ace": Ace, "easy": careless(Tactical)},
)
