"""States as bytes. Options and scenario seldom change, so they are kept apart from the rest."""

from typing import Any, TypeVar

from msgspec import convert, json, structs

from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState

StateT = TypeVar("StateT", bound=AnyState)

FIXED = ("options", "scenario")


def snapshot(state: AnyState) -> bytes:
    return json.encode({k: v for k, v in structs.asdict(state).items() if k not in FIXED})


def as_stored(state: StateT) -> StateT:
    """The state as a save would give it back, which proves that it can be stored and opened."""
    fixed = {name: getattr(state, name) for name in FIXED}
    return convert(json.decode(snapshot(state)) | fixed, type(state))


def restore(rules: AnyRuleSet, version: int, stored: dict[str, Any]) -> AnyState:
    """A state from the plain values stored when the rule set had `version` upgrades."""
    for upgrade in rules.upgrades[version:]:
        upgrade(stored)
    state: AnyState = convert(stored, rules.state)
    return state
