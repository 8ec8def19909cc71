"""What players say to each other. It is kept in the save, and no undo takes it back."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from fullsteam.engine.geometry import Point
from fullsteam.engine.scenario import GM

LONGEST: Final = 500
MOST_LINES: Final = 2_000  # For each seat, so that no player can use up another's.


class Said(Struct, frozen=True, omit_defaults=True):
    """A line for the table, or only for a `side`. One that is `at` a place points to it.

    Its `time` is in seconds since 1970.
    """

    seat: str
    text: str
    turn: int
    time: int
    side: str = ""
    at: Point | None = None

    def is_heard_by(self, seat: str, sides: Mapping[str, str]) -> bool:
        """`sides` gives each seat's."""
        return not self.side or seat == GM or sides.get(seat) == self.side
