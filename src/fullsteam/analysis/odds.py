"""Exact odds: run a rule once for each combination of its throws' outcomes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Final, Generic, TypeVar, TypeVarTuple, cast

from msgspec import structs

from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import Throw, too_large
from fullsteam.play.rulings import Case

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Ts = TypeVarTuple("Ts")

MOST_RUNS: Final = 60_000
USUAL_ROLLS: Final = 5  # A run with more counts as several, so that a refusal is always quick.
MOST_REMAINDER: Final = Fraction(1, 10**6)
# A run is taken for an endless chain, and cut off, once it is this long and this unlikely.
LONG_RUN: Final = 12
LONG_ODDS: Final = 10**11


@dataclass(frozen=True)
class Odds(Generic[T]):
    """The chance of each result. `remainder` is what was cut off endless chains."""

    chances: dict[T, Fraction]
    remainder: Fraction

    def chance(self, test: Callable[[T], object]) -> Fraction:
        return sum((chance for result, chance in self.chances.items() if test(result)), Fraction())


def odds(
    rule: Callable[[Context], H], unread: Collection[Rule] = (), most_runs: int = MOST_RUNS
) -> Odds[H]:
    """List every result of `rule`, which must start afresh each time it is called."""
    found = _Explorer(_Survey({each.slug for each in unread}, most_runs)).explore(rule)
    if found.remainder >= MOST_REMAINDER:
        raise too_large("too much of the chance lies in very long runs of dice")
    return found


def odds_of(case: Case) -> Odds[Any]:
    return odds(case.run, case.unread)


def by_field(found: Odds[Any]) -> dict[str, list[tuple[object, Fraction]]]:
    """The chance of each value of each field of a result, figures in rising order."""
    fields: dict[str, dict[object, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for result, chance in found.chances.items():
        for name, value in structs.asdict(result).items():
            fields[name][value] += chance
    return {
        name: sorted(values.items(), key=lambda pair: _rank(pair[0]))
        for name, values in fields.items()
    }


def _rank(value: object) -> tuple[bool, float]:
    return (False, value) if isinstance(value, int | float) else (True, 0)


class _CutOff(Exception):
    pass


_CUT: Final = object()


class _Survey:
    """What the explorers of one question share."""

    def __init__(self, unread: set[str], runs: int) -> None:
        self.unread = unread
        self.runs_left: float = runs
        self.merged: dict[Hashable, list[tuple[Any, int, int]]] = {}


class _Explorer(Context):
    """Walks the tree of outcomes depth first, replaying the choices that lead to each leaf."""

    def __init__(self, survey: _Survey) -> None:
        self._survey = survey
        # For each roll on the present path, its untried outcomes as (result, ways, out of), with
        # the one in use last.
        self._forks: list[list[tuple[Any, int, int]]] = []
        self._depth = 0
        self._ways = self._out_of = 1

    def explore(self, rule: Callable[[Context], H]) -> Odds[H]:
        # Whole numbers are summed for each denominator, since Fractions are slow.
        tally: dict[Any, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        while True:
            self._survey.runs_left -= max(1, self._depth / USUAL_ROLLS)
            if self._survey.runs_left < 0:
                raise too_large("the dice can fall too many ways")
            self._depth, self._ways, self._out_of = 0, 1, 1
            try:
                result: object = rule(self)
            except _CutOff:
                result = _CUT
            tally[result][self._out_of] += self._ways
            while self._forks and len(self._forks[-1]) == 1:
                self._forks.pop()
            if not self._forks:
                break
            self._forks[-1].pop()
        chances = {
            result: sum((Fraction(ways, out_of) for out_of, ways in parts.items()), Fraction())
            for result, parts in tally.items()
        }
        remainder = chances.pop(_CUT, Fraction())
        return Odds(chances, remainder)

    def roll(
        self, throw: Throw[T], rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None
    ) -> T:
        if self._depth == len(self._forks):
            weights = throw.outcomes()
            if rule.slug in self._survey.unread:
                weights = {next(iter(weights)): 1}
            total = sum(weights.values())
            self._fork([(result, ways, total) for result, ways in weights.items()])
        return cast(T, self._follow())

    def merged(self, rolls: Callable[[Context, *Ts], H], *args: *Ts) -> H:
        if self._depth == len(self._forks):
            known = self._survey.merged
            key = rolls, *[arg.id if isinstance(arg, Unit) else arg for arg in args]
            if key not in known:
                found = _Explorer(self._survey).explore(lambda ctx: rolls(ctx, *args))
                chances = [*found.chances.items(), (_CUT, found.remainder)]
                known[key] = [(r, c.numerator, c.denominator) for r, c in chances if c]
            self._fork(known[key])
        return cast(H, self._follow())

    def _fork(self, outcomes: list[tuple[Any, int, int]]) -> None:
        if self._depth >= LONG_RUN and self._ways * LONG_ODDS < self._out_of:
            raise _CutOff
        self._forks.append(outcomes[::-1])

    def _follow(self) -> object:
        result, ways, out_of = self._forks[self._depth][-1]
        self._depth += 1
        self._ways *= ways
        self._out_of *= out_of
        if result is _CUT:
            raise _CutOff
        return result
