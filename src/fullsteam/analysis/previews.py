"""The odds of an order that a player is considering."""

from msgspec import structs

from fullsteam.analysis.odds import odds
from fullsteam.engine.errors import BadInput
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scene import Preview
from fullsteam.engine.state import AnyState
from fullsteam.engine.triggers import umpired

MOST_RUNS = 4_000  # A hint that is slow in coming is worse than none.


def trial_odds(preview: Preview) -> list[tuple[str, float]]:
    """Each way that an order could turn out, in one order for every target; none if too many."""
    if preview.trial is None:
        return []
    try:
        found = odds(preview.trial, most_runs=MOST_RUNS)
    except BadInput:
        return []
    return sorted((result, float(chance)) for result, chance in found.chances.items())


def trial_risks(rules: AnyRuleSet, view: AnyState, preview: Preview) -> list[tuple[str, float]]:
    """The chance that an order gives anyone each of the house rules' conditions."""
    trial, options = preview.trial, view.options
    if trial is None or not (options.listening and options.conditions):
        return []
    bare = structs.replace(view, units={})  # So that the triggers change only copies.
    try:
        found = odds(lambda ctx: umpired(rules, bare, ctx, trial)[1].given, most_runs=MOST_RUNS)
    except BadInput:
        return []
    risks: dict[str, float] = {}
    for given, chance in found.chances.items():
        for unit, name in given:
            title = f"{unit}: {options.conditions[name].title}"
            risks[title] = risks.get(title, 0.0) + float(chance)
    return sorted(risks.items())


def percent(chance: float) -> str:
    """A chance in words that never round a possibility away."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")
