"""Rolls that are sure to be wanted, whatever comes of the one in hand, so that nobody waits.

No rule says what it depends on. The rest of the step, and the steps after it that ask for no orders,
are imagined several times: with the lowest faces, the highest, and some at random. A seat's next roll
is asked early if it is the same every time. Should it not be wanted after all, it is just not used.
"""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct, structs

from fullsteam.engine.chance import seeded_faces
from fullsteam.engine.copies import copy_of
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.throws import Throw
from fullsteam.engine.triggers import take_step
from fullsteam.play.draft import Question, Roll
from fullsteam.play.journal import Entry, Rolled
from fullsteam.play.orders import opened
from fullsteam.play.recorder import Recorder
from fullsteam.play.save import Save

DREAMS: Final = 6
MOST_STEPS: Final = 40


class Foresight(Struct, frozen=True):
    """What each seat can be asked now, and the lines that its own dice have already decided."""

    needs: dict[str, Roll | Question] = {}
    thrown: dict[str, list[Entry]] = {}


class _Dream(Recorder):
    """Makes up whatever it would have to wait for, and notes each seat's first such roll."""

    def __init__(self, save: Save, number: int) -> None:
        super().__init__(save, save.now.draft)
        self.number = number
        self.first: dict[str, tuple[Roll, Rolled]] = {}
        self.wondering: set[str] = set()
        self._awaited: Roll | None = None

    def wait_for_roll(self, roll: Roll, throw: Throw[Any]) -> list[int]:
        self._awaited = roll
        if self.number < 2:
            extreme = [throw.sides if self.number else 1] * throw.count
            if not throw.again(extreme):
                return extreme
        return seeded_faces(self.number, roll.key, throw.count, throw.sides)

    def as_it_fell(self, throw: Throw[Any], faces: list[int], seats: list[str]) -> Rolled:
        rolled = super().as_it_fell(throw, faces, seats)
        for own in by_seat(self._awaited) if self._awaited else ():
            if own.seat not in self.wondering:
                self.first.setdefault(own.seat, (own, rolled))
        self._awaited = None
        return rolled

    def wait_for_answer(self, question: Question) -> str:
        # It may be about models that have yet to be moved, so it waits, and so does its seat.
        self.wondering.add(question.seat)
        answers = list(question.options)
        return answers[-1 if self.number == 1 else self.number % len(answers)]

    def entries(self) -> list[Entry]:
        """No story is needed, and telling one would give a roll its line before its event."""
        return []


def by_seat(roll: Roll) -> list[Roll]:
    """A roll as each of its owners is asked for it."""
    shares = [
        Roll(
            share.key,
            share.seat,
            roll.title,
            f"{share.count}d{roll.sides}",
            share.count,
            roll.sides,
            roll.story,
        )
        for share in roll.shares
    ]
    return shares or [roll]


def foresee(save: Save, prompts: Sequence[Prompt], need: Roll | Question) -> Foresight:
    """`need` is what the step in hand has stopped for."""
    needs: dict[str, Roll | Question] = {need.seat: need}
    if isinstance(need, Roll):
        needs |= {share.seat: share for share in reversed(by_seat(need))}
    if save.now.draft.ruling or not save.players.real_dice:
        return Foresight(needs)
    try:
        dreams = [_dream(save, prompts, number) for number in range(DREAMS)]
    except Exception:  # A rule that fails will do so in its turn, where that can be undone.
        return Foresight(needs)
    thrown = _decided(dreams)
    for seat, (roll, _) in dreams[0][0].first.items():
        if all(seat in dream.first and dream.first[seat][0] == roll for dream, _ in dreams):
            asked = needs.setdefault(seat, structs.replace(roll, story=thrown.get(seat, [])))
            if asked.key == roll.key and (title := _name_of(seat, dreams)):
                needs[seat] = structs.replace(asked, title=title)
    return Foresight(needs, thrown)


Dreamt = tuple[_Dream, list[Entry]]


def _dream(save: Save, prompts: Sequence[Prompt], number: int) -> Dreamt:
    rules, state, dream = save.rules, copy_of(save.now.state), _Dream(save, number)
    take_step(rules, state, opened(prompts, save.now.draft.orders), dream)
    for _ in range(MOST_STEPS):
        everybody = {*dream.first, *dream.wondering} >= set(save.players.real_dice)
        if everybody or state.turn != save.now.state.turn or rules.open_prompts(state):
            break
        dream.begin_action()
        take_step(rules, state, (), dream)
    return dream, dream.finish(state.turn)


def _decided(dreams: list[Dreamt]) -> dict[str, list[Entry]]:
    certain = set.intersection(*({line.text for line in lines} for _, lines in dreams))
    thrown: dict[str, list[Entry]] = {}
    for line in dreams[0][1]:
        for seat in {seat for roll in line.rolls for seat in roll.seats if line.text in certain}:
            thrown.setdefault(seat, []).append(line)
    return thrown


def _name_of(seat: str, dreams: list[Dreamt]) -> str:
    """How the roll's line begins, such as `Red 1 fires LMG at Blue 2`, if no result changes that."""
    openings = set()
    for dream, lines in dreams:
        rolled = dream.first[seat][1]
        told = (line for line in lines if any(each.faces is rolled.faces for each in line.rolls))
        line = next(told, None)
        openings.add(_opening_of(line) if line else "")
    return openings.pop() if len(openings) == 1 else ""


def _opening_of(line: Entry) -> str:
    """One word, such as `Melee`, names nobody, and the headline does."""
    opening, colon, _ = line.text.partition(": ")
    return (opening if " " in opening else line.headline) if colon else ""
