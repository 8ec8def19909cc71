"""The ace: it tries other courses, marks and orders than the tactical bot's, a few rounds deep."""

from collections.abc import Sequence
from math import exp
from typing import Any, ClassVar, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Choice, Order, Prompt
from fullsteam.engine.search import Idea, Searcher
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.gempunks.bot import prospects
from fullsteam.rulesets.gempunks.bot.pilot import Pilot
from fullsteam.rulesets.gempunks.bot.tactical import Tactical
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Chase
from fullsteam.rulesets.gempunks.orders.phases import kind_of

MOST_SHOTS: Final = 3
SURE_LEAD: Final = 4.0  # In points: about three games in four are won from there.
OTHERWISE: Final = "It does better than the obvious choice, over the next few rounds."


class Ace(Searcher[Chase]):
    effort: ClassVar[int] = 1000
    horizon: ClassVar[int] = 2

    def rivals(self) -> type[Bot[Any]]:
        return Tactical

    def prospects(self, state: Chase, side: str, outcome: Outcome | None) -> float:
        if outcome:
            return float(side in outcome.winners) if outcome.winners else 0.5
        return 1 / (1 + exp(max(-50.0, min(-prospects.lead(state, side) / SURE_LEAD, 50.0))))

    def ideas(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> list[Idea]:
        chase, wanted = self.view, prompt.input
        ideas = [Idea(Tactical(self.rules, chase).order(prompt, pending, draws), Tactical)]
        if not isinstance(wanted, Choice):
            if not prompt.routine:
                paths = Pilot(chase, chase.units[prompt.unit]).other_paths(draws.fraction())
                ideas += [Idea(path, Tactical, f"{why}. {OTHERWISE}") for path, why in paths]
        elif kind_of(prompt) == "fire":
            shots = [each.value for each in wanted.options if each.target][:MOST_SHOTS]
            ideas += [Idea(shot, Tactical, OTHERWISE) for shot in shots]
        elif kind_of(prompt) == "mode" or not prompt.routine:
            values = [each.value for each in wanted.options if each.value != STOPPED]
            ideas += [Idea(value, Tactical, OTHERWISE) for value in values]
        return ideas
