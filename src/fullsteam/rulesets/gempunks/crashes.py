"""One crash, with no map: how hard it is, whether it is avoided, and whom it hurts."""

from math import cos, dist, radians, sin
from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import Dice
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.attacks import (
    TO_HIT,
    Harm,
    Needs,
    Resistance,
    Roll,
    ToHit,
    strike,
    sure_hit,
)
from fullsteam.rulesets.gempunks.crew import on_foot
from fullsteam.rulesets.gempunks.damage import body_resistance, demolishing, wound_body
from fullsteam.rulesets.gempunks.falling import band, blow, doublings
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Piece
from fullsteam.rulesets.gempunks.terrain import Obstacle

CRASHES = Chapter("gempunks.crashes", "Crashes")
CRASH = CRASHES.rule(
    "source",
    "crash",
    "A vehicle and whatever it runs into share one attack, of {crashes.damage} damage. At a relative "
    "velocity of {crashes.start} m a round, and at each doubling of that, add {crashes.step} damage "
    "and {crashes.demolition} Demolition. The weight table applies as well.",
    says="{unit} runs into {name} at a relative velocity of {velocity:.0f} m a round",
    reads=("crashes",),
)
VELOCITY = CRASHES.rule(
    "ruling",
    "velocity",
    "The mover's velocity is its whole planned move, along its facing at the impact. Another "
    "vehicle's is its last move, along its own facing. Relative velocity is the length of the "
    "difference; against anything else it is the mover's alone.",
)
IMPACT = CRASHES.rule(
    "ruling",
    "impact",
    "Each party rolls its own damage, on its main body, by the listed weight of the other. A weight "
    "between two rows takes the heavier, and solid terrain the last.",
    says="{name} takes the impact: {dice}{wounds}",
)
AVOIDING = CRASHES.rule(
    "source",
    "avoiding",
    "If both try to avoid a crash, it has Accuracy {crashes.both_avoid} against the higher AD. If "
    "one does, its Accuracy is the other's AD {crashes.one_avoids}, against the avoider's AD. It "
    "hits both or neither, and each rolls their own critical. It cannot miss if neither tries, or "
    "if the thing struck is standing still or is an unattended object.",
    says="{unit} is about to collide. Try to avoid it?",
    reads=("crashes",),
)
DODGE = AVOIDING.saying("{who} {both:try|tries} to avoid it: {dice}")


class Crash(NamedTuple):
    hit: bool
    mover_wounds: int = 0
    other_wounds: int = 0


def relative_velocity(options: Options, mover: Piece, speed: float, other: Piece) -> float:
    if on_foot(options, other):
        return speed
    return dist(_velocity(mover, speed), _velocity(other, other.speed))


def _velocity(piece: Piece, speed: float) -> tuple[float, float, float]:
    heading, pitch = radians(piece.heading), radians(piece.pitch)
    return speed * cos(pitch) * sin(heading), speed * cos(pitch) * cos(heading), speed * sin(pitch)


def weight_of(options: Options, thing: Piece | Obstacle) -> float | None:
    return options.kinds[thing.type].weight if isinstance(thing, Piece) else thing.weight


def impact(options: Options, velocity: float, dealer: Piece | Obstacle) -> tuple[Dice, int]:
    """The damage and Demolition that one party to a crash deals to the other."""
    steps = doublings(options.crashes, velocity) + 1
    return blow(options.crashes, steps, band(options, weight_of(options, dealer)))


def slowdown(options: Options, mover: Piece, thing: Piece | Obstacle) -> float:
    ours, theirs = (band(options, weight_of(options, each)).slowdown for each in (mover, thing))
    return options.crashes.slowdown * theirs / ours


def resistance(options: Options, thing: Piece | Obstacle, demolition: int) -> Resistance:
    if isinstance(thing, Piece):
        return body_resistance(options, thing, demolition)
    return Resistance(thing.toughness, thing.hp_left or 0, demolishing(options, demolition))


def dodging(options: Options, mover: Piece, other: Piece, avoid: tuple[bool, bool]) -> Needs | None:
    """What a crash needs in order to hit; None if it cannot miss."""
    ours, theirs = options.kinds[mover.type].ad, options.kinds[other.type].ad
    if not other.speed or not any(avoid):
        return None
    if all(avoid):
        return Needs(options.crashes.both_avoid, max(ours, theirs), options.six_counts)
    avoider, rammer = (ours, theirs) if avoid[0] else (theirs, ours)
    return Needs(rammer + options.crashes.one_avoids, avoider, options.six_counts)


def crash(
    ctx: Context,
    options: Options,
    mover: Piece,
    other: Piece | Obstacle,
    velocity: float,
    avoid: tuple[bool, bool] = (False, False),
) -> Crash:
    """`avoid` says whether the mover, and the other, try to. An obstacle's wounds are only counted."""
    ctx.emit(CRASH, mover, name=other.name, velocity=velocity)
    needs, roll = None, Roll.HIT
    if isinstance(other, Piece) and (needs := dodging(options, mover, other, avoid)):
        roll = ctx.roll(ToHit(needs), TO_HIT, mover)
        who = [piece for piece, tries in zip((mover, other), avoid, strict=True) if tries]
        ctx.emit(DODGE, mover, who=who, both=all(avoid))
        if roll is Roll.MISS:
            return Crash(hit=False)

    def suffer(victim: Piece | Obstacle, dealer: Piece | Obstacle) -> Harm:
        damage, demolition = impact(options, velocity, dealer)
        against = resistance(options, victim, demolition)
        if not against.most:
            return Harm(hits=1)
        thrower = victim if isinstance(victim, Piece) else mover
        if needs:
            harm = ctx.merged(strike, thrower, needs, roll, damage, against)
        else:
            ad = options.kinds[victim.type].ad if isinstance(victim, Piece) else victim.ad
            harm = ctx.merged(sure_hit, thrower, Needs(0, ad, options.six_counts), damage, against)
        ctx.emit(
            IMPACT, thrower, name=victim.name[:1].upper() + victim.name[1:], wounds=harm.in_words
        )
        if isinstance(victim, Piece) and harm.wounds:
            victim.hurt_by = dealer.id if isinstance(dealer, Piece) else victim.hurt_by
            wound_body(ctx, options, victim, harm)
        return harm

    return Crash(True, suffer(mover, other).wounds, suffer(other, mover).wounds)
