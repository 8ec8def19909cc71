"""The tactical bot: it runs or chases, boards what it can force, and mans the pumps in time.

Its shots, and its answers about crashes, are the defaults that `advice` works out for everyone.
"""

from collections.abc import Sequence

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Answer, Choice, Order, Prompt
from fullsteam.rulesets.gempunks.advice import best_orders, stake
from fullsteam.rulesets.gempunks.boarding import DISMOUNT, STAY
from fullsteam.rulesets.gempunks.crew import intruders
from fullsteam.rulesets.gempunks.modes import working
from fullsteam.rulesets.gempunks.pilot import Pilot, can_force
from fullsteam.rulesets.gempunks.state import Chase, Piece


class Tactical(Bot[Chase]):
    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        chase, piece = self.view, self.view.units[prompt.unit]
        if not isinstance(prompt.input, Choice):
            return Pilot(chase, piece).best_path(whim=draws.fraction())
        offered = [option.value for option in prompt.input.options]
        match prompt.kind:
            case "mode":
                return Pilot(chase, piece).best_mode(offered)
            case "crew":
                orders = best_orders(chase.options, piece)
                return orders if orders in offered else "posts"
            case "board":
                return self._boarding(piece, offered)
        return prompt.default

    def _boarding(self, piece: Piece, offered: list[str]) -> str:
        chase = self.view
        if intruders(chase.options, piece):
            return STAY
        beside = [chase.units[o.partition(":")[2]] for o in offered if o.startswith("climb:")]
        prizes = [other for other in beside if can_force(chase, piece, other)]
        prizes = [other for other in prizes if stake(chase, other) >= stake(chase, piece)]
        if prizes:
            return f"climb:{max(prizes, key=lambda prize: stake(chase, prize)).id}"
        if DISMOUNT in offered and not working(chase.options, piece):
            return (
                DISMOUNT if not any(o.unit == piece.id for o in chase.scenario.objectives) else STAY
            )
        return STAY
