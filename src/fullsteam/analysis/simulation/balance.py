"""Searches variants for the most even game, by successive halving.

Every variant plays a few games; the more even half play as many again; and so on, down to one. The
survivor owes something to luck, so the figures to trust are from fresh seeds, played afterwards.
"""

from collections.abc import Sequence
from math import ceil
from typing import Final, Literal

from msgspec import Struct

from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.estimates import Estimate
from fullsteam.analysis.simulation.run import Run, seeds_of
from fullsteam.analysis.simulation.tally import Standing, Tally
from fullsteam.analysis.simulation.variants import Variant

Verdict = Literal["even", "unsure", "uneven"]

FEWEST_GAMES: Final = 40
TOLERANCE: Final = 0.10


class Candidate(Struct, frozen=True):
    """A variant, and how many points of share its farthest side is `off` the target."""

    label: str
    standing: Standing
    off: float


class Balance(Struct, frozen=True):
    """`search` has every variant, the last to be dropped first. `best` and `written` are the most
    even one and the game as written, on fresh seeds; a search that was stopped has neither.

    The verdict is `even` if every side's whole interval is within `tolerance` of the `target`,
    `uneven` if some side's is wholly outside, and otherwise `unsure`.
    """

    seed: int
    seconds: float
    stopped: str | None
    target: float
    tolerance: float
    search: list[Candidate]
    best: Candidate | None
    written: Candidate | None
    verdict: Verdict


def measures(standing: Standing) -> dict[str, Estimate]:
    """What should be even: rivals' shares of the wins, or a lone side's rate against the rules."""
    return standing.shares if len(standing.shares) > 1 else standing.rates


def balance(
    run: Run, written: Fixture, variants: Sequence[Variant], seed: int, games: int, target: float
) -> Balance:
    entrants = [_Entrant(v.label, Fixture(v.game, written.bots), target) for v in variants]
    heats = _heats(len(entrants), games)
    run.expected = sum(field * len(seeds) for field, seeds in heats) + 2 * games
    for field, numbers in heats:
        _play(run, entrants[:field], seeds_of(seed, len(numbers), after=numbers.start))
        entrants[:field] = sorted(entrants[:field], key=_Entrant.doubt)
    finalists = [
        _Entrant(entrants[0].label, entrants[0].fixture, target),
        _Entrant("as written", written, target),
    ]
    _play(run, finalists, seeds_of(seed + 1, games))
    best, before = (each.candidate() for each in finalists)
    confirmed = best.standing.games > 0
    return Balance(
        seed,
        round(run.seconds, 4),
        run.stopped,
        target,
        TOLERANCE,
        [entrant.candidate() for entrant in entrants],
        best if confirmed else None,
        before if confirmed else None,
        _verdict(best.standing, target),
    )


class _Entrant:
    def __init__(self, label: str, fixture: Fixture, target: float) -> None:
        self.label = label
        self.fixture = fixture
        self.tally = Tally(fixture.game.scenario)
        self._target = target

    def doubt(self) -> float:
        """The farthest that any side may be from the target. A game of draws is all doubt."""
        found = measures(self.tally.standing()).values()
        return max(max(self._target - each.low, each.high - self._target) for each in found)

    def candidate(self) -> Candidate:
        standing = self.tally.standing()
        off = max(abs(each.value - self._target) for each in measures(standing).values())
        return Candidate(self.label, standing, off)


def _heats(field: int, games: int) -> list[tuple[int, range]]:
    """How many variants play each heat, and which of the run's games. The last two play all."""
    heats, played = [], 0
    for to_come in reversed(range((field - 1).bit_length())):
        total = min(games, max(games >> to_come, played + FEWEST_GAMES))
        heats.append((field, range(played, total)))
        field, played = ceil(field / 2), total
    return heats


def _play(run: Run, entrants: Sequence[_Entrant], seeds: range) -> None:
    for batches in run.rounds([entrant.fixture for entrant in entrants], seeds):
        for entrant, batch in zip(entrants, batches, strict=True):
            entrant.tally.add(batch.games)


def _verdict(standing: Standing, target: float) -> Verdict:
    least, most, found = target - TOLERANCE, target + TOLERANCE, measures(standing).values()
    if all(least <= each.low and each.high <= most for each in found):
        return "even"
    return "uneven" if any(each.high < least or most < each.low for each in found) else "unsure"
