"""The context of a live match: it replays a tape, and stops to ask when the tape runs out."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from fullsteam.engine.chance import Draws, RollKeys, seeded_faces
from fullsteam.engine.context import SeenBy
from fullsteam.engine.rules import Rule
from fullsteam.engine.scenario import GM
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.wording import fill
from fullsteam.play.draft import Draft, Question, Roll, Share, Taped
from fullsteam.play.journal import Rolled
from fullsteam.play.save import Save
from fullsteam.play.scribe import Scribe, seat_of


class NeedInput(Exception):
    """The step cannot go on without a person. It will be run again from its start."""

    def __init__(self, need: Roll | Question) -> None:
        self.need = need


def machine_faces(seed: int, key: str, count: int, sides: int, typed: Sequence[int]) -> list[int]:
    """The seed's faces, except those once typed for this roll: undoing buys no new ones."""
    return [*typed[:count], *seeded_faces(seed, key, count, sides)[len(typed) :]]


class Recorder(Scribe):
    def __init__(self, save: Save, draft: Draft) -> None:
        state, rules, players = save.now.state, save.rules, save.players
        super().__init__(
            save.seed, RollKeys(state.turn, dict(save.now.thrown)), state.options.changed
        )
        self.tape: list[Taped] = []
        self.suggest = rules.suggest
        self._rules = rules
        self._players = players
        self._unattended = (
            bool(players.bots) and players.bots.keys() >= state.scenario.seats().keys()
        )
        self._measuring = state.mapless  # Then most questions are about the real table.
        self._typed_before = save.typed_before
        # By key, so that an edit which changes the course of a step keeps what still applies.
        self._answered = {taped.key: taped for taped in (*draft.ahead, *draft.tape)}

    def draw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> list[int]:
        taped = self._taped(key, throw.count, throw.sides) or self._throw(
            key, throw, rule, unit, seen_by
        )
        self.tape.append(taped)
        return taped.faces

    def as_it_fell(self, throw: Throw[Any], faces: list[int], seats: list[str]) -> Rolled:
        if not (called := self.tape[-1].called):
            return super().as_it_fell(throw, faces, seats)
        needing = f" needing {throw.wanted()}" if throw.wanted() else ""
        return Rolled(f"{throw.name()}{needing}, called as {called}", throw.sides, [], [])

    def wait_for_roll(self, roll: Roll, throw: Throw[Any]) -> list[int]:
        raise NeedInput(roll)

    def wait_for_answer(self, question: Question) -> str:
        raise NeedInput(question)

    def _taped(self, key: str, count: int, sides: int) -> Taped | None:
        taped = self._answered.get(key)
        return taped if taped and (taped.sides, len(taped.faces)) == (sides, count) else None

    def _throw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> Taped:
        """Nobody is asked for a roll that is kept from them."""
        count, sides = throw.count, throw.sides
        faces = machine_faces(self.seed, key, count, sides, self._typed_before(key, sides))
        real = [seat for seat in self._players.real_dice if seen_by is None or seat in seen_by]
        shares, left, first = _shares(key, throw), list[Share](), 0
        for share in shares:
            if thrown := self._taped(share.key, share.count, sides):
                faces[first : first + share.count] = thrown.faces
            elif share.seat in real:
                left.append(share)
            first += share.count
        seats = [share.seat for share in left]
        if not any(share.seat in real for share in shares):
            seats = [seat for seat in (seat_of(unit), *(throw.owners() or ())) if seat in real]
        if seats:
            seat = seat_of(unit) if seat_of(unit) in seats else seats[0]
            title = f"{unit.name}: {rule.title.lower()}" if unit else rule.title
            asked = key, seat, title, throw.name(), count, sides, self.entries()
            roll = Roll(*asked, wanted=throw.wanted(), calls=throw.calls(), shares=left)
            faces = self.wait_for_roll(roll, throw)
        return Taped(key, sides, faces)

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
            slug = "" if self._measuring else rule.slug
            standing = self._players.standing_answer(seat, slug, options, default)
            asked = key, seat, fill(rule.says, {"unit": unit}), dict(options), default
            choice = standing or self.wait_for_answer(Question(*asked, self.entries(), slug))
        self.tape.append(Taped(key, choice=choice))
        return choice


def _shares(key: str, throw: Throw[Any]) -> list[Share]:
    runs = [(seat or GM, len(list(dice))) for seat, dice in groupby(throw.owners() or ())]
    shares = [Share(f"{key}#{number}", *run) for number, run in enumerate(runs, 1)]
    return shares if len(shares) > 1 else []
