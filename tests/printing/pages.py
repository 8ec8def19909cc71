"""Reads a kit back as a printer would: its words and its lines, in millimetres from the top left."""

import io
import re
from copy import copy
from functools import cache, cached_property
from typing import NamedTuple

import shapely
from pypdf import PdfReader
from pypdf.generic import DecodedStreamObject, NameObject

from fullsteam.files.scenarios import load_game
from fullsteam.printing.kit.pdf import typeset
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import SHEETS

MM = 25.4 / 72
CUT_WIDTH = 0.5
STRING = re.compile(rb"\((?:\\.|[^\\)])*\)", re.S)
OPERATOR = re.compile(rb"((?:-?[\d.]+ )*)(?<![\w/])(cm|[qQwmlchSfBn])(?!\w)")
SEGMENT = re.compile(rb"(?<![\w./-])(?:-?[\d.]+ ){2,6}[lc](?!\w)")


class Stroke(NamedTuple):
    points: list
    width: float
    closed: bool
    filled: bool

    @property
    def area(self):
        return shapely.make_valid(shapely.Polygon(self.points))


def times(m, n):
    """One PDF matrix, and then another."""
    a, b, c, d, e, f = n
    rows = [(x * a + y * c, x * b + y * d) for x, y in (m[0:2], m[2:4], m[4:6])]
    return (*rows[0], *rows[1], rows[2][0] + e, rows[2][1] + f)


class Page:
    def __init__(self, page):
        self.pdf = page
        self.size = float(page.mediabox.width) * MM, float(page.mediabox.height) * MM

    @cached_property
    def content(self):
        return self.pdf.get_contents().get_data()

    def _placed(self, x, y, m):
        return (m[0] * x + m[2] * y + m[4]) * MM, self.size[1] - (m[1] * x + m[3] * y + m[5]) * MM

    @cached_property
    def strokes(self):
        """Every path that is painted. pypdf's own parser would take seconds over these."""
        strokes, path, closed = [], [], False
        saved, matrix, width = [], (1, 0, 0, 1, 0, 0), 1.0
        for operands, operator in OPERATOR.findall(STRING.sub(b"", self.content)):
            figures = [float(figure) for figure in operands.split()]
            match operator:
                case b"m" | b"l" | b"c":
                    path.append(self._placed(*figures[-2:], matrix))
                case b"h":
                    closed = True
                case b"q":
                    saved.append((matrix, width))
                case b"Q":
                    matrix, width = saved.pop()
                case b"cm":
                    matrix = times(figures[-6:], matrix)
                case b"w":
                    width = figures[-1]
                case _:
                    if operator != b"n":
                        strokes.append(Stroke(path, width, closed, operator != b"S"))
                    path, closed = [], False
        return strokes

    @cached_property
    def words(self):
        """Each run of text, and where it begins."""
        found = []

        def note(text, matrix, text_matrix, *_):
            found.append((text, self._placed(*text_matrix[4:], matrix)))

        bare, page = DecodedStreamObject(), copy(self.pdf)
        bare.set_data(SEGMENT.sub(b"", self.content))
        page[NameObject("/Contents")] = bare
        page.extract_text(visitor_text=note)
        return found

    @property
    def text(self):
        return " ".join(" ".join(words for words, _ in self.words).split())

    @cached_property
    def pieces(self):
        """The outlines to cut along."""
        return [s for s in self.strokes if s.closed and not s.filled and s.width == CUT_WIDTH]

    def piece(self, label):
        """The outline of the first piece with these words on it, or None."""
        spots = [shapely.Point(at) for words, at in self.words if words.strip() == label]
        return next((p for p in self.pieces for spot in spots if p.area.contains(spot)), None)


class Kit:
    def __init__(self, pdf):
        self._reader = PdfReader(io.BytesIO(pdf))
        self.pages = [Page(page) for page in self._reader.pages]
        self._marks = [
            (mark.title, self._reader.get_destination_page_number(mark))
            for mark in self._reader.outline
        ]
        self.starts = dict(self._marks)

    def page(self, heading):
        return self.pages[self.starts[heading]]

    def section(self, heading):
        """The pages from a heading up to the next page on which another begins."""
        first = self.starts[heading]
        after = [start for _, start in self._marks if start > first]
        return self.pages[first : min(after, default=len(self.pages))]


def printed(position, paper="a4"):
    return Kit(typeset(position, SHEETS[paper]))


@cache
def kit_of(scenario, paper="a4", *settings):
    return printed(Position.opening(load_game(scenario, settings=settings)), paper)
