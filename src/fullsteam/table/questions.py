"""What a screen can ask about a game. A player's question is answered from their seat's view alone."""

from fullsteam.analysis.odds import by_field, odds_of
from fullsteam.play.edits import find_unit
from fullsteam.play.journal import Format, render
from fullsteam.play.match import Match
from fullsteam.play.rulings import Case
from fullsteam.printing.kit.edition import Edition
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import sheet_named
from fullsteam.printing.rulebook import rulebook
from fullsteam.table.asking import Question, Work
from fullsteam.table.ending import Luck, Review, Standings
from fullsteam.table.forms import editable_values, forms, sheet
from fullsteam.table.guide import Guide
from fullsteam.table.previews import Hint, Plans, Previews
from fullsteam.table.refusals import Missing
from fullsteam.table.replay import Layout, Replay
from fullsteam.table.viewer import Viewer


class Arcs(Question):
    unit: str

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.rules, match.view(viewer.seat)
        unit = find_unit(view, self.unit).id
        return lambda: [arc for t in rules.scene(view).tokens if t.unit == unit for arc in t.arcs]


class Journal(Question):
    """The whole journal, as a document."""

    format: Format

    def put(self, match: Match, viewer: Viewer) -> Work:
        title = match.state.scenario.title
        lines = viewer.told(match.journal(viewer.seat, remarks=True))
        return lambda: render(title, lines, self.format)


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


class Corrections(Question):
    unit: str
    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        rules, view = match.rules, match.view(viewer.seat)
        return lambda: sheet(rules, view, find_unit(view, self.unit))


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
    """The paper kit, as a PDF. It holds every side's briefing, with any seats' QR `codes`."""

    paper: str
    without: list[str] = []
    codes: dict[str, list[str]] = {}
    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        from fullsteam.printing.kit.pdf import typeset

        position, sheet = Position.present(match), sheet_named(self.paper)
        edition = Edition.of(self.without, self.codes)
        return lambda: typeset(position, sheet, edition)


class Save(Question):
    """The game's file. It holds the seed and every secret."""

    for_master = True

    def put(self, match: Match, viewer: Viewer) -> Work:
        if match.save.path is None:
            raise Missing("This game is not kept in a file.")
        data = match.save.image()
        return lambda: data


AnyQuestion = (
    Previews
    | Plans
    | Hint
    | Arcs
    | Replay
    | Layout
    | Journal
    | Luck
    | Standings
    | Review
    | Guide
    | Rules
    | Picture
    | Forms
    | Values
    | Corrections
    | Odds
    | Kit
    | Save
)
