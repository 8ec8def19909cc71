"""Facing: which way a vehicle points after a move, and how tightly it can turn."""

from math import radians
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import SLACK
from fullsteam.engine.paths import Leg, Path, end_of, length_of, pitch_after, pose_of, rise_of
from fullsteam.engine.rules import Chapter
from fullsteam.engine.steering import Limits
from fullsteam.rulesets.gempunks.model.state import Piece

CHAPTER = Chapter("gempunks", "Facing")

TOLERANCE: Final = 0.01  # Paths are shown, and so typed, to a hundredth.
FORGIVEN_LEGS: Final = 4  # A path of more legs shares out the tolerance of this many.

RADIUS = CHAPTER.rule(
    "source",
    "movement.radius",
    "A vehicle cannot turn more tightly than its mode's turning radius.",
    words=("turn", "steer"),
)
PATHS = CHAPTER.rule(
    "ruling",
    "movement.paths",
    "A path is a chain of arcs and straights, measured along its slope and swept for collisions. "
    "Every limit on a move holds along the whole of it. There is no reversing, and no wind. Each "
    "piece is a cylinder as wide and as tall as its Size.",
)


def follow_path(piece: Piece, path: Path) -> None:
    """Put a piece at the end of a path, facing the way that it was last going."""
    piece.x, piece.y, piece.heading = end_of(pose_of(piece), path)
    height = piece.height + rise_of(path)
    piece.height = height if abs(height) > SLACK else 0.0
    piece.pitch = pitch_after(piece.pitch, path)


def tolerance_of(path: Path) -> float:
    """How far out each leg may be. Many small errors must not add up to a turn or a climb."""
    return TOLERANCE * FORGIVEN_LEGS / max(FORGIVEN_LEGS, len(path))


def check_turn(piece: Piece, limits: Limits, leg: Leg, tolerance: float) -> None:
    if leg.length < 0:
        raise Illegal(f"{piece.name} cannot reverse.", PATHS)
    if leg.length + tolerance < limits.radius * radians(abs(leg.turn) - tolerance):
        radius = leg.length / radians(abs(leg.turn))
        needs = f"{piece.name} needs {limits.radius:g}"
        raise Illegal(f"{leg} turns on a radius of {radius:.1f} m, and {needs}.", RADIUS)


FENDING_OFF = CHAPTER.rule(
    "house",
    "movement.fending-off",
    "A vehicle that a crash has brought up short may spend its next move being pushed round on the "
    "spot. Its mode must let it stand still, and it turns only the ways that its paddles and wheels "
    "allow. Without this it could never leave a rock.",
    says="{unit} is pushed round to face {heading:.0f}°",
    kind="moved",
)


def can_fend_off(piece: Piece, limits: Limits) -> bool:
    return piece.jammed and not limits.least


def is_pivot(path: Path) -> bool:
    return any(leg.turn for leg in path) and not length_of(path)


def turn_of(path: Path) -> float:
    return sum([leg.turn for leg in path])


def tell_of_fending_off(ctx: Context, piece: Piece, path: Path) -> None:
    ctx.emit(FENDING_OFF, piece, heading=(piece.heading + turn_of(path)) % 360)
