"""Attacking Vehicles: choosing among its three sub-headings, each of which has a module of its own."""

from collections.abc import Iterator
from math import hypot

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot, stats_of
from fullsteam.rulesets.gempunks.model.shots import Mark, Shot, View
from fullsteam.rulesets.gempunks.model.stat_blocks import BODY, Weapon
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_components,
    attacking_main_body,
    attacking_passengers,
    health,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import Harm, Resistance

CHAPTER = Chapter("gempunks", "Attacking vehicles")


def marks(options: Options, target: Piece, view: View) -> Iterator[Mark]:
    """Everything that is left to aim at, `hidden` or not."""
    if on_foot(options, target):
        yield Mark(BODY, "", stats_of(options, target).ad, figures=target.crew)
        return
    if not target.wrecked:
        yield Mark(BODY, "body", options.vehicles[target.type].ad)
    yield from attacking_components.marks(options, target, view)
    yield from attacking_passengers.marks(options, target, view)


def named(target: Piece, mark: Mark) -> str:
    """A mark in words, as in `the Marigold's mast`."""
    if not mark.title:
        return target.name
    words = f"{target.name}'s {mark.title}"
    if mark.figures and mark.figures[0].name:
        words = f"{mark.title} aboard {target.name}"
    elif mark.figures and mark.figures[0].side:
        words = f"the {mark.title} aboard {target.name}"
    if mark.through:
        return f"{words} through the hull"
    return f"{words} at a port" if mark.key.endswith("-port") else words


def resistance_to(options: Options, shot: Shot, victim: Figure | None) -> Resistance:
    """How the damage of a shot becomes wounds to its mark, or to one `victim` of that."""
    target, mark, weapon = shot.target, shot.mark, shot.battery.weapon
    if mark.part:
        against = attacking_components.resistance(target, mark.part)
    elif victim:
        against = attack_dice.figure_resistance(options, victim)
    elif weapon.piercing:
        return Resistance(options.vehicles[target.type].toughness, most=0)
    else:
        against = attacking_main_body.resistance(options, target, weapon.demolition)
    screen = shot.screen
    if shot.through_own_hull:
        screen += attacking_passengers.one_hp_of_hull(options, shot.shooter, weapon)
    if mark.through:
        hull = attacking_passengers.one_hp_of_hull(options, target, weapon)
        return against._replace(screen=screen + hull)
    return against._replace(screen=screen) if screen else against


def inflict(ctx: Context, options: Options, shot: Shot, victim: Figure | None, harm: Harm) -> None:
    target, part, by = shot.target, shot.mark.part, shot.shooter.id
    holed = attacking_passengers.holes_the_hull(shot, harm)
    if (harm.wounds or holed) and shot.shooter.side != target.side:
        target.hurt_by = by
    if part:
        if harm.wounds:
            attacking_components.wound(ctx, options, target, part, harm.wounds, by)
            health.reckon(ctx, options, target)
    elif victim:
        health.wound_figure(ctx, options, target, victim, harm.wounds, by)
    elif harm.hits and shot.battery.weapon.piercing:
        ctx.emit(attacking_main_body.MAIN_BODY, target)
    else:
        health.wound_piece(ctx, options, target, harm, by)
    if holed and not target.wrecked:
        ctx.emit(attacking_passengers.THROUGH, target, by=by)
        health.wound_piece(ctx, options, target, Harm(hits=1, wounds=1), by)


FRIENDS = CHAPTER.rule("house", "gunnery.friends", "Nobody attacks their own side.")


def hostile(shooter: Piece, target: Piece, mark: Mark) -> bool:
    side = target.allegiance_of(mark.figures[0])[0] if mark.figures else target.side
    return side != shooter.side


def bar_to_friends(shot: Shot) -> Illegal | None:
    if hostile(shot.shooter, shot.target, shot.mark):
        return None
    return Illegal(f"{shot.target.name} is on your own side.", FRIENDS)


IN_THE_WAY = CHAPTER.rule(
    "ruling",
    "targets.in-the-way",
    "A vehicle on the line between the middles of shooter and target blocks fire. A Piercing shot "
    "may be sent through it, and must pass through every HP that it has left.",
)


def bar_to_line(chase: Chase, shooter: Piece, weapon: Weapon, target: Piece) -> Illegal | None:
    if not weapon.piercing and (screen := next(_in_between(chase, shooter, target), None)):
        return Illegal(f"{screen.name} is in the way of {target.name}.", IN_THE_WAY)
    return None


def screen_of(chase: Chase, shooter: Piece, weapon: Weapon, target: Piece) -> int:
    """The damage that a Piercing shot uses up on the way to its target."""
    if not weapon.piercing:
        return 0
    options = chase.options
    return sum(
        hp_left_of(options, piece) * attacking_passengers.one_hp_of_hull(options, piece, weapon)
        for piece in _in_between(chase, shooter, target)
    )


def _in_between(chase: Chase, one: Piece, other: Piece) -> Iterator[Piece]:
    """The vehicles that the line between the middles of two pieces passes through."""
    dx, dy = other.x - one.x, other.y - one.y
    low, high = table.middle(chase.options, one), table.middle(chase.options, other)
    if not (squared := dx * dx + dy * dy):
        return
    for piece in chase.units.values():
        part = ((piece.x - one.x) * dx + (piece.y - one.y) * dy) / squared
        kind = chase.options.vehicles.get(piece.type) if 0 < part < 1 else None
        if kind and not piece.gone and piece is not one and piece is not other:
            aside = hypot(one.x + dx * part - piece.x, one.y + dy * part - piece.y)
            if aside < kind.size / 2 and 0 < low + (high - low) * part - piece.height < kind.size:
                yield piece
