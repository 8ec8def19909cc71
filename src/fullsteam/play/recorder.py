"""The context of a live match: it replays a tape, and stops to ask when the tape runs out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fullsteam.engine.chance import Draws, RollKeys, seeded_faces
from fullsteam.engine.context import SeenBy
from fullsteam.engine.rules import Rule
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import GM
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.wording import fill
from fullsteam.play.draft import Question, Roll, Taped
from fullsteam.play.players import Players
from fullsteam.play.scribe import Scribe, seat_of


class NeedInput(Exception):
    """The step cannot go on without a person. It will be run again from its start."""

    def __init__(self, need: Roll | Question) -> None:
        self.need = need


def machine_faces(seed: int, key: str, count: int, sides: int, typed: Sequence[int]) -> list[int]:
    """The seed's faces, except those once typed for this roll: undoing buys no new ones."""
    return [*typed[:count], *seeded_faces(seed, key, count, sides)[len(typed) :]]


class Recorder(Scribe):
    def __init__(
        self,
        seed: int,
        keys: RollKeys,
        changed: Sequence[str],
        *,
        rules: AnyRuleSet,
        players: Players,
        unattended: bool,
        tape: Sequence[Taped],
        typed_before: Callable[[str, int], list[int]],
    ) -> None:
        super().__init__(seed, keys, changed)
        self.tape: list[Taped] = []
        self.suggest = rules.suggest
        self._rules = rules
        self._players = players
        self._unattended = unattended
        self._typed_before = typed_before
        # By key, so that an edit which changes the course of a step keeps what still applies.
        self._answered = {taped.key: taped for taped in tape}

    def draw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> list[int]:
        taped = self._answered.get(key)
        if not taped or (taped.sides, len(taped.faces)) != (throw.sides, throw.count):
            if seat := self._thrower(throw, unit, seen_by):
                title = f"{unit.name}: {rule.title.lower()}" if unit else rule.title
                story = self.entries()
                raise NeedInput(
                    Roll(key, seat, title, throw.name(), throw.count, throw.sides, story)
                )
            typed = self._typed_before(key, throw.sides)
            faces = machine_faces(self.seed, key, throw.count, throw.sides, typed)
            taped = Taped(key, throw.sides, faces)
        self.tape.append(taped)
        return taped.faces

    def ask(self, rule: Rule, unit: Unit, options: Mapping[str, str], default: str) -> str:
        key, seat = self.keys.next(f"{rule.slug}?", unit.id), seat_of(unit)
        taped = self._answered.get(key)
        if taped and taped.choice is not None and taped.choice in options:
            choice = taped.choice
        elif len(options) < 2 or (seat == GM and self._unattended):
            choice = default
        elif seat in self._players.bots:
            bot = self._rules.bot(self._players.bots[seat])
            choice = bot.answer(list(options), default, Draws(self.seed, self.keys.turn, key))
        else:
            title = fill(rule.says, {"unit": unit})
            raise NeedInput(Question(key, seat, title, dict(options), default, self.entries()))
        self.tape.append(Taped(key, choice=choice))
        return choice

    def _thrower(self, throw: Throw[Any], unit: Unit | None, seen_by: SeenBy) -> str | None:
        """The seat with real dice that makes this roll. Nobody is asked for a roll kept from them."""
        for seat in [seat_of(unit), *(throw.owners() or ())]:
            if seat in self._players.real_dice and (seen_by is None or seat in seen_by):
                return seat
        return None
