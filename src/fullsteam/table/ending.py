"""Looking back on a game."""

from functools import partial
from typing import Final
from weakref import WeakKeyDictionary

from msgspec import Struct

from fullsteam.analysis.review import Reviewer
from fullsteam.engine.errors import BadInput
from fullsteam.play.luck import luck
from fullsteam.play.match import Match
from fullsteam.table.asking import Question, Work
from fullsteam.table.viewer import Viewer


class Luck(Question):
    def put(self, match: Match, viewer: Viewer) -> Work:
        lines = match.journal(viewer.seat)
        return lambda: luck(lines)


class Standing(Struct, frozen=True):
    """The score as a turn ended, which it did with this `step`."""

    turn: int
    step: int
    scores: dict[str, int]


class Standings(Question):
    """The score by turn, from before the first."""

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, history = match.rules, match.save.history()
        ends = {0: history[0][0]}
        ends |= {entries[-1].turn: step for step, entries in history[1:] if entries}
        states = [(turn, step, match.save.state_after(step)) for turn, step in ends.items()]
        return lambda: [
            Standing(turn, step, rules.scene(rules.seen_by(state, viewer.seat)).scores)
            for turn, step, state in states
        ]


_REVIEWERS: Final = WeakKeyDictionary[Match, tuple[int, Reviewer]]()


class Review(Question):
    """A finished game's chances by turn. Each asking plays for a second more, until that is done."""

    def put(self, match: Match, viewer: Viewer) -> Work:
        if not match.outcome:  # The chances would betray what is hidden.
            raise BadInput("A game can be reviewed once it is over.")
        kept = _REVIEWERS.get(match)
        if kept is None or kept[0] != match.save.revision:
            kept = _REVIEWERS[match] = match.save.revision, Reviewer(match)
        return partial(kept[1].review, seconds=1.0)
