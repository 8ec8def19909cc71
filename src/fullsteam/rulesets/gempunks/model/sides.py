"""Who is against whom, and what each side has come for."""

from fullsteam.rulesets.gempunks.model.state import Chase, Piece


def foes_of(chase: Chase, piece: Piece) -> list[Piece]:
    """The other sides' pieces that can still fight."""
    return [other for other in chase.in_play() if other.side != piece.side and not other.wrecked]


def wants(chase: Chase, side: str, goal: str, piece: Piece) -> bool:
    """Whether a side has this objective."""
    return any(
        each.unit == piece.id and each.goal == goal and each.side == side
        for each in chase.scenario.objectives
    )
