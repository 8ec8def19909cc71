"""Orders to move: what a piece may do, whether a path keeps within that, and setting off."""

from math import asin, degrees, hypot, radians, sin
from typing import Final, NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import bearing, turn_to
from fullsteam.engine.paths import Leg, Path, end_of
from fullsteam.engine.prompts import Prompt, Route
from fullsteam.engine.rules import Chapter
from fullsteam.engine.tables import Table
from fullsteam.engine.throws import D6, Lookup
from fullsteam.rulesets.gempunks.blocks import FLOATING, STOPPED, Medium, Vehicle
from fullsteam.rulesets.gempunks.components import PADDLES, WHEELS, out_of_control
from fullsteam.rulesets.gempunks.crew import driver, on_foot
from fullsteam.rulesets.gempunks.damage import reckon
from fullsteam.rulesets.gempunks.loads import TOO_HEAVY, overloaded
from fullsteam.rulesets.gempunks.modes import current, limits, medium, title
from fullsteam.rulesets.gempunks.sinking import IN_WATER
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import (
    LEFT,
    RIGHT,
    Limits,
    length_of,
    onward,
    plan,
    rise_of,
)
from fullsteam.rulesets.gempunks.terrain import GOAL, first_contact, on_table, pose_of, surface_at
from fullsteam.rulesets.gempunks.travel import travel

MOVEMENT = Chapter("gempunks.movement", "Moving")
SPEED = MOVEMENT.rule(
    "source",
    "speed",
    "A vehicle must travel at least its mode's minimum speed, and at most its maximum. It ends "
    "facing the way that it was last going.",
    says="{unit} {going}",
)
RADIUS = MOVEMENT.rule(
    "source", "radius", "A vehicle cannot turn more tightly than its mode's turning radius."
)
STEP = MOVEMENT.rule(
    "source",
    "step",
    "On the ground a vehicle rolls over anything up to 0.25 m high, and collides with anything higher.",
)
PATHS = MOVEMENT.rule(
    "ruling",
    "paths",
    "A path is a chain of arcs and straights, measured along its slope and swept for collisions. "
    "There is no reversing, and no wind. Each piece is a cylinder as wide and as tall as its Size.",
)
CLIMB = MOVEMENT.rule(
    "ruling",
    "climb",
    "Aerial and submarine moves climb or dive no more steeply than the mode's Climb, which is {climb} "
    "degrees where none is given. A submarine cannot rise above the surface.",
    reads=("climb",),
)
NO_DRIVER = MOVEMENT.rule(
    "ruling",
    "no-driver",
    "A vehicle with no driver goes straight on at its minimum speed, and stays in its mode.",
    says="With nobody steering, {unit} {going}",
)
FENDING_OFF = MOVEMENT.rule(
    "house",
    "fending-off",
    "A vehicle that a crash has brought up short may spend its next move being pushed round on the "
    "spot, to any facing. Without this it could never leave a rock.",
    says="{unit} is pushed round to face {heading:.0f}°",
)
ON_FOOT = MOVEMENT.rule(
    "house",
    "on-foot",
    "A creature on its own moves its speed with a move action, or twice that by giving up its "
    "standard action. It turns freely, clambers over what can be broken, and never crashes.",
    says="{unit} {going}",
)
CAREERS = MOVEMENT.rule(
    "ruling",
    "careering",
    "A carriage with two wheels gone keeps its speed for its last round. On a d6 it turns hard left "
    "on 1 or 2, runs straight on 3 or 4, and turns hard right on 5 or 6.",
    says="{unit} careers out of control: {dice}",
)

WALKS: Final = "moves"
TOLERANCE: Final = 0.01  # Paths are shown, and so typed, to a hundredth.
FARTHEST: Final = 1_000_000
WAYS: Final = {"left": LEFT, "straight on": 0, "right": RIGHT}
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

    def __str__(self) -> str:
        turn = round(sum([leg.turn for leg in self.path]))
        climb = round(rise_of(self.path))
        parts = [f"{self.verb} {length_of(self.path):.0f} m"]
        parts += [f"turning {abs(turn)}° {'right' if turn > 0 else 'left'}"] * bool(
            turn and self.verb != WALKS
        )
        parts += [f"{'climbing' if climb > 0 else 'diving'} {abs(climb)} m"] * bool(climb)
        return ", ".join(parts)


def _verb(kind: Vehicle | None, piece: Piece) -> str:
    return WALKS if kind is None else "rows" if kind.rowed else VERBS[medium(kind, piece)]


def stride(chase: Chase, piece: Piece) -> float:
    """How far a creature on its own goes with one action."""
    creature = chase.options.creatures[piece.type]
    swimming = surface_at(chase, piece.x, piece.y) == "water"
    return max(creature.fly, creature.swim if swimming else creature.land)


def limits_of(chase: Chase, piece: Piece) -> Limits:
    options = chase.options
    if on_foot(options, piece):
        flies = options.creatures[piece.type].fly
        return Limits(
            0.0, 0.0 if piece.falling else 2 * stride(chase, piece), climb=90 * bool(flies)
        )
    return limits(options, piece, current(options.vehicles[piece.type], piece))


def under_control(chase: Chase, piece: Piece) -> bool:
    kind = chase.options.vehicles.get(piece.type)
    if kind is None:
        return True
    return bool(driver(chase.options, piece)) and not (piece.wrecked or out_of_control(kind, piece))


def holding_course(piece: Piece, within: Limits) -> Path:
    return onward(within, min(max(piece.speed, within.least), within.most))


def _usual_move(chase: Chase, piece: Piece, within: Limits) -> Path:
    """Straight on as before, or flat out after changing up; but no faster than need be into danger."""
    changed_up = within.least and piece.speed <= within.least
    path = onward(within, within.most) if changed_up else holding_course(piece, within)
    contact, (x, y, _) = first_contact(chase, piece, path), end_of(pose_of(piece), path)
    safe = contact.thing is GOAL if contact else on_table(chase, x, y)
    return path if safe else onward(within, within.least)


def move_prompt(chase: Chase, piece: Piece) -> Prompt | None:
    within = limits_of(chase, piece)
    if not within.most or not under_control(chase, piece):
        return None
    default: Path = ()
    if on_foot(chase.options, piece):
        words = f"Move up to {within.most / 2:g} m, or twice that and do nothing else"
    else:
        words = f"Move in {title(piece.mode)}, with a turning radius of {within.radius:g} m"
        words += ", or be pushed round on the spot" * piece.jammed
        default = _usual_move(chase, piece, within)
    quiet = not any(
        other.side != piece.side and hypot(other.x - piece.x, other.y - piece.y) < 3 * within.most
        for other in chase.in_play()
    )
    routine = quiet and not piece.jammed and first_contact(chase, piece, default * 2) is None
    wanted = Route(within.least, within.most, within.rise)
    return Prompt("move", piece.seat, piece.id, words, wanted, default, routine)


def route(chase: Chase, prompt: Prompt, x: float, y: float, climb: float) -> Path:
    piece = chase.units[prompt.unit]
    kind, within = chase.options.vehicles.get(piece.type), limits_of(chase, piece)
    floor = -chase.scenario.depth if kind and medium(kind, piece) in FLOATING else 0.0
    path = plan(pose_of(piece), within, x, y, max(climb, min(0.0, floor - piece.height)))
    if piece.jammed and (contact := first_contact(chase, piece, path)):
        turn = turn_to(piece.heading, bearing(piece.x, piece.y, x, y))
        if contact.thing is not GOAL and contact.distance < within.radius and abs(turn) > 45:
            return (Leg(0.0, turn),)
    return path


def is_pivot(path: Path) -> bool:
    return any(leg.turn for leg in path) and not length_of(path)


def check_move(chase: Chase, piece: Piece, path: Path) -> None:
    within, run = limits_of(chase, piece), length_of(path)
    slack = TOLERANCE * max(1, len(path))
    if run > FARTHEST:
        raise BadInput(f"A move of {run:,.0f} m is past the limit of {FARTHEST:,}.")
    if not within.climb and any(leg.climb for leg in path):
        raise BadInput(f"{piece.name} cannot climb or dive just now.")
    if piece.jammed and is_pivot(path):
        return
    if not within.least - slack <= run <= within.most + slack:
        span = f"from {within.least:g} to {within.most:g} m"
        rule = ON_FOOT if on_foot(chase.options, piece) else SPEED
        raise Illegal(f"That path is {run:.2f} m long, and {piece.name} must go {span}.", rule)
    gained = 0.0
    for leg in path:
        _check_leg(piece, within, leg)
        gained += leg.climb
        if gained > within.headroom + slack:
            if overloaded(chase.options, piece):
                raise Illegal(f"{piece.name} is overloaded, and cannot rise.", IN_WATER)
            raise Illegal(f"{piece.name} has only {within.headroom:g} m to the surface.", CLIMB)


def _check_leg(piece: Piece, within: Limits, leg: Leg) -> None:
    way = RIGHT if leg.turn > 0 else LEFT
    if leg.length < 0:
        raise Illegal(f"{piece.name} cannot reverse.", PATHS)
    if leg.length + TOLERANCE < within.radius * radians(abs(leg.turn) - TOLERANCE):
        radius = leg.length / radians(abs(leg.turn))
        raise Illegal(
            f"{leg} turns on a radius of {radius:.1f} m, and {piece.name} needs {within.radius:g}.",
            RADIUS,
        )
    if leg.turn and way not in within.ways:
        raise Illegal(f"{piece.name} cannot turn {'right' if way == RIGHT else 'left'}.", PADDLES)
    hardest = within.radius * radians(within.veer * leg.turn + TOLERANCE)
    if within.veer and within.radius and leg.length - TOLERANCE > hardest:
        side = "right" if within.veer == RIGHT else "left"
        raise Illegal(f"{piece.name} must turn {side} on a radius of {within.radius:g} m.", WHEELS)
    run = hypot(leg.length, leg.climb)
    if abs(leg.climb) - TOLERANCE > run * sin(radians(within.climb)):
        slope = degrees(asin(abs(leg.climb) / run))
        raise Illegal(f"{leg} slopes at {slope:.1f}°, and the limit is {within.climb:g}°.", CLIMB)


def move(chase: Chase, ctx: Context, piece: Piece, path: Path | None) -> None:
    """Move along the path that was ordered; with None, as the piece goes by itself."""
    options, within = chase.options, limits_of(chase, piece)
    kind = options.vehicles.get(piece.type)
    rule, careers = SPEED if kind else ON_FOOT, bool(kind and out_of_control(kind, piece))
    if path is None and careers and within.most:
        way = ctx.roll(Lookup(_RANDOM_WAY, D6), CAREERS, piece)
        ctx.emit(CAREERS, piece)
        path = holding_course(piece, within._replace(veer=WAYS[way]))
    elif path is None:
        rule, path = NO_DRIVER, onward(within, within.least)
        if kind and piece.mode != STOPPED and not within.most and not piece.falling:
            ctx.emit(TOO_HEAVY.saying("{unit} is too heavily laden to move"), piece)
    if length_of(path):
        ctx.emit(rule, piece, going=Going(_verb(kind, piece), path))
    elif kind and is_pivot(path):
        turned = piece.heading + sum([leg.turn for leg in path])
        ctx.emit(FENDING_OFF, piece, heading=turned % 360)
    if not kind and length_of(path) > within.most / 2 + TOLERANCE:
        piece.crew[0].acted = True
    jammed = piece.jammed and not is_pivot(path) and not length_of(path)
    travel(chase, ctx, piece, path)
    piece.jammed |= jammed
    if careers:
        piece.careered = True
        reckon(ctx, options, piece)


_RANDOM_WAY: Final = Table(dict(zip(("1-2", "3-4", "5-6"), WAYS, strict=True)))
