"""Paths over the table: this turn's legs and, after an `F0`, the course for later turns."""

from collections.abc import Sequence
from math import dist, inf, sqrt
from typing import Final

from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import SLACK, Point, bearing, relative, turn_to
from fullsteam.engine.paths import Leg, Path, Pose, end_of
from fullsteam.rulesets.steam.state import Member, Piece, Safari

PAUSE: Final = Leg()
CLEARANCE: Final = 0.01  # Whatever is stopped stops this short, so that it can move off again.
ARRIVED: Final = 0.3
POINTS: Final = "north north-east east south-east south south-west west north-west"


def pose_of(piece: Piece) -> Pose:
    return piece.x, piece.y, piece.heading


def this_turn(path: Path) -> Path:
    return path[: path.index(PAUSE)] if PAUSE in path else path


def destination(piece: Piece, path: Path) -> Point | None:
    """Where the course for later turns leads, if a path has one."""
    return end_of(pose_of(piece), path)[:2] if PAUSE in path[:-1] else None


def with_course(piece: Piece, legs: Path, way: Sequence[Point]) -> Path:
    """This turn's `legs`, followed by what they leave of a `way`."""
    pose = end_of(pose_of(piece), legs)
    if not way or dist(pose[:2], way[-1]) <= ARRIVED:
        return legs
    course: Path = ()
    for point in way:
        course += legs_to(end_of(pose, course), point)
    return (*legs, PAUSE, *course)


def legs_to(pose: Pose, point: Point, run: float | None = None) -> Path:
    """Face a point and go to it, or else `run` towards it."""
    if (whole := dist(pose[:2], point)) < CLEARANCE:
        return ()
    turn = turn_to(pose[2], bearing(pose[0], pose[1], *point))
    legs = (Leg(turn=turn), Leg(whole if run is None else run))
    return tuple([leg for leg in legs if abs(leg.turn + leg.length) > SLACK])


def check_legs(safari: Safari, member: Member, path: Path) -> None:
    """Refuse what nobody on the ground could do, whatever the game master allowed."""
    for leg in path:
        if leg.climb or (leg.length and leg.turn):
            raise BadInput(
                f"{member.name} goes straight or turns on the spot, as in L45 F3, and not {leg}."
            )
    goal = destination(member, path)
    if goal and dist(goal, safari.scenario.nearest_on_table(goal)) > CLEARANCE:
        raise BadInput(f"That course takes {member.name} off the table.")


def run_to_edge(safari: Safari, a: Point, b: Point) -> float:
    """How far from `a` the line to `b` leaves the table; infinite if it does not."""
    share = inf
    for start, end, limit in zip(
        a, b, (safari.scenario.width, safari.scenario.height), strict=True
    ):
        if end > max(start, limit) + SLACK or end < min(start, 0) - SLACK:
            share = min(share, max(0.0, ((limit if end > start else 0) - start) / (end - start)))
    return share if share == inf else share * dist(a, b)


def run_to_contact(a: Point, heading: float, other: Point, apart: float) -> float:
    """How far something goes from `a` before it is only so far `apart` from `other`."""
    ahead, aside = relative(a[0], a[1], heading, other[0], other[1])
    if ahead <= SLACK or abs(aside) >= apart:
        return inf
    return max(0.0, ahead - sqrt(apart * apart - aside * aside))


def compass(heading: float) -> str:
    """North is the top of the table."""
    return POINTS.split()[round(heading / 45) % 8]
