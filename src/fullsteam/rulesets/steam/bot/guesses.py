"""The herds that might be hidden, going only by what the players know.

A spoor means a herd, and there is usually one more than has left its mark. A hunt can also be won,
so there is game enough for the bag. Herds that have been spotted count towards both.
"""

from math import dist, sqrt
from typing import Final

from fullsteam.engine import limits
from fullsteam.engine.chance import Draws
from fullsteam.engine.geometry import Point, offset, within
from fullsteam.engine.throws import D100, Sum
from fullsteam.rulesets.steam.model.forces import enlist_herd, wedge
from fullsteam.rulesets.steam.model.herds import in_herds, species_of
from fullsteam.rulesets.steam.model.options import NOTHING, STAMPEDING
from fullsteam.rulesets.steam.model.scenario import LARGEST_HERD, Placement
from fullsteam.rulesets.steam.model.state import Animal, Member, Piece, Safari
from fullsteam.rulesets.steam.model.table import radius_of
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.house import spotting
from fullsteam.rulesets.steam.rules.house.chance_encounters import has_room_for

MOST_HERDS: Final = 8  # That are guessed, however large the bag.
RANGE: Final = 8.0  # How far from its spoor a herd is first looked for.
TRIES: Final = 40  # To find a herd a place, ever farther afield, before doing without it.


def guess(safari: Safari, draws: Draws) -> None:
    """Add hidden herds to a view. A roster has no table to hide them on."""
    if not safari.scenario.sides or not (species := _likely_species(safari)):
        return
    for _ in range(MOST_HERDS):
        if _has_game_enough(safari) or len(safari.units) + LARGEST_HERD > limits.UNITS:
            return
        if placed := _hiding_place(safari, species[draws.below(len(species))], draws):
            enlist_herd(safari, placed)


def _animals(safari: Safari) -> list[Animal]:
    """With those that are in the bag, or got away."""
    return [unit for unit in safari.units.values() if isinstance(unit, Animal)]


def _likely_species(safari: Safari) -> list[str]:
    """Each as often as the encounter table has it; failing that, those seen; failing that, any."""
    met: list[str] = []
    if name := safari.scenario.encounters:
        rolled = [safari.options.encounter_tables[name].at(roll) for roll in range(1, D100 + 1)]
        met = [row.removeprefix(STAMPEDING) for row in rolled if row != NOTHING]
    return met or [animal.type for animal in _animals(safari)] or list(safari.options.species)


def _has_game_enough(safari: Safari) -> bool:
    animals, scenario = _animals(safari), safari.scenario
    worth = sum(species_of(safari, animal).trophy for animal in animals)
    return len(in_herds(animals)) > len(scenario.ground.spoors) and worth >= scenario.bag


def _hiding_place(safari: Safari, name: str, draws: Draws) -> Placement | None:
    scenario, species = safari.scenario, safari.options.species[name]
    group = Sum.of(species.group)
    count = group.read([1 + draws.below(group.sides) for _ in range(group.count)])
    count = min(max(count, 1), LARGEST_HERD)
    haunt = _haunt(safari, draws)
    for attempt in range(TRIES):
        away = (RANGE + attempt) * sqrt(draws.fraction())  # The root spreads herds evenly.
        x, y = offset(*haunt, 360 * draws.fraction(), away)
        placed = Placement(type=name, count=count, x=x, y=y, heading=360 * draws.fraction())
        if all(
            has_room_for(scenario, species, *place) and _is_hidden(safari, place, species.base / 2)
            for place in wedge(safari, placed)
        ):
            return placed
    return None


def _haunt(safari: Safari, draws: Draws) -> Point:
    """The spoor that is farthest from any animal so far; with no spoor, anywhere."""
    scenario, animals = safari.scenario, _animals(safari)
    return max(
        scenario.ground.spoors,
        key=lambda spoor: min((dist(spoor, animal.at) for animal in animals), default=0.0),
        default=(scenario.width * draws.fraction(), scenario.height * draws.fraction()),
    )


def _is_hidden(safari: Safari, place: Point, radius: float) -> bool:
    """Whether a base there would be clear of every other, and in nobody's sight."""
    for piece in every(safari, Piece):
        gap = dist(piece.at, place) - radius_of(safari, piece) - radius
        if gap < 0:
            return False
        if isinstance(piece, Member) and within(gap, safari.options.sight.limit):
            in_sight = not spotting.screened_by(safari, piece.at, place)
            if in_sight or spotting.is_obvious(safari.options, gap):
                return False
    return True
