"""One gunner's or one party's fire at one mark, with no map."""

from collections.abc import Iterator
from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import Dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.attacks import Harm, Salvo, burst, hit_count, sixes_first, strike
from fullsteam.rulesets.gempunks.damage import (
    wound_body,
    wound_figure,
    wound_part,
)
from fullsteam.rulesets.gempunks.marks import MAIN_BODY, THROUGH, named
from fullsteam.rulesets.gempunks.mounts import GROUPS
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.shots import (
    Shot,
    damage_of,
    hardest,
    modifiers,
    needs_of,
    rate,
    resistance_to,
    standing,
)
from fullsteam.rulesets.gempunks.state import Figure

GUNNERY = Chapter("gempunks.gunnery", "Shooting")
FIRE = GUNNERY.rule(
    "source",
    "rate-of-fire",
    "Once a round, with a standard action, a gunner fires a mounted weapon {mounts.shots} times, or "
    "once if it is Heavy. Semiautomatic and automatic weapons can trade Accuracy for more shots.",
    says="{unit} {aims}: {dice}{wounds}",
    reads=("mounts.shots", "weapons.{weapon}"),
    counts="shot",
)
IN_HAND = GUNNERY.rule(
    "house",
    "in-hand",
    "A weapon in the hand attacks once a round, at its user's own Accuracy.",
    says=FIRE.says,
    reads=("weapons.{weapon}",),
    counts="shot",
)
AGAIN = "The next shot from {unit}: {dice}{wounds}"
FIRE_AGAIN, IN_HAND_AGAIN = FIRE.saying(AGAIN, counts="shot"), IN_HAND.saying(AGAIN, counts="shot")
EXTRA_SHOTS = GUNNERY.rule(
    "house",
    "extra-shots",
    "A semiautomatic weapon may take {extra_shots[semiautomatic]} extra shot and an automatic up to "
    "{extra_shots[automatic]}, each at {each_extra_shot} to them all. "
    "Only a mounted weapon whose data says so has to reload.",
    reads=("extra_shots", "each_extra_shot"),
)
RANGE = GUNNERY.rule(
    "house",
    "range",
    "Each of a weapon's ranges after the first is {each_range} Accuracy, and the last is its limit. "
    "Ranges run from edge to edge in three dimensions. Terrain that cannot be broken blocks fire.",
    reads=("each_range",),
)
INSTABILITY = GUNNERY.rule(
    "source",
    "instability",
    "Beyond a weapon's second range, subtract the Instability of the shooter's mode, and half that "
    "of the target's, rounded down.",
)
RAPID_ROLLING = GUNNERY.rule(
    "house",
    "rapid-rolling",
    "When a group makes six attacks or more, every full six count as one of each face, and only the "
    "rest are rolled. Hits beyond one for each target are lost, and sixes are kept first.",
    says="{unit} {aims}: {sets}{dice}, {hits}{wasted}",
    counts="shot",
)
SALVO = GROUPS.saying(RAPID_ROLLING.says, counts="shot")
LANDS = GROUPS.saying("A hit on {mark}: {dice}{wounds}")


class Aims(NamedTuple):
    """A shot in words, for whoever reads the journal."""

    options: Options
    shot: Shot

    def __str__(self) -> str:
        shot = hardest(self.options, self.shot)
        found = modifiers(self.options, shot, shot.battery.figures[0])
        terms = ", ".join([f"{shot.distance:.0f} m", *[f"{why} {n:+}" for why, n in found]])
        arms = shot.battery.title
        mark = listed([named(aim.target, aim.mark) for aim in self.shot.aims])
        if not shot.battery.weapon.ranges:
            return f"attacks {mark} with {arms} ({terms})"
        return f"fires {'the ' * (arms == shot.battery.weapon.title)}{arms} at {mark} ({terms})"


def fire(ctx: Context, options: Options, shot: Shot) -> list[Harm]:
    return list(attacks(ctx, options, shot))


def attacks(ctx: Context, options: Options, shot: Shot) -> Iterator[Harm]:
    """Make a shot's attacks one by one, for as long as there is anything left of its mark."""
    battery, part = shot.battery, shot.mark.part
    rule, again = (FIRE, FIRE_AGAIN) if battery.mount else (IN_HAND, IN_HAND_AGAIN)
    at_once = rate(options, shot) if part and part.hp is None and not shot.mark.through else 1
    for figure in battery.figures:
        if not any(standing(options, aim) for aim in shot.aims):
            return
        figure.acted = figure.port = True
        if battery.mount and battery.weapon.reload:
            # The end of the gunner's own turn takes one off again.
            battery.mount.reloading = battery.weapon.reload + (not shot.on_guard)
        needs, damage = needs_of(options, shot, figure), damage_of(options, battery.weapon, figure)
        if battery.grouped:
            yield from _salvo(ctx, options, shot, damage)
            return
        for _ in range(rate(options, shot) // at_once):
            for victim in standing(options, shot)[:1]:
                against = resistance_to(options, shot, victim)
                harm = ctx.merged(burst, shot.shooter, needs, damage, against, at_once)
                ctx.emit(
                    rule,
                    shot.shooter,
                    target=shot.target,
                    weapon=battery.name,
                    aims=Aims(options, shot),
                    wounds=harm.in_words + " in all" * bool(harm.hits and at_once > 1),
                )
                _inflict(ctx, options, shot, victim, harm)
                rule = again
                yield harm


def _salvo(ctx: Context, options: Options, shot: Shot, damage: Dice) -> Iterator[Harm]:
    assert shot.battery.mount is not None
    needs = needs_of(options, hardest(options, shot), shot.battery.figures[0])
    throw = Salvo(shot.battery.mount.count * rate(options, shot), needs, rapid=True)
    rule = RAPID_ROLLING if throw.sets else SALVO
    victims = [(aim, victim) for aim in shot.aims for victim in standing(options, aim)]
    hits, sixes = ctx.roll(throw, rule, shot.shooter)
    rolls = sixes_first(hits, sixes)[: len(victims)]
    ctx.emit(
        rule,
        shot.shooter,
        target=shot.target,
        aims=Aims(options, shot),
        sets=f"{throw.sets} of each face{' and ' * bool(throw.count)}" * bool(throw.sets),
        hits=hit_count(hits + sixes),
        wasted=f", of which {len(rolls)} can count" * (len(rolls) < hits + sixes),
    )
    for roll, (aim, victim) in zip(rolls, victims, strict=False):
        if standing(options, aim):
            against = resistance_to(options, aim, victim)
            harm = ctx.merged(strike, shot.shooter, needs, roll, damage, against)
            ctx.emit(LANDS, shot.shooter, mark=named(aim.target, aim.mark), wounds=harm.in_words)
            _inflict(ctx, options, aim, victim, harm)
            yield harm


def _inflict(ctx: Context, options: Options, shot: Shot, victim: Figure | None, harm: Harm) -> None:
    target, holed = shot.target, harm.passed and not shot.battery.weapon.piercing
    if (harm.wounds or holed) and shot.shooter.side != target.side:
        target.hurt_by = shot.shooter.id
    if shot.mark.part:
        wound_part(ctx, options, target, shot.mark.part, harm.wounds)
    elif victim:
        wound_figure(ctx, options, target, victim, harm.wounds)
    elif harm.hits and shot.battery.weapon.piercing:
        ctx.emit(MAIN_BODY, target)
    else:
        wound_body(ctx, options, target, harm)
    if holed and not target.wrecked:
        ctx.emit(THROUGH, target)
        wound_body(ctx, options, target, Harm(hits=1, wounds=1))
