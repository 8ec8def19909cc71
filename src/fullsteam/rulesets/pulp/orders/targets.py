"""What the `melee` and `fire` prompts share: naming an enemy, or holding off."""

from collections import Counter
from typing import Final

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.prompts import Order
from fullsteam.rulesets.pulp.model.bases import Base, base_of
from fullsteam.rulesets.pulp.model.state import Model, Sky

HOLD: Final = "hold"


def picks_of(order: Order) -> Counter[str]:
    """How many figures have each pick, leaving out those who hold."""
    return Counter([pick for pick in order.picks if pick != HOLD])


def enemy_named(sky: Sky, model: Model, name: str) -> Base:
    target = sky.units.get(name)
    if target is None:
        enemies = [each.id for each in sky.in_play() if each.side != model.side]
        raise BadInput(unknown("target", name, enemies))
    if target.gone:
        raise BadInput(f"{target.name} is out of play.")
    if target.side == model.side:
        raise BadInput(f"{target.name} is on the same side as {model.name}.")
    return base_of(sky, target)
