"""A unit's record sheet."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from fullsteam.engine.state import Unit

__all__ = ["Card", "Track"]


class Track(Struct, frozen=True):
    """A row of boxes, such as wounds or crew, of which `lost` are crossed off."""

    label: str
    lost: int
    total: int


class Card(Struct, frozen=True):
    """A unit's record sheet. `badges` are its present condition, `lines` its labelled figures."""

    unit: str
    name: str
    side: str
    seat: str
    kind: str
    tracks: tuple[Track, ...] = ()
    badges: tuple[str, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()
    gone: str | None = None

    @classmethod
    def of(
        cls,
        unit: Unit,
        kind: str,
        *,
        tracks: Iterable[Track] = (),
        badges: Iterable[str] = (),
        lines: Iterable[tuple[str, str]] = (),
    ) -> Self:
        """A unit's card. One that is gone has no badges."""
        condition = () if unit.gone else tuple(badges)
        who = unit.id, unit.name, unit.side, unit.seat
        return cls(*who, kind, tuple(tracks), condition, tuple(lines), unit.gone)
