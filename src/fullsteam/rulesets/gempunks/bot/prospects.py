"""How a chase stands, in points: the score, and a rough guess at all that is still undecided."""

from math import exp, hypot
from typing import Final

from fullsteam.rulesets.gempunks.bot import stakes
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.loads import spare_capacity
from fullsteam.rulesets.gempunks.model.people import (
    company_of,
    creature_of,
    intruders_of,
    is_fit,
    stats_of,
)
from fullsteam.rulesets.gempunks.model.sides import foes_of
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import crew, movement, sinking, vehicle_list, victory

USEFULNESS: Final = 1.0  # What a sound piece is worth to its side, besides its points.
GRIP: Final = 0.25  # Towards a capture, for each hit point of a boarder who is aboard.
HAZARD: Final = 0.03  # Of being wrecked, for each round still to run.


def lead(chase: Chase, side: str) -> float:
    """Over the best of the other sides."""
    points = {each: float(score) for each, score in victory.scores(chase).items()}
    for piece in chase.in_play():
        if not piece.wrecked:
            health = _health(chase, piece)
            points[piece.side] += USEFULNESS * health * _mobility(chase, piece)
            points[piece.side] -= piece.points * (1 - health)
    for objective in chase.scenario.objectives:
        prize = chase.units[objective.unit]
        if not (prize.gone or prize.wrecked or prize.side != prize.flag):
            points[objective.side] += objective.points * _chance_of(chase, prize, objective.goal)
    own = points.pop(side)
    return own - max(points.values(), default=0.0)


def _chance_of(chase: Chase, prize: Piece, goal: str) -> float:
    """That an open objective is met; for `protect`, less the 1 that the score has counted."""
    left, needed = _rounds_left(chase), _rounds_to_safety(chase, prize)
    exposed = min(left, needed)
    sound = _health(chase, prize) * exp(-HAZARD * exposed)
    free = exp(-GRIP * _boarders(chase, prize, exposed))
    if goal == "capture":
        return sound * (1 - free)
    if goal == "destroy":
        return 1 - sound
    in_time = min(1.0, max(0.0, 0.5 + (left - needed) / 4))
    return sound * free * in_time if goal == "escape" else sound * free - 1


def _rounds_left(chase: Chase) -> float:
    return float(chase.scenario.turns - chase.turn + 1)


def _rounds_to_safety(chase: Chase, piece: Piece) -> float:
    gaps = [
        hypot((each.west + each.east) / 2 - piece.x, (each.north + each.south) / 2 - piece.y)
        for each in table.havens(chase, piece)
    ]
    return min(gaps, default=1e9) / max(1e-3, _top_speed(chase, piece))


def _boarders(chase: Chase, prize: Piece, rounds: float) -> float:
    """The hit points of those aboard, and a share of those who could get aboard in time."""
    options, strength = chase.options, 0.0
    for figure in intruders_of(options, prize):
        strength += creature_of(options, figure).hp - figure.wounds
    for foe in foes_of(chase, prize):
        if stakes.can_force(options, foe, prize):
            away = max(0.0, table.gap(options, foe, prize)) / max(1e-3, _top_speed(chase, foe))
            party = company_of(options, foe, "fighter")
            hardiness = sum([creature_of(options, each).hp - each.wounds for each in party])
            strength += hardiness * max(0.0, 1 - away / (rounds + 1)) / (1.5 + away / 2)
    return strength


def _top_speed(chase: Chase, piece: Piece) -> float:
    options = chase.options
    if piece.type not in options.vehicles:
        return movement.limits_of(chase, piece).most
    modes = vehicle_list.modes_left(options, piece)
    if not modes or not crew.under_control(options, piece):
        return 0.0
    return movement.limits_in(options, piece, modes[-1]).most


def _mobility(chase: Chase, piece: Piece) -> float:
    """From a half, for a hulk with half a crew, to 1."""
    fit = len([figure for figure in piece.crew if is_fit(chase.options, figure)])
    return (0.7 if _top_speed(chase, piece) else 0.3) + 0.3 * fit / max(1, len(piece.crew))


def _health(chase: Chase, piece: Piece) -> float:
    """The chance that it is not lost to what has been done to it."""
    options = chase.options
    hull = hp_left_of(options, piece) / stats_of(options, piece).hp
    if piece.type not in options.vehicles:
        return hull
    gain = vehicle_list.leak(options, piece) - crew.pumping(options, piece)
    afloat = sinking.rounds_to_overload(spare_capacity(options, piece), gain)
    foundering = afloat is not None and afloat < _rounds_left(chase) - 2
    return (0.4 + 0.6 * hull) * (0.4 if foundering or piece.falling else 1.0)
