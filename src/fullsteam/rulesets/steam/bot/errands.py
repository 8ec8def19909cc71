"""Where a hunter on foot goes when nobody says otherwise."""

from fullsteam.engine.geometry import Point, offset
from fullsteam.rulesets.steam.model.party import is_disabled, is_stranded, on_foot
from fullsteam.rulesets.steam.model.state import Hunter, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import (
    in_camp,
    is_cut_off,
    nearest_to,
    radius_of,
    touching,
)
from fullsteam.rulesets.steam.model.units import every, find
from fullsteam.rulesets.steam.orders.crews import fetchable
from fullsteam.rulesets.steam.rules.crew_and_armament import is_alongside


def errand(safari: Safari, hunter: Hunter) -> Point | None:
    """To a trophy close at hand, back to the vehicle, or home if there is none left."""
    vehicle = find(safari, Vehicle, hunter.rejoins)
    if vehicle and not is_disabled(safari, vehicle):
        prize = nearest_to(safari, hunter, fetchable(safari, vehicle))
        if prize and nearest_to(safari, prize, on_foot(safari)) is hunter:
            return beside(safari, hunter, prize)
        return None if is_alongside(safari, hunter, vehicle) else beside(safari, hunter, vehicle)
    if is_stranded(safari) and not in_camp(safari, hunter):
        return camp_chair(safari, hunter)
    return None


def beside(safari: Safari, hunter: Hunter, piece: Piece) -> Point:
    """Where a hunter would stand to touch something. With a slope in the way, they make for its
    middle, so as to come round to it."""
    if is_cut_off(safari, hunter, piece.at):
        return piece.at
    return offset(*piece.at, piece.bearing_to(hunter), touching(safari, piece, hunter))


def camp_chair(safari: Safari, hunter: Hunter) -> Point | None:
    """A place in camp for a hunter to make for, which is not on top of the next hunter's."""
    ground, spread = safari.scenario.ground, 2 * radius_of(safari, hunter)
    if (gate := ground.way_home(hunter.at, depth=1.5 * spread)) is None:
        return None
    chair = offset(*gate, 72 * every(safari, Hunter).index(hunter), spread)
    return chair if ground.in_camp(chair) else gate
