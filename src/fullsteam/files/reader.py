"""Reads plain values into a rule set's types, finding every problem rather than the first.

Scenarios, house rules, flags, procedure keys and a game master's edits all come through here.
Values are laid over a `base` where there is one, so a house rule names only what it changes.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any, Final, NamedTuple, TypeVar, cast

from msgspec import Struct, inspect

from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.quantities import plain, slug, whole_number
from fullsteam.engine.scenario import Options
from fullsteam.engine.schema import Place, Problem
from fullsteam.engine.shapes import section, shape_of, unwrap, written_fields
from fullsteam.engine.tables import ordered_rows
from fullsteam.files.bounds import bounded
from fullsteam.files.document import key_name
from fullsteam.files.scalars import read_scalar
from fullsteam.files.syntax import MOST_PROBLEMS

T = TypeVar("T", bound=Struct)

EMPTY_LIST: Final = "[]"  # As text, in a flag or a cell.
_INCOMPLETE: Final = "needs a value for"


class _Reference(NamedTuple):
    place: Place
    name: str
    section: str
    or_unit: bool


class Reader:
    """Read a value, then ask for `problems`; the value means nothing unless there are none."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._references: list[_Reference] = []

    def read(self, raw: object, kind: type[T], base: T | None = None, place: Place = ()) -> T:
        return cast(T, self._value(raw, shape_of(kind), base, place))

    def problems(self, options: Options | None, units: Collection[str] = ()) -> list[Problem]:
        """All that was wrong, with every name that is not in `options` or among `units`."""
        found = list(self._problems)
        for place, name, path, or_unit in self._references if options else ():
            assert options is not None
            known = section(options, path)
            if name not in known and not (or_unit and name in units):
                what = path.rpartition(".")[2].replace("_", " ")
                choices = (
                    [*known, *(units if or_unit else ())] if len(found) < MOST_PROBLEMS else []
                )
                found.append((place, unknown(f"name among the {what}:", name, choices)))
        return found

    def _unknown(self, what: str, given: str, choices: Iterable[str]) -> str:
        """Finding the nearest choice is slow, so it is skipped for problems that are only counted."""
        return unknown(what, given, choices if len(self._problems) < MOST_PROBLEMS else ())

    def _value(self, raw: Any, wanted: inspect.Type, base: Any, place: Place) -> Any:
        wanted, marks = unwrap(wanted)
        try:
            if "read" in marks:
                raw = marks["read"](raw)
            if "names" in marks:
                self._references.append(_Reference(place, raw, marks["names"], marks["or_unit"]))
            match wanted:
                case inspect.StructType():
                    return self._struct(raw, wanted, base, place)
                case inspect.DictType() if "rows" in marks:
                    return bounded(self._rows(raw, wanted, marks["rows"], place), wanted)
                case inspect.DictType():
                    return bounded(self._entries(raw, wanted, base or {}, place), wanted)
                case inspect.ListType() | inspect.VarTupleType() | inspect.TupleType():
                    return self._items(raw, wanted, base, place)
                case inspect.UnionType():
                    return self._either(raw, wanted, base, place)
            return read_scalar(raw, wanted)
        except BadInput as error:
            self._problems += [(place, cause) for cause in error.args]
            return base

    def _struct(self, raw: Any, shape: inspect.StructType, base: Any, place: Place) -> Any:
        fields = {field.name: field for field in written_fields(shape)}
        kept = isinstance(base, shape.cls)
        values = {field.name: getattr(base, field.name) for field in shape.fields} if kept else {}
        given: set[str] = set()
        before = len(self._problems)
        for key, value in _table(raw).items():
            name = key_name(key)
            if name == shape.tag_field and value == shape.tag:
                continue
            if name not in fields:
                self._problems.append(((*place, key), self._unknown("key", key, fields)))
            elif name in given:
                self._problems.append(((*place, key), "is given twice."))
            else:
                given.add(name)
                values[name] = self._value(
                    value, fields[name].type, values.get(name), (*place, key)
                )
        if missing := [f.name for f in shape.fields if f.required and f.name not in values]:
            raise BadInput(f"{_INCOMPLETE} {', '.join(missing)}.")
        return shape.cls(**values) if len(self._problems) == before else base

    def _entries(self, raw: Any, wanted: inspect.DictType, base: Any, place: Place) -> Any:
        entries = dict(base)
        given: set[str] = set()
        for key, value in _table(raw).items():
            name = key if key in entries else slug(key)
            if name in given:
                raise BadInput(f"{quoted(key)} is given twice.")
            given.add(name)
            model = entries.get(name)
            if isinstance(value, dict) and "like" in value:
                value = dict(value)  # noqa: PLW2901
                if (like := slug(value.pop("like"))) not in entries:
                    cause = self._unknown("entry", like, entries)
                    self._problems.append(((*place, key, "like"), cause))
                    continue
                model = entries[like]
            before = len(self._problems)
            entries[name] = self._value(value, wanted.value_type, model, (*place, key))
            if model is None and base and len(self._problems) > before:
                self._suspect_a_slip((*place, key), name, base)
        return entries

    def _suspect_a_slip(self, place: Place, name: str, known: Iterable[str]) -> None:
        """A new entry that lacks its values may be an old one, misspelt."""
        where, cause = self._problems[-1]
        if where == place and cause.startswith(_INCOMPLETE):
            advice = f'A new one {cause} It may begin as a copy, with like = "{next(iter(known))}".'
            self._problems[-1] = place, f"{self._unknown('entry', name, known)} {advice}"

    def _rows(self, raw: Any, wanted: inspect.DictType, ends: tuple[int, int], place: Place) -> Any:
        results = {
            label: self._value(result, wanted.value_type, None, (*place, label))
            for label, result in _table(raw).items()
        }
        return {tidy: results[label] for tidy, label in ordered_rows(results, *ends).items()}

    def _items(self, raw: Any, wanted: Any, base: Any, place: Place) -> Any:
        if isinstance(raw, dict) and base:
            items, changes = dict(enumerate(base)), {_index(k, len(base)): raw[k] for k in raw}
        else:
            changes = _numbered(raw)
            items = dict.fromkeys(changes)
        bounded(list(items), wanted)  # First, so that a huge list is refused unread.
        fixed = isinstance(wanted, inspect.TupleType)
        if fixed:
            _refuse_gaps(items, len(wanted.item_types))
        for index, value in changes.items():
            kind = wanted.item_types[index] if fixed else wanted.item_type
            items[index] = self._value(value, kind, items[index], (*place, index))
        return (list if isinstance(wanted, inspect.ListType) else tuple)(items.values())

    def _either(self, raw: Any, wanted: inspect.UnionType, base: Any, place: Place) -> Any:
        nothing = raw is None or (isinstance(raw, str) and plain(raw) in ("", "none"))
        if nothing and wanted.includes_none:
            return None
        for kind in wanted.types:
            # What is being changed keeps its type, so any complaint is about that type's keys.
            same = isinstance(kind, inspect.StructType) and type(base) is kind.cls
            if same and isinstance(raw, dict) and base.__struct_config__.tag_field not in raw:
                return self._value(raw, kind, base, place)
        *others, last = [kind for kind in wanted.types if not isinstance(kind, inspect.NoneType)]
        for kind in others:
            trial = Reader()
            trial._value(raw, kind, base, place)
            if not trial._problems:
                return self._value(raw, kind, base, place)
        return self._value(raw, last, base, place)


def _table(raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise BadInput(f"should be a table of keys and values, not {quoted(raw)}.")
    return raw


def _numbered(raw: object) -> dict[int, Any]:
    """The entries of a list, which may also be written `a, b` or under the keys 1, 2 and so on."""
    if isinstance(raw, dict):
        if not raw or not all(re.fullmatch("[1-9][0-9]{0,5}", key) for key in raw):
            raise BadInput("should be a list. Head each entry with double brackets: [[...]].")
        return {int(key) - 1: raw[key] for key in sorted(raw, key=int)}
    if isinstance(raw, str):
        raw = [item.strip() for item in raw.split(",") if item.strip() and raw != EMPTY_LIST]
    return dict(enumerate(raw if isinstance(raw, list | tuple) else [raw]))


def _refuse_gaps(indexes: Collection[int], length: int) -> None:
    """Each entry of a pair, or the like, has a type of its own, so all must be in their places."""
    if len(indexes) != length:
        raise BadInput(f"needs {length}, not {len(indexes)}.")
    if gaps := {*range(length)} - {*indexes}:
        raise BadInput(f"has no entry {min(gaps) + 1}.")


def _index(key: str, length: int) -> int:
    if not 1 <= (number := whole_number(key)) <= length:
        raise BadInput(f"has entries 1 to {length}, and no entry {number}.")
    return number - 1
