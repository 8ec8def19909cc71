"""Describes the fields of a type, for help texts and forms."""

from collections.abc import Sequence
from typing import Any

from msgspec import NODEFAULT, Struct, inspect, to_builtins

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options
from fullsteam.engine.shapes import Marks, section, shape_of, unwrap, written_fields
from fullsteam.engine.state import Unit

_FORMS: dict[type, str] = {
    inspect.BoolType: "truth",
    inspect.IntType: "whole",
    inspect.FloatType: "number",
    inspect.StructType: "table",
    inspect.DictType: "table",
}


class Field(Struct, frozen=True):
    """`form` is the kind of value; with `many`, the field is a list of them.

    `titles` name those `choices` that have a title, and `fields` describe a nested table. A form
    keeps it under the heading `fold`, and shows it `only` for some types of unit, if any are listed. One
    that gives a unit's `place` is no part of its design. A new entry starts with its `example`.
    """

    name: str
    about: str
    form: str
    choices: list[str]
    many: bool
    required: bool
    default: Any
    switch: bool
    titles: dict[str, str]
    fields: "list[Field]"
    takes_units: bool
    fold: str = ""
    only: list[str] = []
    place: bool = False
    example: str = ""


def describe(kind: type[Struct], options: Options, units: Sequence[Unit] = ()) -> list[Field]:
    """The fields that users write. One whose form is `unit` offers those `units` that fit it."""
    return [_describe(field, options, units) for field in written_fields(shape_of(kind))]


def describe_value(name: str, wanted: inspect.Type, options: Options) -> Field:
    """The same for a value that is no Struct's field, such as one of a table's."""
    return _describe(inspect.Field(name, name, wanted), options, ())


def placing_keys(kind: type[Struct]) -> list[str]:
    """A rule set's own keys for how a scenario sets a unit out."""
    return [field.name for field in shape_of(kind).fields if "place" in unwrap(field.type)[1]]


def switches(options: Options) -> list[Field]:
    return [field for field in describe(type(options), options) if field.switch]


def measure_of(rules: AnyRuleSet) -> str:
    """The unit of a rule set's bare distances: `in` or `m`."""
    width = next(field for field in shape_of(rules.scenario).fields if field.name == "width")
    return str(unwrap(width.type)[1].get("form", "in"))


def spelled(value: object) -> str:
    """A plain value as a user would type it."""
    if isinstance(value, list | tuple):
        return ", ".join(map(spelled, value))
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {spelled(item)}' for key, item in value.items())})"
    if isinstance(value, float):
        return f"{round(value, 4):.12g}"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _describe(field: inspect.Field, options: Options, units: Sequence[Unit]) -> Field:
    wanted, marks = unwrap(field.type)
    many, is_open = False, False
    while isinstance(wanted, inspect.UnionType | inspect.ListType | inspect.VarTupleType):
        if isinstance(wanted, inspect.UnionType):
            inner, *others = [k for k in wanted.types if not isinstance(k, inspect.NoneType)]
            is_open = bool(others) and isinstance(inner, inspect.LiteralType)
        else:
            inner, many = wanted.item_type, True
        wanted, inner_marks = unwrap(inner)
        marks = {**inner_marks, **marks}
    choices = {} if is_open else _choices(wanted, marks, options, units)
    return Field(
        name=field.name,
        about=marks.get("description", ""),
        form=marks.get("form") or _FORMS.get(type(wanted), "text"),
        choices=list(choices),
        many=many,
        required=field.required,
        default=None if field.default is NODEFAULT else to_builtins(field.default),
        switch=marks.get("switch", False),
        titles={choice: title for choice, title in choices.items() if isinstance(title, str)},
        fields=describe(wanted.cls, options, units)
        if isinstance(wanted, inspect.StructType)
        else [],
        takes_units=bool(marks.get("or_unit")) or "suggests" in marks,
        fold=marks.get("fold", ""),
        place="place" in marks,
        example=marks.get("example", "") if marks.get("example") in choices else "",
        only=[name for sort in marks.get("only", ()) for name in section(options, sort)],
    )


def _choices(
    wanted: inspect.Type, marks: Marks, options: Options, units: Sequence[Unit]
) -> dict[str, object]:
    """What a field may hold, each with its title if it has one."""
    if path := marks.get("names") or marks.get("suggests"):
        return {key: getattr(entry, "title", None) for key, entry in section(options, path).items()}
    if "unit" in marks:
        among = marks["unit"]
        return {u.id: u.name for u in units if not among or u.type in section(options, among)}
    if isinstance(wanted, inspect.LiteralType):
        return dict.fromkeys(map(str, wanted.values))
    if isinstance(wanted, inspect.BoolType):
        return dict.fromkeys(["true", "false"])
    return {}
