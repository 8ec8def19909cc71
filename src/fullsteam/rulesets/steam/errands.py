"""Where a hunter on foot goes when nobody says otherwise. These are defaults, and not rules."""

from typing import Final

from fullsteam.engine.geometry import Point, offset, within
from fullsteam.rulesets.steam.crew import is_alongside
from fullsteam.rulesets.steam.malfunctions import is_disabled
from fullsteam.rulesets.steam.reactions import is_hostile
from fullsteam.rulesets.steam.state import Animal, Hunter, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.trophies import for_the_taking, is_stranded
from fullsteam.rulesets.steam.walking import beside

STROLL: Final = 5.0  # How far from a vehicle its crew will go for a trophy unbidden.
MENACE: Final = 8.0  # How near a dangerous animal must be to keep everyone indoors.


def fetchable(safari: Safari, near: Piece) -> list[Animal]:
    return [a for a in for_the_taking(safari) if within(safari.gap(near, a), STROLL)]


def is_menaced(safari: Safari, near: Piece) -> bool:
    return any(
        (is_hostile(animal) or safari.species(animal).predator)
        and animal.mood != "leave"
        and safari.gap(near, animal) < MENACE
        for animal in safari.in_view()
    )


def errand(safari: Safari, hunter: Hunter) -> Point | None:
    """To a trophy close at hand, back to the vehicle, or home if there is none left."""
    vehicle = safari.find(Vehicle, hunter.rejoins)
    if vehicle and not is_disabled(safari.options, vehicle):
        prize = safari.nearest(hunter, fetchable(safari, vehicle))
        if prize and safari.nearest(prize, safari.on_foot()) is hunter:
            return beside(safari, hunter, prize)
        return None if is_alongside(safari, hunter, vehicle) else beside(safari, hunter, vehicle)
    if is_stranded(safari) and not safari.in_camp(hunter):
        return camp_chair(safari, hunter)
    return None


def camp_chair(safari: Safari, hunter: Hunter) -> Point | None:
    """A place in camp for a hunter to make for, which is not on top of the next hunter's."""
    ground, spread = safari.scenario.ground, 2 * safari.radius(hunter)
    if (gate := ground.way_home(hunter.at, depth=1.5 * spread)) is None:
        return None
    chair = offset(*gate, 72 * safari.every(Hunter).index(hunter), spread)
    return chair if ground.in_camp(chair) else gate
