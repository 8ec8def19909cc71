"""House rules' dice: their own throws, and the faces that triggers look for in the rules' throws."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Generic, TypeVar, TypeVarTuple

from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.house_rules import Trigger, within
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import MOST_OUTCOMES, Sum, Throw, too_large

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Ts = TypeVarTuple("Ts")

Naturals = dict[str, int]
"""By the slug of each trigger that listens for some dice, how many showed what it looks for."""


class Needing(Throw[bool]):
    """A house rule's own dice, read as whether they come to what is needed."""

    def __init__(self, dice: str, needed: str) -> None:
        self.sum, self.needed = Sum.of(dice), needed
        super().__init__(self.sum.count, self.sum.sides)

    def read(self, faces: Sequence[int]) -> bool:
        return within(self.sum.read(faces), self.needed)

    def outcomes(self) -> dict[bool, int]:
        ways = Counter[bool]()
        for total, weight in self.sum.outcomes().items():
            ways[within(total, self.needed)] += weight
        return ways

    def explain(self, faces: Sequence[int]) -> str:
        return f"{self.sum.explain(faces)} needing {self.needed}"

    def wanted(self) -> str:
        return self.needed


class Watched(Throw[tuple[T, tuple[int, ...]]], Generic[T]):
    """A throw, read also for how many of its faces are within each of some ranges.

    Its result cannot be called, since the faces matter.
    """

    def __init__(self, throw: Throw[T], ranges: Sequence[str]) -> None:
        super().__init__(throw.count, throw.sides)
        self.throw = throw
        self.ranges = ranges

    def read(self, faces: Sequence[int]) -> tuple[T, tuple[int, ...]]:
        counts = tuple(sum(within(face, each) for face in faces) for each in self.ranges)
        return self.throw.read(faces), counts

    def outcomes(self) -> dict[tuple[T, tuple[int, ...]], int]:
        """Faces that nothing tells apart are tried as one, and in one order if that will do."""
        alike: dict[Hashable, list[int]] = {}
        for face in range(1, self.sides + 1):
            sort = self.throw.grade(face), *(within(face, each) for each in self.ranges)
            alike.setdefault(sort, []).append(face)
        ways = {faces[0]: len(faces) for faces in alike.values()}
        ordered, count = self.throw.ordered(), self.count
        if (len(ways) ** count if ordered else comb(count + len(ways) - 1, count)) > MOST_OUTCOMES:
            raise too_large(f"{self.name()} can fall too many ways for a trigger to watch")
        falls = (
            product(ways, repeat=count) if ordered else combinations_with_replacement(ways, count)
        )
        weights: Counter[tuple[T, tuple[int, ...]]] = Counter()
        for faces in falls:
            if not self.again(faces):
                orders = 1 if ordered else _orders_of(faces)
                weights[self.read(faces)] += orders * prod(ways[face] for face in faces)
        return weights

    def again(self, faces: Sequence[int]) -> bool:
        return self.throw.again(faces)

    def name(self) -> str:
        return self.throw.name()

    def explain(self, faces: Sequence[int]) -> str:
        return self.throw.explain(faces)

    def owners(self) -> list[str] | None:
        return self.throw.owners()

    def wanted(self) -> str:
        return self.throw.wanted()


def _orders_of(faces: Sequence[int]) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


class DiceWatcher(Context):
    """Passes throws on to another context, and keeps count for the triggers that are `listening`.

    Secret throws are not watched.
    """

    def __init__(self, ctx: Context, listening: Mapping[str, Sequence[Trigger]]) -> None:
        self.ctx = ctx
        self.suggest = ctx.suggest
        self.listening = listening
        self.naturals: Naturals = {}
        self.thrower: Unit | None = None

    def roll(
        self, throw: Throw[T], rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None
    ) -> T:
        triggers = self._listening_to(rule) if seen_by is None and throw.count else []
        watching = {each.slug: each.when.natural for each in triggers if each.when.natural}
        if not watching:
            self._note({each.slug: 0 for each in triggers}, unit)
            return self.ctx.roll(throw, rule, unit, seen_by)
        result, counts = self.ctx.roll(Watched(throw, [*watching.values()]), rule, unit, seen_by)
        unwatched = {each.slug: 0 for each in triggers}
        self._note(unwatched | dict(zip(watching, counts, strict=True)), unit)
        return result

    def merged(self, rolls: Callable[[Context, *Ts], H], *args: *Ts) -> H:
        result, naturals = self.ctx.merged(_Merged(rolls, self.listening), *args)
        self._note(dict(naturals), next((arg for arg in args if isinstance(arg, Unit)), None))
        return result

    def _listening_to(self, rule: Rule) -> list[Trigger]:
        """A rule with no line of its own is heard by its dice alone."""
        named, of_its_kind = self.listening.get(rule.slug, ()), self.listening.get(rule.kind, ())
        return [
            *(each for each in named if each.when.natural or not (rule.says or rule.kind)),
            *(each for each in of_its_kind if each.when.natural),
        ]

    def _note(self, naturals: Naturals, thrower: Unit | None) -> None:
        for slug, count in naturals.items():
            self.naturals[slug] = self.naturals.get(slug, 0) + count
            self.thrower = thrower


class _Merged(Generic[H, *Ts]):
    """Merged rolls whose result has their naturals too. Exact odds know it again by its `rolls`."""

    def __init__(
        self, rolls: Callable[[Context, *Ts], H], listening: Mapping[str, Sequence[Trigger]]
    ) -> None:
        self.rolls = rolls
        self.listening = listening

    def __call__(self, ctx: Context, /, *args: *Ts) -> tuple[H, frozenset[tuple[str, int]]]:
        watcher = DiceWatcher(ctx, self.listening)
        return self.rolls(watcher, *args), frozenset(watcher.naturals.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Merged) and other.rolls == self.rolls

    def __hash__(self) -> int:
        return hash(self.rolls)
