"""A vehicle's present mode, and what it moves through."""

from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import company_of, creature_of
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    FLOATING,
    FLYING,
    Medium,
    Mode,
    Vehicle,
)
from fullsteam.rulesets.gempunks.model.state import Piece


def present_mode(kind: Vehicle, piece: Piece) -> Mode | None:
    """None is Stopped."""
    for mode in kind.modes:
        if mode.name == piece.mode:
            return mode
    return None


def medium_of(kind: Vehicle, piece: Piece) -> Medium:
    return (present_mode(kind, piece) or kind.modes[0]).medium


def is_afloat(options: Options, piece: Piece) -> bool:
    return piece.height <= 0 and medium_of(options.vehicles[piece.type], piece) in FLOATING


def pace_of(options: Options, piece: Piece) -> float:
    """What its modes' speeds are multiplied by: the speed of its rower or slowest puller."""
    kind = options.vehicles[piece.type]
    if not (kind.pullers or kind.rowed):
        return 1.0
    team = company_of(options, piece, "puller" if kind.pullers else "driver")
    flies = medium_of(kind, piece) in FLYING
    creatures = [creature_of(options, figure) for figure in team]
    return min([each.fly if flies else each.land for each in creatures], default=0.0)
