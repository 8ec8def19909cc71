"""Sizes past which input is refused at once, by name, rather than left to grind."""

from typing import Final

__all__ = ["DICE", "TURNS", "UNITS"]

UNITS: Final = 2_000
SIDES: Final = 40
SEATS_A_SIDE: Final = 40
DICE: Final = 1_000
RETHROWS: Final = 10_000
ODDS_DICE: Final = 100
SIDES_OF_A_DIE: Final = 1_000
TURNS: Final = 10_000
TEXT_BYTES: Final = 5_000_000
DEPTH: Final = 50
MAGNITUDE: Final = 1_000_000_000
MAP_BYTES: Final = 100_000_000
MAP_PIXELS: Final = 150_000_000
PICTURES: Final = 30
OWN_RULES: Final = 100
MAP_POINTS: Final = 100_000
