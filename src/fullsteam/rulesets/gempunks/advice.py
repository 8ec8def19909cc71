"""Rough values for shots, crashes and orders, behind the defaults and the tactical bot.

They weigh the rules' own throws, leaving out criticals, and decide nothing in a game's result.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from typing import Final

from fullsteam.engine.geometry import SLACK
from fullsteam.engine.quantities import Dice
from fullsteam.engine.throws import D6
from fullsteam.rulesets.gempunks.attacks import Damage, Needs, Resistance
from fullsteam.rulesets.gempunks.blocks import STOPPED, Component, Effect, Post
from fullsteam.rulesets.gempunks.crashes import impact, resistance
from fullsteam.rulesets.gempunks.crew import company, fit, intruders, on_foot
from fullsteam.rulesets.gempunks.damage import hp_left
from fullsteam.rulesets.gempunks.loads import capacity, load, overloaded
from fullsteam.rulesets.gempunks.modes import hovers
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.shots import (
    Shot,
    damage_of,
    hardest,
    most_extra,
    needs_of,
    overlap,
    rate,
    resistance_to,
    standing,
)
from fullsteam.rulesets.gempunks.sinking import afloat, leak, pumps, rounds_to_overload
from fullsteam.rulesets.gempunks.state import Chase, Figure, Orders, Piece
from fullsteam.rulesets.gempunks.terrain import Obstacle

# What destroying each is worth, as a share of the whole vehicle.
PART_SHARES: Final[dict[Effect, float]] = {
    "lift": 1.0,
    "furnace": 0.4,
    "left-wheel": 0.5,
    "right-wheel": 0.5,
    "left-paddle": 0.15,
    "right-paddle": 0.15,
    "mast": 0.1,
    "wing": 0.3,
}
RUNNING_GEAR: Final = ("left-wheel", "right-wheel", "left-paddle", "right-paddle")
POST_SHARES: Final[dict[Post, float]] = {"driver": 0.1, "gunner": 0.06, "fighter": 0.08}
ANY_HAND: Final = 0.02
STILL_FIGHTING: Final = 2.0  # What a piece's later turns are worth, in points.
SHAKEN_OFF: Final = 0.2  # A pursuer left behind, as a share of the runner's own stake.
DERELICT: Final = 0.1
LEAK_ROUNDS: Final = 6  # How long a leak is reckoned to run.
MOST_SPREAD: Final = 3  # The marks of a suggested spread; more can be ordered.
MOST_WEIGHED: Final = 24  # A group's hits past this many are not counted.
SPOILED: Final = 0.1  # What wrecking is worth to someone who came to capture.


def wants(chase: Chase, side: str, goal: str, piece: Piece) -> bool:
    return any(
        (o.side, o.goal, o.unit) == (side, goal, piece.id) for o in chase.scenario.objectives
    )


def stake(chase: Chase, piece: Piece) -> float:
    """The points that hang on a piece."""
    if piece.wrecked:
        return 0.0
    if not any(f.post != "puller" and fit(chase.options, f) for f in piece.crew):
        return DERELICT
    return (
        0.5
        + piece.points
        + sum([o.points for o in chase.scenario.objectives if o.unit == piece.id])
    )


def _to_wreck(chase: Chase, side: str, piece: Piece) -> float:
    """The share of a piece's stake that a side would gain by wrecking it."""
    prize = wants(chase, side, "capture", piece) and not wants(chase, side, "destroy", piece)
    return SPOILED if prize and _has_fighters(chase, side) else 1.0


def _has_fighters(chase: Chase, side: str) -> bool:
    return any(
        figure.post == "fighter"
        and (figure.side or piece.side) == side
        and fit(chase.options, figure)
        for piece in chase.in_play()
        for figure in piece.crew
    )


@lru_cache(maxsize=1024)
def chance_to_hit(needs: Needs) -> float:
    return len([face for face in range(1, D6 + 1) if needs.read(face)]) / D6


@lru_cache(maxsize=4096)
def mean_wounds(damage: Dice, against: Resistance) -> float:
    ways = Damage(damage, 1, against).outcomes()
    return sum([harm.wounds * weight for harm, weight in ways.items()]) / sum(ways.values())


def _attacks(options: Options, shot: Shot) -> tuple[int, float]:
    """How many attacks a shot makes, and the chance that each hits."""
    battery = shot.battery
    count = rate(options, shot) * (battery.mount.count if battery.mount else len(battery.figures))
    return count, chance_to_hit(needs_of(options, hardest(options, shot), battery.figures[0]))


@lru_cache(maxsize=4096)
def _at_least(hits: int, attacks: int, chance: float) -> float:
    fewer = range(min(hits, attacks + 1))
    return 1 - sum([comb(attacks, n) * chance**n * (1 - chance) ** (attacks - n) for n in fewer])


def hits_expected(options: Options, shot: Shot) -> list[float]:
    """On each of a shot's aims."""
    attacks, chance = _attacks(options, shot)
    if not shot.battery.grouped:
        return [chance * attacks]
    ends = [0, *accumulate([len(standing(options, aim)) for aim in shot.aims])]
    return [
        sum([_at_least(n + 1, attacks, chance) for n in range(first, min(last, MOST_WEIGHED))])
        for first, last in pairwise(ends)
    ]


def best_burst(options: Options, shot: Shot) -> Shot:
    """The same shot with as many extra as make for the most hits."""
    if not (most := most_extra(options, shot.battery.weapon)):
        return shot
    bursts = [shot._replace(extra=extra) for extra in range(most + 1)]
    return max(bursts, key=lambda burst: hits_expected(options, burst))


def best_spread(chase: Chase, shots: Sequence[Shot]) -> Shot | None:
    """A group's most telling marks as one shot, if that is better than the best alone."""
    ranked = sorted(shots, key=lambda shot: -worth(chase, shot))
    if not ranked:
        return None
    best = ranked[0]
    for shot in ranked[1:]:
        if len(best.aims) < MOST_SPREAD and not any(overlap(shot, aim) for aim in best.aims):
            wider = best._replace(also=(*best.also, shot))
            best = wider if worth(chase, wider) > worth(chase, best) + SLACK else best
    return best if best.also else None


def worth(chase: Chase, shot: Shot) -> float:
    hits = zip(shot.aims, hits_expected(chase.options, shot), strict=True)
    return sum([_worth_of_a_hit(chase, aim) * count for aim, count in hits])


def _worth_of_a_hit(chase: Chase, shot: Shot) -> float:
    options, target, mark = chase.options, shot.target, shot.mark
    if mark.through and target.side == shot.shooter.side and not shot.battery.weapon.piercing:
        return 0.0  # It would hole a friend.
    victim = mark.figures[0] if mark.figures else None
    against = resistance_to(options, shot, victim)
    if victim:
        left = options.creatures[victim.type].hp - victim.wounds
        against, share = against._replace(most=left), _figure_share(options, target, victim) / left
    elif mark.part:
        share = _part_share(chase, shot, mark.part)
    else:
        share = _to_wreck(chase, shot.shooter.side, target) / (1 + hp_left(options, target))
    wounds = mean_wounds(damage_of(options, shot.battery.weapon, shot.battery.figures[0]), against)
    return stake(chase, target) * share * wounds


def _figure_share(options: Options, piece: Piece, figure: Figure) -> float:
    if on_foot(options, piece):
        return 1.0
    if figure.post == "puller":
        return 0.7 / len(company(options, piece, "puller"))
    if figure.post == "driver" and not company(options, piece, "deckhand", "fighter", "gunner"):
        return 0.8
    return POST_SHARES.get(figure.post, ANY_HAND)


def _part_share(chase: Chase, shot: Shot, part: Component) -> float:
    options, target = chase.options, shot.target
    if part.effect in RUNNING_GEAR and target.mode == STOPPED:
        return ANY_HAND
    if part.effect not in ("leak", "buoyancy"):
        share = PART_SHARES.get(part.effect, 0.0) / (part.hp or 1)
        if part.effect == "mast" and wants(chase, shot.shooter.side, "escape", shot.shooter):
            return (
                SHAKEN_OFF
                * stake(chase, shot.shooter)
                / max(DERELICT, stake(chase, target))
                / part.count
            )
        return share * (
            2 if part.effect == "mast" and wants(chase, target.side, "escape", target) else 1
        )
    spare = capacity(options, target) - load(options, target)
    kg = part.kg * (LEAK_ROUNDS * afloat(options, target) if part.effect == "leak" else 1)
    share = kg / (kg + spare + LEAK_ROUNDS * pumps(options, target)) if spare > 0 else ANY_HAND
    return share * _to_wreck(chase, shot.shooter.side, target)


def crash_gain(chase: Chase, piece: Piece, other: Piece | Obstacle, velocity: float) -> float:
    """What a piece stands to gain, or lose, by a crash that hits."""
    options = chase.options

    def ruin(victim: Piece, dealer: Piece | Obstacle) -> float:
        kind = options.vehicles.get(victim.type)
        if kind and victim.height > 0 and not hovers(kind) and victim is piece:
            return 1.0
        damage, demolition = impact(options, velocity, dealer)
        wounds = mean_wounds(damage, resistance(options, victim, demolition))
        share = min(1.0, wounds / max(1, hp_left(options, victim)))
        return share * (1 + share) / 2  # Half a wreck sails as well as ever.

    gain = -(stake(chase, piece) + STILL_FIGHTING) * ruin(piece, other)
    if isinstance(other, Piece):
        sign = -1.0 if other.side == piece.side else _to_wreck(chase, piece.side, other)
        gain += sign * stake(chase, other) * ruin(other, piece)
    return gain


def best_orders(options: Options, piece: Piece) -> Orders:
    if intruders(options, piece):
        return "fight"
    spare = capacity(options, piece) - load(options, piece)
    rounds = rounds_to_overload(spare, leak(options, piece) - pumps(options, piece))
    if (rounds or LEAK_ROUNDS) <= 2 or (overloaded(options, piece) and piece.cargo):
        return "pump"
    return "posts"
