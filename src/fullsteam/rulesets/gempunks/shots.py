"""A shot before it is rolled: who fires, how often, how well and against what."""

from collections.abc import Sequence
from typing import NamedTuple

from fullsteam.engine.geometry import within
from fullsteam.engine.quantities import Dice, dice
from fullsteam.rulesets.gempunks.attacks import Needs, Resistance
from fullsteam.rulesets.gempunks.blocks import Weapon
from fullsteam.rulesets.gempunks.components import broken
from fullsteam.rulesets.gempunks.crew import fit
from fullsteam.rulesets.gempunks.damage import (
    body_resistance,
    figure_resistance,
    part_resistance,
)
from fullsteam.rulesets.gempunks.marks import Mark
from fullsteam.rulesets.gempunks.modes import current
from fullsteam.rulesets.gempunks.options import Mounting, Options
from fullsteam.rulesets.gempunks.state import Figure, Mount, Piece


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
        return f"{count} {self.weapon.title}s" if count > 1 else self.weapon.title


class Shot(NamedTuple):
    """`screen` is the damage used up on vehicles in between. A shot `on_guard` is a single one.

    A group of weapons may be aimed at other marks `also`.
    """

    shooter: Piece
    battery: Battery
    target: Piece
    mark: Mark
    distance: float
    extra: int = 0
    screen: int = 0
    on_guard: bool = False
    also: tuple["Shot", ...] = ()

    @property
    def aims(self) -> tuple["Shot", ...]:
        return (self, *self.also)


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


def hardest(options: Options, shot: Shot) -> Shot:
    """The one of a shot's aims that its attacks are rolled against."""

    def difficulty(aim: Shot) -> int:
        needs = needs_of(options, aim, shot.battery.figures[0])
        return needs.defense - needs.accuracy

    return max(shot.aims, key=difficulty) if shot.also else shot


def overlap(one: Shot, other: Shot) -> bool:
    """Whether two aims are at the same thing, if by different ways."""
    if one.target is not other.target or one.mark.part != other.mark.part:
        return False
    if one.mark.figures and other.mark.figures:
        return any(ours is theirs for ours in one.mark.figures for theirs in other.mark.figures)
    return not (one.mark.figures or other.mark.figures)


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
        return against._replace(screen=shot.screen + hull(options, target, weapon))
    return against._replace(screen=shot.screen or None)


def hull(options: Options, piece: Piece, weapon: Weapon) -> int:
    """The damage that is used up in passing through 1 HP of a vehicle."""
    return max(0, options.vehicles[piece.type].toughness - weapon.demolition)
