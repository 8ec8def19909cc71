"""Who plays the batches: this process, or a pool of processes on this machine."""

import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from functools import partial
from typing import Final

from fullsteam.analysis.simulation.batches import Fixture, play_packed
from fullsteam.analysis.simulation.records import Batch

Pending = Callable[[], Batch | None]
"""Waits a moment for a batch, and returns it if it is ready."""

MOMENT: Final = 0.1
IDLE_SECONDS: Final = 60  # So that workers do not outlive a run that was killed outright.


class WorkersLost(Exception):
    """The run cannot go on, though the games played so far are sound."""


class Workers:
    """The simplest team: this process alone, which plays each batch when it is waited for."""

    count = 1

    def submit(self, fixture: Fixture, seeds: range) -> Pending:
        return partial(fixture.play, seeds)

    def close(self) -> None:
        """Abandon whatever is not finished."""


class Pool(Workers):
    """loky neither forks a server's threads nor runs a user's script again in each worker."""

    def __init__(self, count: int) -> None:
        from loky import ProcessPoolExecutor

        self.count = count
        self._threads_before = set(threading.enumerate())
        # Ctrl-C reaches the whole process group, and it is for the parent to act on.
        self._pool = ProcessPoolExecutor(
            count,
            timeout=IDLE_SECONDS,
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )

    def submit(self, fixture: Fixture, seeds: range) -> Pending:
        try:
            return partial(_collect, self._pool.submit(play_packed, fixture.packed, seeds))
        except BrokenExecutor:
            raise _killed() from None

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)
        # loky leaves this thread to free its locks, and warns of a leak if Python exits first.
        for thread in set(threading.enumerate()) - self._threads_before:
            if thread.name == "QueueFeederThread":
                thread.join(1)


def cores() -> int:
    """How many this process may use, which in a container is fewer than the machine has."""
    from loky import cpu_count

    return int(cpu_count())


def _collect(future: Future[Batch]) -> Batch | None:
    try:
        return future.result() if wait([future], MOMENT).done else None
    except BrokenExecutor:
        raise _killed() from None


def _killed() -> WorkersLost:
    return WorkersLost("A worker process was killed, perhaps for want of memory.")
