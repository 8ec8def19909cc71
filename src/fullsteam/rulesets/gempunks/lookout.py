"""What the tactical bot makes of the things in its way. Scores are in full moves gained or lost."""

from typing import Final

from fullsteam.engine.geometry import offset
from fullsteam.engine.paths import Leg, Path, Pose, end_of
from fullsteam.rulesets.gempunks.advice import crash_gain, stake
from fullsteam.rulesets.gempunks.crashes import relative_velocity
from fullsteam.rulesets.gempunks.crew import on_foot
from fullsteam.rulesets.gempunks.modes import current, limits, working
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import (
    Limits,
    arc,
    fitted,
    length_of,
    rise_of,
    split,
)
from fullsteam.rulesets.gempunks.sweep import stations
from fullsteam.rulesets.gempunks.terrain import (
    GOAL,
    Contact,
    first_contact,
    moved,
    on_table,
    pose_of,
    terrain_met,
)

RAMMING: Final = 8.0
WRECKED: Final = 20.0
CORNERED: Final = 4.0
IN_THE_WAY: Final = 0.5


def luck(chase: Chase, piece: Piece, path: Path, top_speed: float) -> float:
    """What is gained or lost on a path, and by being left with nowhere to go after it."""
    contact = first_contact(chase, piece, path)
    if contact and contact.thing is GOAL:
        return WRECKED
    score = _crash(chase, piece, path, contact, top_speed) if contact else 0.0
    end, height = end_of(pose_of(piece), path), piece.height + rise_of(path)
    if not on_table(chase, end[0], end[1]):
        return score - WRECKED
    if (slowest := _slowest_next(chase.options, piece)) and not slowest.veer:
        score -= CORNERED * (not has_room(chase, piece, end, height, slowest))
        ahead = stations(end, height, (Leg(top_speed / 2),))
        score -= IN_THE_WAY * any(terrain_met(chase, piece, ahead))
    return score


def _crash(chase: Chase, piece: Piece, path: Path, contact: Contact, top_speed: float) -> float:
    thing, speed = contact.thing, length_of(path)
    wasted = (speed - contact.distance) / top_speed
    if on_foot(chase.options, piece):
        return -1.0 - wasted
    if isinstance(thing, Piece):
        met = moved(piece, split(path, contact.distance)[0])
        speed = relative_velocity(chase.options, met, speed, thing)
    gain = crash_gain(chase, piece, thing, speed) / stake(chase, piece)
    if gain > 0:
        return min(RAMMING, RAMMING * gain)
    flimsy = not isinstance(thing, Piece) and thing.hp_left == 1
    return WRECKED * gain - (IN_THE_WAY if flimsy else 2 + 2 * wasted)


def _slowest_next(options: Options, piece: Piece) -> Limits | None:
    """The limits of a vehicle's next move, if it slows down as far as it can without landing."""
    kind = options.vehicles.get(piece.type)
    if kind is None or (mode := current(kind, piece)) is None:
        return None
    alike = [each for each in working(options, piece) if each.medium == mode.medium]
    return limits(options, piece, alike[max(0, alike.index(mode) - 1)] if mode in alike else mode)


def has_room(chase: Chase, piece: Piece, pose: Pose, height: float, within: Limits) -> bool:
    """Whether there is a way on from a pose that keeps off the rocks and on the table."""
    run = max(within.least, 2 * within.radius)
    exactly = within._replace(least=run, most=run)
    for turn in (0, *[way * angle for angle in (100, 200) for way in within.ways]):
        path = fitted((arc(within.radius, turn),), exactly)
        clear = on_table(chase, *offset(*end_of(pose, path), within.radius))
        if clear and not any(terrain_met(chase, piece, stations(pose, height, path))):
            return True
    return False
