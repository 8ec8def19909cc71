"""How even the scenarios of "Surprise me" are. Run it as `scripts/bench surprises MADE GAMES`.

So many are made for each rule set, in each size by turns, and then played on other seeds.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import median
from time import process_time

from fullsteam import Lab
from fullsteam.analysis.simulation.balance import measures
from fullsteam.analysis.surprise import surprise
from fullsteam.files.registry import find_ruleset, ruleset_names

FIRST_SEED = 1000
SIZES = ("small", "medium", "large")


def trial(ruleset: str, seed: int, games: int) -> tuple[float, float]:
    """The first side's share of the wins, and the seconds that it took to make."""
    started = process_time()
    game = surprise(find_ruleset(ruleset), seed, SIZES[seed % len(SIZES)], "even")
    seconds = process_time() - started
    found = Lab(game, seed=1, workers=1).simulate(games)
    assert not found.errors + found.timeouts, found.faults
    return measures(found)[game.scenario.sides[0].id].value, seconds


def main(made: int, games: int, *rulesets: str) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + made)
    with ProcessPoolExecutor() as pool:
        for ruleset in rulesets or ruleset_names():
            trials = pool.map(trial, repeat(ruleset), seeds, repeat(games))
            shares, seconds = zip(*trials, strict=True)
            even = sum(0.35 <= share <= 0.65 for share in shares)
            print(
                f"{ruleset}: {even} of {made} between 35% and 65%, all from {min(shares):.0%} to "
                f"{max(shares):.0%}; {median(seconds):.1f} s to make one, at most {max(seconds):.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:])
