"""A game as a story: its actions, each with a headline and the events that make it up."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final, Literal

from msgspec import Struct

from fullsteam.engine.rules import EventKind
from fullsteam.play.journal import Entry, visible

Weight = Literal["routine", "notable", "decisive"]

_WEIGHTS: Final[dict[EventKind, Weight]] = {
    "attacked": "notable",
    "hurt": "notable",
    "fault": "notable",
    "mended": "notable",
    "spotted": "notable",
    "edited": "notable",
    "scored": "decisive",
    "lost": "decisive",
}
_LEAST_FIRST: Final[tuple[Weight, ...]] = ("routine", "notable", "decisive")


class Action(Struct, frozen=True):
    """One move, attack or melee and all that it caused, as one seat may know it.

    The `headline` is empty if it all goes without saying.
    """

    step: int
    turn: int
    headline: str
    weight: Weight
    events: list[Entry]


def actions(step: int, entries: Iterable[Entry], seat: str) -> list[Action]:
    """The actions of one step."""
    told = []
    for _, run in groupby(visible(entries, seat), lambda event: event.action):
        events = list(run)
        chief = max(events, key=lambda event: _LEAST_FIRST.index(_weight(event)))
        told.append(Action(step, chief.turn, chief.text, _weight(chief), events))
    return told


def _weight(event: Entry) -> Weight:
    return _WEIGHTS.get(event.kind, "routine")
