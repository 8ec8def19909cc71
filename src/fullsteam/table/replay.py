"""The table as it was, for playing out what has happened."""

from typing import Annotated

from msgspec import Meta

from fullsteam.engine.limits import MAGNITUDE
from fullsteam.play.match import Match
from fullsteam.play.setting_out import as_set_out, places
from fullsteam.table.asking import Question, Work
from fullsteam.table.news import drawn
from fullsteam.table.refusals import Missing
from fullsteam.table.viewer import Viewer


class Replay(Question):
    """The scene as it was after a `step`."""

    step: Annotated[int, Meta(ge=-MAGNITUDE, le=MAGNITUDE)]

    def put(self, match: Match, viewer: Viewer) -> Work:
        if not match.save.stands(self.step):
            raise Missing(f"Step {self.step} is not part of this game.")
        rules = match.rules
        view = rules.seen_by(match.save.state_after(self.step), viewer.seat)
        return lambda: drawn(rules, view)


class Layout(Question):
    """The table as it was set out, on the map: where the models go, in a game with miniatures."""

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.save.map_rules, as_set_out(match.save, viewer.seat)
        return lambda: {"scene": drawn(rules, view), "places": list(places(rules, view).items())}
