"""How fast `sim` is, each figure beside its yardstick. Run it as `scripts/bench simulation [PART]`.

The two sides of a ratio take turns, so that whatever else the machine is doing slows both.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from itertools import count
from statistics import median
from time import process_time, sleep

import psutil
import yardstick

from fullsteam import Lab, scenarios
from fullsteam.engine import geometry

DOGFIGHT = "pulp/dogfight"


def cpu_seconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return process_time() - started


def in_turns(rounds: int, first: Callable[[], float], second: Callable[[], float]):
    """The median of each measure, and of the second over the first."""
    pairs = [(first(), second()) for _ in range(rounds)]
    return *map(median, zip(*pairs, strict=True)), median(b / a for a, b in pairs)


def one_core() -> None:
    for name in scenarios():
        _beside_the_yardstick(name)


def _beside_the_yardstick(name: str) -> None:
    """Each round plays fresh seeds, so that no cache has seen its games."""
    games, seeds = 500 if name.startswith("pulp") else 40, count(1, 1000)
    Lab(name, seed=0, workers=1).simulate(1)

    def rate() -> float:
        lab = Lab(name, seed=next(seeds), workers=1)
        return games / cpu_seconds(lambda: lab.simulate(games))

    theirs, ours, ratio = in_turns(
        7, lambda: 200 / cpu_seconds(lambda: yardstick.games_per_second(200)), rate
    )
    print(f"{name}: {ours:,.0f} games a second, the yardstick {theirs:,.0f}: {ratio:.3f}x")


def two_workers() -> None:
    def rate(workers: int) -> float:
        return 4000 / Lab(DOGFIGHT, seed=1, workers=workers).simulate(4000).seconds

    one, two, ratio = in_turns(3, lambda: rate(1), lambda: rate(2))
    print(f"Two workers: {two:,.0f} games a second, one {one:,.0f}: {ratio:.2f}x")


def memory() -> None:
    for name in (DOGFIGHT, "steam/back-for-tea", "gempunks/pirate-chase"):
        _peak_memory(name)


def _peak_memory(name: str) -> None:
    def megabytes(games: int) -> float:
        flags = [f"--games={games}", "--seed=1", "--workers=1", f"--csv={os.devnull}"]
        command = [sys.executable, "-m", "fullsteam", "sim", name, *flags]
        # Sampled, since the peak that the system reports for a child starts at its parent's size.
        sim, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
        while sim.poll() is None:
            peak = max(peak, sim.memory_info().rss)
            sleep(0.02)
        return peak / 1e6

    few, many = megabytes(2000), megabytes(20_000)
    print(f"{name}: {many:.1f} MB for 20,000 games, {few:.1f} for 2,000: {many / few:.2f}x")


PARTS = {part.__name__: part for part in (one_core, two_workers, memory)}

if __name__ == "__main__":
    print("Interpreted." if geometry.__file__.endswith(".py") else "Compiled.")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
