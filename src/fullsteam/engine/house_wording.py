"""Users' triggers and conditions as rules that can be cited, with what they do put into words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from fullsteam.engine.house_rules import (
    TURN_END,
    TURN_START,
    USER,
    Condition,
    Cure,
    Sort,
    Trigger,
    slug_of_cure,
)
from fullsteam.engine.latitude import Latitude
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.scenario import Options
from fullsteam.engine.shapes import section
from fullsteam.engine.state import Unit
from fullsteam.engine.wording import as_text, capitalised, counted, listed

MOMENTS: Final = {
    TURN_START: "a turn begins",
    TURN_END: "a turn ends",
    "attacked": "a unit attacks, in any way",
    "hurt": "a unit is hurt",
    "lost": "a unit is lost",
    "moved": "a unit moves",
    "fault": "a unit has a fault",
    "mended": "a unit is mended",
    "spotted": "a unit spots something",
    "scored": "a unit scores",
}
"""What a trigger may be on in any rule set."""

_WHOM: Final = {
    "unit": "the unit",
    "target": "its target",
    "culprit": "whoever did it",
    "friends": "each other unit of its side",
}


def rule_of(trigger: Trigger, words: str = "") -> Rule:
    return Rule(trigger.slug, USER, as_text(words), heading=trigger.title)


def rule_of_cure(options: Options, name: str, words: str = "") -> Rule:
    return Rule(slug_of_cure(name), USER, as_text(words), heading=options.conditions[name].title)


def deeds(options: Options, trigger: Trigger, unit: Unit | None) -> str:
    """What a trigger has just done, for the journal."""
    done = _effects(options, trigger)
    deed = f"{unit.name} {done}" if unit and done else ""
    return ". ".join(filter(None, [deed, _said(trigger, unit)]))


def _said(trigger: Trigger, unit: Unit | None) -> str:
    return trigger.say.replace("{unit}", unit.name if unit else "").removesuffix(".")


def events(chapters: Sequence[Chapter], options: Options) -> dict[str, str]:
    """All that a trigger may be on, each with words that can follow "when"."""
    rules = {r.slug: f"“{c.title}: {r.title}” applies" for c in chapters for r in c.rules}
    triggers = {each.slug: f"“{each.title}” takes effect" for each in options.triggers if each.on}
    cures = {slug_of_cure(k): f"“{each.title}” wears off" for k, each in options.conditions.items()}
    return MOMENTS | rules | triggers | cures


def own_chapter(chapters: Sequence[Chapter], latitude: Latitude, options: Options) -> Chapter:
    """Each in the user's own words, followed by what the program makes of it."""
    chapter, known = Chapter(USER, "Your house rules"), events(chapters, options)
    for trigger in options.triggers:
        exactly = _trigger(options, latitude, trigger, known)
        chapter.rules.append(rule_of(trigger, f"{trigger.text} {exactly}".strip()))
    for name, condition in options.conditions.items():
        chapter.rules.append(rule_of_cure(options, name, meaning(latitude, condition)))
    return chapter


def meaning(latitude: Latitude, condition: Condition) -> str:
    changes = [
        f"{by:+} to {latitude.figures.get(key, key)}" for key, by in condition.figures.items()
    ]
    effects = [
        *([f"cannot {verbs(latitude, condition.forbids)}"] if condition.forbids else ()),
        *([f"has {listed(changes)}"] if changes else ()),
    ]
    does = f"The unit {', and '.join(effects)}." if effects else ""
    sentences = [condition.text, does, *_ends(latitude, condition.clears)]
    return " ".join(filter(None, sentences)) or "A mark, with no effect of its own."


def _ends(latitude: Latitude, cure: Cure) -> Iterator[str]:
    roll = f"on {cure.on} with {cure.roll}" if cure.roll else ""
    if cure.action:
        cost = f", and not {verbs(latitude, cure.costs)}" if cure.costs else ""
        yield f"As a turn begins it may choose “{cure.action}”{cost}."
        yield f"That clears it as the turn ends{roll and f', {roll}'}."
    elif roll:
        yield f"It clears at the end of each later turn, {roll}."
    if cure.turns is not None:
        later = f" and {counted(cure.turns, 'more', 'more')}" if cure.turns else ""
        yield f"It lasts for that turn{later}{' at most' if roll or cure.action else ''}."


def verbs(latitude: Latitude, kinds: Sequence[str]) -> str:
    return " or ".join(latitude.orders.get(kind, kind) for kind in kinds)


def _trigger(
    options: Options, latitude: Latitude, trigger: Trigger, known: Mapping[str, str]
) -> str:
    if not trigger.on:
        return "The players apply this rule themselves."
    when = trigger.when
    tests = [
        when.turn and f"the turn is {when.turn}",
        when.natural and f"{_dice_show(when.at_least)} {when.natural}",
        *(f"“{name.replace('-', ' ')}” is {to}" for name, to in when.results.items()),
        when.weapon and f"the weapon is {_one_of(options, latitude.weapons, when.weapon)}",
        (sort := _sort(options, latitude, when)) and f"the unit {sort}",
    ]
    cause = " or ".join(known.get(name, name) for name in trigger.on)
    if {*trigger.on} <= {TURN_START, TURN_END} and not trigger.is_herald:
        cause += ", for each unit"
    if held := [test for test in tests if test]:
        cause += f", if {listed(held)}"
    whom = _WHOM[trigger.to]
    if only := _sort(options, latitude, trigger.only):
        whom += f", if it {only},"
    done = _effects(options, trigger)
    effects = [done and f"{whom} {done}", trigger.say and f"the log says “{trigger.say}”"]
    roll = f"on {when.on} with {when.roll}, " if when.roll else ""
    return capitalised(f"when {cause}: {roll}{', and '.join(filter(None, effects))}.")


def _dice_show(count: int) -> str:
    return "a die shows a natural" if count == 1 else f"at least {count} dice show a natural"


def _sort(options: Options, latitude: Latitude, sort: Sort) -> str:
    tests = [
        sort.type and f"is of the type {_one_of(options, latitude.types, sort.type)}",
        sort.side and f"is on the side {' or '.join(sort.side)}",
        sort.has and f"is marked {listed(_titles(options, sort.has))}",
        sort.lacks and f"is not marked {' or '.join(_titles(options, sort.lacks))}",
    ]
    return listed([test for test in tests if test])


def titles_in(options: Options, among: str) -> dict[str, str]:
    """Those of a section of the options, such as its weapons, if the rule set has named one."""
    entries = section(options, among) if among else {}
    return {name: getattr(entry, "title", name) for name, entry in entries.items()}


def _one_of(options: Options, among: str, names: Sequence[str]) -> str:
    titles = titles_in(options, among)
    return " or ".join(titles.get(name, name) for name in names)


def _effects(options: Options, trigger: Trigger) -> str:
    points = counted(abs(trigger.score), "point")
    effects = [
        trigger.clear and f"is rid of {listed(_titles(options, trigger.clear))}",
        trigger.give and f"is marked {listed(_titles(options, trigger.give))}",
        trigger.wounds and f"takes {counted(trigger.wounds, 'wound')}",
        trigger.score and f"{'wins' if trigger.score > 0 else 'costs'} its side {points}",
    ]
    return listed([effect for effect in effects if effect])


def _titles(options: Options, conditions: Sequence[str]) -> list[str]:
    return [f"“{options.conditions[name].title}”" for name in conditions]
