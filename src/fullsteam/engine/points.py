"""The commonest way for a game to end."""

from typing import Any

from fullsteam.engine.scenario import Scenario
from fullsteam.engine.state import Outcome
from fullsteam.engine.wording import listed


def won_on_points(scenario: Scenario[Any, Any], scores: dict[str, int], why: str) -> Outcome:
    """The highest score wins, and equal best scores draw. `why` says what ended the game."""
    top = max(scores.values())
    best = [side for side, score in scores.items() if score == top]
    names = listed([scenario.side(side).title for side in best])
    if len(best) > 1:
        return Outcome((), scores, f"{why}: a draw between {names}")
    return Outcome((best[0],), scores, f"{why}: victory to {names}")
