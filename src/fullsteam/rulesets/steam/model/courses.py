"""Paths over the table: this turn's legs and, after an `F0`, the course for later turns."""

from collections.abc import Sequence
from math import dist
from typing import Final

from fullsteam.engine.geometry import SLACK, Point, bearing, turn_to
from fullsteam.engine.paths import Leg, Path, Pose, end_of, pose_of
from fullsteam.rulesets.steam.model.state import Piece

PAUSE: Final = Leg()
CLEARANCE: Final = 0.01  # Whatever is stopped stops this short, so that it can move off again.
ARRIVED: Final = 0.3
COMPASS: Final = "north north-east east south-east south south-west west north-west".split()  # noqa: SIM905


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


def compass(heading: float) -> str:
    """North is the top of the table."""
    return COMPASS[round(heading / 45) % 8]
