"""House: one weapon's shots, from the range to the wound."""

from collections.abc import Sequence
from functools import partial
from math import comb
from typing import NamedTuple

from fullsteam.engine.conditions import adjustments
from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.engine.modifiers import Modifiers, itemised, total
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, D100, MOST_CALLS, Hits, Throw
from fullsteam.engine.wording import counted
from fullsteam.rulesets.steam.model.options import Options, Weapon
from fullsteam.rulesets.steam.model.state import Animal, Firer, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between
from fullsteam.rulesets.steam.model.units import the
from fullsteam.rulesets.steam.rules.crew_and_armament import shooter_of, take_port
from fullsteam.rulesets.steam.rules.house.hunters import score
from fullsteam.rulesets.steam.rules.house.spotting import SIGHT, in_cover, screened_by
from fullsteam.rulesets.steam.rules.house.wounds import wound

CHAPTER = Chapter("steam.shooting", "Shooting")

TO_HIT = CHAPTER.rule(
    "house",
    "to-hit",
    "A weapon fires all its shots at one animal in range and in sight. Each hits on a D100 of no "
    "more than Shooting, plus the weapon's accuracy and the animal's size, {aim.long_range:+} beyond "
    "half range, {aim.in_cover:+} into vegetation and {aim.on_the_move:+} after moving. The chance is "
    "never under {aim.worst}% or over {aim.best}%.",
    says="{unit} fires the {title} at {target}: {dice} ({reasons}), "
    "{dud:a misfire|{hits:hit/hits}}{cut: before a misfire|}",
    reads=("aim", "weapons.{weapon}", "guns.{weapon}"),
    kind="attacked",
    headline="{unit} fires at {target}",
)
MISFIRE = CHAPTER.rule(
    "house",
    "misfire",
    "The highest rolls misfire, as many of them as the weapon's misfire figure. That shot is lost, "
    "and so are the rest of the turn's.",
    says="The {title} misfires, as it does on {lowest} or more{several:, and any later shots are "
    "lost|}",
    headline="{unit}'s {title} misfires",
)


def stand_of(safari: Safari, firer: Firer) -> Firer:
    """What a shot is measured from."""
    if isinstance(firer, Hunter) and firer.aboard:
        return the(safari, Vehicle, firer.aboard)
    return firer


def weapon_of(firer: Firer) -> str:
    weapon = firer.weapon if isinstance(firer, Hunter) else firer.gun
    assert weapon
    return weapon


def why_not_again(hunter: Hunter) -> Illegal | None:
    return Illegal(f"{hunter.name} has fired already.", TO_HIT) if hunter.fired else None


def in_range(safari: Safari, firer: Firer, target: Animal) -> bool:
    gap = gap_between(safari, stand_of(safari, firer), target)
    return within(gap, safari.options.arms[weapon_of(firer)].range)


def why_out_of_range(safari: Safari, firer: Firer, target: Animal) -> Illegal | None:
    if in_range(safari, firer, target):
        return None
    weapon = safari.options.arms[weapon_of(firer)]
    gap = gap_between(safari, stand_of(safari, firer), target)
    reach = f'the {weapon.title} carries {weapon.range:g}"'
    return Illegal(f'{target.name} is {round(gap, 2):g}" away, and {reach}.', TO_HIT)


def why_unseen(safari: Safari, stand: Firer, target: Animal) -> Illegal | None:
    screen = screened_by(safari, stand.at, target.at)
    return Illegal(f"The {screen} hides {target.name}.", SIGHT) if screen else None


def difficulties(
    options: Options, weapon: str, target: Animal, gap: float, *, cover: bool, moving: bool
) -> Modifiers:
    arm, rules = options.arms[weapon], options.aim
    return {
        "accuracy": arm.accuracy,
        "size": options.species[target.type].size,
        "long range": 0 if within(gap, arm.range / 2) else rules.long_range,
        "in cover": rules.in_cover if cover else 0,
        "on the move": rules.on_the_move if moving else 0,
    }


class Shot(NamedTuple):
    """Who fires what at which animal, and with what `difficulties`."""

    shooter: Hunter
    weapon: str
    target: Animal
    modifiers: Modifiers


def take_aim(safari: Safari, firer: Firer, target: Animal) -> Shot:
    gap = gap_between(safari, stand_of(safari, firer), target)
    return aim(safari, firer, target, gap, cover=in_cover(safari, target))


def aim(safari: Safari, firer: Firer, target: Animal, gap: float, *, cover: bool) -> Shot:
    stand, weapon = stand_of(safari, firer), weapon_of(firer)
    modifiers = difficulties(safari.options, weapon, target, gap, cover=cover, moving=stand.moved)
    if isinstance(stand, Vehicle) and stand.conditions:
        modifiers |= adjustments(safari.options, stand, "shooting")
    return Shot(shooter_of(safari, firer), weapon, target, modifiers)


def chance_to_hit(options: Options, shooting: int, modifiers: Modifiers) -> int:
    return min(max(shooting + total(modifiers), options.aim.worst), options.aim.best)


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
            if face <= self.chance:
                hits += 1
        return hits, False

    def grade(self, face: int) -> object:
        return face > self.sound, face <= self.chance

    def outcomes(self) -> dict[tuple[int, bool], int]:
        hit, miss = self.chance, self.sound - self.chance
        weights: dict[tuple[int, bool], int] = {}
        for fired in range(self.count + 1):
            cut = fired < self.count
            rest = (D100 - self.sound) * D100 ** (self.count - fired - 1) if cut else 1
            for hits in range(fired + 1):
                if ways := comb(fired, hits) * hit**hits * miss ** (fired - hits) * rest:
                    weights[hits, cut] = weights.get((hits, cut), 0) + ways
        return weights

    def explain(self, faces: Sequence[int]) -> str:
        return f"{super().explain(faces)} needing {self.wanted()}"

    def wanted(self) -> str:
        return f"{self.chance} or less"

    def calls(self) -> dict[str, list[int]]:
        if not 1 <= self.chance < self.sound:
            return {}
        shots = range(min(self.count, MOST_CALLS) + 1)
        called = {counted(n, "hit"): [1] * n + [self.sound] * (self.count - n) for n in shots}
        return called | ({"misfire": [D100] * self.count} if self.sound < D100 else {})


def shoot(safari: Safari, ctx: Context, firer: Firer, shot: Shot) -> None:
    """A shot on the table, which uses up the gun or a port, and is heard."""
    stand, target = stand_of(safari, firer), shot.target
    if isinstance(firer, Vehicle):
        firer.gun_used = True
    elif isinstance(stand, Vehicle):
        take_port(safari, stand, target)
    else:
        stand.heading = stand.bearing_to(target)
    firer.fired = stand.fired = True
    fire(ctx, safari.options, shot)


def fire(ctx: Context, options: Options, shot: Shot) -> int:
    """Fire all of a weapon's shots, and return the hits."""
    shooter, weapon, target, modifiers = shot
    arm, shooting = options.arms[weapon], score(ctx, options, shooter, "shooting")
    modifiers = modifiers | adjustments(options, shooter, "shooting")
    volley = Volley(arm, chance_to_hit(options, shooting, modifiers))
    hits, misfired = ctx.roll(volley, TO_HIT, shooter)
    reasons = itemised(modifiers, f"Shooting {shooting}")
    ctx.emit(
        TO_HIT,
        shooter,
        target=target,
        weapon=weapon,
        title=arm.title,
        reasons=reasons,
        hits=hits,
        dud=misfired and not hits,
        cut=misfired and hits > 0,
    )
    if misfired:
        ctx.emit(MISFIRE, shooter, title=arm.title, lowest=volley.sound + 1, several=arm.shots > 1)
    if hits:
        _strike(ctx, options, shot, hits)
    return hits


HIDE = CHAPTER.rule(
    "house",
    "hide",
    "A hit does the weapon's damage if a d6 plus its penetration beats the animal's hide.",
    says="Penetration {penetration} against hide {hide}: nothing gets through",
    reads=("species",),
    words=("armour", "armor"),
)
PIERCED = HIDE.saying(
    "Penetration {penetration} against hide {hide}: {damage} damage to {unit}, {in_all} in all "
    "against stamina {stamina}",
    kind="hurt",
    feat="wounds {unit}",
)


def needs_to_pierce(options: Options, weapon: str, target: Animal) -> int:
    return options.species[target.type].hide - options.arms[weapon].penetration + 1


def can_harm(safari: Safari, firer: Firer, target: Animal) -> bool:
    return needs_to_pierce(safari.options, weapon_of(firer), target) <= D6


def _strike(ctx: Context, options: Options, shot: Shot, hits: int) -> None:
    shooter, weapon, target, _ = shot
    arm, species = options.arms[weapon], options.species[target.type]
    if (needs := needs_to_pierce(options, weapon, target)) > 1:
        hits = ctx.roll(Hits(hits if needs <= D6 else 0, D6, needs), HIDE, shooter)
    tell = partial(ctx.emit, penetration=arm.penetration, hide=species.hide)
    if damage := hits * arm.damage:
        in_all = target.damage + damage
        tell(PIERCED, target, by=shooter.id, damage=damage, in_all=in_all, stamina=species.stamina)
        wound(ctx, options, target, damage, shooter)
    else:
        tell(HIDE, shooter)
