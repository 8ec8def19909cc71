"""What a newcomer is told."""

from fullsteam.play.match import Match
from fullsteam.table.asking import Question, Work
from fullsteam.table.viewer import Viewer


class Guide(Question):
    def put(self, match: Match, viewer: Viewer) -> Work:
        briefing = match.state.scenario.briefing
        return lambda: {"briefing": briefing}
