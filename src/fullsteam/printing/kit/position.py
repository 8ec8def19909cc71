"""The moment of a game that a kit is printed from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.files.pictures import Picture
from fullsteam.files.scenarios import Game
from fullsteam.play.draft import Question, Roll
from fullsteam.play.edits import adopt_house_rules
from fullsteam.play.match import Match
from fullsteam.play.snapshots import as_stored


@dataclass(frozen=True)
class Position:
    """A game as it is set out; or, if `saved`, as it stands, with whatever is in hand."""

    rules: AnyRuleSet
    state: AnyState
    picture: Picture | None = None
    saved: bool = False
    sealed: Sequence[Order] = ()
    waiting: Sequence[Prompt] = ()
    need: Roll | Question | None = None
    outcome: Outcome | None = None

    @classmethod
    def opening(cls, game: Game) -> Self:
        return cls(game.rules, game.setup(Context()), game.picture)

    @classmethod
    def present(cls, match: Match) -> Self:
        """It holds nothing of the match's that can change, so play may go on while it prints."""
        prompts = match.prompts()
        given = {seat: match.sealed(seat) for seat in {prompt.seat for prompt in prompts}}
        if match.state.miniatures and match.state.scenario.sides:
            return cls.opening(match.game)  # Only the real table knows how it stands.
        return cls(
            match.rules,
            match.state,
            match.save.picture,
            saved=True,
            sealed=[Order(p, given[p.seat][p.id]) for p in prompts if p.id in given[p.seat]],
            waiting=[p for p in prompts if p.id not in given[p.seat]],
            need=match.need,
            outcome=match.outcome,
        )

    def under(self, house_rules: Sequence[Path], settings: Sequence[str]) -> Self:
        """The same position with further house rules, which its save knows nothing of."""
        state = copy_of(self.state)
        adopt_house_rules(self.rules, state, house_rules, settings)
        if state.options != self.state.options:
            self.rules.make_sense_of(state, Context())
        return replace(self, state=as_stored(state))
