"""Reads values that may be faulty: what is at fault is left out, and the rest is read again.

Checks between fields need sound values. A review sifts a file so as to list its every problem, and
the editor sifts a draft so as to draw the rest of it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from fullsteam.engine.scenario import Options
from fullsteam.engine.schema import Place, Problem
from fullsteam.files.document import key_name
from fullsteam.files.reader import Reader

T = TypeVar("T", bound=Struct)


class Reading(NamedTuple, Generic[T]):
    """`value` means nothing unless it was `judged`, which it is once each field is sound."""

    value: T
    judged: bool
    problems: list[Problem]


class Sieve:
    """Plain values with their faulty parts left out. Places are always those of the whole.

    A fault costs the key that holds it or, with `whole_entries`, its entry in a top-level list.
    """

    def __init__(self, whole: Any, *, whole_entries: bool = False) -> None:
        self.left_out: set[Place] = set()
        self.lost_tables: dict[Place, dict[str, Any]] = {}
        self._whole = whole
        self._holder = self._entry_holding if whole_entries else self._key_holding
        self._above: set[Place] = set()
        self._kept: dict[Place, list[int]] = {}

    def readings(
        self,
        kind: type[T],
        judge: Callable[[T], Iterable[Problem]],
        base: T | None = None,
        options: Options | None = None,
    ) -> Iterator[Reading[T]]:
        """Each without what was at fault in the last, until there is no more to leave out.

        Names are looked up in `options`, or in the value itself if that is what is being read.
        """
        while True:
            reader = Reader()
            value = reader.read(self._without(self._whole, ()), kind, base)
            own = value if isinstance(value, Options) and value is not base else None
            unsound = reader.problems(options or own)
            problems = [(self.origin(place), cause) for place, cause in unsound or judge(value)]
            yield Reading(value, not unsound, problems)
            if not self._leave_out(place for place, _ in problems):
                return

    def origin(self, place: Place) -> Place:
        """Where a place in the last reading was before lists were shortened."""
        origin: Place = ()
        for part in place:
            kept = self._kept.get(_compared(origin))
            origin += (kept[part] if kept and isinstance(part, int) else part,)
        return origin

    def touches(self, place: Place) -> bool:
        """Whether a place is, holds or lies within something that was left out."""
        place = _compared(place)
        within = (place[: end + 1] in self.left_out for end in range(len(place)))
        return place in self._above or any(within)

    def _leave_out(self, places: Iterable[Place]) -> bool:
        """Whether there was anything more to leave out."""
        holders = {_compared(holder) for holder in map(self._holder, places) if holder}
        holders -= self.left_out
        self.left_out |= holders
        self._above |= {holder[:end] for holder in holders for end in range(len(holder))}
        return bool(holders)

    def _key_holding(self, place: Place) -> Place:
        """The innermost key, or table in a list, that was written on the way to a place."""
        value, length = self._whole, 0
        for end, part in enumerate(place, 1):
            keyed = isinstance(value, dict) and part in value
            if not keyed and not (isinstance(value, list) and isinstance(part, int)):
                break
            value = value[part]
            if keyed or isinstance(value, dict):
                length = end
        return place[:length]

    def _entry_holding(self, place: Place) -> Place:
        match place:
            case (key, int(), *_) if isinstance(self._whole.get(key), list):
                return place[:2]
        return ()

    def _without(self, value: Any, place: Place) -> Any:
        if place not in self._above or not isinstance(value, dict | list):
            return value
        kept = {}
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if (inner := (*place, *_compared((key,)))) not in self.left_out:
                kept[key] = self._without(item, inner)
            elif isinstance(item, dict):
                self.lost_tables[(*place, key)] = item
        if isinstance(value, dict):
            return kept
        self._kept[place] = list(kept)
        return list(kept.values())


def _compared(place: Place) -> Place:
    return tuple(key_name(part) if isinstance(part, str) else part for part in place)
