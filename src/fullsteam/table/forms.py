"""The game master's forms: a new unit's keys, procedures' keys, and a unit's values."""

import shlex
from collections.abc import Iterator
from typing import TypedDict

from msgspec import Struct, structs

from fullsteam.engine.cards import Correction
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState, Unit
from fullsteam.files.fields import Field, describe, spelled
from fullsteam.play.edits import plain_unit
from fullsteam.play.rulings import procedures
from fullsteam.printing.rulebook import Switch, switches_in_force


class Procedure(Struct, frozen=True):
    name: str
    summary: str
    example: dict[str, str]
    keys: list[Field]


class Forms(Struct, frozen=True):
    placement: list[Field]
    switches: list[Switch]
    procedures: list[Procedure]


def forms(rules: AnyRuleSet, view: AnyState) -> Forms:
    return Forms(
        describe(rules.placement, view.options, view.in_play()),
        switches_in_force(view.options),
        [
            Procedure(
                procedure.name,
                procedure.summary,
                dict(word.split("=", 1) for word in shlex.split(procedure.example)),
                [_with_units(key, view) for key in describe(procedure.keys, view.options)],
            )
            for procedure in procedures(rules)
        ],
    )


def _with_units(field: Field, view: AnyState) -> Field:
    """Offer the units in play that could fill a field: no dinosaur where a vehicle is wanted."""
    if not field.takes_units:
        return field
    units = [unit.id for unit in view.in_play() if field.many or unit.type in field.choices]
    return structs.replace(field, choices=list(dict.fromkeys([*units, *field.choices])))


class Sheet(Struct, frozen=True):
    """`conditions` are the titles of all those in force, of which the unit has `held`."""

    corrections: list[Correction]
    conditions: dict[str, str]
    held: tuple[str, ...]
    note: str


def sheet(rules: AnyRuleSet, view: AnyState, unit: Unit) -> Sheet:
    titles = {name: condition.title for name, condition in view.options.conditions.items()}
    return Sheet(list(rules.corrections(view, unit)), titles, unit.conditions, unit.note)


class Editable(TypedDict):
    path: str
    value: str
    choices: list[str]


def editable_values(unit: Unit, view: AnyState) -> list[Editable]:
    """Every value of a unit that can be edited, by its dotted path."""
    plain = plain_unit(unit)
    return [
        {
            "path": path,
            "value": value,
            "choices": _choices(field, unit) if path == field.name and not field.many else [],
        }
        for field in describe(type(unit), view.options, view.in_play())
        for path, value in _leaves(field.name, plain.get(field.name))
    ]


def _choices(field: Field, unit: Unit) -> list[str]:
    if field.name == "gone" and unit.gone:
        return [unit.gone, spelled(None)]  # The second puts it back in play.
    if field.choices and field.default is None and not field.required:
        return [*field.choices, spelled(None)]
    return field.choices


def _leaves(path: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, list | tuple) and any(
        isinstance(item, dict | list | tuple) for item in value
    ):
        value = {str(number): item for number, item in enumerate(value, 1)}
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{path}.{key}", inner)
    else:
        yield path, spelled(value)
