"""A whole game between bots with no snapshots, tapes or text: the same game as a match plays."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from mypy_extensions import mypyc_attr

from fullsteam.engine import limits
from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws, RollKeys, seeded_faces
from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Outcome, Unit
from fullsteam.engine.throws import Throw
from fullsteam.files.scenarios import Game
from fullsteam.play.bot_orders import bot_orders

MOST_STEPS_A_TURN: Final = 50_000


@mypyc_attr(allow_interpreted_subclasses=True)
class Playout(Context):
    """One game, which is also its own context. Override `emit` and `step` to watch it."""

    def __init__(self, game: Game, bots: Mapping[str, str], seed: int) -> None:
        self.rules = game.rules
        self.seed = seed
        self.bots: dict[str, type[Bot[Any]]] = {s: game.rules.bot(n) for s, n in bots.items()}
        self.keys = RollKeys(1, {})
        self.state = game.setup(self)

    def play(self) -> Outcome | None:
        """Play to the end. None means that a turn, or the game, never ended."""
        prompts, state, steps = self.rules.prompts, self.state, 0
        while steps < MOST_STEPS_A_TURN and self.keys.turn <= limits.TURNS + 1:
            asked = prompts(state)
            if type(asked) is Outcome:
                return asked
            self.step(asked)
            turn = state.turn
            steps = steps + 1 if turn == self.keys.turn else 0
            self.keys.begin(turn)
        return None

    def step(self, prompts: Sequence[Prompt]) -> None:
        rules, state = self.rules, self.state
        orders = bot_orders(rules, state, prompts, self.bots, self.seed) if prompts else ()
        rules.apply(state, orders, self)

    def faces(self, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy) -> list[int]:
        key = self.keys.next(rule.slug, unit.id if unit else "")
        return seeded_faces(self.seed, key, throw.count, throw.sides)

    def ask(self, rule: Rule, unit: Unit, options: Mapping[str, str], default: str) -> str:
        key = self.keys.next(f"{rule.slug}?", unit.id)
        if len(options) < 2 or unit.seat not in self.bots:
            return default
        draws = Draws(self.seed, self.keys.turn, key)
        return self.bots[unit.seat].answer(list(options), default, draws)
