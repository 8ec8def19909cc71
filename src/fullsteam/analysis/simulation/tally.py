"""Adds up games one at a time, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Final

from msgspec import Struct

from fullsteam.analysis.simulation.estimates import Estimate, mean, percentile, rate
from fullsteam.analysis.simulation.records import Played
from fullsteam.engine.scenario import Scenario

MOST_FAULTS: Final = 20


class Standing(Struct, frozen=True, kw_only=True):
    """Who won. `wins`, `draws`, `losses`, `timeouts` and `errors` add up to `games`.

    A game that sides win together is under their ids joined by `+` in `wins`, and counts for each
    of them in `rates`, which are out of all games, and `shares`, which are out of the games won.
    `faults` are the first few games that raised or never ended.
    """

    games: int
    wins: dict[str, int]
    draws: int
    losses: int
    timeouts: int
    errors: int
    rates: dict[str, Estimate]
    shares: dict[str, Estimate]
    mean_turns: float | None
    faults: list[Played]


class SeatFigures(Struct, frozen=True):
    """The chance of being out early, the average turns a game, and the median `first_fight`.

    `Seated` defines them.
    """

    out_early: Estimate
    idle_turns: float
    quiet_turns: float
    first_fight: int


class Tally:
    def __init__(self, scenario: Scenario[Any, Any]) -> None:
        self._sides = [side.id for side in scenario.sides]
        self._seats = list(scenario.seats())
        self._results: Counter[str] = Counter()
        self._winners: Counter[tuple[str, ...]] = Counter()
        self._out_early: Counter[str] = Counter()
        self._idle: Counter[str] = Counter()
        self._quiet: Counter[str] = Counter()
        self._first_fights = {seat: Counter[int]() for seat in self._seats}
        self._faults: list[Played] = []
        self.lengths: Counter[int] = Counter()
        self.first_shots: Counter[int] = Counter()

    def add(self, games: Iterable[Played]) -> None:
        for game in games:
            self._results[game.result] += 1
            if not game.finished:
                if len(self._faults) < MOST_FAULTS:
                    self._faults.append(game)
                continue
            self.lengths[game.turns] += 1
            if game.winners:
                self._winners[game.winners] += 1
            if game.first_shot is not None:
                self.first_shots[game.first_shot] += 1
            for seat, seated in game.seats.items():
                self._out_early[seat] += seated.out_early
                self._idle[seat] += seated.idle
                self._quiet[seat] += seated.quiet
                self._first_fights[seat][seated.first_fight] += 1

    def standing(self) -> Standing:
        results, games = self._results, self._results.total()
        wins, won = dict.fromkeys(self._sides, 0), dict.fromkeys(self._sides, 0)
        for winners, times in self._winners.items():
            together = "+".join(sorted(winners))
            wins[together] = wins.get(together, 0) + times
            for side in winners:
                won[side] = won.get(side, 0) + times
        return Standing(
            games=games,
            wins=wins,
            draws=results["draw"],
            losses=results["loss"],
            timeouts=results["timeout"],
            errors=results["error"],
            rates={side: rate(won[side], games) for side in self._sides},
            shares={side: rate(won[side], results["win"]) for side in self._sides},
            mean_turns=mean(self.lengths),
            faults=list(self._faults),
        )

    def seats(self) -> dict[str, SeatFigures]:
        finished = self.lengths.total()
        return {
            seat: SeatFigures(
                rate(self._out_early[seat], finished),
                self._idle[seat] / finished,
                self._quiet[seat] / finished,
                percentile(self._first_fights[seat], 0.5),
            )
            for seat in (self._seats if finished else ())
        }
