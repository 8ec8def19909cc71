"""Looking back on a game."""

from msgspec import Struct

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
