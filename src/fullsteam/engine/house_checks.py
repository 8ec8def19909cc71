"""Refuses triggers and conditions that could never work, or never stop."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from msgspec import structs

from fullsteam.engine.errors import unknown
from fullsteam.engine.house_rules import TURN_END, TURN_START, USER, Cure, Trigger, When, joined
from fullsteam.engine.house_wording import events
from fullsteam.engine.quantities import id_from
from fullsteam.engine.rules import tellings
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options
from fullsteam.engine.schema import Place, Problem
from fullsteam.engine.shapes import section
from fullsteam.engine.tables import span
from fullsteam.engine.throws import Sum


def house_problems(
    rules: AnyRuleSet, options: Options, earlier: Sequence[Trigger] = ()
) -> Iterator[Problem]:
    """What is wrong with the options' conditions, and with their triggers once joined to others."""
    latitude = rules.latitude
    for name, condition in options.conditions.items():
        place: Place = "conditions", name
        if not condition.title.strip():
            yield (*place, "title"), "is empty, so nobody could see the mark."
        yield from _among((*place, "forbids"), "order", condition.forbids, latitude.orders)
        yield from _among((*place, "figures"), "figure", condition.figures, latitude.figures)
        yield from _cure((*place, "clears"), condition.clears, latitude.orders)
    if not options.triggers:
        return
    every = joined(earlier, options.triggers)
    known, titles = events(rules.chapters, structs.replace(options, triggers=every)), set[str]()
    for index, trigger in enumerate(options.triggers):
        place = "triggers", index
        if not id_from(trigger.title) or trigger.slug in titles:
            yield (*place, "title"), "needs a title of its own, with a letter or digit in it."
        titles.add(trigger.slug)
        yield from _among((*place, "on"), "rule or event", trigger.on, known)
        yield from _effects(rules, place, trigger)
        if all(name in known for name in trigger.on):
            yield from _tests(rules, options, place, trigger)
    yield from _loops(rules, every, options.triggers)


def _among(
    place: Place, what: str, names: Iterable[str], known: Collection[str]
) -> Iterator[Problem]:
    return ((place, unknown(what, name, known)) for name in names if name not in known)


def _roll(place: Place, test: Cure | When) -> Iterator[Problem]:
    if bool(test.roll) != bool(test.on):
        yield (
            place,
            "a roll needs both its dice, such as 1d6, and what they must come to, such as 4+.",
        )
    elif test.roll and test.on:
        throw, (low, high) = Sum.of(test.roll), span(test.on)
        if high < throw.read([1] * throw.count) or low > throw.read([throw.sides] * throw.count):
            yield (*place, "on"), f"{test.roll} can never come to {test.on}."


def _cure(place: Place, cure: Cure, orders: Collection[str]) -> Iterator[Problem]:
    yield from _roll(place, cure)
    yield from _among((*place, "costs"), "order", cure.costs, orders)
    if cure.costs and not cure.action:
        yield (*place, "costs"), "is the cost of an `action`, and there is none."


def _effects(rules: AnyRuleSet, place: Place, trigger: Trigger) -> Iterator[Problem]:
    if (
        trigger.to == "culprit"
        and "attacked" in trigger.on
        and {*trigger.on}.isdisjoint(("hurt", "lost"))
    ):
        yield (*place, "to"), "an attack has no culprit: the attacker is its `unit`."
    if trigger.on and not (trigger.acts or trigger.say):
        yield place, "does nothing. Have it give or clear a condition, do wounds, score, or say."
    if not trigger.on and trigger != Trigger(title=trigger.title, text=trigger.text):
        yield place, "needs `on`, to say when it happens."
    elif not (trigger.on or trigger.text):
        yield place, "needs `on`, to say when it happens; or `text`, if it is only words."
    if trigger.wounds and not rules.latitude.wound:
        yield (*place, "wounds"), f"{rules.title} does not let house rules do wounds."
    if trigger.score and not rules.latitude.scores:
        yield (*place, "score"), f"{rules.title} does not let house rules score."


def _tests(
    rules: AnyRuleSet, options: Options, place: Place, trigger: Trigger
) -> Iterator[Problem]:
    when, latitude, at = trigger.when, rules.latitude, (*place, "when")
    yield from _roll(at, when)
    if when.at_least > 1 and not when.natural:
        yield (*at, "at_least"), "counts `natural` faces, and none is given."
    if latitude.types:
        types = section(options, latitude.types)
        yield from _among((*at, "type"), "type", when.type, types)
        yield from _among((*place, "only", "type"), "type", trigger.only.type, types)
    if latitude.weapons:
        yield from _among(
            (*at, "weapon"), "weapon", when.weapon, section(options, latitude.weapons)
        )
    if trigger.on and {*trigger.on} <= {TURN_START, TURN_END}:
        if when.natural or when.weapon or when.results:
            yield at, "a turn's start or end has no dice, weapon or results. Give it a `roll`."
        if trigger.to in ("target", "culprit"):
            yield (*place, "to"), f"a turn's start or end has no {trigger.to}."
    elif not any(name.startswith(f"{USER}.") for name in trigger.on):
        yield from _among((*at, "results"), "result", when.results, results_of(rules, trigger.on))


def results_of(rules: AnyRuleSet, names: Collection[str]) -> list[str]:
    """The facts that the lines of some rules, or kinds of event, quote."""
    quoted = {
        fact.replace("_", "-")
        for chapter in rules.chapters
        for rule in chapter.rules
        for kind, facts in tellings(rule.slug)
        if rule.slug in names or kind in names
        for fact in facts
    }
    return sorted(quoted - {"unit", "target", "dice"})


def _loops(
    rules: AnyRuleSet, every: Sequence[Trigger], new: Sequence[Trigger]
) -> Iterator[Problem]:
    slugs = [rule.slug for chapter in rules.chapters for rule in chapter.rules]
    of_wounds = {
        "hurt",
        *(s for s in slugs if {kind for kind, _ in tellings(s)} - {"lost"} == {"hurt"}),
    }
    feeders = {
        fed.slug: [
            each.slug
            for each in every
            if each.slug in fed.on or (each.wounds and of_wounds & {*fed.on})
        ]
        for fed in every
    }
    try:
        TopologicalSorter(feeders).prepare()
    except CycleError as error:
        titles = {each.slug: each.title for each in every}
        chain = ", which sets off ".join(repr(titles[slug]) for slug in error.args[1])
        index = next((n for n, each in enumerate(new) if each.slug in error.args[1]), 0)
        wounding = any(each.wounds for each in every if each.slug in error.args[1])
        advice = ' For an extra wound with each hit, write on = "attacked" and to = "target".'
        yield ("triggers", index, "on"), f"would never stop: {chain}.{advice if wounding else ''}"
