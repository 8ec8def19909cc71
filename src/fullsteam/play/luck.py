"""Each seat's dice beside what fair dice would do, for settling disputes."""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from statistics import fmean

from msgspec import Struct

from fullsteam.play.journal import Entry

_SPREAD = 1.96  # Standard errors that hold 19 fair runs in 20.


class Luck(Struct, frozen=True):
    """A seat's average on one size of die, and the normal range for that many rolls."""

    seat: str
    sides: int
    rolls: int
    average: float
    low: float
    high: float

    @property
    def verdict(self) -> str:
        return (
            "low" if self.average < self.low else "high" if self.average > self.high else "normal"
        )


def luck(entries: Iterable[Entry]) -> list[Luck]:
    thrown: dict[tuple[str, int], list[int]] = defaultdict(list)
    for entry in entries:
        for roll in entry.rolls:
            for seat, face in zip(roll.seats, roll.faces, strict=True):
                thrown[seat, roll.sides].append(face)
    return [_luck(seat, sides, faces) for (seat, sides), faces in sorted(thrown.items())]


def _luck(seat: str, sides: int, faces: list[int]) -> Luck:
    fair = (sides + 1) / 2
    margin = _SPREAD * sqrt((sides**2 - 1) / 12 / len(faces))
    return Luck(
        seat, sides, len(faces), fmean(faces), max(1, fair - margin), min(sides, fair + margin)
    )
