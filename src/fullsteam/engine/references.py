"""Checks every field that is marked as naming a unit or a side."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache

from msgspec import Struct

from fullsteam.engine.errors import unknown
from fullsteam.engine.schema import Place, Problem
from fullsteam.engine.shapes import Marks, parts_of, section, shape_of


class References:
    """What may be named: the units, whose `types` are given by id, and the `sides`.

    With None for the one, or none of the other, such names are not checked.
    """

    def __init__(
        self, options: object, types: Mapping[str, str] | None, sides: Collection[str]
    ) -> None:
        self._options = options
        self._types = types
        self._sides = sides

    def dangling(
        self, owner: Struct, place: Place = (), without: Collection[str] = ()
    ) -> Iterator[Problem]:
        """Each name within `owner` that names nothing, leaving out some of its fields."""
        for field, marks in _referring_in(owner):
            if field not in without and (held := getattr(owner, field)) is not None:
                yield from self._within(held, marks, (*place, field))

    def _within(self, value: object, marks: Marks, place: Place) -> Iterator[Problem]:
        if isinstance(value, str):
            if cause := self._objection(value, marks):
                yield place, cause
        elif isinstance(value, Struct):
            yield from self.dangling(value, place)
        elif isinstance(value, dict):
            for key, item in value.items():
                yield from self._within(item, marks, (*place, key))
        elif isinstance(value, list | tuple):
            for index, item in enumerate(value):
                yield from self._within(item, marks, (*place, index))

    def _objection(self, name: str, marks: Marks) -> str:
        if "side" in marks and self._sides and name not in self._sides:
            return unknown("side", name, self._sides)
        if "unit" in marks and (types := self._types) is not None:
            kinds = section(self._options, marks["unit"]) if marks["unit"] else None
            if name not in types or (kinds is not None and types[name] not in kinds):
                fitting = [unit for unit in types if kinds is None or types[unit] in kinds]
                return unknown(marks["noun"], name, fitting)
        return ""


def _referring_in(owner: Struct) -> list[tuple[str, Marks]]:
    kind: type = type(owner)
    return _referring(kind)


@cache
def _referring(kind: type) -> list[tuple[str, Marks]]:
    """The fields with a name somewhere in them, and the marks of those that hold one themselves."""
    found: list[tuple[str, Marks]] = []
    for field in shape_of(kind).fields:
        if any(_refers(marks) for _, marks in parts_of(field.type, in_structs=True)):
            own = (marks for _, marks in parts_of(field.type, in_structs=False) if _refers(marks))
            found.append((field.name, next(own, {})))
    return found


def _refers(marks: Marks) -> bool:
    return "unit" in marks or "side" in marks
