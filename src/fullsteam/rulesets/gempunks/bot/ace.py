"""The ace: it tries other courses, marks and orders than the veteran's, a few rounds deep."""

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
from fullsteam.rulesets.gempunks.bot.veteran import Veteran, best_shots
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Chase
from fullsteam.rulesets.gempunks.orders import firing
from fullsteam.rulesets.gempunks.orders.phases import kind_of

MOST_SHOTS: Final = 3
SURE_LEAD: Final = 4.0  # In points: about three games in four are won from there.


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
        ideas = [Idea(Veteran(self.rules, chase).order(prompt, pending, draws), Veteran)]
        if not isinstance(wanted, Choice):
            if not prompt.routine:
                paths = Pilot(chase, chase.units[prompt.unit]).other_paths(draws.fraction())
                ideas += [
                    Idea(way, Veteran, f"{how}. {_beats('the direct line')}") for way, how in paths
                ]
            return ideas
        others = []
        if kind_of(prompt) == "fire":
            others = [
                firing.option_for(shot).value for shot in best_shots(chase, prompt)[:MOST_SHOTS]
            ]
        elif kind_of(prompt) == "mode" or not (prompt.routine or kind_of(prompt) == "rescue"):
            others = [each.value for each in wanted.options if each.value != STOPPED]
        usual = next((each.label for each in wanted.options if each.value == ideas[0].answer), "")
        return ideas + [Idea(other, Veteran, _beats(f"“{usual}”")) for other in others]


def _beats(usual: str) -> str:
    return f"Played on for two rounds, it left you better placed than {usual}."
