"""The odds of an order that a player is considering."""

from fullsteam.analysis.odds import odds
from fullsteam.engine.errors import BadInput
from fullsteam.engine.scene import Preview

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


def percent(chance: float) -> str:
    """A chance in words that never round a possibility away."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")
