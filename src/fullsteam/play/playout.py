"""A whole game between bots with no snapshots, tapes or text: the same game as a match plays."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from fullsteam.engine import limits
from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws, RollKeys, seeded_faces
from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Outcome, Unit
from fullsteam.engine.throws import Throw
from fullsteam.files.scenarios import Game
from fullsteam.play.players import bot_orders

MOST_STEPS_A_TURN: Final = 50_000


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
        rules, state, steps = self.rules, self.state, 0
        while steps < MOST_STEPS_A_TURN and state.turn <= limits.TURNS + 1:
            asked = rules.prompts(state)
            if isinstance(asked, Outcome):
                return asked
            self.step(asked)
            steps = steps + 1 if state.turn == self.keys.turn else 0
            self.keys.begin(state.turn)
        return None

    def step(self, prompts: Sequence[Prompt]) -> None:
        orders = bot_orders(self.rules, self.state, prompts, self.bots, self.seed)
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
