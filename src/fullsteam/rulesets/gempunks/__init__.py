"""Gempunks vehicles: chases by road, sea and air, with crashes, gunnery, boarding and sinking."""

from pathlib import Path

from fullsteam.engine.bots import careless
from fullsteam.engine.ruleset import RuleSet
from fullsteam.rulesets.gempunks.bot import ace, advice, tactical
from fullsteam.rulesets.gempunks.miniatures import MINIATURES
from fullsteam.rulesets.gempunks.model import forces, options, scenario, state, upgrades
from fullsteam.rulesets.gempunks.orders import edits, moving, phases, procedures
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_components,
    attacking_main_body,
    attacking_passengers,
    attacking_vehicles,
    boarding,
    crashing,
    crew,
    facing,
    falling,
    grouping_weapons,
    hand_to_hand,
    health,
    hijacking,
    measuring,
    mounting_weapons,
    movement,
    movement_types,
    range_and_cover,
    ranged_guard,
    rounds,
    shooting,
    sinking,
    stopping,
    vehicle_list,
    victory,
)
from fullsteam.rulesets.gempunks.show import charts, diagrams, paper, previews, scene, sheets
from fullsteam.rulesets.gempunks.surprise import surprise

RULES = RuleSet(
    name="gempunks",
    title="Gempunks Vehicles",
    credit=(
        "The vehicle rules of the Gempunks role-playing game, published by its authors at "
        "gempunks.com. This is an unofficial referee, in our own words."
    ),
    folder=Path(__file__).parent,
    state=state.Chase,
    options=options.Options,
    scenario=scenario.Scenario,
    placement=scenario.Placement,
    enlist=forces.enlist,
    prompts=phases.TURN.prompts,
    check=phases.check,
    apply=phases.apply,
    reopen=phases.TURN.reopen,
    amend=edits.amend,
    settle=edits.settle,
    route=moving.route,
    advise=advice.advise,
    skim=advice.skim,
    suggest=advice.suggest,
    scene=scene.scene,
    preview=previews.preview,
    paper=paper.paper,
    corrections=sheets.corrections,
    chapters=(
        rounds.CHAPTER,
        attack_dice.CHAPTER,
        facing.CHAPTER,
        movement.CHAPTER,
        movement_types.CHAPTER,
        stopping.CHAPTER,
        health.CHAPTER,
        crashing.CHAPTER,
        sinking.CHAPTER,
        falling.CHAPTER,
        attacking_vehicles.CHAPTER,
        attacking_main_body.CHAPTER,
        attacking_components.CHAPTER,
        attacking_passengers.CHAPTER,
        mounting_weapons.CHAPTER,
        grouping_weapons.CHAPTER,
        shooting.CHAPTER,
        range_and_cover.CHAPTER,
        ranged_guard.CHAPTER,
        crew.CHAPTER,
        hijacking.CHAPTER,
        boarding.CHAPTER,
        hand_to_hand.CHAPTER,
        vehicle_list.CHAPTER,
        victory.CHAPTER,
        measuring.CHAPTER,
    ),
    charts=charts.charts,
    diagrams=diagrams.diagrams,
    procedures=procedures.PROCEDURES,
    miniatures=MINIATURES,
    surprise=surprise,
    bots={"tactical": tactical.Tactical, "ace": ace.Ace, "easy": careless(tactical.Tactical)},
    upgrades=upgrades.UPGRADES,
)
