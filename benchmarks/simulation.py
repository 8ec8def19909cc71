"""How fast `sim` is, each figure beside its yardstick. Run it as `scripts/bench simulation [PART]`.

The two sides of a ratio take turns, so that whatever else the machine is doing slows both.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from math import ceil
from statistics import median
from time import process_time, sleep

import psutil
import yardstick

from fullsteam import Lab
from fullsteam.engine import geometry
from fullsteam.files.document import Document
from fullsteam.files.scenarios import Game, read_game

DOGFIGHT = "pulp/dogfight"
GUNS = ("lmg", "hmg", "autocannon")


def cpu_seconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return process_time() - started


def in_turns(rounds: int, first: Callable[[], float], second: Callable[[], float]):
    """The median of each measure, and of the second over the first."""
    pairs = [(first(), second()) for _ in range(rounds)]
    return *map(median, zip(*pairs, strict=True)), median(b / a for a, b in pairs)


def one_core() -> None:
    lab = Lab(DOGFIGHT, seed=1, workers=1)
    theirs, ours, ratio = in_turns(
        9,
        lambda: 400 / cpu_seconds(lambda: yardstick.games_per_second(400)),
        lambda: 1000 / cpu_seconds(lambda: lab.simulate(1000)),
    )
    print(f"One core: {ours:,.0f} games a second, the yardstick {theirs:,.0f}: {ratio:.2f}x")


def two_workers() -> None:
    def rate(workers: int) -> float:
        return 4000 / Lab(DOGFIGHT, seed=1, workers=workers).simulate(4000).seconds

    one, two, ratio = in_turns(3, lambda: rate(1), lambda: rate(2))
    print(f"Two workers: {two:,.0f} games a second, one {one:,.0f}: {ratio:.2f}x")


def memory() -> None:
    def megabytes(games: int) -> float:
        flags = [f"--games={games}", "--seed=1", "--workers=1", f"--csv={os.devnull}"]
        command = [sys.executable, "-m", "fullsteam", "sim", DOGFIGHT, *flags]
        # Sampled, since the peak that the system reports for a child starts at its parent's size.
        sim, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
        while sim.poll() is None:
            peak = max(peak, sim.memory_info().rss)
            sleep(0.02)
        return peak / 1e6

    few, many = megabytes(2000), megabytes(20_000)
    print(f"Peak memory: {many:.1f} MB for 20,000 games, {few:.1f} for 2,000: {many / few:.2f}x")


def dogfight(units: int, height: int) -> Game:
    """Two lines that meet head on; in as many ranks as it takes to fit the table."""
    files = min(units // 2, height // 3)
    placed = [
        {
            "type": "stukasaur",
            "gun": GUNS[number % 3],
            "id": f"{side}-{number}",
            "side": side,
            "x": front + back * (number // files),
            "y": height * (number % files + 0.5) / files,
            "heading": heading,
        }
        for side, front, back, heading in (("red", 12, -3, 90), ("blue", 60, 3, 270))
        for number in range(units // 2)
    ]
    sides = [{"id": "red", "edge": "left"}, {"id": "blue", "edge": "right"}]
    content = {"ruleset": "pulp", "turns": 6, "height": height, "sides": sides, "units": placed}
    return read_game(Document("dogfight", content))


def turn_seconds(game: Game) -> Callable[[], float]:
    lab, games = Lab(game, seed=1, workers=1), ceil(3000 / len(game.scenario.units))

    def measure() -> float:
        started = process_time()
        found = lab.simulate(games)
        assert not found.errors, found.faults
        return (process_time() - started) / (found.mean_turns * games)

    return measure


def units() -> None:
    for label, few, many in (
        ("12 to 120 units, on a table ten times as long", (12, 48), (120, 480)),
        ("200 to 2,000 units, likewise", (200, 800), (2000, 8000)),
        ("12 to 120 units, crowded on the same table", (12, 48), (120, 48)),
    ):
        small, large, ratio = in_turns(
            5, turn_seconds(dogfight(*few)), turn_seconds(dogfight(*many))
        )
        print(f"{label}: {1e3 * small:.2f} to {1e3 * large:.2f} ms a turn: {ratio:.1f}x")


PARTS = {part.__name__: part for part in (one_core, two_workers, memory, units)}

if __name__ == "__main__":
    print("Interpreted." if geometry.__file__.endswith(".py") else "Compiled.")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
