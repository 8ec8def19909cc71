"""Who wins each stock scenario. Run it as `scripts/bench scenarios [GAMES [RULESET]]`."""

import sys
from time import process_time

from fullsteam import Lab, scenarios
from fullsteam.analysis.simulation.balance import measures
from fullsteam.analysis.simulation.sim import Simulation


def shares(found: Simulation) -> str:
    return ", ".join(
        f"{side} {100 * share.value:.1f} ± {50 * (share.high - share.low):.1f}"
        for side, share in measures(found).items()
    )


def main(games: int, ruleset: str) -> None:
    print("| Scenario | Share of wins, % | Drawn | Unfinished | Turns | Games a second |")
    print("|---|---|---|---|---|---|")
    for name in (name for name in scenarios() if name.startswith(ruleset)):
        started = process_time()
        found = Lab(name, seed=1, workers=1).simulate(games)
        drawn, unfinished = found.draws / games, found.errors + found.timeouts
        pace = f"{found.mean_turns:.1f} | {games / (process_time() - started):,.0f}"
        print(f"| `{name}` | {shares(found)} | {drawn:.0%} | {unfinished} | {pace} |", flush=True)
    for side in ("red", "blue") if "pulp".startswith(ruleset) else ():
        found = Lab("pulp/dogfight", seed=1, bots={side: "random"}, workers=1).simulate(games)
        print(f"Dogfight with {side} at random: {shares(found)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000, "".join(sys.argv[2:]))
