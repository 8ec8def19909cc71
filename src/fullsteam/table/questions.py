"""What a screen can ask about a game. A player's question is answered from their seat's view alone."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from fullsteam.analysis.odds import by_field, odds_of
from fullsteam.engine.limits import MAGNITUDE
from fullsteam.engine.prompts import Answer, Order
from fullsteam.play.edits import find_unit
from fullsteam.play.journal import Format, render
from fullsteam.play.luck import luck
from fullsteam.play.match import Match
from fullsteam.play.rulings import Case
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import sheet_named
from fullsteam.printing.rulebook import rulebook
from fullsteam.table.forms import editable_values, forms
from fullsteam.table.news import drawn
from fullsteam.table.previews import Choosing
from fullsteam.table.refusals import Missing
from fullsteam.table.viewer import Viewer

Work = Callable[[], object]
Distance = Annotated[float, Meta(ge=-MAGNITUDE, le=MAGNITUDE)]


class Question(Struct, tag_field="ask", tag=str.lower, forbid_unknown_fields=True):
    for_master: ClassVar[bool] = False

    def put(self, match: Match, viewer: Viewer) -> Work:
        """Take what is needed from the match, and return the work, which must not touch it."""
        raise NotImplementedError


class Previews(Question):
    """Answers to try on a prompt, null for what is in reach; or a point to steer `to`, and a climb."""

    prompt: str
    answers: Annotated[list[Answer | None], Meta(max_length=200)] = []
    to: tuple[Distance, Distance, Distance] | None = None

    def put(self, match: Match, viewer: Viewer) -> Work:
        prompt, sealed = viewer.prompt(match, self.prompt), match.sealed(viewer.seat)
        others = [
            Order(other, sealed[other.id])
            for other in viewer.prompts(match)
            if other.id in sealed and other.id != prompt.id
        ]
        choosing = Choosing(match.rules, match.view(viewer.seat), prompt, others)
        return lambda: choosing.previews(self.answers, self.to)


class Arcs(Question):
    unit: str

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.rules, match.view(viewer.seat)
        unit = find_unit(view, self.unit).id
        return lambda: [arc for t in rules.scene(view).tokens if t.unit == unit for arc in t.arcs]


class Replay(Question):
    """The scene as it was after a `step`."""

    step: Annotated[int, Meta(ge=-MAGNITUDE, le=MAGNITUDE)]

    def put(self, match: Match, viewer: Viewer) -> Work:
        if not match.save.stands(self.step):
            raise Missing(f"Step {self.step} is not part of this game.")
        rules = match.rules
        view = rules.seen_by(match.save.state_after(self.step), viewer.seat)
        return lambda: drawn(rules, view)


class Journal(Question):
    """The whole journal, as a document."""

    format: Format

    def put(self, match: Match, viewer: Viewer) -> Work:
        title = match.state.scenario.title
        lines = viewer.told(match.journal(viewer.seat, remarks=True))
        return lambda: render(title, lines, self.format)


class Luck(Question):
    def put(self, match: Match, viewer: Viewer) -> Work:
        lines = match.journal(viewer.seat)
        return lambda: luck(lines)


class Rules(Question):
    """The rulebook, with the figures in force."""

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, options = match.rules, match.view(viewer.seat).options
        return lambda: rulebook(rules, options)


class Picture(Question):
    """The picture that lies under the map."""

    def put(self, match: Match, viewer: Viewer) -> Work:
        if (picture := match.save.picture) is None:
            raise Missing("This game has no picture.")
        return lambda: {"data": picture.data, "media_type": picture.media_type}


class Forms(Question):
    """The keys of a new unit, the switches, and the procedures."""

    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.rules, match.view(viewer.seat)
        return lambda: forms(rules, view)


class Values(Question):
    unit: str
    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        view = match.view(viewer.seat)
        return lambda: editable_values(find_unit(view, self.unit), view)


class Odds(Question):
    """The chance of each value of each field of a ruling's result."""

    procedure: str
    keys: list[str]
    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        case = Case.read(match.rules, match.state, self.procedure, self.keys)
        return lambda: {
            field: [(value, float(chance)) for value, chance in chances]
            for field, chances in by_field(odds_of(case)).items()
        }


class Kit(Question):
    """The paper kit, as a PDF. It holds every side's briefing."""

    paper: str
    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        from fullsteam.printing.kit.pdf import typeset

        position, sheet = Position.present(match), sheet_named(self.paper)
        return lambda: typeset(position, sheet)


class Save(Question):
    """The game's file. It holds the seed and every secret."""

    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        if match.save.path is None:
            raise Missing("This game is not kept in a file.")
        data = match.save.image()
        return lambda: data


AnyQuestion = (
    Previews | Arcs | Replay | Journal | Luck | Rules | Picture | Forms | Values | Odds | Kit | Save
)
