"""Steam Safari: hunting dinosaurs from a vehicle that is slow, armoured and usually broken."""

from pathlib import Path

from fullsteam.engine.bots import careless
from fullsteam.engine.ruleset import RuleSet
from fullsteam.rulesets.steam.bot import ace, advice, guesses, tactical
from fullsteam.rulesets.steam.miniatures import MINIATURES
from fullsteam.rulesets.steam.model import forces, options, positions, scenario, secrets, state
from fullsteam.rulesets.steam.orders import crews, edits, phases, procedures, routes
from fullsteam.rulesets.steam.orders.latitude import LATITUDE
from fullsteam.rulesets.steam.rules import (
    crew_and_armament,
    dinosaur_encounters,
    malfunctions,
    movement,
)
from fullsteam.rulesets.steam.rules.house import (
    animals,
    between_games,
    chance_encounters,
    hunters,
    reactions,
    shooting,
    spotting,
    trophies,
    turn,
    wounds,
)
from fullsteam.rulesets.steam.show import charts, diagrams, paper, previews, scene, sheets
from fullsteam.rulesets.steam.surprise import surprise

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
    state=state.Safari,
    options=options.Options,
    scenario=scenario.Scenario,
    placement=scenario.Placement,
    enlist=forces.enlist,
    prompts=phases.prompts,
    check=phases.check,
    apply=phases.apply,
    view=secrets.view,
    guess=guesses.guess,
    amend=edits.amend,
    settle=edits.settle,
    reopen=edits.reopen,
    route=routes.route,
    advise=advice.advise,
    skim=advice.skim,
    latitude=LATITUDE,
    crewmates=crews.crewmates,
    suggest=advice.suggest,
    scene=scene.scene,
    preview=previews.preview,
    paper=paper.paper,
    corrections=sheets.corrections,
    chapters=(
        turn.CHAPTER,
        movement.CHAPTER,
        crew_and_armament.CHAPTER,
        malfunctions.CHAPTER,
        dinosaur_encounters.CHAPTER,
        hunters.CHAPTER,
        chance_encounters.CHAPTER,
        spotting.CHAPTER,
        shooting.CHAPTER,
        wounds.CHAPTER,
        reactions.CHAPTER,
        animals.CHAPTER,
        trophies.CHAPTER,
        between_games.CHAPTER,
    ),
    charts=charts.charts,
    diagrams=diagrams.diagrams,
    procedures=procedures.PROCEDURES,
    miniatures=MINIATURES,
    surprise=surprise,
    position=positions.position,
    quartermaster=between_games.QUARTERMASTER,
    bots={"tactical": tactical.Tactical, "ace": ace.Ace, "easy": careless(tactical.Tactical)},
)
