"""Points, and the end of the game. All of it is ours."""

from collections.abc import Iterator

from fullsteam.engine.context import Context
from fullsteam.engine.deployment import more_to_come
from fullsteam.engine.phases import OVER
from fullsteam.engine.points import announce_scores, tally, won_on_points
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.gempunks.model.people import intruders_of
from fullsteam.rulesets.gempunks.model.scenario import Objective
from fullsteam.rulesets.gempunks.model.state import ESCAPED, FLED, REMOVED, Chase, Piece
from fullsteam.rulesets.gempunks.rules import health

CHAPTER = Chapter("gempunks", "Victory")

POINTS = CHAPTER.rule(
    "house",
    "victory.points",
    "A side scores the points of each enemy piece that it holds, and of each that is destroyed or "
    "driven off the table. A scenario's objectives add to this. A piece that the game master has "
    "removed counts for nobody.",
    says="{score:point/points} to {side}",
    kind="scored",
    words=("win", "score"),
)


def scores(chase: Chase) -> dict[str, int]:
    return tally(chase.scenario, _awards(chase))


def _awards(chase: Chase) -> Iterator[tuple[str, int]]:
    yield from chase.awarded.items()
    for piece in chase.units.values():
        for side in chase.scenario.sides:
            if side.id != piece.flag and (piece.is_lost or _holds(side.id, piece)):
                yield side.id, piece.points
    for objective in chase.scenario.objectives:
        if _met(chase, objective):
            yield objective.side, objective.points


def _holds(side: str, piece: Piece) -> bool:
    return piece.side == side and not piece.is_lost and piece.gone != REMOVED


def _met(chase: Chase, objective: Objective) -> bool:
    piece = chase.units[objective.unit]
    held = _holds(objective.side, piece)
    match objective.goal:
        case "escape":
            unopposed = chase.phase == OVER and _last_one_standing(chase)
            return held and (piece.gone == ESCAPED or unopposed)
        case "destroy":
            return piece.is_lost
    return held


ESCAPE = CHAPTER.rule(
    "house",
    "victory.escape",
    "A piece that is meant to escape does so by reaching a goal, or by outlasting every enemy.",
    says="{unit} reaches safety!",
    kind="moved",
    headline="{unit} reaches safety!",
)


def escape(ctx: Context, piece: Piece) -> None:
    piece.gone = ESCAPED
    ctx.emit(ESCAPE, piece)


EDGE = CHAPTER.rule(
    "house",
    "victory.edge",
    "A piece that ends a move off the table is lost.",
    says="{unit} leaves the table",
    kind="lost",
)


def lose_if_off_the_table(chase: Chase, ctx: Context, piece: Piece) -> None:
    if not piece.gone and not on_table(chase.scenario, piece.x, piece.y):
        health.lose(ctx, piece, FLED, EDGE)


END = CHAPTER.rule(
    "house",
    "victory.end",
    "The game ends after the scenario's last round, or after any round that leaves one side alone, "
    "or every piece named in an objective escaped, lost or taken, if no more are to come. The "
    "highest score wins.",
    says="{reason}",
    headline="{reason}",
)


def ending(chase: Chase) -> str:
    """Why the game is over at the end of this round, if it is."""
    named = [chase.units[objective.unit] for objective in chase.scenario.objectives]
    prizes = [piece for piece in named if piece.gone != REMOVED]
    if more_to_come(chase):
        return "Time is up" if chase.turn >= chase.scenario.turns else ""
    if prizes and not any(_still_at_stake(prize) for prize in prizes):
        return "The chase is over"
    if _last_one_standing(chase) or not chase.in_play():
        return "The field is clear"
    return "Time is up" if chase.turn >= chase.scenario.turns else ""


def _still_at_stake(prize: Piece) -> bool:
    return prize.gone_aboard or not (prize.gone or prize.wrecked or prize.side != prize.flag)


def _last_one_standing(chase: Chase) -> bool:
    """Whether no more than one of several sides has anything left to fight with."""
    pieces = [piece for piece in chase.in_play() if not piece.wrecked]
    sides = {piece.side for piece in pieces}
    sides |= {figure.side for piece in pieces for figure in intruders_of(chase.options, piece)}
    return len(sides) < 2 <= len(chase.scenario.sides)


def outcome(chase: Chase) -> Outcome:
    return won_on_points(chase.scenario, scores(chase), ending(chase) or "The game is over")


def announce(chase: Chase, ctx: Context) -> None:
    announce_scores(ctx, chase.scenario, outcome(chase), POINTS, END)
