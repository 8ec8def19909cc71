"""An edit in words, with each part told only to the seats that can see it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import structs, to_builtins

from fullsteam.engine.cards import Correction
from fullsteam.engine.context import SeenBy
from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.house_rules import Condition, Trigger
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
    truth = list(_changes(rules, before, after))
    seats = [ONLOOKER, *before.scenario.seats()]
    audiences: dict[Change, list[str]] = {change: [] for change in truth}
    for seat in seats:
        was, now = rules.seen_by(before, seat), rules.seen_by(after, seat)
        for seen in truth if was is before and now is after else _changes(rules, was, now):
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


def _changes(rules: AnyRuleSet, before: AnyState, after: AnyState) -> Iterator[Change]:
    setting = _setting(after)
    for path, old, new in differences(_setting(before), setting):
        if path == "options.triggers":
            yield from _to_triggers(before.options.triggers, after.options.triggers)
        elif old is None and isinstance(new, dict):
            among, _, key = path.rpartition(".")
            title = new.get("title") or key
            if among == "options.conditions":
                yield Change("adds", f"the condition “{title}”")
            else:
                yield Change("adds", f"“{title}” to {_in_words(among, setting)}")
        elif path != "options.changed" and not path.startswith("scenario.pictures."):
            yield Change(
                "changes", f"{_in_words(path, setting)} from {spelled(old)} to {spelled(new)}"
            )
    for key, unit in (before.units | after.units).items():
        if key not in before.units:
            yield Change("adds", unit.name, key)
        elif key not in after.units:
            yield Change("hides", unit.name, key)
        elif unit != (was := before.units[key]):
            worded = {each.path: each for each in rules.corrections(before, was)}
            yield from _changes_to(was, unit, worded)
            yield from _to_conditions(
                was, unit, before.options.conditions | after.options.conditions
            )


def _in_words(path: str, setting: Any) -> str:
    """Such as "the HMG's dice" or "the rocketeer tables (1-3)": by the last thing with a title."""
    root, *keys = path.split(".")
    owner, holder = "the scenario's" if root == "scenario" else "the", setting[root]
    words: list[str] = []
    for depth, key in enumerate(keys):
        if depth and holder.get("title"):
            owner, words = f"the {holder['title']}'s", []
        words.append(key.replace("_", " "))
        holder = holder.get(key) or {}
    *among, last = words or [root]
    return " ".join([owner, *reversed(among), f"({last})" if among else last])


def _to_triggers(before: Sequence[Trigger], after: Sequence[Trigger]) -> Iterator[Change]:
    kept, old = ({trigger.slug for trigger in each} for each in (after, before))
    for new in (trigger for trigger in after if trigger not in before):
        yield Change("rewrites" if new.slug in old else "adopts", f"the rule “{new.title}”")
    yield from (Change("drops", f"the rule “{t.title}”") for t in before if t.slug not in kept)


def _setting(state: AnyState) -> Any:
    """All but the units, as plain values."""
    return to_builtins(structs.replace(state, units={}, opened=0))


def _to_conditions(was: Unit, now: Unit, known: Mapping[str, Condition]) -> Iterator[Change]:
    for name in dict.fromkeys(was.conditions + now.conditions):
        if name not in was.conditions:
            yield Change("marks", f"{was.name} “{known[name].title}”", was.id)
        elif name not in now.conditions:
            yield Change("rids", f"{was.name} of “{known[name].title}”", was.id)


def _changes_to(was: Unit, now: Unit, worded: Mapping[str, Correction]) -> Iterator[Change]:
    if (was.x, was.y) != (now.x, now.y):
        yield Change("moves", f"{was.name} to {now.x:g}, {now.y:g}", was.id)
    for key, old, new in differences(plain_unit(was), plain_unit(now)):
        if (key, new) == ("gone", "removed"):
            yield Change("removes", was.name, was.id)
        elif (key, new) == ("gone", None):
            yield Change("brings on" if old == IN_RESERVE else "brings back", was.name, was.id)
        elif key == "heading":
            yield Change("turns", f"{was.name} to face {now.heading:g}°", was.id)
        elif key == "note":
            words = f"“{new}” on {was.name}" if new else f"the note on {was.name}"
            yield Change("notes" if new else "rubs out", words, was.id)
        elif key not in ("x", "y", "conditions"):
            plain = Correction(re.sub("[._]", " ", key), key, "")
            ends = [structs.replace(worded.get(key, plain), value=spelled(v)) for v in (old, new)]
            what = f"{was.name}'s {ends[0].label}"
            yield Change("changes", f"{what} from {ends[0].reading} to {ends[1].reading}", was.id)
