"""House: herds that come on, unseen, near the party."""

from typing import Final

from fullsteam.engine import limits
from fullsteam.engine.context import SECRET, Context
from fullsteam.engine.geometry import offset, within
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import room_at
from fullsteam.engine.throws import D6, D100, Lookup, Sum
from fullsteam.rulesets.steam.model.forces import enlist_herd
from fullsteam.rulesets.steam.model.herds import herd_of, in_herds, in_view, species_of
from fullsteam.rulesets.steam.model.options import NOTHING, STAMPEDING, Species
from fullsteam.rulesets.steam.model.scenario import LARGEST_HERD, Placement, Scenario
from fullsteam.rulesets.steam.model.state import STOPPAGES, Animal, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import in_camp
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.house.animals import start_stampede

CHAPTER = Chapter("steam.animals", "Chance encounters")

ENCOUNTER = CHAPTER.rule(
    "house",
    "encounter",
    "While anyone is out of camp, a secret D100 is rolled each turn on the scenario's encounter "
    "table. A scenario may have a second, for turns on which a vehicle stands broken down out of "
    "camp and no predator in view is still interested: the hammering carries. "
    "Once {crowd} herds are in view, only predators and stampedes come on.",
    says="Encounter roll: {dice}",
    reads=("encounters.{table}",),
)


def roll_encounter(safari: Safari, ctx: Context) -> None:
    table = safari.scenario.encounters
    if safari.scenario.breakdowns and _is_heard_hammering(safari):
        table = safari.scenario.breakdowns
    if table is None:
        return
    abroad = [hunter for hunter in every(safari, Hunter) if not in_camp(safari, hunter)]
    if not abroad or len(safari.units) + LARGEST_HERD > limits.UNITS:
        return
    met = ctx.roll(Lookup(safari.options.encounter_tables[table], D100), ENCOUNTER, None, SECRET)
    ctx.emit(ENCOUNTER, None, SECRET, table=table)
    if met != NOTHING:
        _arrive(safari, ctx, met, abroad[safari.turn % len(abroad)])


def _is_heard_hammering(safari: Safari) -> bool:
    if not any(_is_stuck(safari, vehicle) for vehicle in every(safari, Vehicle)):
        return False
    return not any(species_of(safari, a).predator and a.mood != "leave" for a in in_view(safari))


def _is_stuck(safari: Safari, vehicle: Vehicle) -> bool:
    stopped = vehicle.fault in STOPPAGES or vehicle.fault == "track"
    return stopped and not vehicle.fate and not in_camp(safari, vehicle)


ARRIVAL = CHAPTER.rule(
    "house",
    "arrival",
    "The herd rolls its numbers, and is hidden {encounter_distance} inches from one of the hunters, "
    "in the direction of a d12 read as a clock; or the next hour that has room for it. It faces "
    "that hunter.",
    says="{count} {title} {several:arrive|arrives} unseen at {x:.0f}, {y:.0f}",
)
CROWDED = ENCOUNTER.saying("No {title} comes on, since {herds:herd is/herds are} in view already")
NO_ROOM = ARRIVAL.saying("No {title} comes on, since there is no open ground that far from {unit}")
HOURS: Final = 12


def _arrive(safari: Safari, ctx: Context, met: str, near: Hunter) -> None:
    options, name = safari.options, met.removeprefix(STAMPEDING)
    species, stampeding = options.species[name], met.startswith(STAMPEDING)
    herds = len(in_herds(in_view(safari)))
    if herds >= options.crowd and not (species.predator or stampeding):
        ctx.emit(CROWDED, None, SECRET, title=species.title, herds=herds)
        return
    count = min(max(ctx.roll(Sum.of(species.group), ARRIVAL, None, SECRET), 1), LARGEST_HERD)
    away = ctx.roll(Sum.of(options.encounter_distance), ARRIVAL, None, SECRET)
    first = ctx.roll(Sum(1, HOURS), ARRIVAL, None, SECRET)
    for hour in range(first, first + HOURS):
        direction = hour * 360 / HOURS
        x, y = offset(*near.at, direction, away)
        if has_room_for(safari.scenario, species, x, y):
            placed = Placement(type=name, count=count, x=x, y=y, heading=direction + 180)
            herd = enlist_herd(safari, placed)
            title, several = species.title, count > 1
            ctx.emit(ARRIVAL, None, SECRET, count=count, title=title, several=several, x=x, y=y)
            if stampeding:
                start_stampede(safari, ctx, herd, placed.heading)
            return
    ctx.emit(NO_ROOM, near, SECRET, title=species.title)


SCATTER = CHAPTER.rule(
    "house",
    "scatter",
    "A herd that a scenario scatters has strayed before the hunt begins: by secret rolls, a d6 of "
    "sixths of its scatter, in the direction of a d12 read as a clock, or the next hour with room.",
    says="{unit} has strayed to {x:.0f}, {y:.0f}",
    kind="moved",
)


def scatter(safari: Safari, ctx: Context) -> None:
    for leader in [animal for animal in every(safari, Animal) if animal.scatter]:
        ctx.begin_action()
        away = leader.scatter * ctx.roll(Sum(1, D6), SCATTER, leader, SECRET) / D6
        first = ctx.roll(Sum(1, HOURS), SCATTER, leader, SECRET)
        herd, species, leader.scatter = herd_of(safari, leader), species_of(safari, leader), 0.0
        for hour in range(first, first + HOURS):
            places = [offset(*each.at, hour * 360 / HOURS, away) for each in herd]
            if all(has_room_for(safari.scenario, species, x, y) for x, y in places):
                for animal, place in zip(herd, places, strict=True):
                    animal.x, animal.y = place
                break
        for animal in herd:
            ctx.emit(SCATTER, animal, SECRET, x=animal.x, y=animal.y)


def has_room_for(scenario: Scenario, species: Species, x: float, y: float) -> bool:
    """Whether a place is well inside the table, and neither steep nor in camp."""
    inland = within(species.base, room_at(x, y, scenario.width, scenario.height))
    return inland and not scenario.ground.is_steep((x, y)) and not scenario.ground.in_camp((x, y))
