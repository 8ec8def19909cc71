"""What users' triggers and conditions may get at."""

from fullsteam.engine.context import Context
from fullsteam.engine.latitude import Latitude
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders.phases import skip_the_gone
from fullsteam.rulesets.gempunks.rules import health, rounds
from fullsteam.rulesets.gempunks.rules.attack_dice import Harm


def _wound(chase: Chase, ctx: Context, piece: Piece, count: int, by: Piece | None) -> None:
    if by and by.side != piece.side:
        piece.hurt_by = by.id
    health.wound_piece(ctx, chase.options, piece, Harm(hits=1, wounds=count), by.id if by else None)
    rounds.aftermath(chase, ctx, [piece])
    skip_the_gone(chase)


LATITUDE = Latitude(
    orders={"fire": "attack", "move": "steer", "mode": "change mode", "board": "board"},
    figures={
        "accuracy": "Accuracy",
        "damage": "the damage of its shots",
        "evasion": "its defense against shots",
    },
    types="kinds",
    weapons="weapons",
    wound=_wound,
    wounds_mean="A wound is to a vehicle's main body, or to a creature that is on its own.",
    scores=True,
)
