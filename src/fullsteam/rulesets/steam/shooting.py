"""One weapon's shots, from the roll to hit to the wound, with no map."""

from collections.abc import Sequence
from math import comb

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.modifiers import Modifiers, itemised, total
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, D100, Hits, Throw
from fullsteam.rulesets.steam.forces import score
from fullsteam.rulesets.steam.options import Options, Weapon
from fullsteam.rulesets.steam.state import Animal, Hunter
from fullsteam.rulesets.steam.wounds import wound

SHOOTING = Chapter("steam.shooting", "Shooting")
TO_HIT = SHOOTING.rule(
    "house",
    "to-hit",
    "A weapon fires all its shots at one animal in range and in sight. Each hits on a D100 of no "
    "more than Shooting, plus the weapon's accuracy and the animal's size, {aim.long_range:+} beyond "
    "half range, {aim.in_cover:+} into vegetation and {aim.on_the_move:+} after moving. The chance is "
    "never under {aim.worst}% or over {aim.best}%.",
    says="{unit} fires the {title} at {target}: {dice} ({reasons}), {hits:hit/hits}",
    reads=("aim", "weapons.{weapon}", "guns.{weapon}"),
    counts="shot",
)
MISFIRE = SHOOTING.rule(
    "house",
    "misfire",
    "The highest rolls misfire, as many of them as the weapon's misfire figure. That shot is lost, "
    "and so are the rest of the turn's.",
    says="The {title} misfires, as it does on {lowest} or more",
)
HIDE = SHOOTING.rule(
    "house",
    "hide",
    "A hit does the weapon's damage if a d6 plus its penetration beats the animal's hide.",
    says="Penetration {penetration} against hide {hide}: {result}",
    reads=("species",),
)


class Volley(Throw[tuple[int, bool]]):
    """A D100 for each shot, read in order: how many hit, and whether a misfire cut them short."""

    def __init__(self, weapon: Weapon, chance: int) -> None:
        super().__init__(weapon.shots, D100)
        self.sound = D100 - weapon.misfire
        self.chance = min(chance, self.sound)

    def read(self, faces: Sequence[int]) -> tuple[int, bool]:
        hits = 0
        for face in faces:
            if face > self.sound:
                return hits, True
            hits += face <= self.chance
        return hits, False

    def outcomes(self) -> dict[tuple[int, bool], int]:
        hit, miss, weights = self.chance, self.sound - self.chance, dict[tuple[int, bool], int]()
        for fired in range(self.count + 1):
            cut = fired < self.count
            rest = (D100 - self.sound) * D100 ** (self.count - fired - 1) if cut else 1
            for hits in range(fired + 1):
                if ways := comb(fired, hits) * hit**hits * miss ** (fired - hits) * rest:
                    weights[hits, cut] = weights.get((hits, cut), 0) + ways
        return weights

    def explain(self, faces: Sequence[int]) -> str:
        return f"{super().explain(faces)} needing {self.chance} or less"


def difficulties(
    options: Options, weapon: str, target: Animal, gap: float, *, cover: bool, moving: bool
) -> Modifiers:
    arm, aim = options.arms[weapon], options.aim
    return {
        "accuracy": arm.accuracy,
        "size": options.species[target.type].size,
        "long range": aim.long_range * (not within(gap, arm.range / 2)),
        "in cover": aim.in_cover * cover,
        "on the move": aim.on_the_move * moving,
    }


def chance_to_hit(options: Options, shooting: int, modifiers: Modifiers) -> int:
    return min(max(shooting + total(modifiers), options.aim.worst), options.aim.best)


def needs_to_pierce(options: Options, weapon: str, target: Animal) -> int:
    return options.species[target.type].hide - options.arms[weapon].penetration + 1


def fire(
    ctx: Context,
    options: Options,
    shooter: Hunter,
    weapon: str,
    target: Animal,
    modifiers: Modifiers,
) -> int:
    """Fire all of a weapon's shots, and return the hits."""
    arm, shooting = options.arms[weapon], score(ctx, options, shooter, "shooting")
    volley = Volley(arm, chance_to_hit(options, shooting, modifiers))
    hits, misfired = ctx.roll(volley, TO_HIT, shooter)
    reasons = itemised(modifiers, f"Shooting {shooting}")
    ctx.emit(
        TO_HIT, shooter, target=target, weapon=weapon, title=arm.title, reasons=reasons, hits=hits
    )
    if misfired:
        ctx.emit(MISFIRE, shooter, title=arm.title, lowest=volley.sound + 1)
    if hits:
        _strike(ctx, options, shooter, weapon, target, hits)
    return hits


def _strike(
    ctx: Context, options: Options, shooter: Hunter, weapon: str, target: Animal, hits: int
) -> None:
    arm, species = options.arms[weapon], options.species[target.type]
    if (needs := needs_to_pierce(options, weapon, target)) > 1:
        hits = ctx.roll(Hits(hits if needs <= D6 else 0, D6, needs), HIDE, shooter)
    damage, result = hits * arm.damage, "nothing gets through"
    if damage:
        tally = f"{target.damage + damage} in all against stamina {species.stamina}"
        result = f"{damage} damage to {target.name}, {tally}"
    ctx.emit(HIDE, shooter, penetration=arm.penetration, hide=species.hide, result=result)
    if damage:
        wound(ctx, options, target, damage, shooter)
