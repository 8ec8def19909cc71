"""Everything in a kit, as the plain data that the templates read."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from fullsteam.engine.house_rules import USER
from fullsteam.engine.paper import Aid, Paper
from fullsteam.engine.scenario import Options
from fullsteam.engine.wording import fill
from fullsteam.files.guide import Guide, guide_to
from fullsteam.files.options import changes
from fullsteam.printing.art import Livery, artwork, liveries, own_artwork
from fullsteam.printing.kit.aids import AidPages, pages_of, plain_ruler
from fullsteam.printing.kit.counters import counters
from fullsteam.printing.kit.edition import WHOLE, Edition
from fullsteam.printing.kit.handouts import Handout, Handouts
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import Sheet
from fullsteam.printing.kit.views import View
from fullsteam.printing.rulebook import Figures, Rulebook, Section, figures, rulebook


class Reference(Struct, frozen=True):
    chapters: list[Section]
    charts: list[Figures]


class Kit(Struct, frozen=True, kw_only=True):
    """A roster has no `sides`, and so no table. `picture` is the table's own, as a data address."""

    sheet: Sheet
    without: Sequence[str]
    title: str
    status: str
    table: str
    scale: int
    turn: int
    turns: int
    sides: list[Livery]
    forces: dict[str, str]
    art: dict[str, str]
    picture: str
    book: Rulebook
    guide: Guide
    changes: list[str]
    reference: Reference
    cover: Handout
    briefings: list[Handout]
    aids: list[AidPages]
    counters: list[AidPages]
    masters: Handout | None
    masters_aids: list[AidPages]


def contents(position: Position, sheet: Sheet, edition: Edition = WHOLE) -> Kit:
    rules, state, picture = position.rules, position.state, position.picture
    handouts, book = Handouts(position, sheet), rulebook(rules, state.options)
    public, whole, sides = handouts.public, handouts.whole, liveries(state.scenario)
    paragraphs = {rule.slug: rule for chapter in book.chapters for rule in chapter.rules}
    signs = {side.id: side.sign for side in sides}
    hidden = [token for token in whole.tokens.values() if token.unit not in public.tokens]

    def laid_out(*aids: Aid) -> list[AidPages]:
        return list(pages_of(aids, paragraphs, state.options, sheet))

    return Kit(
        sheet=sheet,
        without=edition.without,
        title=state.scenario.title,
        status=_status(position, public),
        table=_table(public),
        scale=public.scale,
        turn=state.turn,
        turns=state.scenario.turns,
        sides=sides,
        forces={side.id: _force(public, side.id) for side in sides},
        art=artwork(rules) | own_artwork(state.scenario),
        picture=f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"
        if picture
        else "",
        book=book,
        guide=guide_to(rules),
        changes=[f"{key} is {theirs}" for key, _, theirs in changes(rules, state.options)],
        reference=_reference(book, public.paper, state.options),
        cover=handouts.cover(),
        briefings=list(handouts.briefings(edition.codes)),
        aids=laid_out(*(public.paper.aids or [plain_ruler(public)])),
        counters=laid_out(
            counters("Counters", [*public.tokens.values(), *public.paper.spares], public, signs)
        ),
        masters=handouts.masters(),
        masters_aids=laid_out(counters("Hidden counters", hidden, whole, signs)),
    )


def _status(position: Position, view: View) -> str:
    state = position.state
    if not state.scenario.sides:
        units = len(state.in_play())
        return fill("{n:unit/units} on the roster", {"n": units}) if units else "Rules and aids"
    if position.outcome:
        return position.outcome.reason
    if position.saved:
        return f"Turn {state.turn} of {state.scenario.turns}: {view.scene.phase}"
    return fill("{turns:turn/turns}", {"turns": state.scenario.turns})


def _force(view: View, side: str) -> str:
    kinds = Counter(card.kind for card in view.scene.cards if card.side == side and not card.gone)
    return ", ".join(f"{count}\xa0x\xa0" * (count > 1) + kind for kind, count in kinds.items())


def _table(view: View) -> str:
    scene = view.scene
    size = fill("{scene.width} by {scene.height} {scene.measure}", {"scene": scene})
    if view.scale == 1:
        return size
    width, height = (length * view.unit / 10 for length in (scene.width, scene.height))
    return f"{size}, which at 1:{view.scale} is {width:.0f} by {height:.0f} cm"


def _reference(book: Rulebook, paper: Paper, options: Options) -> Reference:
    chapters, charts = book.chapters, book.charts
    if paper.rules is not None:
        wanted = {rule.slug for rule in paper.rules}
        wanted |= {rule.slug for each in chapters for rule in each.rules if rule.origin == USER}
        chosen = (Section(c.title, [r for r in c.rules if r.slug in wanted]) for c in chapters)
        chapters = [chapter for chapter in chosen if chapter.rules]
    if paper.charts is not None:
        charts = [figures(chart, options) for chart in paper.charts]
    return Reference(chapters, charts)
