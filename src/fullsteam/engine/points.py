"""Objectives, scores, and the commonest way for a game to end."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Struct

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Rule
from fullsteam.engine.scenario import Scenario
from fullsteam.engine.schema import NAMES_SIDE, Count, Id, names_unit
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.engine.wording import fill, listed

__all__ = ["Objective", "announce_scores", "objectives_in_words", "tally", "won_on_points"]


class Objective(Struct, frozen=True):
    """Points for a side, which hang on one unit. A subclass says which goals there are."""

    side: Annotated[Id, NAMES_SIDE]
    goal: str
    unit: Annotated[Id, names_unit()]
    points: Count


def objectives_in_words(
    state: AnyState, objectives: Iterable[Objective], side: str, goals: Mapping[str, str]
) -> list[str]:
    """A side's objectives. Each of `goals` is a sentence about `{unit}` and `{points}`."""
    return [
        fill(goals[each.goal], {"points": each.points, "unit": state.units[each.unit]})
        for each in objectives
        if each.side == side
    ]


def tally(scenario: Scenario[Any, Any], awards: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Every side's score, from the points awarded to sides. A roster has none."""
    scores = {side.id: 0 for side in scenario.sides}
    if scores:
        for side, points in awards:
            scores[side] += points
    return scores


def won_on_points(scenario: Scenario[Any, Any], scores: dict[str, int], why: str) -> Outcome:
    """The highest score wins, and equal best scores draw. `why` says what ended the game."""
    top = max(scores.values())
    best = [side for side, score in scores.items() if score == top]
    names = listed([scenario.side(side).title for side in best])
    if len(best) > 1:
        return Outcome((), scores, f"{why}: a draw between {names}")
    return Outcome((best[0],), scores, f"{why}: victory to {names}")


def announce_scores(
    ctx: Context, scenario: Scenario[Any, Any], outcome: Outcome, points: Rule, end: Rule
) -> None:
    """Tell each `{side}` its `{score}` under one rule, and the `{reason}` for the end under another."""
    for side, score in outcome.scores.items():
        ctx.emit(points, side=scenario.side(side).title, score=score)
    ctx.emit(end, reason=outcome.reason)
