"""Points, and the end of the game."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.points import won_on_points
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.gempunks.crew import intruders
from fullsteam.rulesets.gempunks.scenario import Objective
from fullsteam.rulesets.gempunks.state import Chase, Piece

VICTORY = Chapter("gempunks.victory", "Victory")
POINTS = VICTORY.rule(
    "house",
    "points",
    "A side scores the points of each enemy piece that it holds, and of each that is destroyed or "
    "driven off the table. A scenario's objectives add to this.",
    says="{score:point/points} to {side}",
)
ESCAPE = VICTORY.rule(
    "house",
    "escape",
    "A piece that is meant to escape does so by reaching a goal, or by outlasting every enemy.",
    says="{unit} reaches safety!",
)
EDGE = VICTORY.rule(
    "house",
    "edge",
    "A piece that ends a move off the table is lost.",
    says="{unit} leaves the table",
    counts="loss",
)
END = VICTORY.rule(
    "house",
    "end",
    "The game ends after the scenario's last round, or after any round that leaves one side alone, "
    "or every piece named in an objective escaped, lost or taken. The highest score wins.",
    says="{reason}",
)

ESCAPED: Final = "escaped"
FLED: Final = "left the table"
ABOARD: Final = "aboard"


def is_lost(piece: Piece) -> bool:
    if piece.gone in (ESCAPED, "removed") or (piece.gone or "").startswith(ABOARD):
        return False
    return piece.wrecked or piece.gone is not None


def _standing(chase: Chase) -> set[str]:
    """The sides that have anything left to fight with."""
    pieces = [piece for piece in chase.in_play() if not piece.wrecked]
    aboard = {figure.side for piece in pieces for figure in intruders(chase.options, piece)}
    return {piece.side for piece in pieces} | aboard


def scores(chase: Chase) -> dict[str, int]:
    totals = {side.id: 0 for side in chase.scenario.sides}
    for piece in chase.units.values():
        for side in totals:
            if side != piece.flag and (is_lost(piece) or side == piece.side):
                totals[side] += piece.points
    for objective in chase.scenario.objectives:
        totals[objective.side] += objective.points * _met(chase, objective)
    return totals


def _met(chase: Chase, objective: Objective) -> bool:
    piece = chase.units[objective.unit]
    held = piece.side == objective.side and not is_lost(piece) and piece.gone != "removed"
    match objective.goal:
        case "escape":
            unopposed = chase.phase == "over" and _last_one_standing(chase)
            return held and (piece.gone == ESCAPED or unopposed)
        case "destroy":
            return is_lost(piece)
    return held


def _last_one_standing(chase: Chase) -> bool:
    return len(_standing(chase)) < 2 <= len(chase.scenario.sides)


def _ending(chase: Chase) -> str:
    """Why the game is over at the end of this round, if it is."""
    prizes = [chase.units[objective.unit] for objective in chase.scenario.objectives]
    open_still = [p for p in prizes if not (p.gone or p.wrecked or p.side != p.flag)]
    open_still += [p for p in prizes if (p.gone or "").startswith(ABOARD)]
    if prizes and not open_still:
        return "The chase is over"
    if _last_one_standing(chase) or not chase.in_play():
        return "The field is clear"
    return "Time is up" if chase.turn >= chase.scenario.turns else ""


def is_over(chase: Chase) -> bool:
    return bool(_ending(chase))


def outcome(chase: Chase) -> Outcome:
    return won_on_points(chase.scenario, scores(chase), _ending(chase) or "The game is over")


def announce(chase: Chase, ctx: Context) -> None:
    result = outcome(chase)
    for side, score in result.scores.items():
        ctx.emit(POINTS, side=chase.scenario.side(side).title, score=score)
    ctx.emit(END, reason=result.reason)
