"""The dice of any attack: to hit, criticals and damage. Nothing here changes a piece."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Final, NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import Dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import D6, Sum, Throw, modified, shown

ATTACKS = Chapter("gempunks.attacks", "Attacks")
TO_HIT = ATTACKS.rule(
    "source",
    "to-hit",
    "An attack hits if a d6 plus its Accuracy reaches the target's AD, or its GD for a grab. A 6 "
    "counts as {six_counts}, and a 1 need not miss.",
    reads=("six_counts",),
)
CRITICAL = ATTACKS.rule(
    "source",
    "critical",
    "After a 6 that hits, roll against the same number again. Success doubles the damage dice and "
    "their modifier, and each further 6 that succeeds earns a roll for one more multiple.",
)
DAMAGE = ATTACKS.rule(
    "source",
    "damage",
    "Each attack does a wound for every full Toughness in its damage. The remainder is lost.",
)
DEMOLITION = ATTACKS.rule(
    "house",
    "demolition",
    "Against a main body or an object, positive Demolition is added to any damage above 0.",
    reads=("demolition",),
)
AUTOMATIC = ATTACKS.rule(
    "house",
    "automatic-hit",
    "A crash that cannot miss is still rolled, at Accuracy 0 against each victim's AD, to see "
    "whether it is critical.",
)

UNCOUNTED: Final = 1_000_000  # More wounds than any attack does.


class Roll(IntEnum):
    MISS = 0
    HIT = 1
    SIX = 2


class Needs(NamedTuple):
    """Accuracy against a defense, with what a 6 counts as."""

    accuracy: int
    defense: int
    six: int

    def total(self, face: int) -> int:
        return (self.six if face == D6 else face) + self.accuracy

    def read(self, face: int) -> Roll:
        if self.total(face) < self.defense:
            return Roll.MISS
        return Roll.SIX if face == D6 else Roll.HIT


class Harm(NamedTuple):
    """`leftover` is for those inside a body that is destroyed. `passed` is through a hull."""

    hits: int
    wounds: int = 0
    leftover: int = 0
    passed: bool = False

    @property
    def in_words(self) -> str:
        """The end of a journal line."""
        return f", {self.wounds or 'no'} wound{'s' * (self.wounds != 1)}" if self.hits else ""


class Resistance(NamedTuple):
    """How damage becomes wounds.

    Wounds past `most`, and leftover damage past `spill`, would change nothing; leaving them out
    keeps the odds small. A `screen` is the damage that is used up in getting through a hull.
    """

    toughness: int
    most: int = UNCOUNTED
    demolition: int = 0
    screen: int | None = None
    spill: int = 0

    def felt(self, damage: int) -> int:
        return max(0, damage + self.demolition - (self.screen or 0)) if damage > 0 else 0

    def harm(self, damage: int) -> Harm:
        felt = self.felt(damage)
        leftover = max(0, min(felt - self.most * self.toughness, damage, self.spill))
        passed = self.screen is not None and damage >= max(1, self.screen)
        return Harm(1, min(felt // self.toughness, self.most), leftover, passed)


class ToHit(Throw[Roll]):
    def __init__(self, needs: Needs, verdicts: tuple[str, str] = ("a miss", "a hit")) -> None:
        super().__init__(1, D6)
        self.needs = needs
        self.verdicts = verdicts

    def read(self, faces: Sequence[int]) -> Roll:
        return self.needs.read(faces[0])

    def explain(self, faces: Sequence[int]) -> str:
        needs, face = self.needs, faces[0]
        counted = needs.total(face) - needs.accuracy
        sums = f" as {counted}" * (counted != face) + modified(counted, needs.accuracy)
        verdict = self.verdicts[self.read(faces) > Roll.MISS]
        return f"{super().explain(faces)}{sums} against {needs.defense}, {verdict}"


class MightBeCritical(ToHit):
    """The die for an attack that cannot miss."""

    def explain(self, faces: Sequence[int]) -> str:
        critical = self.read(faces) is Roll.SIX
        return f"d6 {shown(faces)}, {'perhaps' if critical else 'not'} critical"


class Salvo(Throw[tuple[int, int]]):
    """Many attacks at once, read as plain hits and sixes. If `rapid`, each six are one of every face."""

    def __init__(self, attacks: int, needs: Needs, rapid: bool = False) -> None:
        self.sets = attacks // D6 if rapid else 0
        super().__init__(attacks - D6 * self.sets, D6)
        self.needs = needs

    def read(self, faces: Sequence[int]) -> tuple[int, int]:
        rolls = [self.needs.read(face) for face in [*faces, *list(range(1, D6 + 1)) * self.sets]]
        return rolls.count(Roll.HIT), rolls.count(Roll.SIX)

    def outcomes(self) -> dict[tuple[int, int], int]:
        ways = Counter([self.read(())])
        for _ in range(self.count):
            before, ways = ways, Counter()
            for (hits, sixes), weight in before.items():
                for roll in map(self.needs.read, range(1, D6 + 1)):
                    ways[hits + (roll is Roll.HIT), sixes + (roll is Roll.SIX)] += weight
        return ways

    def explain(self, faces: Sequence[int]) -> str:
        accuracy = f" {self.needs.accuracy:+}" * bool(self.needs.accuracy)
        tells = D6 in faces and D6 + self.needs.accuracy < self.needs.defense
        six = f" (a 6 is {self.needs.six})" * tells
        return f"{super().explain(faces)}{six}{accuracy} against {self.needs.defense}"


def hit_count(hits: int) -> str:
    return f"{hits or 'no'} hit{'s' * (hits != 1)}"


def sixes_first(hits: int, sixes: int) -> list[Roll]:
    return [Roll.SIX] * sixes + [Roll.HIT] * hits


class Damage(Throw[Harm]):
    def __init__(self, dice: Dice, multiple: int, resistance: Resistance) -> None:
        super().__init__(dice.number * multiple, dice.sides)
        self.sum = Sum(self.count, self.sides, dice.modifier * multiple)
        self.resistance = resistance

    def read(self, faces: Sequence[int]) -> Harm:
        return self.resistance.harm(self.sum.read(faces))

    def outcomes(self) -> dict[Harm, int]:
        ways: Counter[Harm] = Counter()
        for damage, weight in self.sum.outcomes().items():
            ways[self.resistance.harm(damage)] += weight
        return ways

    def explain(self, faces: Sequence[int]) -> str:
        resistance, damage = self.resistance, self.sum.read(faces)
        words = f"damage {self.sum.explain(faces)}"
        if damage > 0 and resistance.demolition:
            words += f", {resistance.felt(damage)} with Demolition,"
        elif damage > 0 and resistance.screen:
            words += f", {resistance.felt(damage)} past the hull,"
        return f"{words} against Toughness {resistance.toughness}"


def attack(ctx: Context, unit: Unit, needs: Needs, dice: Dice, resistance: Resistance) -> Harm:
    """One whole attack, thrown by `unit`."""
    roll = ctx.roll(ToHit(needs), TO_HIT, unit)
    return strike(ctx, unit, needs, roll, dice, resistance) if roll else Harm(hits=0)


def burst(
    ctx: Context, unit: Unit, needs: Needs, dice: Dice, resistance: Resistance, count: int
) -> Harm:
    """Several attacks added up, on something that only counts its wounds."""
    if count == 1:
        return attack(ctx, unit, needs, dice, resistance)
    first = ctx.merged(burst, unit, needs, dice, resistance, count - 1)
    last = ctx.merged(burst, unit, needs, dice, resistance, 1)
    return Harm(first.hits + last.hits, first.wounds + last.wounds)


def sure_hit(ctx: Context, unit: Unit, needs: Needs, dice: Dice, resistance: Resistance) -> Harm:
    roll = ctx.roll(MightBeCritical(needs), AUTOMATIC, unit)
    return strike(ctx, unit, needs, roll, dice, resistance)


def strike(
    ctx: Context, unit: Unit, needs: Needs, roll: Roll, dice: Dice, resistance: Resistance
) -> Harm:
    """What comes of an attack that has hit with `roll`."""
    multiple = 1
    while roll is Roll.SIX:
        verdicts = "not critical" if multiple == 1 else "no better", f"critical x{multiple + 1}"
        roll = ctx.roll(ToHit(needs, verdicts), CRITICAL, unit)
        multiple += roll is not Roll.MISS
    return ctx.roll(Damage(dice, multiple, resistance), DAMAGE, unit)
