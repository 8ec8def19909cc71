"""Crashing, with the table "Collision Damage and Slowdown by Weight"."""

from collections.abc import Sequence
from math import cos, dist, floor, inf, log2, radians, sin
from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import SLACK, offset, relative
from fullsteam.engine.paths import Leg, pose_of
from fullsteam.engine.quantities import Dice, dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Unit
from fullsteam.engine.steering import LEFT, RIGHT
from fullsteam.engine.sweeps import stations
from fullsteam.engine.throws import shown
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.modes import medium_of
from fullsteam.rulesets.gempunks.model.options import Band, Doubling, Options
from fullsteam.rulesets.gempunks.model.people import acting_for, driver_of, on_foot, stats_of
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.model.table import Obstacle
from fullsteam.rulesets.gempunks.rules import (
    attacking_main_body,
    boarding,
    health,
    movement_types,
    vehicle_list,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import (
    TO_HIT,
    WOUNDS,
    Harm,
    Needs,
    Resistance,
    Roll,
    ToHit,
    strike,
)

CHAPTER = Chapter("gempunks", "Crashing")

Party = Piece | Obstacle


class Crash(NamedTuple):
    hit: bool
    to_mover: Harm = Harm(hits=0)
    to_other: Harm = Harm(hits=0)


class Blow(NamedTuple):
    damage: Dice
    demolition: int


CRASH = CHAPTER.rule(
    "source",
    "crashes.crash",
    "A vehicle and whatever it runs into share one attack, of {crashes.damage} damage. At a relative "
    "velocity of {crashes.start} m a round, and at each doubling of that, add {crashes.step} damage "
    "and {crashes.demolition} Demolition. The weight table applies as well.",
    says="{unit} runs into {name} at a relative velocity of {velocity:.0f} m a round",
    reads=("crashes",),
    headline="{unit} runs into {name}!",
    words=("ram", "collide", "collision"),
)
CLOSING = CRASH.saying(CRASH.says.replace("runs into", "bears down on"))


def collide(chase: Chase, ctx: Context, mover: Piece, other: Party, planned: float) -> float:
    """Run into something on the table, and return how much of the planned move that costs."""
    options = chase.options
    velocity = relative_velocity(options, mover, planned, other)
    avoiders = _who_avoids(chase, ctx, mover, other, velocity)
    outcome = crash(ctx, options, mover, other, velocity, avoiders, flings=True)
    return rebound(chase, ctx, mover, other, outcome) if outcome.hit else 0.0


def rebound(chase: Chase, ctx: Context, mover: Piece, other: Party, outcome: Crash) -> float:
    """After the damage, both are flung; and the mover stops, or loses so much of its move."""
    options = chase.options
    if isinstance(other, Piece):
        _, to_the_right = relative(*pose_of(mover), other.x, other.y)
        side = LEFT if to_the_right < -SLACK else RIGHT
        _fling(chase, ctx, other, mover.heading, side, outcome.to_other)
        destroyed = not hp_left_of(options, other)
    else:
        side, wounds = LEFT, outcome.to_other.wounds
        destroyed = other.hp_left is not None and wounds >= other.hp_left
        if wounds:
            chase.battered[other.key] = chase.battered.get(other.key, 0) + wounds
    _fling(chase, ctx, mover, mover.heading, -side, outcome.to_mover)
    if destroyed:
        return _plough_through(ctx, options, mover, other)
    if not mover.gone:
        _bring_up(chase, ctx, mover, other)
    return inf


def crash(
    ctx: Context,
    options: Options,
    mover: Piece,
    other: Party,
    velocity: float,
    avoiders: list[Piece],
    flings: bool = False,
) -> Crash:
    """The attack that the two share, which needs no map. An obstacle's wounds are only counted.

    Nobody is among the `avoiders` if the thing struck is standing still. In a crash that `flings`,
    a piece's wounds are counted past its hit points.
    """
    needs, roll = _to_hit(options, mover, other, avoiders), Roll.HIT
    ctx.emit(CLOSING if needs else CRASH, mover, name=other.name, velocity=velocity)
    if needs:
        roll = ctx.roll(ToHit(needs), TO_HIT, mover)
        missed = roll is Roll.MISS
        ctx.emit(
            DODGE, mover, name=other.name, who=avoiders, both=len(avoiders) == 2, missed=missed
        )
        if missed:
            return Crash(hit=False)

    def suffer(victim: Party, dealer: Party) -> Harm:
        damage, demolition = impact(options, velocity, dealer)
        against = _resistance(options, victim, demolition)
        if flings and isinstance(victim, Piece):
            against = against._replace(counts_overkill=True)
        elif not against.most:
            return Harm(hits=1)
        thrower = victim if isinstance(victim, Piece) else mover
        if needs:
            harm = ctx.merged(strike, thrower, needs, roll, damage, against)
        else:
            critical = Needs(0, _ad(options, victim), options.six_counts)
            harm = ctx.merged(_sure_hit, thrower, critical, damage, against)
        by = dealer.id if isinstance(dealer, Piece) else None
        rule = IMPACT_HURTS if harm.wounds and victim is thrower else IMPACT
        ctx.emit(rule, thrower, by=by, name=capitalised(victim.name), hits=1, wounds=harm.wounds)
        if harm.wounds and isinstance(victim, Piece):
            victim.hurt_by = by or victim.hurt_by
            health.wound_piece(ctx, options, victim, harm, by)
        return harm

    return Crash(hit=True, to_mover=suffer(mover, other), to_other=suffer(other, mover))


VELOCITY = CHAPTER.rule(
    "ruling",
    "crashes.velocity",
    "The mover's velocity is its whole planned move, along its facing at the impact. Another "
    "vehicle's is its last move, along its own facing. Relative velocity is the length of the "
    "difference; against anything else it is the mover's alone.",
)


def relative_velocity(options: Options, mover: Piece, speed: float, other: Party) -> float:
    if isinstance(other, Obstacle) or on_foot(options, other):
        return speed
    return dist(_velocity(mover, speed), _velocity(other, other.speed))


def _velocity(piece: Piece, speed: float) -> tuple[float, float, float]:
    heading, pitch = radians(piece.heading), radians(piece.pitch)
    return speed * cos(pitch) * sin(heading), speed * cos(pitch) * cos(heading), speed * sin(pitch)


IMPACT = CHAPTER.rule(
    "ruling",
    "crashes.impact",
    "Each party rolls its own damage, on its main body, by the listed weight of the other. A weight "
    "between two rows takes the heavier, and solid terrain the last.",
    says="{name} takes the impact: {dice}" + WOUNDS,
)
IMPACT_HURTS = IMPACT.saying(
    IMPACT.says, kind="hurt", headline="{name} takes {wounds:wound/wounds}"
)


def impact(options: Options, velocity: float, dealer: Party) -> Blow:
    """What one party to a crash deals to the other."""
    steps = doublings(options.crashes, velocity) + 1
    return blow(options.crashes, steps, _row_of(options, dealer))


def doublings(scale: Doubling, figure: float) -> int:
    """How often a figure has doubled since the scale's start; -1 if it is short of that."""
    return max(-1, floor(log2((figure + SLACK) / scale.start)))


def blow(scale: Doubling, steps: int, row: Band) -> Blow:
    """The damage and Demolition of so many steps up a scale, with a weight behind them."""
    base = dice(scale.damage)
    modifier = base.modifier + steps * scale.step + row.damage
    return Blow(base._replace(modifier=modifier), steps * scale.demolition + row.demolition)


def weight_row(options: Options, weight: float | None) -> Band:
    """A weight's row of the table. What has no weight, such as the ground, takes the last."""
    rows = options.crashes.weights
    if weight is not None:
        for row in rows:
            if row.most is None or weight < row.most or (weight == row.most and not row.below):
                return row
    return rows[-1]


def _row_of(options: Options, party: Party) -> Band:
    weight = options.kinds[party.type].weight if isinstance(party, Piece) else party.weight
    return weight_row(options, weight)


def _resistance(options: Options, victim: Party, demolition: int) -> Resistance:
    if isinstance(victim, Piece):
        return attacking_main_body.resistance(options, victim, demolition)
    bonus = attacking_main_body.demolishing(options, demolition)
    return Resistance(victim.toughness, victim.hp_left or 0, bonus)


FLING = CHAPTER.rule(
    "source",
    "crashes.fling",
    "A crash flings its victim {crashes.fling} m for each wound, {crashes.fling_angle} degrees to "
    "the side of forwards.",
    says="{unit} is flung {distance:.0f} m",
    kind="moved",
)
FLUNG = CHAPTER.rule(
    "ruling",
    "crashes.flung",
    "Every wound dealt flings, even past the victim's hit points or if it is knocked out. The thing "
    "struck goes to the side of the mover's line that it was on, and the mover to the other. Both "
    "keep their facing, and stop short of terrain and of the table's edge.",
)


FLUNG_BY_HAND = FLING.saying(
    "{unit} is flung {distance:.0f} m, at {angle:g}° from the line of the crash", kind="moved"
)


def _fling(chase: Chase, ctx: Context, piece: Piece, line: float, side: int, harm: Harm) -> None:
    if not (wounds := harm.wounds + harm.overkill):
        return
    figures = chase.options.crashes
    distance, heading = wounds * figures.fling, line + side * figures.fling_angle
    if chase.mapless:
        ctx.emit(FLUNG_BY_HAND, piece, distance=distance, angle=figures.fling_angle)
        boarding.throw_riders(chase, ctx, piece)
        return
    distance = min(distance, table.run_to_edge(chase, piece, heading))
    way = stations((piece.x, piece.y, heading), piece.height, (Leg(distance),))
    for contact in movement_types.terrain_met(chase, piece, way):
        distance = min(distance, contact.distance)
    if distance >= 0.5:
        piece.x, piece.y = offset(piece.x, piece.y, heading, distance)
        ctx.emit(FLING, piece, distance=distance)
        boarding.throw_riders(chase, ctx, piece)


AVOIDING = CHAPTER.rule(
    "source",
    "crashes.avoiding",
    "If both try to avoid a crash, it has Accuracy {crashes.both_avoid} against the higher AD. If "
    "one does, its Accuracy is the other's AD {crashes.one_avoids}, against the avoider's AD. It "
    "hits both or neither, and each rolls their own critical. It cannot miss if neither tries, or "
    "if the thing struck is standing still or is an unattended object.",
    says="{unit} is about to collide. Try to avoid it?",
    reads=("crashes",),
    words=("dodge", "swerve"),
)
DODGE = AVOIDING.saying(
    "{who} {both:try|tries} to avoid it: {dice}{missed:. There is no crash|}",
    headline="{unit} {missed:just misses|runs into} {name}!",
)


class AvoidOrRam(NamedTuple):
    """The dilemma of a piece that is about to collide with another."""

    chase: Chase
    piece: Piece
    other: Piece
    velocity: float


def _who_avoids(
    chase: Chase, ctx: Context, mover: Piece, other: Party, velocity: float
) -> list[Piece]:
    """Ask both parties, unless the crash cannot miss. A vehicle needs a driver to avoid anything."""
    if isinstance(other, Obstacle) or not other.speed:
        return []
    options, avoiders = chase.options, []
    for piece, foe in ((mover, other), (other, mover)):
        if on_foot(options, piece) or (driver_of(options, piece) and not piece.wrecked):
            answers = {"avoid": f"Try to avoid {foe.name}", "ram": f"Hold on, and hit {foe.name}"}
            dilemma = AvoidOrRam(chase, piece, foe, velocity)
            if (
                ctx.decide(AVOIDING, acting_for(piece, driver_of(options, piece)), answers, dilemma)
                == "avoid"
            ):
                avoiders.append(piece)
    return avoiders


def _to_hit(options: Options, mover: Piece, other: Party, avoiders: list[Piece]) -> Needs | None:
    """None if the crash cannot miss."""
    if not avoiders:
        return None
    defense = max([_ad(options, piece) for piece in avoiders])
    if len(avoiders) == 2:
        return Needs(options.crashes.both_avoid, defense, options.six_counts)
    rammer = other if avoiders[0] is mover else mover
    return Needs(_ad(options, rammer) + options.crashes.one_avoids, defense, options.six_counts)


def _ad(options: Options, party: Party) -> int:
    return stats_of(options, party).ad if isinstance(party, Piece) else party.ad


AUTOMATIC = CHAPTER.rule(
    "house",
    "attacks.automatic-hit",
    "A crash that cannot miss is still rolled, at Accuracy 0 against each victim's AD, to see "
    "whether it is critical.",
)


class MightBeCritical(ToHit):
    """The die for an attack that cannot miss."""

    def explain(self, faces: Sequence[int]) -> str:
        critical = self.read(faces) is Roll.SIX
        return f"d6 {shown(faces)}, {'perhaps' if critical else 'not'} critical"


def _sure_hit(ctx: Context, unit: Unit, needs: Needs, dice: Dice, resistance: Resistance) -> Harm:
    roll = ctx.roll(MightBeCritical(needs), AUTOMATIC, unit)
    return strike(ctx, unit, needs, roll, dice, resistance)


SLOWDOWN = CHAPTER.rule(
    "source",
    "crashes.slowdown",
    "A vehicle's move ends at anything that it hits and does not destroy. Otherwise it loses "
    "{crashes.slowdown} m times the obstacle's Slowdown Multiplier, divided by its own.",
    says="{unit} ploughs through {name}, losing {lost:.0f} m of its move",
)


def _plough_through(ctx: Context, options: Options, mover: Piece, other: Party) -> float:
    ours, theirs = _row_of(options, mover).slowdown, _row_of(options, other).slowdown
    lost = options.crashes.slowdown * theirs / ours
    ctx.emit(SLOWDOWN, mover, name=other.name, lost=lost)
    return lost


BROUGHT_UP = CHAPTER.rule(
    "ruling",
    "crashes.brought-up",
    "A vehicle whose move is ended by a crash drops to its slowest mode, and falls if it is in the "
    "air and cannot hover. A crash that misses is passed by. A shore stops boats and wheels alike.",
    says="{unit} is brought up short by {name}, and is now {mode}",
)
BLOCKED = BROUGHT_UP.saying("{unit} stops at {name}")


def _bring_up(chase: Chase, ctx: Context, piece: Piece, other: Party) -> None:
    kind, modes = chase.options.vehicles[piece.type], vehicle_list.modes_left(chase.options, piece)
    piece.jammed = other is not table.GROUND
    if medium_of(kind, piece) == "aerial" and not kind.hovers:
        # With no wheels to come down on, it is finished wherever it is.
        lands = piece.height <= 0 and table.surface_under(chase, piece) == "land"
        modes = [mode for mode in modes if mode.medium == "ground" and lands]
        piece.falling = not modes
    else:
        modes = [mode for mode in modes if mode.suits(piece.height)]
    piece.mode = modes[0].name if modes else STOPPED
    now = "falling" if piece.falling else piece.mode.title()
    ctx.emit(BROUGHT_UP, piece, name=other.name, mode=now)
    boarding.throw_riders(chase, ctx, piece)
    health.reckon(ctx, chase.options, piece)
