"""What a newcomer is told."""

from msgspec import Struct, structs

from fullsteam.engine.scenario import Lesson
from fullsteam.files import guide
from fullsteam.play.match import Match
from fullsteam.table.asking import Question, Work
from fullsteam.table.viewer import Viewer


class Teaching(Struct, frozen=True):
    """The rule set's guide, the scenario's lessons, and what this seat's side is playing for."""

    guide: guide.Guide
    lessons: tuple[Lesson, ...]
    goals: list[str]


class Guide(Question):
    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.rules, match.view(viewer.seat)
        side = view.scenario.seats().get(viewer.seat, "")

        def teaching() -> Teaching:
            goals = rules.paper(view).objectives.get(side, []) if side else []
            written = guide.guide_to(rules)
            if not view.miniatures:
                return Teaching(written, view.scenario.lessons, goals)
            tips = written.tips | written.tips_with_miniatures
            return Teaching(structs.replace(written, tips=tips), (), goals)

        return teaching
