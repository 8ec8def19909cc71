"""A steam safari on paper: its reference, its objective in words, and the turn in hand."""

from collections.abc import Collection, Iterator
from typing import Final, get_args

from msgspec import structs

from fullsteam.engine.paper import Paper
from fullsteam.engine.rules import Chart
from fullsteam.engine.wording import counted, listed, those_that_hold
from fullsteam.rulesets.steam.model.options import NOTHING, STAMPEDING, Options, Reaction
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules import (
    crew_and_armament,
    dinosaur_encounters,
    malfunctions,
    movement,
)
from fullsteam.rulesets.steam.rules.house import (
    hunters,
    reactions,
    shooting,
    spotting,
    turn,
    wounds,
)
from fullsteam.rulesets.steam.show.aids import gauges
from fullsteam.rulesets.steam.show.charts import charts
from fullsteam.rulesets.steam.show.spares import spare_cards, spare_counters

REFERENCE: Final = (
    turn.PHASES,
    movement.SPEED,
    movement.HALT,
    movement.PIVOTS,
    movement.BOGGING,
    crew_and_armament.ENGINEER,
    malfunctions.CHART,
    malfunctions.STEERING,
    malfunctions.REVERSE,
    malfunctions.LOW_STEAM,
    malfunctions.LEAK,
    malfunctions.GUN_JAM,
    malfunctions.TRACK,
    malfunctions.PISTON,
    malfunctions.VALVE,
    malfunctions.REPAIRS,
    dinosaur_encounters.TIPPING,
    hunters.PACE,
    spotting.SPOT,
    crew_and_armament.FROM_INSIDE,
    shooting.TO_HIT,
    shooting.HIDE,
    wounds.DODGE,
    reactions.REACT,
)


def paper(safari: Safari) -> Paper:
    options, scenario = safari.options, safari.scenario
    rows = options.encounters[scenario.encounters].values() if scenario.encounters else ()
    met = dict.fromkeys(row.removeprefix(STAMPEDING) for row in rows if row != NOTHING)
    bring, lost = (
        ("Bring home", "lost, or left out of camp,") if scenario.ground.camps else ("Take", "lost")
    )
    trophies = f"{counted(scenario.bag, 'point')} of trophies"
    goal = f"{bring} {trophies}. Each hunter who is {lost} costs {options.forfeit}."
    return Paper(
        aids=(gauges(safari),),
        spares=list(spare_counters(safari, met)),
        round_bases=True,
        cards=list(spare_cards(safari, met)),
        rules=REFERENCE,
        charts=list(_charts(safari, {*met, *(each.type for each in every(safari, Animal))})),
        objectives={side.id: [goal] for side in scenario.sides},
        notes={"This turn so far": list(_so_far(safari))},
    )


def _charts(safari: Safari, species: Collection[str]) -> Iterator[Chart]:
    """Those of every turn. The species are only those that the party can expect, if it can."""
    options = safari.options
    wanted = ("malfunctions", "boom", f"encounters.{safari.scenario.encounters}")
    for chart in charts(options):
        if chart.reads == ("species",):
            rows = zip(options.species, chart.rows, strict=True)
            expected = [row for name, row in rows if name in species]
            yield structs.replace(chart, rows=expected or chart.rows)
        elif any(read in wanted for read in chart.reads):
            yield chart
    yield _reactions(options)


def _reactions(options: Options) -> Chart:
    """Every family's chart in one, to save room."""
    moods = get_args(Reaction)
    rows = [
        (
            family.replace("-", " "),
            *[", ".join(row for row in chart if chart[row] == mood) for mood in moods],
        )
        for family, chart in options.reaction_charts.items()
    ]
    title, reads = f"Reactions on a d{options.reaction_die}", ("reaction_charts", "reaction_die")
    return Chart(title, "house", ("Family", *map(str.title, moods)), rows, reads)


def _so_far(safari: Safari) -> Iterator[str]:
    """What the dice have allowed, while it is still to be used."""
    if safari.phase in ("crew", "jobs", "move"):
        for vehicle in every(safari, Vehicle):
            if vehicle.speed:
                yield f'{vehicle.name} has a speed of {vehicle.speed:g}".'
        if safari.pace:
            yield f'Those on foot may walk {safari.pace:g}".'
    elif safari.phase in ("look", "fire"):
        for member in (*every(safari, Vehicle), *every(safari, Hunter)):
            fired = member.gun_used if isinstance(member, Vehicle) else member.fired
            if done := those_that_hold({"moved": member.moved, "fired": fired}):
                yield f"{member.name} has {listed(done)}."
