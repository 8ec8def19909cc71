"""The tactical bot: it runs or chases, boards what it can force, and mans the pumps in time.

Its shots, and its answers in mid-rule, are the defaults that `advice` works out for everyone.
"""

from collections.abc import Sequence
from typing import ClassVar

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.paths import Leg
from fullsteam.engine.prompts import Answer, Choice, Order, Prompt
from fullsteam.rulesets.gempunks.bot import reasons, stakes
from fullsteam.rulesets.gempunks.bot.pilot import Pilot
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.loads import is_overloaded, spare_capacity
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import intruders_of
from fullsteam.rulesets.gempunks.model.stat_blocks import Orders
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders import boarders
from fullsteam.rulesets.gempunks.orders.phases import kind_of
from fullsteam.rulesets.gempunks.rules import crew, sinking, vehicle_list
from fullsteam.rulesets.gempunks.rules.movement_types import first_contact


class Tactical(Bot[Chase]):
    skims: ClassVar[bool] = True

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        chase, piece = self.view, self.view.units[prompt.unit]
        if not isinstance(prompt.input, Choice):
            return Pilot(chase, piece).best_path(whim=draws.fraction())
        offered = [option.value for option in prompt.input.options]
        match kind_of(prompt):
            case "mode":
                return Pilot(chase, piece).best_mode(offered)
            case "crew":
                orders = _best_orders(chase.options, piece)
                return orders if orders in offered else "posts"
            case "board":
                return _best_boarding(chase, piece, offered)
        return prompt.default

    def reason(self, prompt: Prompt, answer: Answer) -> str:
        return reasons.reason(self.view, prompt, str(answer))


def _best_orders(options: Options, piece: Piece) -> Orders:
    if intruders_of(options, piece):
        return "fight"
    gain = vehicle_list.leak(options, piece) - crew.pumping(options, piece)
    soon = sinking.rounds_to_overload(spare_capacity(options, piece), gain) in (1, 2)
    return "pump" if soon or (piece.cargo and is_overloaded(options, piece)) else "posts"


def _best_boarding(chase: Chase, piece: Piece, offered: list[str]) -> str:
    """Board a better prize than this piece, or step off one that can no longer move or matter."""
    options = chase.options
    if intruders_of(options, piece):
        return boarders.STAY
    beside = [chase.units[o.removeprefix("climb:")] for o in offered if o.startswith("climb:")]
    prizes = [other for other in beside if stakes.can_force(options, piece, other)]
    best = max(prizes, key=lambda prize: stakes.stake(chase, prize), default=None)
    if best and stakes.stake(chase, best) >= stakes.stake(chase, piece):
        holding_on = f"grapple:{best.id}"
        return (
            holding_on if holding_on in offered and _is_bolting(chase, best) else f"climb:{best.id}"
        )
    stranded = boarders.DISMOUNT in offered and not vehicle_list.modes_left(options, piece)
    matters = any(objective.unit == piece.id for objective in chase.scenario.objectives)
    return boarders.DISMOUNT if stranded and not matters else boarders.STAY


def _is_bolting(chase: Chase, vehicle: Piece) -> bool:
    """Whether it will crash if it keeps on, and so throw off anyone who only rides on it."""
    contact = first_contact(chase, vehicle, (Leg(vehicle.speed),)) if vehicle.speed else None
    return (
        contact is not None
        and not isinstance(contact.thing, Piece)
        and contact.thing is not table.GOAL
    )
