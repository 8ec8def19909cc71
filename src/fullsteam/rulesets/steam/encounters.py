"""Chance encounters: herds that come on, unseen, near the party."""

from typing import Final

from fullsteam.engine import limits
from fullsteam.engine.context import SECRET, Context
from fullsteam.engine.geometry import offset
from fullsteam.engine.quantities import dice
from fullsteam.engine.throws import D100, Lookup, Sum
from fullsteam.rulesets.steam.forces import enlist_herd
from fullsteam.rulesets.steam.herds import start_stampede
from fullsteam.rulesets.steam.options import NOTHING, STAMPEDING
from fullsteam.rulesets.steam.reactions import ANIMALS
from fullsteam.rulesets.steam.scenario import LARGEST_HERD, Placement
from fullsteam.rulesets.steam.state import Hunter, Safari

ENCOUNTER = ANIMALS.rule(
    "house",
    "encounter",
    "While anyone is out of camp, a secret D100 is rolled each turn on the scenario's encounter "
    "table. Once {crowd} herds are in view, only predators and stampedes come on.",
    says="Encounter roll: {dice}",
    reads=("encounters.{table}", "crowd"),
)
ARRIVAL = ANIMALS.rule(
    "house",
    "arrival",
    "The herd rolls its numbers, and is hidden {encounter_distance} inches from one of the hunters, "
    "in the direction of a d12 read as a clock; or the next hour that has room for it. It faces "
    "that hunter.",
    says="{count} {title} {several:arrive|arrives} unseen at {x:.0f}, {y:.0f}",
    reads=("encounter_distance",),
)
NO_ROOM = ARRIVAL.saying("There is no room for them")

HOURS: Final = 12


def roll_encounter(safari: Safari, ctx: Context) -> None:
    if (table := safari.scenario.encounters) is None:
        return
    abroad = [hunter for hunter in safari.every(Hunter) if not safari.in_camp(hunter)]
    if not abroad or len(safari.units) + LARGEST_HERD > limits.UNITS:
        return
    met = ctx.roll(Lookup(safari.options.encounter_tables[table], D100), ENCOUNTER, None, SECRET)
    ctx.emit(ENCOUNTER, None, SECRET, table=table)
    if met != NOTHING:
        _arrive(safari, ctx, met, abroad[safari.turn % len(abroad)])


def _arrive(safari: Safari, ctx: Context, met: str, near: Hunter) -> None:
    options, scenario, name = safari.options, safari.scenario, met.removeprefix(STAMPEDING)
    species, herds = options.species[name], {animal.herd for animal in safari.in_view()}
    if len(herds) >= options.crowd and not species.predator and met == name:
        ctx.emit(NO_ROOM, None, SECRET)
        return
    count, away, first = [
        ctx.roll(throw, ARRIVAL, None, SECRET)
        for throw in (
            Sum.of(dice(species.group)),
            Sum.of(dice(options.encounter_distance)),
            Sum(1, HOURS),
        )
    ]
    count = min(max(count, 1), LARGEST_HERD)
    for hour in range(first, first + HOURS):
        direction = hour * 360 / HOURS
        x, y = place = offset(*near.at, direction, away)
        barred = scenario.ground.is_steep(place) or scenario.ground.in_camp(place)
        inland = all(scenario.on_table((x + by, y + by)) for by in (-species.base, species.base))
        if inland and not barred:
            placed = Placement(type=name, count=count, x=x, y=y, heading=direction + 180)
            herd = enlist_herd(safari, placed)
            ctx.emit(
                ARRIVAL, None, SECRET, count=count, title=species.title, several=count > 1, x=x, y=y
            )
            if met.startswith(STAMPEDING):
                start_stampede(safari, ctx, herd, placed.heading)
            return
    ctx.emit(NO_ROOM, None, SECRET)
