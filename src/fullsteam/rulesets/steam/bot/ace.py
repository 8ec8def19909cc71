"""The ace: wherever its ways of hunting disagree, it plays each of them out to the end."""

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.search import Idea, Searcher
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.steam.bot.tactical import Tactical
from fullsteam.rulesets.steam.model.state import Safari
from fullsteam.rulesets.steam.rules.house import trophies


class OldHand(Tactical):
    """It leaves a gun jammed, since a vehicle with one fault can have no other."""

    unjams: ClassVar[bool] = False


PLANS: Final[list[type[Tactical]]] = [OldHand, Tactical]


class Ace(Searcher[Safari]):
    effort: ClassVar[int] = 6000
    horizon: ClassVar[int] = 40
    doubt: ClassVar[float] = 1.0

    def rivals(self) -> type[Bot[Any]]:
        return Tactical

    def prospects(self, state: Safari, side: str, outcome: Outcome | None) -> float:
        share = min(max(trophies.points(state) / max(1, state.scenario.bag), 0.0), 1.0)
        return 0.3 * share + (0.7 if outcome and outcome.winners else 0.0)

    def ideas(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> list[Idea]:
        rules, safari = self.rules, self.view
        return [Idea(plan(rules, safari).order(prompt, pending, draws), plan) for plan in PLANS]
