"""Finds rule sets by entry point, ours like anyone's."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.quantities import plain
from fullsteam.engine.ruleset import AnyRuleSet


@cache
def _installed() -> EntryPoints:
    return entry_points(group="fullsteam.rulesets")


def ruleset_names() -> list[str]:
    return sorted(_installed().names)


def find_ruleset(name: str) -> AnyRuleSet:
    """An installed rule set. A name from a file only ever chooses among these."""
    name = plain(name)
    if name not in ruleset_names():
        raise BadInput(unknown("rule set", name, ruleset_names()))
    rules: AnyRuleSet = _installed()[name].load()
    return rules
