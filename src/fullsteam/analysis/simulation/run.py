"""Deals seeds out to workers in batches, and hands the games back in the order of their seeds."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import Final

from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.records import Batch
from fullsteam.analysis.simulation.workers import Pending, Workers, WorkersLost

Progress = Callable[[int, int], None]
"""Told how many games have been played, and how many will be."""

MOST_GAMES: Final = 10_000_000
BATCH_SECONDS: Final = 0.2  # Long enough to be worth sending, short enough to stop promptly.
AHEAD: Final = 3  # Batches in hand for each worker.
STOPPED: Final = "Stopped on request."


def seeds_of(seed: int, games: int, after: int = 0) -> range:
    """The seeds of a run's games. Runs with different seeds have no game in common."""
    return range(seed * MOST_GAMES + after, seed * MOST_GAMES + after + games)


class Run:
    """Only a few batches are in hand at once, so memory does not grow with the number of games.

    However it ends, what it has handed back is the start of the same list of games.
    """

    def __init__(self, workers: Workers, progress: Progress | None, stop: threading.Event) -> None:
        self._workers = workers
        self._progress = progress
        self._stop = stop
        self._began: float | None = None
        self._pace = BATCH_SECONDS  # The seconds that a game takes, until one has been timed.
        self.expected = 0
        self.played = 0
        self.seconds = 0.0
        """Since the first game began, which leaves out starting the workers."""
        self.stopped: str | None = None
        """Why the run ended early, if it did."""

    def rounds(self, fixtures: Sequence[Fixture], seeds: range) -> Iterator[list[Batch]]:
        """Play every fixture on every seed. Each round is a batch of each, on the same seeds."""
        self.expected = max(self.expected, self.played + len(fixtures) * len(seeds))
        in_hand: deque[Pending] = deque()
        jobs = ((each, lot) for lot in self._lots(seeds, len(fixtures)) for each in fixtures)
        batches: list[Batch] = []
        try:
            while not self.stopped:
                while len(in_hand) < AHEAD * self._workers.count and (job := next(jobs, None)):
                    in_hand.append(self._workers.submit(*job))
                if not in_hand:
                    return
                if self._stop.is_set():
                    self.stopped = STOPPED
                elif batch := in_hand[0]():
                    in_hand.popleft()
                    self._count(batch)
                    batches.append(batch)
                    if len(batches) == len(fixtures):
                        yield batches
                        batches = []
        except WorkersLost as error:
            self.stopped = STOPPED if self._stop.is_set() else str(error)

    def _lots(self, seeds: range, fixtures: int) -> Iterator[range]:
        while seeds:
            # Smaller towards the end, so that the workers finish together.
            share = len(seeds) * fixtures // (2 * self._workers.count - 1)
            size = max(1, min(share, int(BATCH_SECONDS / self._pace)))
            yield seeds[:size]
            seeds = seeds[size:]

    def _count(self, batch: Batch) -> None:
        now = perf_counter()
        if self._began is None:
            self._began = now - batch.seconds
        self.seconds = now - self._began
        self._pace = max(batch.seconds / len(batch.games), 1e-4)
        self.played += len(batch.games)
        if self._progress:
            self._progress(self.played, self.expected)


@contextmanager
def stopping_at_ctrl_c(stop: threading.Event) -> Iterator[None]:
    """The first Ctrl-C sets `stop`, so that no tally is left half added up. A second interrupts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
