"""The sequence of a turn: which phase comes next, what is asked in it, and when the game ends."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Generic, TypeVar

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.state import Outcome, Phased

__all__ = ["OVER", "Phase", "Turn"]

StateT = TypeVar("StateT", bound=Phased[Any, Any, Any])

OVER: Final = "over"


class Phase(Generic[StateT]):
    """One part of a turn. `name` is what the state's `phase` holds, and `title` what players read.

    `step` carries out the answers to what the phase `asks`. It returns the name of the phase to
    take another step in, such as its own; or None, to go on to the next in order. On the way
    there, a phase first `opens`, and is then passed over unless `when` holds.
    """

    def __init__(
        self,
        name: str,
        title: str,
        step: Callable[[StateT, Sequence[Order], Context], str | None],
        *,
        asks: Callable[[StateT], Sequence[Prompt]] | None = None,
        opens: Callable[[StateT, Context], None] | None = None,
        when: Callable[[StateT], object] | None = None,
    ) -> None:
        self.name = name
        self.title = title
        self.step = step
        self.asks = asks
        self.opens = opens
        self.when = when


class Turn(Generic[StateT]):
    """Phases in order, which give a rule set its `prompts` and its `apply`.

    After the last, either the game `is_over`, and its phase is OVER before the `announce`ment; or
    the next turn begins.
    """

    def __init__(
        self,
        phases: Sequence[Phase[StateT]],
        *,
        is_over: Callable[[StateT, Context], bool],
        outcome: Callable[[StateT], Outcome],
        announce: Callable[[StateT, Context], None],
    ) -> None:
        self._phases = list(phases)
        self._numbers = {phase.name: number for number, phase in enumerate(phases)}
        self._is_over = is_over
        self._outcome = outcome
        self._announce = announce

    def replacing(self, **phases: Sequence[Phase[StateT]]) -> "Turn[StateT]":
        """The same turn, with these phases in place of each one that is named."""
        every = [new for old in self._phases for new in phases.get(old.name, [old])]
        return Turn(every, is_over=self._is_over, outcome=self._outcome, announce=self._announce)

    def title(self, state: StateT) -> str:
        """What is going on, for a scene."""
        return (
            "Game over" if state.phase == OVER else self._phases[self._numbers[state.phase]].title
        )

    def prompts(self, state: StateT) -> Sequence[Prompt] | Outcome:
        name = state.phase
        if name == OVER:
            return self._outcome(state)
        asks = self._phases[self._numbers[name]].asks
        return () if asks is None else asks(state)

    def apply(self, state: StateT, orders: Sequence[Order], ctx: Context) -> None:
        number = self._numbers[state.phase]
        chosen = self._phases[number].step(state, orders, ctx)
        if chosen is not None:
            state.phase = chosen
        elif not self._go_on(state, ctx, number + 1):
            self._end(state, ctx)

    def reopen(self, before: StateT, after: StateT, ctx: Context) -> None:
        """Begin the next turn of a finished game, if an edit has taken away the reason it ended."""
        if after.phase == OVER and self._would_end(before) and not self._would_end(after):
            self._next_turn(after, ctx)

    def _would_end(self, state: StateT) -> bool:
        return self._is_over(copy_of(state), Context())

    def _go_on(self, state: StateT, ctx: Context, first: int) -> bool:
        """Enter the next phase that is wanted, and say whether the turn had one left."""
        for number in range(first, len(self._phases)):
            phase = self._phases[number]
            if phase.opens is not None:
                phase.opens(state, ctx)
            if phase.when is None or phase.when(state):
                state.phase = phase.name
                return True
        return False

    def _end(self, state: StateT, ctx: Context) -> None:
        ctx.end_turn()
        ctx.begin_action()
        if self._is_over(state, ctx):
            state.phase = OVER
            self._announce(state, ctx)
        else:
            self._next_turn(state, ctx)

    def _next_turn(self, state: StateT, ctx: Context) -> None:
        state.turn += 1
        self._go_on(state, ctx, 0)
