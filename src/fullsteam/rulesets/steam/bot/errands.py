"""Where a hunter on foot goes when nobody says otherwise."""

from fullsteam.engine.geometry import Point, offset
from fullsteam.rulesets.steam.model.state import Hunter, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.orders.crews import fetchable
from fullsteam.rulesets.steam.rules.crew_and_armament import is_alongside


def errand(safari: Safari, hunter: Hunter) -> Point | None:
    """To a trophy close at hand, back to the vehicle, or home if there is none left."""
    vehicle = safari.find(Vehicle, hunter.rejoins)
    if vehicle and not safari.is_disabled(vehicle):
        prize = safari.nearest(hunter, fetchable(safari, vehicle))
        if prize and safari.nearest(prize, safari.on_foot()) is hunter:
            return beside(safari, hunter, prize)
        return None if is_alongside(safari, hunter, vehicle) else beside(safari, hunter, vehicle)
    if safari.is_stranded() and not safari.in_camp(hunter):
        return camp_chair(safari, hunter)
    return None


def beside(safari: Safari, hunter: Hunter, piece: Piece) -> Point:
    """Where a hunter would stand to touch something. With a slope in the way, they make for its
    middle, so as to come round to it."""
    if safari.is_cut_off(hunter, piece.at):
        return piece.at
    return offset(*piece.at, piece.bearing_to(hunter), safari.touching(piece, hunter))


def camp_chair(safari: Safari, hunter: Hunter) -> Point | None:
    """A place in camp for a hunter to make for, which is not on top of the next hunter's."""
    ground, spread = safari.scenario.ground, 2 * safari.radius(hunter)
    if (gate := ground.way_home(hunter.at, depth=1.5 * spread)) is None:
        return None
    chair = offset(*gate, 72 * safari.every(Hunter).index(hunter), spread)
    return chair if ground.in_camp(chair) else gate
