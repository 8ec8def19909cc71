"""What pieces are worth, in points, and what a crash would do to that.

These are rough values, from the rules' own throws with criticals left out.
"""

from functools import lru_cache
from typing import Final

from fullsteam.engine.quantities import Dice
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.options import UNARMED, Options
from fullsteam.rulesets.gempunks.model.people import company_of, is_beast, is_fit, on_foot
from fullsteam.rulesets.gempunks.model.sides import wants
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.model.table import Obstacle
from fullsteam.rulesets.gempunks.rules import attack_dice, attacking_main_body, crashing
from fullsteam.rulesets.gempunks.rules.attack_dice import Damage, Resistance

STILL_FIGHTING: Final = 2.0  # What a piece's later turns are worth, in points.
MANY_TOTALS: Final = 200  # Dice that can come to more are taken at their average.
DERELICT: Final = 0.1
SPOILED: Final = 0.1  # What wrecking is worth to someone who came to capture.


def stake(chase: Chase, piece: Piece) -> float:
    """The points that hang on a piece."""
    if piece.wrecked:
        return 0.0
    if not any(f.post != "puller" and is_fit(chase.options, f) for f in piece.crew):
        return DERELICT
    objectives = [each.points for each in chase.scenario.objectives if each.unit == piece.id]
    return 0.5 + piece.points + sum(objectives)


def to_wreck(chase: Chase, side: str, piece: Piece) -> float:
    """The share of a piece's stake that a side would gain by wrecking it."""
    prize = wants(chase, side, "capture", piece) and not wants(chase, side, "destroy", piece)
    return SPOILED if prize and _has_fighters(chase, side) else 1.0


def _has_fighters(chase: Chase, side: str) -> bool:
    return any(
        figure.post == "fighter"
        and (figure.side or piece.side) == side
        and is_fit(chase.options, figure)
        for piece in chase.in_play()
        for figure in piece.crew
    )


@lru_cache(maxsize=4096)
def mean_wounds(damage: Dice, against: Resistance) -> float:
    if damage.number * damage.sides > MANY_TOTALS:
        return against.harm(damage.number * (damage.sides + 1) // 2 + damage.modifier).wounds
    ways = Damage(damage, 1, against).outcomes()
    return sum([harm.wounds * weight for harm, weight in ways.items()]) / sum(ways.values())


def can_force(options: Options, piece: Piece, other: Piece) -> bool:
    """Whether a piece has fighters strong enough to break into another, and so to be worth sending."""
    if on_foot(options, other) or other.side == piece.side:
        return False
    if not (fighters := company_of(options, piece, "fighter")):
        return False
    if is_beast(options, options.creatures[fighters[0].type]):
        return False
    hull, fists = Resistance(options.vehicles[other.type].toughness, 1), options.weapons[UNARMED]
    sorts = {(figure.type, figure.traits): figure for figure in fighters}
    return any(mean_wounds(attack_dice.damage_of(options, fists, f), hull) for f in sorts.values())


def crash_gain(chase: Chase, piece: Piece, other: Piece | Obstacle, velocity: float) -> float:
    """What a piece stands to gain, or lose, by a crash that hits."""
    options = chase.options

    def ruin(victim: Piece, dealer: Piece | Obstacle) -> float:
        kind = options.vehicles.get(victim.type)
        if kind and victim.height > 0 and not kind.hovers and victim is piece:
            return 1.0
        damage, demolition = crashing.impact(options, velocity, dealer)
        wounds = mean_wounds(damage, attacking_main_body.resistance(options, victim, demolition))
        share = min(1.0, wounds / max(1, hp_left_of(options, victim)))
        return share * (1 + share) / 2  # Half a wreck sails as well as ever.

    gain = -(stake(chase, piece) + STILL_FIGHTING) * ruin(piece, other)
    if isinstance(other, Piece):
        sign = -1.0 if other.side == piece.side else to_wreck(chase, piece.side, other)
        gain += sign * stake(chase, other) * ruin(other, piece)
    return gain
