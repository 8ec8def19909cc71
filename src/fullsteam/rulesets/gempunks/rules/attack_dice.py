"""The dice of any attack, from the core rules: to hit, criticals, and damage as wounds."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Final, NamedTuple

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.quantities import Dice, dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import D6, Sum, Throw, modified
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of, is_fit
from fullsteam.rulesets.gempunks.model.stat_blocks import Weapon
from fullsteam.rulesets.gempunks.model.state import Figure

CHAPTER = Chapter("gempunks", "Attack dice")

# Ends each rule that is the author's, but is not on the Vehicles page.
CORE: Final = " From the core rules, on another page of the wiki."

UNCOUNTED: Final = 1_000_000  # More wounds than any attack does.

# Parts of journal lines: `2 hits` or `no hits`; and `, 1 wound`, `, no wounds` or, for a miss, nothing.
HITS: Final = "{hits:{hits:hit/hits}|no hits}"
WOUNDS: Final = "{wounds:, {wounds:wound/wounds}|{hits:, no wounds|}}"

TO_HIT = CHAPTER.rule(
    "source",
    "attacks.to-hit",
    "An attack hits if a d6 plus its Accuracy reaches the target's AD or GD. A 6 counts as "
    "{six_counts}, and a 1 need not miss." + CORE,
    kind="attacked",
)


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

    def wanted(self) -> str:
        faces = self.faces_that_hit()
        return f"{faces[0]}+" if faces else ""

    def faces_that_hit(self) -> list[int]:
        return [face for face in range(1, D6 + 1) if self.read(face) is not Roll.MISS]


class ToHit(Throw[Roll]):
    def __init__(self, needs: Needs, hit: str = "a hit", miss: str = "a miss") -> None:
        super().__init__(1, D6)
        self.needs = needs
        self.hit = hit
        self.miss = miss

    def read(self, faces: Sequence[int]) -> Roll:
        return self.needs.read(faces[0])

    def explain(self, faces: Sequence[int]) -> str:
        needs, words = self.needs, super().explain(faces)
        value = needs.total(faces[0]) - needs.accuracy
        if value != faces[0]:
            words += f" as {value}"
        verdict = self.miss if self.read(faces) is Roll.MISS else self.hit
        return f"{words}{modified(value, needs.accuracy)} against {needs.defense}, {verdict}"

    def wanted(self) -> str:
        return self.needs.wanted()

    def calls(self) -> dict[str, list[int]]:
        faces = {self.needs.read(face): face for face in range(1, D6 + 1)}
        words = {Roll.MISS: "missed", Roll.HIT: "made it", Roll.SIX: "a six"}
        return {words[roll]: [face] for roll, face in faces.items()}


class Salvo(Throw[tuple[Roll, ...]]):
    """Many attacks at once, read as their hits, sixes first.

    Besides the dice that are thrown, there may be `sets` that count as one of each face.
    """

    def __init__(self, count: int, needs: Needs, sets: int = 0) -> None:
        super().__init__(count, D6)
        self.needs = needs
        self.sets = sets

    def read(self, faces: Sequence[int]) -> tuple[Roll, ...]:
        rolls = [self.needs.read(face) for face in [*faces, *list(range(1, D6 + 1)) * self.sets]]
        return _sixes_first(rolls.count(Roll.HIT), rolls.count(Roll.SIX))

    def grade(self, face: int) -> object:
        return self.needs.read(face)

    def ordered(self) -> bool:
        return False

    def outcomes(self) -> dict[tuple[Roll, ...], int]:
        sure = self.read(())
        ways = Counter([(sure.count(Roll.HIT), sure.count(Roll.SIX))])
        for _ in range(self.count):
            before, ways = ways, Counter()
            for (hits, sixes), weight in before.items():
                for roll in map(self.needs.read, range(1, D6 + 1)):
                    more_hits = hits + 1 if roll is Roll.HIT else hits
                    more_sixes = sixes + 1 if roll is Roll.SIX else sixes
                    ways[more_hits, more_sixes] += weight
        return {_sixes_first(*counts): weight for counts, weight in ways.items()}

    def explain(self, faces: Sequence[int]) -> str:
        needs, words = self.needs, super().explain(faces)
        if D6 in faces and D6 + needs.accuracy < needs.defense:
            words += f" (a 6 is {needs.six})"
        if needs.accuracy:
            words += f" {needs.accuracy:+}"
        return f"{words} against {needs.defense}"

    def wanted(self) -> str:
        return self.needs.wanted()


def _sixes_first(hits: int, sixes: int) -> tuple[Roll, ...]:
    return (Roll.SIX,) * sixes + (Roll.HIT,) * hits


DAMAGE = CHAPTER.rule(
    "source",
    "attacks.damage",
    "Each attack does a wound for every full Toughness in its damage. The remainder is lost."
    + CORE,
    words=("Toughness", "armour", "armor"),
)


class Harm(NamedTuple):
    """`leftover` is for those inside a body that is destroyed. `passed` is through a hull.

    `overkill` is the wounds past those that the victim could take, where they are counted.
    """

    hits: int
    wounds: int = 0
    leftover: int = 0
    passed: bool = False
    overkill: int = 0


class Resistance(NamedTuple):
    """How damage becomes wounds.

    Wounds past `most`, and leftover damage past `spill`, seldom change anything; leaving them
    out keeps the odds small. A `screen` is the damage that is used up in getting through a hull.
    """

    toughness: int
    most: int = UNCOUNTED
    demolition: int = 0
    screen: int | None = None
    spill: int = 0
    counts_overkill: bool = False

    def arriving(self, damage: int) -> int:
        return max(0, damage - (self.screen or 0))

    def felt(self, damage: int) -> int:
        arriving = self.arriving(damage)
        return arriving + self.demolition if arriving else 0

    def harm(self, damage: int) -> Harm:
        felt = self.felt(damage)
        wounds = felt // self.toughness
        leftover = max(0, min(felt - self.most * self.toughness, self.arriving(damage), self.spill))
        passed = self.screen is not None and damage >= max(1, self.screen)
        overkill = max(0, wounds - self.most) if self.counts_overkill else 0
        return Harm(1, min(wounds, self.most), leftover, passed, overkill)


class Damage(Throw[Harm]):
    def __init__(self, dice: Dice, multiple: int, resistance: Resistance) -> None:
        self.sum = Sum.of(Dice(dice.number * multiple, dice.sides, dice.modifier * multiple))
        super().__init__(self.sum.count, self.sum.sides)
        self.resistance = resistance

    def read(self, faces: Sequence[int]) -> Harm:
        return self.resistance.harm(self.sum.read(faces))

    def ordered(self) -> bool:
        return self.sum.ordered()

    def outcomes(self) -> dict[Harm, int]:
        ways: Counter[Harm] = Counter()
        for damage, weight in self.sum.outcomes().items():
            ways[self.resistance.harm(damage)] += weight
        return ways

    def explain(self, faces: Sequence[int]) -> str:
        resistance, damage = self.resistance, self.sum.read(faces)
        words = f"damage {self.sum.explain(faces)}"
        if damage > 0 and resistance.screen:
            words += f", {resistance.arriving(damage)} past the hull,"
        if resistance.arriving(damage) and resistance.demolition:
            words = f"{words.removesuffix(',')}, {resistance.felt(damage)} with Demolition,"
        return f"{words} against Toughness {resistance.toughness}"


def damage_of(options: Options, weapon: Weapon, figure: Figure, bonus: int = 0) -> Dice:
    base = dice(weapon.damage)
    if weapon.muscle:
        bonus += creature_of(options, figure).muscle
    return base._replace(modifier=base.modifier + bonus) if bonus else base


def figure_resistance(options: Options, figure: Figure) -> Resistance:
    creature = creature_of(options, figure)
    return Resistance(creature.toughness, max(0, creature.hp - options.dead_at - figure.wounds))


def wound_all(options: Options, figures: Sequence[Figure], damages: Sequence[int]) -> str:
    """Do so much damage to each, and say how many are wounded and how many down, if any."""
    fates = {"wounded": 0, "down": 0}
    for figure, damage in zip(figures, damages, strict=True):
        if wounds := figure_resistance(options, figure).harm(damage).wounds:
            figure.wounds += wounds
            fates["wounded" if is_fit(options, figure) else "down"] += 1
    return listed([f"{count} {fate}" for fate, count in fates.items() if count])


CRITICAL = CHAPTER.rule(
    "source",
    "attacks.critical",
    "After a 6 that hits, roll against the same number again. Success doubles the damage dice and "
    "their modifier, and each further 6 that succeeds earns a roll for one more multiple." + CORE,
    words=("crit",),
)
MOST_DICE = CHAPTER.rule(
    "house",
    "attacks.most-dice",
    f"A critical stops growing when one more multiple would take over {limits.DICE:,} dice.",
)


def strike(
    ctx: Context, unit: Unit, needs: Needs, roll: Roll, dice: Dice, resistance: Resistance
) -> Harm:
    """What comes of an attack that has hit with `roll`."""
    multiple = 1
    while roll is Roll.SIX and Sum.of(dice).count * (multiple + 1) <= limits.DICE:
        failure = "not critical" if multiple == 1 else "no better"
        roll = ctx.roll(ToHit(needs, f"critical x{multiple + 1}", failure), CRITICAL, unit)
        if roll is not Roll.MISS:
            multiple += 1
    return ctx.roll(Damage(dice, multiple, resistance), DAMAGE, unit)


def attack(ctx: Context, unit: Unit, needs: Needs, dice: Dice, resistance: Resistance) -> Harm:
    """One whole attack, thrown by `unit`."""
    roll = ctx.roll(ToHit(needs), TO_HIT, unit)
    return Harm(hits=0) if roll is Roll.MISS else strike(ctx, unit, needs, roll, dice, resistance)


def burst(
    ctx: Context, unit: Unit, needs: Needs, dice: Dice, resistance: Resistance, count: int
) -> Harm:
    """Several attacks added up, on something that only counts its wounds."""
    if count == 1:
        return attack(ctx, unit, needs, dice, resistance)
    first = ctx.merged(burst, unit, needs, dice, resistance, count - 1)
    last = ctx.merged(burst, unit, needs, dice, resistance, 1)
    return Harm(first.hits + last.hits, first.wounds + last.wounds)
