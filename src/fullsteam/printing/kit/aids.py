"""Aids to cut out, dealt onto pages under their instructions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from msgspec import Struct

from fullsteam.engine.cutouts import ruler
from fullsteam.engine.paper import Aid
from fullsteam.engine.scenario import Options
from fullsteam.engine.wording import listed
from fullsteam.play.journal import is_changed
from fullsteam.printing.kit.cutting import Part, lay_out
from fullsteam.printing.kit.sheets import Sheet
from fullsteam.printing.kit.views import View
from fullsteam.printing.rulebook import Paragraph

PLAIN_RULER: Final = 304.8
MOST_PIECES: Final = 200  # Nobody will cut out more, and each costs Typst a megabyte.


class AidPages(Struct, frozen=True):
    title: str
    note: str
    rules: list[Paragraph]
    changed: bool
    pages: list[list[Part]]


def pages_of(
    aids: Iterable[Aid], paragraphs: Mapping[str, Paragraph], options: Options, sheet: Sheet
) -> Iterator[AidPages]:
    for aid in aids:
        pages, too_large = lay_out(aid.pieces[:MOST_PIECES], sheet.cutting_room)
        note = aid.note
        if any(part.caption for page in pages for part in page):
            note += " Where a piece is in parts, glue each over the hatched flap of the one before."
        if len(aid.pieces) > MOST_PIECES:
            note += f" Only the first {MOST_PIECES} of {len(aid.pieces):,} are printed."
        if too_large:
            note += f" Too large to print: {listed(list(dict.fromkeys(too_large)))}."
        if aid.pieces:
            rules = [paragraphs[rule.slug] for rule in aid.rules]
            yield AidPages(
                aid.title, note, rules, is_changed(aid.reads, options.changed), pages or [[]]
            )


def plain_ruler(view: View) -> Aid:
    """For a rule set that declares no aids of its own."""
    piece = ruler(view.scene.measure, view.unit, least=PLAIN_RULER / view.unit)
    return Aid("Ruler", "It measures the game's distances on the table.", [piece])
