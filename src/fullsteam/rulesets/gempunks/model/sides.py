"""Who is against whom, and what each side has come for."""

from fullsteam.rulesets.gempunks.model.state import Chase, Piece


def foes_of(chase: Chase, piece: Piece) -> list[Piece]:
    """The other sides' pieces that can still fight."""
    side = piece.side
    return [o for o in chase.units.values() if o.side != side and not (o.wrecked or o.gone)]


def wants(chase: Chase, side: str, goal: str, piece: Piece) -> bool:
    """Whether a side has this objective."""
    return any(
        each.unit == piece.id and each.goal == goal and each.side == side
        for each in chase.scenario.objectives
    )
