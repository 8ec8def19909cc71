"""What is left of a piece, and of its components."""

from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot, stats_of
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    Component,
    Effect,
    Vehicle,
)
from fullsteam.rulesets.gempunks.model.state import Piece


def hp_left_of(options: Options, piece: Piece) -> int:
    """That of a vehicle's main body, or of a creature on its own."""
    wounds = piece.crew[0].wounds if on_foot(options, piece) else piece.wounds
    return max(0, stats_of(options, piece).hp - wounds)


def number_broken(piece: Piece, part: Component) -> int:
    """How many of a component are destroyed."""
    return min(part.count, piece.parts.get(part.name, 0) // part.hp) if part.hp else 0


def number_lost(kind: Vehicle, piece: Piece, *effects: Effect) -> int:
    """How many components with these effects are destroyed."""
    if not piece.parts:
        return 0  # As for most vehicles, most of the time; and bots ask very often.
    return sum(number_broken(piece, part) for part in kind.components if part.effect in effects)


def toll_of(kind: Vehicle, piece: Piece, effect: Effect) -> float:
    """The kilograms that wounds to such components come to."""
    if not piece.parts:
        return 0.0
    parts = [part for part in kind.components if part.effect == effect]
    return sum([part.kg * piece.parts.get(part.name, 0) for part in parts])
