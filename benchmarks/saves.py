"""How long step 2,000 of a game takes to save, against step 20. Run: python benchmarks/saves.py"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from fullsteam import Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game

EARLY, LATE = 20, 2_000
ROUNDS, STEPS_A_ROUND = 30, 10


def stand_off() -> Match:
    """Twelve carpets that hover out of each other's reach, so every turn is the same work."""
    sides = [{"id": "red", "edge": "left"}, {"id": "blue", "edge": "right"}]
    units = [
        {"type": "small-carpet", "side": side, "x": x, "y": y}
        for side, x in (("red", 6), ("blue", 66))
        for y in range(6, 42, 6)
    ]
    content = {"ruleset": "pulp", "turns": 10_000, "sides": sides, "units": units}
    return Match.start(read_game(Document("stand-off", content)), seed=1)


def give_orders(match: Match) -> None:
    for prompt in match.waiting():
        match.order(prompt.id, "0O" if prompt.id.startswith("dial:") else prompt.default)


def play(match: Match, steps: int) -> list[float]:
    """The seconds that each step took, from its rules to its commit."""
    seconds = []
    for _ in range(steps):
        give_orders(match)
        start = perf_counter()
        if not match.step():
            sys.exit("The game ended early.")
        seconds.append(perf_counter() - start)
    return seconds


def main() -> None:
    seconds: dict[int, list[float]] = {EARLY: [], LATE: []}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for steps in seconds:
            with stand_off() as match:
                play(match, steps)
                match.save_as(folder / f"{steps}.fullsteam")
        for number in range(ROUNDS):  # By turns, so that other load on the machine hits both alike.
            for steps, taken in seconds.items():
                with Match.open(folder / f"{steps}.fullsteam") as match:
                    match.save_as(copy := folder / f"{steps}-{number}.fullsteam")
                    taken.extend(play(match, STEPS_A_ROUND))
                copy.unlink()
        for steps, taken in seconds.items():
            size = (folder / f"{steps}.fullsteam").stat().st_size
            print(
                f"Step {steps:,}: {median(taken) * 1000:.2f} ms, in a file of {size / 1e6:.2f} MB"
            )
    print(f"Ratio: {median(seconds[LATE]) / median(seconds[EARLY]):.2f}")


if __name__ == "__main__":
    main()
