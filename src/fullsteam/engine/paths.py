"""Free movement as a chain of legs: straights, arcs and pivots."""

import re
from collections.abc import Sequence
from math import atan2, ceil, cos, sin

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.engine.geometry import DEGREE, RADIAN, Point, length, offset
from fullsteam.engine.legs import Leg
from fullsteam.engine.quantities import number, plain
from fullsteam.engine.state import Unit

__all__ = [
    "NOTATION",
    "Leg",
    "Path",
    "Pose",
    "arc",
    "curve",
    "end_of",
    "follow",
    "length_of",
    "pitch_after",
    "pose_of",
    "read_path",
    "rise_of",
    "split",
    "trace",
]

Pose = tuple[float, float, float]

NOTATION = (
    "F3 goes forward 3. Where the rules allow, B3 goes back, L45 and R45 turn on the spot, "
    "F30L45 curves, and U10 or D10 adds a climb or dive"
)


Path = tuple[Leg, ...]


def pose_of(unit: Unit) -> Pose:
    return unit.x, unit.y, unit.heading


def length_of(path: Sequence[Leg]) -> float:
    return sum((length(leg.length, leg.climb) for leg in path), 0.0)


def rise_of(path: Sequence[Leg]) -> float:
    return sum((leg.climb for leg in path), 0.0)


def pitch_after(pitch: float, path: Sequence[Leg]) -> float:
    """The slope in degrees at which a path ends. One that goes nowhere leaves `pitch` as it was."""
    for leg in reversed(path):
        if leg.length or leg.climb:
            return atan2(leg.climb, abs(leg.length)) * RADIAN
    return pitch


def split(path: Path, distance: float) -> tuple[Path, Path]:
    """A path as far as `distance`, and the rest of it."""
    for index, leg in enumerate(path):
        run = length(leg.length, leg.climb)
        if run and run > distance:
            part = max(0.0, distance) / run
            return (*path[:index], _part(leg, part)), (_part(leg, 1 - part), *path[index + 1 :])
        distance -= run
    return path, ()


def _part(leg: Leg, part: float) -> Leg:
    return Leg(leg.length * part, leg.turn * part, leg.climb * part)


def arc(radius: float, turn: float) -> Leg:
    """The leg that turns so many degrees to the right on a circle of this radius."""
    return Leg(radius * (abs(turn) * DEGREE), turn)


def follow(pose: Pose, leg: Leg, part: float = 1.0) -> Pose:
    """Where `part` of a leg leads from `pose`."""
    return curve(pose, leg.length * part, leg.turn * part)


def curve(pose: Pose, run: float, turn: float) -> Pose:
    """Where so long a `run` leads from `pose`, while turning evenly to the right."""
    x, y, heading = pose
    if abs(turn) > 1e-6:
        angle = turn * DEGREE
        radius = run / angle
        x, y = offset(x, y, heading, radius * sin(angle), radius * (1 - cos(angle)))
    else:
        x, y = offset(x, y, heading, run)
    return x, y, (heading + turn) % 360


def end_of(pose: Pose, path: Sequence[Leg]) -> Pose:
    for leg in path:
        pose = follow(pose, leg)
    return pose


def trace(pose: Pose, path: Sequence[Leg]) -> list[Point]:
    """Points along a path, close enough together to draw it."""
    points = [(pose[0], pose[1])]
    for leg in path:
        if leg.length:
            steps = max(1, ceil(abs(leg.turn) / 7.5))
            points += [follow(pose, leg, step / steps)[:2] for step in range(1, steps + 1)]
        pose = follow(pose, leg)
    return points


def read_path(text: str) -> Path:
    """Read legs in `NOTATION`, such as `L45 F3`."""
    legs = []
    for word in plain(text).split():
        match = re.fullmatch(r"(?:([fb])([\d.,]+))?(?:([rl])([\d.,]+))?(?:([ud])([\d.,]+))?", word)
        if not match:
            raise BadInput(f"{quoted(word)} is not a leg of a path. {NOTATION}.")
        signs, sizes = match.groups()[::2], match.groups()[1::2]
        figures = [
            0.0 if sign is None else number(size) * (-1 if sign in "bld" else 1)
            for sign, size in zip(signs, sizes, strict=True)
        ]
        legs.append(Leg(*figures))
    return tuple(legs)
