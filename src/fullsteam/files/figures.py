"""A rule set's options as the pages of a form: one for each weapon, species or table."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct, inspect, structs, to_builtins

from fullsteam.engine.errors import look_up
from fullsteam.engine.scenario import Options
from fullsteam.engine.shapes import shape_of, unwrap, written_fields
from fullsteam.files.fields import Field, describe, describe_value
from fullsteam.files.options import OWN_RULES
from fullsteam.files.values import as_written

GENERAL: Final = "general"


class Group(Struct, frozen=True):
    """Some options that go together. If it has `entries`, each is a page, and more can be added."""

    key: str
    entries: dict[str, str] | None = None


class Page(Struct, frozen=True):
    """The form for what is at a `path` in a house-rules file, with the stock figures as defaults.

    A table has `rows` in place of fields, and its one field describes their results.
    """

    path: list[str]
    fields: list[Field]
    rows: dict[str, Any] | None = None
    is_stock: bool = True


def groups(options: Options) -> list[Group]:
    found = [Group(GENERAL)]
    for key, (wanted, marks) in _sections(options).items():
        entries = getattr(options, key) if _has_pages(wanted, marks) else None
        titles = entries and {k: getattr(entry, "title", "") for k, entry in entries.items()}
        found.append(Group(key, titles))
    return found


def page(stock: Options, options: Options, key: str, entry: str = "", like: str = "") -> Page:
    """`like` is the entry that a new one began as a copy of."""
    sections = _sections(options)
    if key == GENERAL:
        apart = {*sections, *OWN_RULES}
        fields = [each for each in describe(type(options), options) if each.name not in apart]
        return Page([], _defaulting(fields, stock))
    wanted, marks = look_up("section", key, sections)
    path, usual, is_stock = [key], getattr(stock, key), True
    if _has_pages(wanted, marks):
        assert isinstance(wanted, inspect.DictType)
        path, usual, is_stock = [key, entry], usual.get(like or entry), entry in usual
        wanted, marks = unwrap(wanted.value_type)
    if isinstance(wanted, inspect.StructType):
        return Page(path, _defaulting(describe(wanted.cls, options), usual), None, is_stock)
    assert isinstance(wanted, inspect.DictType)
    if "rows" in marks:
        return Page(
            path, [describe_value("result", wanted.value_type, options)], usual or {}, is_stock
        )
    fields = [describe_value(name, wanted.value_type, options) for name in getattr(options, key)]
    return Page(path, [_usually(each, usual.get(each.name)) for each in fields])


def _sections(options: Options) -> dict[str, tuple[inspect.Type, Any]]:
    every = {field.name: unwrap(field.type) for field in written_fields(shape_of(type(options)))}
    tables = inspect.StructType | inspect.DictType
    return {
        k: each for k, each in every.items() if isinstance(each[0], tables) and k not in OWN_RULES
    }


def _has_pages(wanted: inspect.Type, marks: Any) -> bool:
    if not isinstance(wanted, inspect.DictType) or "rows" in marks:
        return False
    return isinstance(unwrap(wanted.value_type)[0], inspect.StructType | inspect.DictType)


def _defaulting(fields: Sequence[Field], usual: object) -> list[Field]:
    return [_usually(each, getattr(usual, each.name)) for each in fields] if usual else [*fields]


def _usually(field: Field, value: Any) -> Field:
    if isinstance(value, Struct):
        return structs.replace(field, fields=_defaulting(field.fields, value), required=False)
    plain = [as_written(each) for each in value] if field.fields and value else to_builtins(value)
    return structs.replace(field, default=plain, required=False)
