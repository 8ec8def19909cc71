"""Numbering units that would share an id or a name, without counting from 1 for each."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count, islice
from typing import Any


class Register:
    """The names of some units. More may be added, but none taken away or renamed."""

    def __init__(self, units: dict[str, Any]) -> None:
        self.units = units
        self._bearers: dict[str, list[str]] = {}
        self._entered = 0
        self._reached: dict[tuple[str, str], int] = {}

    def bearers(self, name: str) -> list[str]:
        """The ids of the units with a name."""
        for unit in islice(reversed(self.units.values()), len(self.units) - self._entered):
            self._bearers.setdefault(unit.name, []).append(unit.id)
        self._entered = len(self.units)
        return self._bearers.get(name, [])

    def first_free(self, series: tuple[str, str], is_taken: Callable[[int], bool]) -> int:
        """The lowest number of a series that is not taken."""
        number = self._reached.get(series, 1)
        while is_taken(number):
            number += 1
        self._reached[series] = number
        return number


_KEPT: ContextVar[Register | None] = ContextVar("register", default=None)


@contextmanager
def setting_out(units: dict[str, Any]) -> Iterator[None]:
    """Keep one register for as long as units are only being added."""
    token = _KEPT.set(register_of(units))
    try:
        yield
    finally:
        _KEPT.reset(token)


def register_of(units: dict[str, Any]) -> Register:
    kept = _KEPT.get()
    return kept if kept and kept.units is units else Register(units)


def free_id(stem: str, taken: Collection[str]) -> str:
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in ids if each not in taken)
