"""Looking back on a game."""

from fullsteam.play.luck import luck
from fullsteam.play.match import Match
from fullsteam.table.asking import Question, Work
from fullsteam.table.viewer import Viewer


class Luck(Question):
    def put(self, match: Match, viewer: Viewer) -> Work:
        lines = match.journal(viewer.seat)
        return lambda: luck(lines)
