"""What users' triggers and conditions may get at."""

from fullsteam.engine.context import Context
from fullsteam.engine.latitude import Latitude
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Piece, Safari
from fullsteam.rulesets.steam.orders.edits import settle
from fullsteam.rulesets.steam.rules.house import wounds


def _wound(safari: Safari, ctx: Context, piece: Piece, count: int, by: Piece | None) -> None:
    if isinstance(piece, Hunter):
        wounds.weaken(ctx, safari.options, piece, count, by)
    elif isinstance(piece, Animal):
        wounds.wound(ctx, safari.options, piece, count, by)
    settle(safari, ctx)


LATITUDE = Latitude(
    orders={"fire": "shoot", "drive": "be driven", "walk": "walk", "crew": "give its crew orders"},
    figures={
        "shooting": "Shooting",
        "awareness": "Awareness",
        "agility": "Agility",
        "speed": "a vehicle's speed",
    },
    types="kinds",
    weapons="arms",
    wound=_wound,
    can_be_wounded=lambda piece: isinstance(piece, Hunter | Animal),
    wounds_mean="A wound is a point of a hunter's Strength, or of damage to an animal. Vehicles take "
    "none.",
    scores=True,
)
