"""States as bytes: whole, or as their changes from the step before.

Options and scenario seldom change, so they are kept apart from the rest.
"""

from typing import Any, TypeVar

from msgspec import Struct, convert, json, structs, to_builtins

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState
from fullsteam.files.latecomers import lacking
from fullsteam.files.options import stock_options

StateT = TypeVar("StateT", bound=AnyState)

FIXED = ("options", "scenario")


def snapshot(state: AnyState) -> bytes:
    return json.encode({k: v for k, v in structs.asdict(state).items() if k not in FIXED})


class Changes(Struct, frozen=True, array_like=True):
    """The `fields` of a state, and the `units`, that are not as they were after the step `since`."""

    since: int
    fields: dict[str, Any]
    units: dict[str, Any]

    def apply_to(self, stored: dict[str, Any]) -> None:
        stored.update(self.fields)
        stored["units"].update(self.units)


def changes(since: int, before: AnyState, after: AnyState) -> Changes | None:
    """None if the state is better stored whole, as it is at the start of each turn."""
    if before.turn != after.turn or list(before.units) != list(after.units):
        return None
    pairs = zip(before.units.values(), after.units.items(), strict=True)
    units = {key: unit for was, (key, unit) in pairs if unit is not was}
    fields = {
        name: value
        for name, value in structs.asdict(after).items()
        if name != "units" and name not in FIXED and value != getattr(before, name)
    }
    return Changes(since, fields, units) if 2 * len(units) <= len(after.units) else None


def as_stored(state: StateT) -> StateT:
    """The state as a save would give it back, which proves that it can be stored and opened."""
    fixed = {name: getattr(state, name) for name in FIXED}
    return convert(json.decode(snapshot(state)) | fixed, type(state))


def restore(rules: AnyRuleSet, version: int, stored: dict[str, Any]) -> AnyState:
    """A state from the plain values stored when the rule set had `version` upgrades."""
    for upgrade in rules.upgrades[version:]:
        upgrade(stored)
    if missing := {*rules.options.__struct_fields__} - {*stored["options"]}:
        stock = to_builtins(stock_options(rules))  # For rules that have been added since.
        stored["options"] |= {name: stock[name] for name in missing}
    for section, name in lacking(rules.options, stored["options"]):
        stored["options"][section][name] = to_builtins(getattr(stock_options(rules), section)[name])
    state: AnyState = convert(stored, rules.state)
    return state
