"""Whether each stock scenario is even, and gives every seat a game.

Run it as `scripts/bench scenarios [GAMES [RULESET]]`. No scenario was tuned on these seeds.
"""

import sys

from fullsteam import Lab, scenarios
from fullsteam.analysis.simulation.balance import measures
from fullsteam.analysis.simulation.estimates import Estimate, rate
from fullsteam.analysis.simulation.sim import Simulation

SEED = 2


def percent(share: Estimate) -> str:
    return f"{100 * share.value:.0f} ± {50 * (share.high - share.low):.0f}"


def row(name: str, lab: Lab, found: Simulation) -> str:
    """The seat and the unit in each column are whichever fared worst."""
    assert not found.errors + found.timeouts, found.faults
    seats, turns = found.seats.values(), found.mean_turns or 1
    unit, losses = next(iter(found.casualties.items()))
    cells = [
        f"`{name}`",
        ", ".join(f"{side} {percent(share)}" for side, share in measures(found).items()),
        f"{100 * found.draws / found.games:.0f}",
        f"{turns:.1f}",
        percent(max((seat.out_early for seat in seats), key=lambda share: share.value)),
        f"{100 * max(seat.idle_turns for seat in seats) / turns:.0f}",
        f"{max(seat.first_fight for seat in seats)} of {lab.game.scenario.turns}",
        f"`{unit}` {percent(rate(losses, found.games))}",
    ]
    return f"| {' | '.join(cells)} |"


def main(games: int, ruleset: str) -> None:
    print("| Scenario | Wins | Drawn | Turns | Out early | Idle | First fight | Most often lost |")
    print("|---|---|---|---|---|---|---|---|")
    unused: dict[str, set[str]] = {}
    for name in (name for name in scenarios() if name.startswith(ruleset)):
        lab = Lab(name, seed=SEED)
        found = lab.simulate(games)
        print(row(name, lab, found), flush=True)
        unused.setdefault(lab.game.rules.name, set(found.unused)).intersection_update(found.unused)
    for slugs in unused.values():
        print("Never came up:", ", ".join(sorted(slugs)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000, "".join(sys.argv[2:]))
