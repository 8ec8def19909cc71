"""Sizes of paper, and the room on them, in millimetres."""

from typing import Final

from msgspec import Struct

from fullsteam.engine.errors import BadInput, unknown


class Sheet(Struct, frozen=True):
    """The margins clear what home printers cannot reach."""

    width: float
    height: float
    margin: float = 12.0
    foot: float = 17.0
    head: float = 38.0  # Of a page of cut-outs: their notes, and the bar to check the scale by.

    @property
    def across(self) -> float:
        return self.width - 2 * self.margin

    @property
    def cutting_room(self) -> tuple[float, float]:
        return self.across, self.height - self.margin - self.head - self.foot


SHEETS: Final = {"a4": Sheet(210.0, 297.0), "letter": Sheet(215.9, 279.4)}


def sheet_named(name: str) -> Sheet:
    if name.lower() not in SHEETS:
        raise BadInput(unknown("paper", name, SHEETS))
    return SHEETS[name.lower()]
