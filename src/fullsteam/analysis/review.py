"""How a game swung: bots play it on from the start of each turn, and the wins are counted."""

from collections import Counter
from itertools import count
from time import monotonic
from typing import Final

from msgspec import Struct

from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.engine.playouts import Playout
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.play.journal import Entry
from fullsteam.play.match import Match

GAMES: Final = 48
MOST_UNITS: Final = 200
MOST_TURNS: Final = 200
SWING: Final = 0.2  # A smaller change may be only the luck of so few games.
FEWEST_GAMES: Final = 16  # With fewer, any change may be.
TURNING_POINTS: Final = 3
HEADLINES: Final = 2


class Chances(Struct, frozen=True):
    """Each side's chance of winning, as a turn began."""

    turn: int
    chances: dict[str, float]


class TurningPoint(Struct, frozen=True):
    """A turn that moved a side's chance from `before` to `after`, and what happened in it."""

    turn: int
    side: str
    before: float
    after: float
    headlines: list[str]


class Review(Struct, frozen=True):
    """From so many `games` for each turn. `result` is 1 for a winner, once the game is over."""

    turns: list[Chances]
    result: dict[str, float] | None
    turning_points: list[TurningPoint]
    games: int


class Reviewer:
    """Takes what it needs from a match at once, and can then work a little at a time.

    Every turn is played on with the same dice, so that the luck of the sample is not seen as a swing.
    """

    def __init__(self, match: Match) -> None:
        if match.state.mapless:
            raise BadInput("Only a game on the map can be reviewed: bots cannot see a real table.")
        if len(match.state.units) > MOST_UNITS or match.turn > MOST_TURNS:
            raise BadInput(f"A review has a limit of {MOST_UNITS} units, and {MOST_TURNS} turns.")
        self._rules, self._outcome = match.rules, match.outcome
        self._sides = [side.id for side in match.state.scenario.sides]
        self._openings = _openings(match)
        self._story = [action for action in match.story() if action.mattered]
        self._seeds = count()  # Several screens may ask at once, and then share the work.
        self._rounds: list[Counter[tuple[int, str]]] = []

    def review(self, games: int = GAMES, seconds: float | None = None) -> Review:
        """Play on towards so many games for each turn; but given `seconds`, stop after that long."""
        began = monotonic()
        while (seed := next(self._seeds)) < games:
            self._rounds.append(self._wins_from_each_turn(seed))
            if seconds is not None and monotonic() - began > seconds:
                break
        return self._from(list(self._rounds))

    def _wins_from_each_turn(self, seed: int) -> Counter[tuple[int, str]]:
        rules, wins = self._rules, Counter[tuple[int, str]]()
        for turn, state in self._openings.items():
            bots = dict.fromkeys(state.scenario.seats(), rules.bot(rules.bot_names()[0]))
            if outcome := Playout(rules, copy_of(state), bots, seed).play():
                wins.update((turn, side) for side in outcome.winners)
        return wins

    def _from(self, rounds: list[Counter[tuple[int, str]]]) -> Review:
        wins, games = sum(rounds, Counter[tuple[int, str]]()), len(rounds)
        turns = [
            Chances(turn, {side: round(wins[turn, side] / games, 3) for side in self._sides})
            for turn in self._openings
        ]
        ended = self._outcome
        result = {side: float(side in ended.winners) for side in self._sides} if ended else None
        later = [each.chances for each in turns[1:]] + ([result] if result else [])
        swings = [self._swing(began, after) for began, after in zip(turns, later, strict=False)]
        swings.sort(key=lambda swing: -abs(swing.after - swing.before))
        sharp = [each for each in swings[:TURNING_POINTS] if abs(each.after - each.before) >= SWING]
        sharp.sort(key=lambda each: each.turn)
        return Review(turns, result, sharp if games >= FEWEST_GAMES else [], games)

    def _swing(self, began: Chances, after: dict[str, float]) -> TurningPoint:
        """Told for the side that gained most, unless it was a draw that gained."""
        gains = {side: after[side] - began.chances[side] for side in self._sides}
        side = max(gains, key=lambda side: gains[side] if gains[side] > 0 else -gains[side] / 2)
        told = [action for action in self._story if action.turn == began.turn]
        units, rising = self._openings[began.turn].units, gains[side] > 0

        def explains(event: Entry) -> bool:
            """A side does not gain by its own losses, nor lose by another's."""
            victim = units.get(event.unit or "") if event.kind in ("hurt", "lost") else None
            return event.seen_by is None and not (victim and (victim.side == side) == rising)

        told = [action for action in told if explains(action.events[action.chief])]
        weightiest = sorted(told, key=lambda action: action.weight != "decisive")[:HEADLINES]
        headlines = [action.headline for action in told if action in weightiest]
        return TurningPoint(began.turn, side, began.chances[side], after[side], headlines)


def _openings(match: Match) -> dict[int, AnyState]:
    """The state as each turn began."""
    history = match.save.history()
    ends = {entries[-1].turn: step for step, entries in history[1:] if entries}
    openings: dict[int, AnyState] = {}
    for step in (history[0][0], *ends.values()):
        state = match.save.state_after(step)
        if not isinstance(match.rules.prompts(state), Outcome):
            openings.setdefault(state.turn, state)
    return dict(sorted(openings.items()))
