"""The prompt `move`: a path, or a point for the referee to find a path to."""

from collections.abc import Iterator

from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import bearing, turn_to
from fullsteam.engine.paths import Path, length_of, pose_of, split
from fullsteam.engine.prompts import Prompt, Route
from fullsteam.engine.steering import Limits, onward, pivot, plan
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.people import helm_seat, on_foot
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import crew, facing, movement, movement_types


def prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    limits = movement.limits_of(chase, piece)
    if not limits.most or not crew.under_control(chase.options, piece):
        return
    if on_foot(chase.options, piece):
        title = f"Move up to {limits.most / 2:g} m, or twice that and do nothing else"
    else:
        title = f"Move in {piece.mode.title()}, with a turning radius of {limits.radius:g} m"
        if facing.can_fend_off(piece, limits):
            title += ", or be pushed round on the spot"
    wanted = Route(limits.least, limits.most, limits.rise)
    yield Prompt(
        "move",
        helm_seat(chase.options, piece),
        piece.id,
        title,
        wanted,
        onward(limits, limits.least),
    )


def route(chase: Chase, prompt: Prompt, x: float, y: float, climb: float) -> Path:
    """A legal path towards a point; or a push round to face it, for one that is stuck."""
    piece = chase.units[prompt.unit]
    limits = movement.limits_of(chase, piece)
    deepest = min(0.0, movement_types.floor_of(chase, piece) - piece.height)
    path = plan(pose_of(piece), limits, x, y, max(climb, deepest))
    path = _short_of_whoever_is_at(chase, piece, path, limits, x, y)
    stuck = facing.can_fend_off(piece, limits)
    if stuck and (contact := movement_types.first_contact(chase, piece, path)):
        turn = turn_to(piece.heading, bearing(piece.x, piece.y, x, y))
        if contact.thing is not table.GOAL and contact.distance < limits.radius and abs(turn) > 45:
            return pivot(limits, turn)
    return path


def _short_of_whoever_is_at(
    chase: Chase, piece: Piece, path: Path, limits: Limits, x: float, y: float
) -> Path:
    """To point at the very middle of a vehicle is to come alongside it, if the mode allows."""
    aimed_at = [other for other in chase.in_play() if (other.x, other.y) == (x, y)]
    contact = movement_types.first_contact(chase, piece, path) if aimed_at else None
    if contact and contact.thing is aimed_at[0]:
        run = contact.distance - chase.options.contact / 2
        return split(path, run)[0] if run >= limits.least else path
    return path


def check(chase: Chase, piece: Piece, path: Path) -> None:
    limits, run = movement.limits_of(chase, piece), length_of(path)
    if round(run) > movement.FARTHEST:
        raise BadInput(f"A move of {run:,.0f} m is past the limit of {movement.FARTHEST:,}.")
    if not limits.climb and any(leg.climb for leg in path):
        raise BadInput(f"{piece.name} cannot climb or dive just now.")
    movement.check_move(chase.options, piece, limits, path)
