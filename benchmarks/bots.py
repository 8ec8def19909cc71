"""How each bot fares against `tactical`, or in a hunt; and how long it takes over a step.

Run it as `scripts/bench bots GAMES [SCENARIO [BOT ...]]`, where SCENARIO may be only the start of an
id. A bot plays so many games for each side in turn, on seeds that nothing was tuned on.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from time import process_time

from naive import NAIVE, with_naive_bots
from scenarios import percent

import fullsteam
from fullsteam.analysis.simulation.estimates import rate
from fullsteam.engine.prompts import Prompt
from fullsteam.files.scenarios import Game
from fullsteam.play.players import bots_for
from fullsteam.play.playout import Playout

FIRST_SEED = 10_000_000


class Timed(Playout):
    slowest = 0.0

    def step(self, prompts: Sequence[Prompt]) -> None:
        started = process_time()
        super().step(prompts)
        self.slowest = max(self.slowest, process_time() - started)


@cache
def loaded(name: str) -> Game:
    return with_naive_bots(fullsteam.load_game(name))


def play(name: str, bot: str, side: str, seed: int) -> tuple[bool, bool, float]:
    """Whether the game was decided, whether the bot won it, and the seconds of its slowest step."""
    game = loaded(name)
    timed = Timed(game, bots_for(game.rules, game.scenario, {"all": None, side: bot}), seed)
    outcome = timed.play()
    assert outcome
    return bool(outcome.winners) or outcome.lost, side in outcome.winners, timed.slowest


def main(games: int, start: str = "", *bots: str) -> None:
    names = [name for name in fullsteam.scenarios() if name.startswith(start)]
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    with ProcessPoolExecutor() as pool:
        for name, bot in product(names, bots or (*NAIVE, "easy", "tactical", "ace")):
            sides = [side.id for side in loaded(name).scenario.sides]
            trials = zip(*product([name], [bot], sides, seeds), strict=True)
            decided, won, seconds = zip(*pool.map(play, *trials, chunksize=4), strict=True)
            each = [
                f"{side} {percent(rate(sum(won[at : at + games]), sum(decided[at : at + games])))}"
                for side, at in zip(sides, range(0, len(won), games), strict=True)
            ]
            whole = f"{percent(rate(sum(won), sum(decided)))} of {sum(decided)}"
            print(f"{name}, {bot}: {whole} ({', '.join(each)}); {max(seconds):.2f} s", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), *sys.argv[2:])
