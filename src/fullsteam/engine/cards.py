"""A unit's record sheet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Self

from msgspec import Struct

from fullsteam.engine.prompts import Option
from fullsteam.engine.state import Unit

__all__ = ["Card", "Chassis", "Correction", "Part", "PartArt", "Track"]

Chassis = Literal["", "boat", "airship", "wagon", "ironclad", "flyer", "litter"]
PartArt = Literal[
    "body",
    "mast",
    "bilge",
    "wheel",
    "paddle",
    "wing",
    "gasbag",
    "engine",
    "gun",
    "bomb",
    "driver",
    "gunner",
    "hand",
    "fighter",
    "puller",
    "enemy",
]


class Track(Struct, frozen=True):
    """A row of boxes, such as wounds or crew, of which `lost` are crossed off."""

    label: str
    lost: int
    total: int


class Part(Struct, frozen=True, omit_defaults=True):
    """Something in the picture of a vehicle: `count` alike, of which `out` are broken or down.

    An option with the same `part` aims at it. `level` is how full a bilge is, from 0 to 1, and a
    `timer` counts the turns left of some `trouble`. Its `jobs` are answers to the prompt `asked`.
    """

    key: str
    label: str
    art: PartArt
    count: int = 1
    out: int = 0
    track: Track | None = None
    note: str = ""
    level: float = 0.0
    trouble: bool = False
    timer: int = 0
    asked: str = ""
    jobs: tuple[Option, ...] = ()


class Correction(Struct, frozen=True):
    """A value that a game master may well want to put right, in the players' words.

    `path` is from the unit. With no `choices`, which give each value its words, it is a number in
    some `measure`. If they are `boxes`, they run from none crossed off to all.
    """

    label: str
    path: str
    value: str
    choices: Sequence[tuple[str, str]] = ()
    boxes: bool = False
    measure: str = ""
    part: str = ""
    hint: str = ""

    @classmethod
    def of_words(cls, label: str, path: str, value: str | None, words: Mapping[Any, str]) -> Self:
        """For one of a few values, of which `none` stands for None."""
        return cls(label, path, value or "none", list(words.items()))

    @classmethod
    def of_boxes(cls, label: str, path: str, lost: int, total: int, part: str = "") -> Self:
        """For a value that counts the boxes crossed off."""
        counts = [(str(count), str(count)) for count in range(total + 1)]
        return cls(label, path, str(lost), counts, boxes=True, part=part)

    @classmethod
    def of_stock(cls, label: str, path: str, left: int, total: int, part: str = "") -> Self:
        """For a value that counts the boxes left."""
        counts = [(str(count), str(count)) for count in range(max(left, total), -1, -1)]
        return cls(label, path, str(left), counts, boxes=True, part=part)

    @property
    def reading(self) -> str:
        return dict(self.choices).get(self.value, f"{self.value} {self.measure}".strip())


class Card(Struct, frozen=True):
    """A unit's record sheet. `badges` are its present condition, `lines` its labelled figures.

    A vehicle is pictured from the side, as a `chassis` with its `parts`.
    """

    unit: str
    name: str
    side: str
    seat: str
    kind: str
    tracks: tuple[Track, ...] = ()
    badges: tuple[str, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()
    gone: str | None = None
    chassis: Chassis = ""
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(
        cls,
        unit: Unit,
        kind: str,
        *,
        tracks: Iterable[Track] = (),
        badges: Iterable[str] = (),
        lines: Iterable[tuple[str, str]] = (),
        chassis: Chassis = "",
        parts: Iterable[Part] = (),
    ) -> Self:
        """A unit's card. One that is gone has no badges."""
        condition = () if unit.gone else tuple(badges)
        who = unit.id, unit.name, unit.side, unit.seat
        figures = tuple(tracks), condition, tuple(lines)
        return cls(*who, kind, *figures, unit.gone, chassis, tuple(parts))
