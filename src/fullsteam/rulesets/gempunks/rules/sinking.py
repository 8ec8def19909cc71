"""Sinking, with what the Vehicle List says of how fast each overloaded vehicle goes down."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.loads import is_overloaded, spare_capacity
from fullsteam.rulesets.gempunks.model.modes import is_afloat, medium_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import falling, health

CHAPTER = Chapter("gempunks", "Sinking")

SHARE_THAT_COUNTS: Final = 0.5  # Of the height that an overloaded flier loses, towards its damage.

# These two are plain facts: `Piece.overloaded` and `Piece.too_heavy_to_move`.
LOAD = CHAPTER.rule(
    "ruling",
    "load.load",
    "Load is cargo, water and every creature aboard but the pullers. Weapons are not load. A "
    "vehicle is overloaded when its load is more than its capacity, which may fall below 0. "
    "Stronger pullers raise the capacity, but not the limit at which it collapses.",
)
TOO_HEAVY = CHAPTER.rule(
    "ruling",
    "load.too-heavy",
    "An overloaded vehicle on land cannot move.",
    says="{unit} is too heavily laden to move",
)


def check_load(chase: Chase, ctx: Context, piece: Piece) -> None:
    options = chase.options
    if piece.falling:
        return
    if not is_overloaded(options, piece):
        _refloat(ctx, options, piece)
    elif piece.height > 0:
        _sink_in_air(ctx, options, piece, table.ground_under(chase, piece))
    elif is_afloat(options, piece):
        if rounds := options.vehicles[piece.type].sinks_in:
            _founder(ctx, options, piece, rounds)
        else:
            _sink_in_water(ctx, options, piece, chase.scenario.depth)


def rounds_to_overload(spare: float, gain: float) -> int | None:
    """The round in which a steady gain of weight is first more than the spare capacity."""
    if gain > spare or spare < 0:
        return 1
    return int(spare // gain) + 1 if gain > 0 else None


def sink_rate(options: Options, piece: Piece) -> float:
    usual = options.falls.speed / 2 if piece.height > 0 else options.sink_distance
    return options.vehicles[piece.type].sinks_by or usual


IN_AIR = CHAPTER.rule(
    "source",
    "sinking.in-air",
    "An overloaded flier falls at half speed, and only half the distance counts for damage. A "
    "Zeppelin or Skyship sinks at its own listed rate.",
    says="{unit} is overloaded by {excess:,.0f} kg, and sinks {drop:.0f} m",
    kind="moved",
)


def _sink_in_air(ctx: Context, options: Options, piece: Piece, ground: float) -> None:
    rate, excess = sink_rate(options, piece), -spare_capacity(options, piece)
    ctx.emit(IN_AIR, piece, excess=excess, drop=min(rate, piece.height - ground))
    falling.descend(ctx, options, piece, rate, SHARE_THAT_COUNTS, ground)


IN_WATER = CHAPTER.rule(
    "source",
    "sinking.in-water",
    "An overloaded vehicle cannot rise. In the water its sink distance is {sink_distance} m, but a "
    "Boat, Ship or Steamship takes three rounds to go down.",
    says="{unit} is overloaded, and sinks to {depth:.0f} m under water",
    kind="moved",
)


def _sink_in_water(ctx: Context, options: Options, piece: Piece, depth: float) -> None:
    piece.height = max(-depth, piece.height - sink_rate(options, piece))
    ctx.emit(IN_WATER, piece, depth=-piece.height)
    submarine = any(mode.medium == "submarine" for mode in options.vehicles[piece.type].modes)
    if piece.height <= -depth or not submarine:
        health.lose(ctx, piece, "sunk", SUNK)


FOUNDERING = CHAPTER.rule(
    "ruling",
    "sinking.foundering",
    "At the end of its turn a vehicle leaks, is pumped, and then has its load checked. One with "
    "three rounds to sink is lost on its third turn after that, unless it is lightened first. Any "
    "other goes down by its sink distance each round: a surface craft is lost at once, and a "
    "submarine when it reaches the bottom.",
    says="{unit} is overloaded by {excess:,.0f} kg, and will sink in {left:round/rounds}",
    kind="fault",
    headline="{unit} will sink in {left:round/rounds}",
)
SAVED = FOUNDERING.saying("{unit} is light enough to float again", kind="mended")
SUNK = FOUNDERING.saying("{unit} sinks", kind="lost")


def _founder(ctx: Context, options: Options, piece: Piece, rounds: int) -> None:
    piece.sinking += 1
    if piece.sinking > rounds:
        health.lose(ctx, piece, "sunk", SUNK)
    else:
        excess = -spare_capacity(options, piece)
        ctx.emit(FOUNDERING, piece, excess=excess, left=rounds + 1 - piece.sinking)


REFLOATS = CHAPTER.rule(
    "ruling",
    "sinking.refloating",
    "Once lightened, a Skyship rises to its own height as fast as it sank.",
    says="{unit} floats to a height of {height:.0f} m",
    kind="moved",
)


def _refloat(ctx: Context, options: Options, piece: Piece) -> None:
    kind = options.vehicles[piece.type]
    if piece.sinking:
        ctx.emit(SAVED, piece)
    piece.sinking, piece.fallen = 0, 0.0
    if medium_of(kind, piece) == "aeroquatic" and piece.height != kind.floats_at:
        rate = sink_rate(options, piece)
        piece.height = min(max(kind.floats_at, piece.height - rate), piece.height + rate)
        ctx.emit(REFLOATS, piece, height=piece.height)
