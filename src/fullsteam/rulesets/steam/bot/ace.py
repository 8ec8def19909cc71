"""The ace: wherever its ways of hunting disagree, it plays each of them out to the end."""

from collections.abc import Sequence
from math import dist
from typing import Any, ClassVar, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Answer, Choice, Order, Prompt
from fullsteam.engine.search import Idea, Searcher
from fullsteam.engine.state import Outcome
from fullsteam.rulesets.steam.bot.tactical import Tactical
from fullsteam.rulesets.steam.model.herds import is_down, species_of
from fullsteam.rulesets.steam.model.state import Animal, Member, Safari
from fullsteam.rulesets.steam.model.units import find
from fullsteam.rulesets.steam.orders import firing
from fullsteam.rulesets.steam.rules.house import trophies

BOLDNESS: Final = (
    2.2  # Short of the bag, it counts on so many times the usual pace for the way home.
)
FAR_AFIELD: Final = 15.0  # Game so far from camp is worth half as much.


class OldHand(Tactical):
    """It leaves a gun jammed, since a vehicle with one fault can have no other. It takes any shot
    that will not get it tipped over, hunts near camp, and stays out as long as there is hope."""

    unjams: ClassVar[bool] = False

    def _is_homing(self, member: Member, pace: float) -> bool:
        return super()._is_homing(member, BOLDNESS * pace)

    def _appeal(self, member: Member, animal: Animal, hauls: bool) -> float:
        appeal = super()._appeal(member, animal, hauls)
        appeal /= 1 + dist(animal.at, self._home(member)) / FAR_AFIELD
        if is_down(self.view, animal):
            return 2 * appeal
        return appeal / 2 if self._could_tip(animal) else appeal

    def _fire(self, prompt: Prompt) -> Answer:
        assert isinstance(prompt.input, Choice)
        usual = super()._fire(prompt)
        if usual != firing.HOLD or self._wanting <= 0:
            return usual
        for option in prompt.input.options:
            animal = find(self.view, Animal, option.target)
            fair_game = animal and not is_down(self.view, animal) and not self._could_tip(animal)
            if fair_game and firing.is_shot(option):
                return option.value
        return usual

    def _could_tip(self, animal: Animal) -> bool:
        return species_of(self.view, animal).family in self.view.options.tipping


class Gunsmith(OldHand):
    unjams: ClassVar[bool] = True


class Homebody(OldHand):
    def _is_homing(self, member: Member, pace: float) -> bool:
        return super()._is_homing(member, pace / BOLDNESS)


PLANS: Final[list[type[Tactical]]] = [OldHand, Gunsmith, Homebody]


class Ace(Searcher[Safari]):
    effort: ClassVar[int] = 3000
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
