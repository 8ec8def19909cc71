"""One gunner's or one party's fire at one mark, with no map."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.quantities import Dice, dice
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.attacks import Harm, Needs, Resistance, Roll, Salvo, attack, strike
from fullsteam.rulesets.gempunks.blocks import Weapon
from fullsteam.rulesets.gempunks.components import broken
from fullsteam.rulesets.gempunks.crew import fit
from fullsteam.rulesets.gempunks.damage import (
    body_resistance,
    figure_resistance,
    part_resistance,
    wound_body,
    wound_figure,
    wound_part,
)
from fullsteam.rulesets.gempunks.marks import THROUGH, Mark, named
from fullsteam.rulesets.gempunks.modes import current
from fullsteam.rulesets.gempunks.mounts import GROUPS
from fullsteam.rulesets.gempunks.options import Mounting, Options
from fullsteam.rulesets.gempunks.state import Figure, Mount, Piece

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
AGAIN = FIRE.saying("The next shot from {unit}: {dice}{wounds}", counts="shot")
EXTRA_SHOTS = GUNNERY.rule(
    "house",
    "extra-shots",
    "A semiautomatic weapon may take {extra_shots[semiautomatic]} extra shot and an automatic up to "
    "{extra_shots[automatic]}, each at {each_extra_shot} to them all. A weapon in the hand attacks "
    "once a round. Only a mounted weapon whose data says so has to reload.",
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
    says="{unit} {aims}: {sets}{dice}, {hits:hit/hits}, of which {landed} can count",
    counts="shot",
)
SALVO = GROUPS.saying(RAPID_ROLLING.says, counts="shot")
LANDS = GROUPS.saying("A hit on {mark}: {dice}{wounds}")


class Battery(NamedTuple):
    """What fires under one order: a mount with its gunner, or all who carry one kind of weapon."""

    key: str
    name: str
    weapon: Weapon
    figures: Sequence[Figure]
    mount: Mount | None = None
    mounting: Mounting | None = None

    @property
    def grouped(self) -> bool:
        return self.mount is not None and self.mount.count > 1

    @property
    def title(self) -> str:
        count = self.mount.count if self.mount else len(self.figures)
        return f"{count} x " * (count > 1) + self.weapon.title


class Shot(NamedTuple):
    """A shot `on_guard` is a single one."""

    shooter: Piece
    battery: Battery
    target: Piece
    mark: Mark
    distance: float
    extra: int = 0
    on_guard: bool = False


def reach(options: Options, weapon: Weapon) -> float:
    return weapon.ranges[-1] if weapon.ranges else options.contact


def most_extra(options: Options, weapon: Weapon) -> int:
    return options.extra_shots[weapon.action]


def rate(options: Options, shot: Shot) -> int:
    """How many times each weapon fires."""
    twice = shot.battery.mount and not shot.battery.weapon.heavy and not shot.on_guard
    return (options.mounts.shots if twice else 1) + shot.extra


def ranges_past(weapon: Weapon, distance: float) -> int:
    return len([limit for limit in weapon.ranges[:-1] if not within(distance, limit)])


def modifiers(options: Options, shot: Shot, figure: Figure) -> list[tuple[str, int]]:
    """All that makes up the Accuracy of a shot."""
    weapon, fixed = shot.battery.weapon, shot.battery.mounting
    own = options.creatures[figure.type].accuracy + (fixed.own if fixed else 0)
    found = [("mount", fixed.accuracy) if fixed and fixed.accuracy >= own else ("Accuracy", own)]
    found.append(("range", options.each_range * ranges_past(weapon, shot.distance)))
    if len(weapon.ranges) > 1 and not within(shot.distance, weapon.ranges[1]):
        shake = _instability(options, shot.shooter) + _instability(options, shot.target) // 2
        found.append(("Instability", -shake))
    if cover := shot.mark.cover:
        found.append((cover, options.cover if cover == "Cover" else options.total_cover))
    found.append(("extra shots", options.each_extra_shot * shot.extra))
    return [each for each in found if each[1]]


def _instability(options: Options, piece: Piece) -> int:
    kind = options.vehicles.get(piece.type)
    return mode.instability if kind and (mode := current(kind, piece)) else 0


def needs_of(options: Options, shot: Shot, figure: Figure) -> Needs:
    accuracy = sum([amount for _, amount in modifiers(options, shot, figure)])
    return Needs(accuracy, shot.mark.defense, options.six_counts)


def damage_of(options: Options, weapon: Weapon, figure: Figure) -> Dice:
    base = dice(weapon.damage)
    if not weapon.muscle:
        return base
    return base._replace(modifier=base.modifier + options.creatures[figure.type].muscle)


def standing(options: Options, shot: Shot) -> list[Figure | None]:
    """Each of the mark's targets that is left: a figure, or None for the body or a part."""
    target, mark = shot.target, shot.mark
    if target.gone:
        return []
    if mark.part:
        return [None] * (mark.part.count - broken(target, mark.part))
    if mark.figures:
        return [figure for figure in mark.figures if fit(options, figure)]
    return [] if target.wrecked else [None]


def resistance_to(options: Options, shot: Shot, victim: Figure | None) -> Resistance:
    target, mark, weapon = shot.target, shot.mark, shot.battery.weapon
    if mark.part:
        against = part_resistance(target, mark.part)
    elif victim:
        against = figure_resistance(options, victim)
    elif weapon.piercing:
        return Resistance(options.vehicles[target.type].toughness, most=0)
    else:
        return body_resistance(options, target, weapon.demolition)
    if mark.through:
        hull = options.vehicles[target.type].toughness
        return against._replace(screen=max(0, hull - weapon.demolition))
    return against


class Aims(NamedTuple):
    """A shot in words, for whoever reads the journal."""

    options: Options
    shot: Shot

    def __str__(self) -> str:
        shot = self.shot
        found = modifiers(self.options, shot, shot.battery.figures[0])
        terms = ", ".join([f"{shot.distance:.0f} m", *[f"{why} {n:+}" for why, n in found]])
        verb = "fires {} at" if shot.battery.weapon.ranges else "uses {} on"
        return f"{verb.format(shot.battery.title)} {named(shot.target, shot.mark)} ({terms})"


def fire(ctx: Context, options: Options, shot: Shot) -> list[Harm]:
    return list(attacks(ctx, options, shot))


def attacks(ctx: Context, options: Options, shot: Shot) -> Iterator[Harm]:
    """Make a shot's attacks one by one, for as long as there is anything left of its mark."""
    battery, rule = shot.battery, FIRE
    for figure in battery.figures:
        if not standing(options, shot):
            return
        figure.acted = figure.port = True
        if battery.mount and battery.weapon.reload:
            battery.mount.reloading = battery.weapon.reload + 1
        needs, damage = needs_of(options, shot, figure), damage_of(options, battery.weapon, figure)
        if battery.grouped:
            yield from _salvo(ctx, options, shot, needs, damage)
            return
        for _ in range(rate(options, shot)):
            for victim in standing(options, shot)[:1]:
                against = resistance_to(options, shot, victim)
                harm = ctx.merged(attack, shot.shooter, needs, damage, against)
                ctx.emit(
                    rule,
                    shot.shooter,
                    target=shot.target,
                    weapon=battery.name,
                    aims=Aims(options, shot),
                    wounds=wounds_in_words(harm),
                )
                _inflict(ctx, options, shot, victim, harm)
                rule = AGAIN
                yield harm


def _salvo(
    ctx: Context, options: Options, shot: Shot, needs: Needs, damage: Dice
) -> Iterator[Harm]:
    assert shot.battery.mount is not None
    throw = Salvo(shot.battery.mount.count * rate(options, shot), needs)
    rule, victims = RAPID_ROLLING if throw.sets else SALVO, standing(options, shot)
    hits, sixes = ctx.roll(throw, rule, shot.shooter)
    rolls = ([Roll.SIX] * sixes + [Roll.HIT] * hits)[: len(victims)]
    ctx.emit(
        rule,
        shot.shooter,
        target=shot.target,
        aims=Aims(options, shot),
        sets=f"{throw.sets} of each face{' and ' * bool(throw.count)}" * bool(throw.sets),
        hits=hits + sixes,
        landed=len(rolls),
    )
    for roll, victim in zip(rolls, victims, strict=False):
        if standing(options, shot):
            against = resistance_to(options, shot, victim)
            harm = ctx.merged(strike, shot.shooter, needs, roll, damage, against)
            mark = named(shot.target, shot.mark)
            ctx.emit(LANDS, shot.shooter, mark=mark, wounds=wounds_in_words(harm))
            _inflict(ctx, options, shot, victim, harm)
            yield harm


def wounds_in_words(harm: Harm) -> str:
    return f", {harm.wounds or 'no'} wound{'s' * (harm.wounds != 1)}" if harm.hit else ""


def _inflict(ctx: Context, options: Options, shot: Shot, victim: Figure | None, harm: Harm) -> None:
    target, holed = shot.target, harm.passed and not shot.battery.weapon.piercing
    if (harm.wounds or holed) and shot.shooter.side != target.side:
        target.hurt_by = shot.shooter.id
    if shot.mark.part:
        wound_part(ctx, options, target, shot.mark.part, harm.wounds)
    elif victim:
        wound_figure(ctx, options, target, victim, harm.wounds)
    else:
        wound_body(ctx, options, target, harm)
    if holed and not target.wrecked:
        ctx.emit(THROUGH, target)
        wound_body(ctx, options, target, Harm(hit=True, wounds=1))
