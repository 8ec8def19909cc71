"""An edit in words, with each part told only to the seats that can see it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import structs, to_builtins

from fullsteam.engine.context import SeenBy
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.engine.state import AnyState, Unit
from fullsteam.engine.wording import listed
from fullsteam.files.fields import spelled
from fullsteam.files.options import differences
from fullsteam.play.edits import plain_unit


class Change(NamedTuple):
    """`subject` is the id of a unit, so that a change to one is never taken for its namesake's."""

    verb: str
    words: str
    subject: str = ""


def account_of(rules: AnyRuleSet, before: AnyState, after: AnyState) -> list[tuple[str, SeenBy]]:
    """Lines for the journal, each with its audience. There are none if nothing has changed."""
    truth = list(_changes(before, after))
    seats = [ONLOOKER, *before.scenario.seats()]
    audiences: dict[Change, list[str]] = {change: [] for change in truth}
    for seat in seats:
        was, now = rules.view(before, seat), rules.view(after, seat)
        for seen in truth if was is before and now is after else _changes(was, now):
            was_hidden = seen.verb == "adds" and seen.subject in before.units
            change = seen._replace(verb="reveals") if was_hidden else seen
            if change in audiences or change.verb in ("reveals", "hides"):
                audiences.setdefault(change, []).append(seat)
    lines: dict[tuple[str, SeenBy], list[str]] = {}
    for change, told in audiences.items():
        seen_by = None if told == seats else tuple(told)
        lines.setdefault((change.verb, seen_by), []).append(change.words)
    return [
        (f"The game master {verb} {listed(words)}.", seen_by)
        for (verb, seen_by), words in lines.items()
    ]


def _changes(before: AnyState, after: AnyState) -> Iterator[Change]:
    for path, old, new in differences(_setting(before), _setting(after)):
        if path != "options.changed":
            yield Change("changes", f"{path} from {spelled(old)} to {spelled(new)}")
    for key, unit in (before.units | after.units).items():
        if key not in before.units:
            yield Change("adds", unit.name, key)
        elif key not in after.units:
            yield Change("hides", unit.name, key)
        elif unit != before.units[key]:
            yield from _changes_to(before.units[key], unit)


def _setting(state: AnyState) -> Any:
    """All but the units, as plain values."""
    return to_builtins(structs.replace(state, units={}))


def _changes_to(was: Unit, now: Unit) -> Iterator[Change]:
    for key, old, new in differences(plain_unit(was), plain_unit(now)):
        if (key, new) == ("gone", "removed"):
            yield Change("removes", was.name, was.id)
        else:
            words = f"{was.name}'s {key.replace('_', ' ')} from {spelled(old)} to {spelled(new)}"
            yield Change("changes", words, was.id)
