"""Carrying a piece along its path, through whatever it meets on the way."""

from math import atan2, degrees, inf
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import SLACK, offset, relative
from fullsteam.engine.paths import Leg, Path, end_of, trace
from fullsteam.rulesets.gempunks.advice import crash_gain
from fullsteam.rulesets.gempunks.blocks import STOPPED
from fullsteam.rulesets.gempunks.boarding import throw_riders
from fullsteam.rulesets.gempunks.crashes import (
    AVOIDING,
    CRASHES,
    crash,
    relative_velocity,
    slowdown,
)
from fullsteam.rulesets.gempunks.crew import driver, on_foot
from fullsteam.rulesets.gempunks.damage import hp_left, lose, reckon
from fullsteam.rulesets.gempunks.guard import spring, watches
from fullsteam.rulesets.gempunks.modes import hovers, medium, title, working
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import LEFT, RIGHT, length_of, rise_of, split
from fullsteam.rulesets.gempunks.sweep import stations
from fullsteam.rulesets.gempunks.terrain import (
    GOAL,
    GROUND,
    Obstacle,
    first_contact,
    on_table,
    pose_of,
    surface_at,
    terrain_met,
)
from fullsteam.rulesets.gempunks.victory import EDGE, ESCAPE, ESCAPED, FLED

FLING = CRASHES.rule(
    "source",
    "fling",
    "A crash flings its victim {crashes.fling} m for each wound, {crashes.fling_angle} degrees to "
    "the side of forwards.",
    says="{unit} is flung {distance:.0f} m",
    reads=("crashes.fling", "crashes.fling_angle"),
)
FLUNG = CRASHES.rule(
    "ruling",
    "flung",
    "The thing struck is flung to the side of the mover's line that it was on, and the mover to the "
    "other. Both keep their facing, and stop short of terrain.",
)
SLOWDOWN = CRASHES.rule(
    "source",
    "slowdown",
    "A vehicle's move ends at anything that it hits and does not destroy. Otherwise it loses "
    "{crashes.slowdown} m times the obstacle's Slowdown Multiplier, divided by its own.",
    says="{unit} ploughs through {name}, losing {lost:.0f} m of its move",
    reads=("crashes.slowdown",),
)
BROUGHT_UP = CRASHES.rule(
    "ruling",
    "brought-up",
    "A vehicle whose move is ended by a crash drops to its slowest mode, and falls if it is in the "
    "air and cannot hover. A crash that misses is passed by. A shore stops boats and wheels alike.",
    says="{unit} is brought up short by {name}, and is now {mode}",
)
BLOCKED = BROUGHT_UP.saying("{unit} stops at {name}")

GLANCES: Final = 24  # How often guards look at a mover on its way.


def travel(chase: Chase, ctx: Context, piece: Piece, path: Path) -> None:
    planned, moved = length_of(path), 0.0
    passed: list[Piece | Obstacle] = []
    piece.trail, piece.jammed = [], False
    while path and not piece.gone:
        contact = first_contact(chase, piece, path, passed)
        stretch, path = split(path, contact.distance if contact else inf)
        _advance(chase, ctx, piece, stretch)
        moved += length_of(stretch)
        if contact is None or piece.gone:
            break
        passed.append(thing := contact.thing)
        if thing is GOAL:
            piece.gone = ESCAPED
            ctx.emit(ESCAPE, piece)
        elif on_foot(chase.options, piece):
            ctx.emit(BLOCKED, piece, name=thing.name)
            break
        else:
            lost = _collide(chase, ctx, piece, thing, planned)
            path = split(path, length_of(path) - lost)[0] if lost < length_of(path) else ()
    piece.speed = moved
    if not piece.gone and not on_table(chase, piece.x, piece.y):
        lose(ctx, piece, FLED, EDGE)


def _advance(chase: Chase, ctx: Context, piece: Piece, path: Path) -> None:
    piece.trail += [(round(x, 1), round(y, 1)) for x, y in trace(pose_of(piece), path)]
    watching = watches(chase, piece)
    stride = max(1.0, length_of(path) / GLANCES) if watching else inf
    while path and not piece.gone:
        stretch, path = split(path, stride)
        piece.x, piece.y, piece.heading = end_of(pose_of(piece), stretch)
        height = piece.height + rise_of(stretch)
        piece.height = height if abs(height) > SLACK else 0.0
        if last := next((leg for leg in reversed(stretch) if leg.length or leg.climb), None):
            piece.pitch = degrees(atan2(last.climb, abs(last.length)))
        spring(chase, ctx, piece, watching)


def _collide(
    chase: Chase, ctx: Context, piece: Piece, thing: Piece | Obstacle, planned: float
) -> float:
    """Crash into something, and return how much of the move that costs."""
    options = chase.options
    if isinstance(thing, Piece):
        velocity = relative_velocity(options, piece, planned, thing)
        avoid = (False, False)
        if thing.speed:
            avoid = (
                _avoids(chase, ctx, piece, thing, velocity),
                _avoids(chase, ctx, thing, piece, velocity),
            )
        outcome = crash(ctx, options, piece, thing, velocity, avoid)
        if not outcome.hit:
            return 0.0
        side = LEFT if relative(*pose_of(piece), thing.x, thing.y)[1] < -SLACK else RIGHT
        _fling(chase, ctx, thing, piece.heading, side, outcome.other_wounds)
        destroyed = not hp_left(options, thing)
    else:
        outcome, side = crash(ctx, options, piece, thing, planned), LEFT
        destroyed = thing.hp_left is not None and outcome.other_wounds >= thing.hp_left
        if outcome.other_wounds:
            chase.battered[thing.key] = chase.battered.get(thing.key, 0) + outcome.other_wounds
    _fling(chase, ctx, piece, piece.heading, -side, outcome.mover_wounds)
    if not destroyed:
        _bring_up(chase, ctx, piece, thing)
        return inf
    lost = slowdown(options, piece, thing)
    ctx.emit(SLOWDOWN, piece, name=thing.name, lost=lost)
    return lost


def _avoids(chase: Chase, ctx: Context, piece: Piece, other: Piece, velocity: float) -> bool:
    if not on_foot(chase.options, piece) and (piece.wrecked or not driver(chase.options, piece)):
        return False
    answers = {"avoid": f"Try to avoid {other.name}", "ram": f"Hold on, and hit {other.name}"}
    pays = crash_gain(chase, piece, other, velocity) > 0
    return ctx.ask(AVOIDING, piece, answers, "ram" if pays else "avoid") == "avoid"


def _fling(chase: Chase, ctx: Context, piece: Piece, line: float, side: int, wounds: int) -> None:
    if piece.gone or not wounds:
        return
    crashes = chase.options.crashes
    distance, heading = wounds * crashes.fling, line + side * crashes.fling_angle
    way = stations((piece.x, piece.y, heading), piece.height, (Leg(distance),))
    distance = min([distance, *[contact.distance for contact in terrain_met(chase, piece, way)]])
    x, y = offset(piece.x, piece.y, heading, distance)
    if distance >= 0.5 and on_table(chase, x, y):
        piece.x, piece.y = x, y
        ctx.emit(FLING, piece, distance=distance)
        throw_riders(chase, ctx, piece)


def _bring_up(chase: Chase, ctx: Context, piece: Piece, thing: Piece | Obstacle) -> None:
    options = chase.options
    kind, modes = options.vehicles[piece.type], working(options, piece)
    if piece.gone:
        return
    was_flying = medium(kind, piece) == "aerial" and not hovers(kind)
    piece.jammed = thing is not GROUND
    if was_flying:
        # With no wheels to come down on, it is finished wherever it is.
        lands = piece.height <= 0 and surface_at(chase, piece.x, piece.y) == "land"
        modes = [mode for mode in modes if mode.medium == "ground" and lands]
        piece.falling = not modes
    else:
        modes = [mode for mode in modes if mode.suits(piece.height)]
    piece.mode = modes[0].name if modes else STOPPED
    ctx.emit(
        BROUGHT_UP, piece, name=thing.name, mode="falling" if piece.falling else title(piece.mode)
    )
    throw_riders(chase, ctx, piece)
    reckon(ctx, options, piece)
