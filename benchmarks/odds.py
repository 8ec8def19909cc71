"""How fast exact odds are, beside icepool's for the same melee. Run it as `scripts/bench odds`."""

import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from statistics import median
from time import perf_counter, process_time

import icepool

from fullsteam import BadInput
from fullsteam.analysis.odds import odds_of
from fullsteam.engine.errors import TooLarge
from fullsteam.files.fields import describe
from fullsteam.files.registry import ruleset_names
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.rulings import Case

DICE, SIDES = 30, 10
Chances = dict[tuple[str, int], Fraction]


def fresh_die() -> icepool.Die:
    """icepool caches on its dice, and each timing is of a first question."""
    return icepool.Die(range(1, SIDES + 1))


class LowDice(icepool.MultisetEvaluator):
    """Walks one pool against the other's best die, from the top face down. Only wins are kept."""

    def initial_state(self, order, *_):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return False, False, 0

    def next_state(self, state, order, face, ours, theirs):
        ahead, answered, low = state
        if theirs and not ahead:
            return icepool.Reroll
        return ahead or ours > 0, answered or theirs > 0, low + ours * answered

    def final_outcome(self, state, *_):
        return state[2]


def either_side(ways) -> Chances:
    """The pools are alike, so each formulation need work out only one side's wins."""
    total, sides = 2 * sum(ways.values()), ("attackers", "defenders")
    return {(side, low): Fraction(n, total) for side in sides for low, n in ways.items() if n}


def by_evaluator() -> Chances:
    """icepool's general method."""
    return either_side(LowDice()(fresh_die().pool(DICE), fresh_die().highest(DICE).pool(1)))


def by_best_loser() -> Chances:
    """For each best losing die, the winner's low dice are binomial: most of our own algebra."""
    ways = Counter[int]()
    for best, topped in fresh_die().highest(DICE).items():
        # All the ways to throw so many low dice, less those whose other dice only tie.
        for faces, sign in ((SIDES - best + 1, 1), (1, -1)):
            for low, count in icepool.Die({1: best - 1, 0: faces}).pool(DICE).sum().items():
                ways[low] += sign * topped * count
    return either_side(ways)


def milliseconds(work: Callable[[], object], rounds: int, clock=process_time) -> float:
    times = []
    for _ in range(rounds):
        started = clock()
        work()
        times.append(1e3 * (clock() - started))
    return median(times)


def melee() -> None:
    case = Case.of(mapless_game("pulp"), "melee", [f"attackers={DICE}", f"defenders={DICE}"])
    exact = {(r.winner, r.casualties): chance for r, chance in odds_of(case).chances.items()}
    for formulation in (by_evaluator, by_best_loser):
        assert formulation() == exact
        # In turns, since the machine's speed drifts.
        pairs = [
            (milliseconds(lambda: odds_of(case), 5), milliseconds(formulation, 3))
            for _ in range(15)
        ]
        ours, theirs = (median(times) for times in zip(*pairs, strict=True))
        ratio = median(b / a for a, b in pairs)
        print(f"Melee of {DICE} a side: {ours:.2f} ms")
        print(f"  icepool, {formulation.__name__}: {theirs:.2f} ms: {ratio:.1f}x")


def stock_cases(ruleset: str):
    """Each procedure's example, with every combination of the stock names that its keys can take."""
    game = mapless_game(ruleset)
    for procedure in game.rules.procedures:
        example = dict(word.split("=") for word in procedure.example.split())
        fields = describe(procedure.keys, game.options)
        choices = {key: [value] for key, value in example.items()}
        choices |= {f.name: f.choices for f in fields if f.name in example and f.choices}
        for values in product(*choices.values()):
            yield game, procedure.name, [f"{k}={v}" for k, v in zip(choices, values, strict=True)]


def procedures() -> None:
    times = {}
    for ruleset in ruleset_names():
        for game, name, keys in stock_cases(ruleset):
            try:
                case = Case.of(game, name, keys)
                times[" ".join([ruleset, name, *keys])] = milliseconds(partial(odds_of, case), 1)
            except TooLarge:
                print(f"  too large to list: {ruleset} {name} {' '.join(keys)}")
            except BadInput:
                continue  # Not every weapon can be used on every target.
    slow = sum(time > 50 for time in times.values())
    print(f"{len(times):,} stock cases: median {median(times.values()):.2f} ms, {slow} over 50 ms")
    for case in sorted(times, key=times.get)[:-6:-1]:
        print(f"  {times[case]:.1f} ms: {case}")


def process() -> None:
    def run(*words: str) -> None:
        subprocess.run([sys.executable, *words], stdout=subprocess.DEVNULL, check=True)

    bare = milliseconds(partial(run, "-c", "pass"), 9, perf_counter)
    print(f"Python that does nothing: {bare:.0f} ms")
    for ruleset in ruleset_names():
        procedure = mapless_game(ruleset).rules.procedures[0]
        words = ["odds", ruleset, procedure.name, *procedure.example.split()]
        whole = milliseconds(partial(run, "-m", "fullsteam", *words), 9, perf_counter)
        print(f"  fullsteam odds {ruleset} {procedure.name}: {whole:.0f} ms")


PARTS = {part.__name__: part for part in (melee, procedures, process)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
