"""What a bot is, and the one that can play any rule set."""

from collections.abc import Sequence
from typing import Any, ClassVar, Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

from fullsteam.engine.chance import Draws
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import offset
from fullsteam.engine.prompts import Answer, Choice, Number, Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.engine.state import AnyState

__all__ = ["Bot", "RandomBot", "careless"]

StateT = TypeVar("StateT", bound=AnyState)

TRIES: Final = 8
LAPSES: Final = 0.5


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot(Generic[StateT]):
    """Made afresh from a seat's view for each step, so it remembers nothing and resumes exactly.

    It must leave the view as it found it. This base bot takes every default.
    """

    skims: ClassVar[bool] = False  # Whether it can do with the rule set's `skim` for advice.

    def __init__(self, rules: Referee[Any], view: StateT) -> None:
        self.rules = rules
        self.view = view
        # Compiled, a Generic has no __dict__ until something is in it, and cached_property needs one.
        setattr(self, "_made", True)  # noqa: B010

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        """Answer `prompt` legally, given what the seat has ordered so far in this step."""
        return prompt.default

    def reason(self, prompt: Prompt, answer: Answer) -> str:
        """Why it has just given this answer, in a line for a player who wants a hint."""
        return ""

    def borrow(self, other: "Bot[Any]") -> None:
        """Take what a bot of this class worked out from the very same view: never its orders."""

    @staticmethod
    def answer(options: Sequence[str], default: str, draws: Draws) -> str:
        """Answer a question in mid-rule, when there is no settled view to go by."""
        return default


@mypyc_attr(allow_interpreted_subclasses=True)
class RandomBot(Bot[AnyState]):
    """Picks blindly among whatever a prompt allows."""

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        for _ in range(TRIES):
            answer = self._guess(prompt, draws)
            try:
                self.rules.check(self.view, Order(prompt, answer), pending)
            except (Illegal, BadInput):
                continue
            return answer
        return prompt.default

    @staticmethod
    def answer(options: Sequence[str], default: str, draws: Draws) -> str:
        return options[draws.below(len(options))]

    def _guess(self, prompt: Prompt, draws: Draws) -> Answer:
        wanted = prompt.input
        if isinstance(wanted, Choice):
            picks = 1 if draws.below(2) else wanted.count
            options = wanted.options
            return " ".join([options[draws.below(len(options))].value for _ in range(picks)])
        spread = wanted.most - wanted.least
        if isinstance(wanted, Number):
            if not wanted.step:
                return wanted.least + draws.fraction() * spread
            return wanted.least + wanted.step * draws.below(int(spread / wanted.step) + 1)
        unit = self.view.units[prompt.unit]
        reach = wanted.least + draws.fraction() * spread
        x, y = offset(unit.x, unit.y, draws.fraction() * 360, reach)
        return self.rules.route(self.view, prompt, x, y, (2 * draws.fraction() - 1) * wanted.rise)


@mypyc_attr(allow_interpreted_subclasses=True)
class _Careless(Bot[AnyState]):
    def at_its_best(self) -> Bot[Any]:
        raise NotImplementedError

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        if draws.fraction() < LAPSES:
            return prompt.default
        return self.at_its_best().order(prompt, pending, draws)


def careless(bot: type[Bot[Any]]) -> type[Bot[Any]]:
    """An easier opponent: half of the time, it gives no thought to an order and takes the default."""

    def at_its_best(self: Bot[Any]) -> Bot[Any]:
        return bot(self.rules, self.view)

    return type("Careless", (_Careless,), {"at_its_best": at_its_best})
