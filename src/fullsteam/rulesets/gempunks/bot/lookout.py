"""What the tactical bot makes of the things in its way. Scores are in full moves gained or lost."""

from typing import Final

from fullsteam.engine.geometry import offset
from fullsteam.engine.paths import Leg, Path, Pose, end_of, length_of, pose_of, rise_of, split
from fullsteam.engine.steering import Limits, swing
from fullsteam.engine.sweeps import stations
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.gempunks.bot import stakes
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.modes import present_mode
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import crashing, movement, vehicle_list
from fullsteam.rulesets.gempunks.rules.movement_types import Contact, first_contact, terrain_met

RAMMING: Final = 8.0
WRECKED: Final = 20.0
CORNERED: Final = 4.0
IN_THE_WAY: Final = 0.5


def luck(chase: Chase, piece: Piece, path: Path, top_speed: float) -> float:
    """What is gained or lost on a path, and by being left with nowhere to go after it."""
    contact = first_contact(chase, piece, path)
    if contact and contact.thing is table.GOAL:
        return WRECKED
    score = _crash(chase, piece, path, contact, top_speed) if contact else 0.0
    end, height = end_of(pose_of(piece), path), piece.height + rise_of(path)
    if not on_table(chase.scenario, end[0], end[1]):
        return score - WRECKED
    if (slowest := _slowest_next(chase.options, piece)) and not slowest.veer:
        if not has_room(chase, piece, end, height, slowest):
            score -= CORNERED
        if any(terrain_met(chase, piece, stations(end, height, (Leg(top_speed / 2),)))):
            score -= IN_THE_WAY
    return score


def _crash(chase: Chase, piece: Piece, path: Path, contact: Contact, top_speed: float) -> float:
    thing, speed = contact.thing, length_of(path)
    wasted = (speed - contact.distance) / top_speed
    if on_foot(chase.options, piece):
        return -wasted if thing is table.SHORE else -1.0 - wasted
    met = table.moved(piece, split(path, contact.distance)[0])
    velocity = crashing.relative_velocity(chase.options, met, speed, thing)
    gain = stakes.crash_gain(chase, piece, thing, velocity) / stakes.stake(chase, piece)
    if gain > 0:
        return min(RAMMING, RAMMING * gain)
    flimsy = not isinstance(thing, Piece) and thing.hp_left == 1
    return WRECKED * gain - (IN_THE_WAY if flimsy else 2 + 2 * wasted)


def _slowest_next(options: Options, piece: Piece) -> Limits | None:
    """The limits of a vehicle's next move, if it slows down as far as it can without landing."""
    kind = options.vehicles.get(piece.type)
    if kind is None or (mode := present_mode(kind, piece)) is None:
        return None
    alike = [each for each in vehicle_list.modes_left(options, piece) if each.medium == mode.medium]
    slower = alike[max(0, alike.index(mode) - 1)] if mode in alike else mode
    return movement.limits_in(options, piece, slower)


def _is_in_open_country(chase: Chase, piece: Piece, pose: Pose, run: float) -> bool:
    """Whether there is no terrain and no edge for so far ahead."""
    x, y = offset(pose[0], pose[1], pose[2], run)
    berth = chase.options.kinds[piece.type].size / 2
    return on_table(chase.scenario, x, y) and not any(
        outline.near(pose[0], pose[1], x, y, berth) for outline in chase.scenario.outlines
    )


def has_room(chase: Chase, piece: Piece, pose: Pose, height: float, limits: Limits) -> bool:
    """Whether there is a way on from a pose that keeps off the rocks and on the table."""
    run = max(limits.least, 2 * limits.radius)
    if _is_in_open_country(chase, piece, pose, run + limits.radius):
        return True
    for turn in (0, *[way * angle for angle in (100, 200) for way in limits.ways]):
        path = swing(limits.radius, turn, run)
        clear = on_table(chase.scenario, *offset(*end_of(pose, path), limits.radius))
        if clear and not any(terrain_met(chase, piece, stations(pose, height, path))):
            return True
    return False
