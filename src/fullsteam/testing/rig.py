"""A game on the table with scripted orders, dice and answers."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from fullsteam.engine.chance import RollKeys, split_faces, typed_face
from fullsteam.engine.context import SeenBy
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Outcome, Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.triggers import take_step
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.play.journal import Entry
from fullsteam.play.orders import seal
from fullsteam.play.scribe import Scribe

Orders = Mapping[str, Answer]
Dice = str | Mapping[str, str]


class _Script(Scribe):
    def __init__(self, seed: int | None, changed: tuple[str, ...]) -> None:
        super().__init__(seed or 0, RollKeys(1, {}), changed)
        self.strict = seed is None
        self.queues: dict[str, list[str]] = {}
        self.answers: list[str] = []

    def draw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> list[int]:
        for ending, queue in self.queues.items():
            if rule.slug.endswith(ending) and len(queue) >= throw.count:
                return [typed_face(queue.pop(0), throw.sides) for _ in range(throw.count)]
        assert not self.strict, f"No faces are scripted for {throw.name()} under {rule.slug}."
        return super().draw(key, throw, rule, unit, seen_by)

    def ask(self, rule: Rule, unit: Unit, options: Mapping[str, str], default: str) -> str:
        if len(options) < 2 or not self.answers:
            return default
        assert self.answers[0] in options, f"{self.answers[0]} is not among {list(options)}."
        return self.answers.pop(0)


class Rig:
    """Plays the scenario in some TOML text, under `switch=value` settings.

    Orders are given by prompt id, are judged as in a match, and are used the first time that their
    prompt is open; other prompts take their defaults. Dice are one string of faces, or a string for
    each ending of a rule's slug. Anything scripted and not used fails the test, and so does a roll
    with no script, unless there is a `seed`. Tests may change `state` between steps.
    """

    def __init__(self, scenario: str, *settings: str, seed: int | None = None) -> None:
        game = read_game(Document.parse("scenario", scenario), (), settings)
        self.rules = game.rules
        self._script = _Script(seed, game.options.changed)
        self._script.suggest = game.rules.suggest
        self.state = game.setup(self._script)

    def __getitem__(self, unit_id: str) -> Any:
        return self.state.units[unit_id]

    @property
    def prompts(self) -> dict[str, Prompt]:
        asked = self.rules.asked(self.state)
        return {} if isinstance(asked, Outcome) else {prompt.id: prompt for prompt in asked}

    @property
    def outcome(self) -> Outcome | None:
        asked = self.rules.asked(self.state)
        return asked if isinstance(asked, Outcome) else None

    @property
    def journal(self) -> list[Entry]:
        return self._script.entries()

    def cited(self, ending: str) -> list[str]:
        """The journal's lines under the rules whose slugs end so."""
        return [entry.text for entry in self.journal if entry.rule.endswith(ending)]

    def step(
        self, orders: Orders | None = None, dice: Dice = "", answers: Iterable[str] = ()
    ) -> None:
        """Take one step."""
        self._play(lambda steps: steps == 1, orders, dice, answers)

    def turn(
        self, orders: Orders | None = None, dice: Dice = "", answers: Iterable[str] = ()
    ) -> None:
        """Play to the end of this turn."""
        turn = self.state.turn
        self._play(lambda _: self.state.turn != turn, orders, dice, answers)

    def until(
        self,
        prompt_id: str,
        orders: Orders | None = None,
        dice: Dice = "",
        answers: Iterable[str] = (),
    ) -> Prompt:
        """Play until a prompt is open, which may be at once."""
        self._play(lambda _: prompt_id in self.prompts, orders, dice, answers)
        assert prompt_id in self.prompts, f"The game ended without asking for {prompt_id}."
        return self.prompts[prompt_id]

    def _play(
        self, done: Callable[[int], bool], orders: Orders | None, dice: Dice, answers: Iterable[str]
    ) -> None:
        script, left, steps = self._script, dict(orders or {}), 0
        faces = {"": dice} if isinstance(dice, str) else dice
        script.queues = {ending: split_faces(typed) for ending, typed in faces.items()}
        script.answers = list(answers)
        while not done(steps) and not self.outcome:
            given: list[Order] = []
            for prompt in self.prompts.values():
                sealed = seal(
                    self.rules, self.state, prompt, left.pop(prompt.id, prompt.default), given
                )
                given.append(Order(prompt, sealed.answer))
            script.begin_action()
            take_step(self.rules, self.state, given, script)
            script.entries()
            script.keys.begin(self.state.turn)
            steps += 1
        unused = [
            *left,
            *script.answers,
            *(face for queue in script.queues.values() for face in queue),
        ]
        assert not unused, f"Scripted, but never used: {unused}"
