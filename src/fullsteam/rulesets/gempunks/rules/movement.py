"""Movement: a vehicle travels between the speeds of its mode, and may then change mode by a step."""

from collections.abc import Callable
from math import inf
from typing import Final, NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.paths import Path, length_of, pose_of, rise_of, split, trace
from fullsteam.engine.rules import Chapter
from fullsteam.engine.steering import Limits, onward
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.loads import is_overloaded, too_heavy_to_move
from fullsteam.rulesets.gempunks.model.modes import medium_of, pace_of, present_mode
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED, Medium, Mode
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.model.table import Obstacle
from fullsteam.rulesets.gempunks.rules import (
    beasts,
    crashing,
    crew,
    facing,
    health,
    movement_types,
    ranged_guard,
    sinking,
    stopping,
    vehicle_list,
    victory,
)

CHAPTER = Chapter("gempunks", "Movement")

FARTHEST: Final = 1_000_000  # No move is longer, whatever the figures.
GLANCES: Final = 24  # How often guards look at a mover on its way.
VERBS: Final[dict[Medium, str]] = {
    "ground": "drives",
    "aquatic": "sails",
    "submarine": "runs",
    "aerial": "flies",
    "aeroquatic": "sails",
}


class Going(NamedTuple):
    """A move in words, for whoever reads the journal."""

    verb: str
    path: Path
    tells_turn: bool = True

    def __str__(self) -> str:
        turn, climb = round(facing.turn_of(self.path)), round(rise_of(self.path))
        parts = [f"{self.verb} {length_of(self.path):.0f} m"]
        if turn and self.tells_turn:
            parts.append(f"turning {abs(turn)}° {'right' if turn > 0 else 'left'}")
        if climb:
            parts.append(f"{'climbing' if climb > 0 else 'diving'} {abs(climb)} m")
        return ", ".join(parts)


SPEED = CHAPTER.rule(
    "source",
    "movement.speed",
    "A vehicle must travel at least its mode's minimum speed, and at most its maximum. It ends "
    "facing the way that it was last going.",
    says="{unit} {going}",
    kind="moved",
)
NO_DRIVER = CHAPTER.rule(
    "ruling",
    "movement.no-driver",
    "A vehicle with no driver goes straight on at its minimum speed, and stays in its mode.",
    says="With nobody steering, {unit} {going}",
    kind="moved",
)


def limits_in(options: Options, piece: Piece, mode: Mode | None) -> Limits:
    """What a vehicle's move in a mode must keep within."""
    if mode is None or piece.falling or too_heavy_to_move(options, piece, mode):
        return Limits(0.0, 0.0)
    kind, pace = options.vehicles[piece.type], pace_of(options, piece)
    climb = movement_types.steepest(options, mode)
    can_rise = climb > 0 and not is_overloaded(options, piece)
    longest = min(FARTHEST, vehicle_list.longest_circling(kind, piece, mode))
    return Limits(
        least=min(mode.least * pace, longest),
        most=min(mode.most * pace, longest),
        radius=mode.radius,
        climb=climb,
        headroom=movement_types.headroom(piece, mode) if can_rise else 0.0,
        ways=vehicle_list.ways_to_turn(kind, piece),
        veer=vehicle_list.forced_turn(kind, piece),
    )


def limits_of(chase: Chase, piece: Piece) -> Limits:
    """What any piece's next move must keep within."""
    if kind := chase.options.vehicles.get(piece.type):
        return limits_in(chase.options, piece, present_mode(kind, piece))
    return _limits_on_foot(chase, piece)


def check_move(options: Options, piece: Piece, limits: Limits, path: Path) -> None:
    run, tolerance = length_of(path), facing.tolerance_of(path)
    slack = tolerance * max(1, len(path))
    if not limits.least - slack <= run <= limits.most + slack:
        span = f"from {limits.least:g} to {limits.most:g} m"
        rule = ON_FOOT if on_foot(options, piece) else SPEED
        raise Illegal(f"That path is {run:.2f} m long, and {piece.name} must go {span}.", rule)
    fends_off = facing.can_fend_off(piece, limits) and facing.is_pivot(path)
    laden = not on_foot(options, piece) and is_overloaded(options, piece)
    gained = 0.0
    for leg in path:
        if not fends_off:
            facing.check_turn(piece, limits, leg, tolerance)
        vehicle_list.check_steering(piece, limits, leg, tolerance)
        movement_types.check_slope(limits, leg, tolerance)
        if laden and leg.climb > 0:
            raise Illegal(f"{piece.name} is overloaded, and cannot rise.", sinking.IN_WATER)
        gained += leg.climb
        if gained > limits.headroom + slack:
            reason = f"{piece.name} has only {limits.headroom:g} m to the surface."
            raise Illegal(reason, movement_types.CLIMB)


def move(chase: Chase, ctx: Context, piece: Piece, ordered: Path | None) -> None:
    """Move along the path that was ordered; with None, as the piece goes by itself."""
    if on_foot(chase.options, piece):
        _walk(chase, ctx, piece, ordered or ())
    else:
        drive(chase, ctx, piece, ordered, _travel)


Travel = Callable[[Chase, Context, Piece, Path], None]


def drive(chase: Chase, ctx: Context, piece: Piece, path: Path | None, travel: Travel) -> None:
    kind, rule = chase.options.vehicles[piece.type], SPEED
    careers = vehicle_list.out_of_control(kind, piece)
    if path is None:
        limits = limits_of(chase, piece)
        if careers and limits.most:
            path = vehicle_list.career(ctx, piece, limits)
        else:
            rule, path = NO_DRIVER, onward(limits, limits.least)
            if piece.mode != STOPPED and not limits.most and not piece.falling:
                ctx.emit(sinking.TOO_HEAVY, piece)
    if length_of(path):
        verb = "rows" if kind.rowed else VERBS[medium_of(kind, piece)]
        ctx.emit(rule, piece, going=Going(verb, path))
    elif facing.is_pivot(path):
        facing.tell_of_fending_off(ctx, piece, path)
    travel(chase, ctx, piece, path)
    if careers:
        piece.careered = True
        health.reckon(ctx, chase.options, piece)


def _travel(chase: Chase, ctx: Context, piece: Piece, path: Path) -> None:
    """Carry a piece along a path, through whatever it meets on the way."""
    planned, moved = length_of(path), 0.0
    passed: list[Piece | Obstacle] = []
    piece.trail = []
    if planned or facing.is_pivot(path):
        piece.jammed = False
    while path and not piece.gone:
        contact = movement_types.first_contact(chase, piece, path, passed)
        stretch, path = split(path, contact.distance if contact else inf)
        _advance(chase, ctx, piece, stretch)
        moved += length_of(stretch)
        if contact is None or piece.gone:
            break
        passed.append(contact.thing)
        if contact.thing is table.GOAL:
            victory.escape(ctx, piece)
        elif on_foot(chase.options, piece):
            ctx.emit(crashing.BLOCKED, piece, name=contact.thing.name)
            break
        else:
            left = length_of(path) - crashing.collide(chase, ctx, piece, contact.thing, planned)
            path = split(path, left)[0] if left > 0 else ()
    piece.speed = moved
    victory.lose_if_off_the_table(chase, ctx, piece)


def _advance(chase: Chase, ctx: Context, piece: Piece, path: Path) -> None:
    """Go along a clear path, by short strides if any guard is watching."""
    piece.trail += [
        (round(10 * x) / 10, round(10 * y) / 10) for x, y in trace(pose_of(piece), path)
    ]
    watching = ranged_guard.watches(chase, piece)
    stride = max(1.0, length_of(path) / GLANCES) if watching else inf
    while path and not piece.gone:
        stretch, path = split(path, stride)
        facing.follow_path(piece, stretch)
        ranged_guard.spring(chase, ctx, piece, watching)


CHANGE = CHAPTER.rule(
    "source",
    "modes.change",
    "A vehicle begins its turn by moving in its present mode. Only then may its driver go one mode "
    "up or down.",
    says="{unit} goes from {was} to {mode}",
    words=("accelerate", "brake", "throttle"),
)


def bar_to_mode(chase: Chase, piece: Piece, name: str) -> Illegal | None:
    """Why a vehicle cannot change to a mode that it has, if it cannot."""
    if name == piece.mode:
        return None
    if piece.held_by:
        return beasts.bar_to_moving_off(chase, piece)
    kind = chase.options.vehicles[piece.type]
    ladder = kind.ladder
    step = ladder.index(name)
    if abs(step - ladder.index(piece.mode)) > 1:
        return Illegal(f"{name.title()} is more than one step from {piece.mode.title()}.", CHANGE)
    if name == STOPPED:
        return stopping.bar_to_stopping(kind, piece)
    return movement_types.bar_to_medium(chase, piece, kind.modes[step - 1])


def change_mode(ctx: Context, options: Options, piece: Piece, name: str) -> None:
    """Change mode, unless a guard's shot has left nobody to do so."""
    if name != piece.mode and crew.under_control(options, piece):
        ctx.emit(CHANGE, piece, was=piece.mode.title(), mode=name.title())
        piece.mode = name
        health.reckon(ctx, options, piece)


ON_FOOT = CHAPTER.rule(
    "house",
    "movement.on-foot",
    "A creature on its own moves its speed with a move action, or twice that by giving up its "
    "standard action. It turns freely, clambers over what can be broken, and never crashes. Its "
    "move ends at a shore beyond which it is slower.",
    says="{unit} {going}",
    kind="moved",
)


def _limits_on_foot(chase: Chase, piece: Piece) -> Limits:
    creature = chase.options.creatures[piece.type]
    speed = creature.speed_over(table.surface_under(chase, piece))
    return Limits(0.0, 0.0 if piece.falling else 2 * speed, climb=90 if creature.fly else 0)


def _walk(chase: Chase, ctx: Context, piece: Piece, path: Path) -> None:
    if run := length_of(path):
        ctx.emit(ON_FOOT, piece, going=Going("moves", path, tells_turn=False))
    if run > _limits_on_foot(chase, piece).most / 2 + facing.TOLERANCE:
        piece.crew[0].acted = True
    _travel(chase, ctx, piece, path)
