"""Bots play on from a position, with no snapshots, tapes or text: the same game as a match plays."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from mypy_extensions import mypyc_attr

from fullsteam.engine import limits
from fullsteam.engine.bot_orders import bot_orders
from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws, RollKeys, seeded_faces
from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import AnyState, Outcome, Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.triggers import take_step

__all__ = ["Playout"]

MOST_STEPS_A_TURN: Final = 50_000


@mypyc_attr(allow_interpreted_subclasses=True)
class Playout(Context):
    """Plays on `state` itself, and is its own context. Override `emit` and `step` to watch it.

    To look ahead from a seat, pass `rules.imagine(view, draws)`, and a seed that is not the game's.
    """

    def __init__(
        self, rules: Referee[Any], state: Any, bots: Mapping[str, type[Bot[Any]]], seed: int
    ) -> None:
        self.rules = rules
        self.state: AnyState = state
        self.bots = dict(bots)
        self.seed = seed
        self.keys = RollKeys(state.turn, {})
        self.suggest = rules.suggest
        self._umpired: bool = state.options.has_own_rules

    def play(self, last_turn: int = limits.TURNS + 1) -> Outcome | None:
        """Play to the end. None means that `last_turn` was over first, or a turn never ended."""
        # `Referee.asked`, taken apart so that compiled code makes fewer interpreted calls.
        prompts, advise, state, steps = self.rules.prompts, self.rules.advise, self.state, 0
        if self._umpired:
            prompts = self.rules.open_prompts
        if self.rules.skim and all(bot.skims for bot in self.bots.values()):
            advise = self.rules.skim
        while steps < MOST_STEPS_A_TURN:
            asked = prompts(state)
            if type(asked) is Outcome:
                return asked
            if self.keys.turn > last_turn:
                break
            self.step(advise(state, asked) if asked else ())
            turn: int = state.turn
            steps = steps + 1 if turn == self.keys.turn else 0
            self.keys.begin(turn)
        return None

    def step(self, prompts: Sequence[Prompt]) -> None:
        rules, state = self.rules, self.state
        orders = bot_orders(rules, state, prompts, self.bots, self.seed) if prompts else ()
        self.obey(orders)

    def obey(self, orders: Sequence[Order]) -> None:
        if self._umpired:
            take_step(self.rules, self.state, orders, self)
        else:
            self.rules.apply(self.state, orders, self)

    def faces(self, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy) -> list[int]:
        key = self.keys.next(rule.slug, unit.id if unit else "")
        return seeded_faces(self.seed, key, throw.count, throw.sides)

    def ask(self, rule: Rule, unit: Unit, options: Mapping[str, str], default: str) -> str:
        key = self.keys.next(f"{rule.slug}?", unit.id)
        if len(options) < 2 or unit.seat not in self.bots:
            return default
        draws = Draws(self.seed, self.keys.turn, key)
        return self.bots[unit.seat].answer(list(options), default, draws)
