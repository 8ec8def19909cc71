"""A bot that looks ahead: it tries its ideas in imagined games, and takes the one that does best."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, ClassVar, Final, TypeVar

from mypy_extensions import mypyc_attr

from fullsteam.engine.bot_orders import bot_orders
from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.playouts import Playout
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.engine.state import AnyState, Outcome

__all__ = ["Idea", "Searcher"]

StateT = TypeVar("StateT", bound=AnyState)

MOST_UNITS: Final = 60  # With more in play, one imagined game would use up all the effort.
MOST_GAMES: Final = 32  # For one idea.
SEEDS: Final = 2**40


class Idea:
    """An answer, and the `plan`: the bot that would carry on from it for the whole side."""

    def __init__(self, answer: Answer, plan: type[Bot[Any]], why: str = "") -> None:
        self.answer = answer
        self.plan = plan
        self.why = why
        self.results: list[float] = []

    def lead_over(self, other: "Idea", doubt: float) -> float:
        """How much better it did in the same games, less so many standard errors."""
        leads = [result - other.results[n] for n, result in enumerate(self.results)]
        return (sum(leads) - doubt * sqrt(sum([lead * lead for lead in leads]))) / len(leads)


@mypyc_attr(allow_interpreted_subclasses=True)
class Searcher(Bot[StateT]):
    """Every idea meets the same dice, which are not the game's, and the same guess at the unseen.

    Its `effort` for a step of the game is counted in imagined steps, so a seed still repeats.
    """

    effort: ClassVar[int] = 1000
    horizon: ClassVar[int] = 3  # The turns that it plays out, after this one.
    doubt: ClassVar[float] = 0.5

    def __init__(self, rules: Referee[Any], view: StateT) -> None:
        super().__init__(rules, view)
        self._effort_left = self.effort
        self._taken: dict[str, Idea] = {}

    def ideas(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> list[Idea]:
        """The first is kept unless another does clearly better."""
        raise NotImplementedError

    def rivals(self) -> type[Bot[Any]]:
        """How it expects the other sides to play."""
        raise NotImplementedError

    def prospects(self, state: StateT, side: str, outcome: Outcome | None) -> float:
        """How good a position is for a side, from 0 to 1."""
        raise NotImplementedError

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        ideas: list[Idea] = []
        for idea in self.ideas(prompt, pending, draws):
            if all(idea.answer != other.answer for other in ideas):
                ideas.append(idea)
        best = ideas[0]
        if len(ideas) > 1 and len(self.view.in_play()) <= MOST_UNITS:
            best = self._race(ideas, prompt, pending, draws)
        self._taken[prompt.id] = best
        return best.answer

    def reason(self, prompt: Prompt, answer: Answer) -> str:
        idea = self._taken[prompt.id]
        return idea.why or idea.plan(self.rules, self.view).reason(prompt, answer)

    def _race(
        self, ideas: list[Idea], prompt: Prompt, pending: Sequence[Order], draws: Draws
    ) -> Idea:
        """Half of the effort is kept for the step's other orders."""
        usual, others, floor = ideas[0], ideas[1:], self._effort_left // 2
        given = {order.prompt.id: order.answer for order in pending}
        while others and self._effort_left > floor and len(usual.results) < MOST_GAMES:
            seed = draws.below(SEEDS)
            for idea in [usual, *others]:
                idea.results.append(self._try(idea, prompt, given, seed))
            others.sort(key=lambda idea: -sum(idea.results))
            if len(usual.results) % 2 == 0:
                if len(others) > 1:
                    others.pop()
                elif others[0].lead_over(usual, -1.0) <= 0:
                    return usual
        if usual.results and others[0].lead_over(usual, self.doubt) > 0:
            return others[0]
        return usual

    def _try(self, idea: Idea, prompt: Prompt, given: dict[str, Answer], seed: int) -> float:
        view, rivals = self.view, self.rivals()
        seats: dict[str, str] = view.scenario.seats()
        side = seats[prompt.seat]
        bots = {seat: idea.plan if own == side else rivals for seat, own in seats.items()}
        state = self.rules.imagine(view, Draws(seed, view.turn, "guess"))
        game = _Imagined(self.rules, state, bots, seed, given | {prompt.id: idea.answer})
        outcome = game.play(view.turn + self.horizon)
        self._effort_left -= game.steps
        return self.prospects(state, side, outcome)


class _Imagined(Playout):
    """A playout in which some of the first step's orders have been `given`."""

    def __init__(
        self,
        rules: Referee[Any],
        state: Any,
        bots: Mapping[str, type[Bot[Any]]],
        seed: int,
        given: dict[str, Answer],
    ) -> None:
        super().__init__(rules, state, bots, seed)
        self._given = given
        self.steps = 0

    def step(self, prompts: Sequence[Prompt]) -> None:
        self.steps += 1
        if self.steps > 1:
            super().step(prompts)
            return
        given = [Order(each, self._given[each.id]) for each in prompts if each.id in self._given]
        rest = [each for each in prompts if each.id not in self._given]
        theirs = bot_orders(self.rules, self.state, rest, self.bots, self.seed, given)
        orders = {order.prompt.id: order for order in given + theirs}
        self.obey([orders[each.id] for each in prompts])
