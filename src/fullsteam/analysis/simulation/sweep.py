"""Variants against the game as written, all on the same seeds, so that luck mostly cancels."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.estimates import Estimate, Pairs
from fullsteam.analysis.simulation.records import Played, Sightings, Triggered
from fullsteam.analysis.simulation.run import Run, seeds_of
from fullsteam.analysis.simulation.tally import Standing, Tally
from fullsteam.analysis.simulation.variants import Variant


class Change(Struct, frozen=True):
    """How far a figure moved. It is `real` if its interval leaves out 0."""

    by: Estimate
    real: bool


class Comparison(Struct, frozen=True):
    """One variant: the change in each side's win rate and in the length of the game.

    `altered` is the number of seeds on which it ended with another result, score or length.
    """

    label: str
    standing: Standing
    wins: dict[str, Change]
    turns: Change
    altered: int
    triggers: list[Triggered] = []


class Sweep(Struct, frozen=True):
    """If no variant mattered, 19 sweeps in 20 would call none of their changes real."""

    seed: int
    seconds: float
    stopped: str | None
    written: Standing
    variants: list[Comparison]


def sweep(run: Run, written: Fixture, variants: Sequence[Variant], seed: int, games: int) -> Sweep:
    sides = [side.id for side in written.game.scenario.sides]
    fixtures = [written, *(Fixture(variant.game, written.bots) for variant in variants)]
    tallies = [Tally(fixture.game.scenario) for fixture in fixtures]
    rivals = [_Rival(sides, variant) for variant in variants]
    for batches in run.rounds(fixtures, seeds_of(seed, games)):
        for tally, batch in zip(tallies, batches, strict=True):
            tally.add(batch.games)
        for rival, batch in zip(rivals, batches[1:], strict=True):
            if rival.variant.game.options.listening:
                rival.sightings.add(batch.sightings)
            for before, after in zip(batches[0].games, batch.games, strict=True):
                rival.add(before, after)
    claims = len(variants) * (len(sides) + 1)
    comparisons = [
        rival.comparison(tally.standing(), claims)
        for tally, rival in zip(tallies[1:], rivals, strict=True)
    ]
    return Sweep(seed, round(run.seconds, 4), run.stopped, tallies[0].standing(), comparisons)


class _Rival:
    def __init__(self, sides: Sequence[str], variant: Variant) -> None:
        self.variant = variant
        self.sightings = Sightings()
        self._wins: Mapping[str, Pairs] = {side: Pairs() for side in sides}
        self._turns = Pairs()
        self._altered = 0

    def add(self, before: Played, after: Played) -> None:
        for side, pairs in self._wins.items():
            pairs.add(side in before.winners, side in after.winners)
        if before.finished and after.finished:
            self._turns.add(before.turns, after.turns)
        self._altered += _ending(before) != _ending(after)

    def comparison(self, standing: Standing, claims: int) -> Comparison:
        wins = {side: _change(pairs, claims) for side, pairs in self._wins.items()}
        turns, triggers = (
            _change(self._turns, claims),
            self.sightings.triggers(self.variant.game.options),
        )
        return Comparison(self.variant.label, standing, wins, turns, self._altered, triggers)


def _ending(game: Played) -> tuple[object, ...]:
    return game.result, game.winners, game.scores, game.turns


def _change(pairs: Pairs, claims: int) -> Change:
    by = pairs.change(claims)
    return Change(by, real=not by.low <= 0 <= by.high)
