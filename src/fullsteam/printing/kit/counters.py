"""Counters: each unit's base at its true size, with its picture and its mark."""

from collections.abc import Mapping, Sequence
from typing import Final

from fullsteam.engine.cutouts import arrowhead
from fullsteam.engine.geometry import Point, offset
from fullsteam.engine.paper import Aid, Cutout, Label, Line, Stamp
from fullsteam.engine.scene import Token
from fullsteam.printing.kit.views import View

SMALLEST: Final = 20.0


def counters(title: str, tokens: Sequence[Token], view: View, signs: Mapping[str, str]) -> Aid:
    pieces = []
    for token in tokens:
        mark = f"{signs.get(token.side, '')} {view.marks.get(token.unit, token.name)}"
        pieces.append(_counter(token, mark.strip(), view))
    note = "Each is the size of its unit's base, to stand a model on or to stand in for one."
    if any(token.width * view.unit < SMALLEST for token in tokens):
        note += " A base too small to handle is the dotted line within its counter."
    if any(token.unit not in view.tokens for token in tokens):
        note += " Some are spares, for what may come on during play."
    return Aid(title, note, pieces)


def _counter(token: Token, mark: str, view: View) -> Cutout:
    width, length = token.width * view.unit, max(token.width, token.length) * view.unit
    slimness = width / length if length and view.paper.round_bases else 1.0
    base = width, length * slimness
    across, along = (max(span, SMALLEST) for span in base)
    band, outline = min(3.0, across * 0.05), _base(across, along)
    lines = [
        Line(outline + _base(across - 2 * band, along - 2 * band)[::-1], "side"),
        arrowhead((0.0, band - along / 2, 0.0), max(1.8, band * 1.2)),
    ]
    if width < across:
        lines.append(Line(_base(*base), "faint"))
    size = min(6.0, max(2.8, across / 9))
    margin = 2 * band + 2.1 * size
    stamp = Stamp(token.art, (0.0, -size * 0.5), (across - margin) * slimness, along - margin)
    at = 0.0, along / 2 - band - size * 1.25
    label = Label(mark, at, size, bold=True, room=min(across * 0.56, 45))
    return Cutout(mark, outline, lines, [label], [stamp], token.side)


def _base(width: float, length: float) -> list[Point]:
    """A round or capsule-shaped base, ending where it began."""
    spine, steps = (length - width) / 2, range(0, 181, 3)
    bow = [offset(0.0, -spine, angle - 90, width / 2) for angle in steps]
    return [*bow, *[(-x, -y) for x, y in bow], bow[0]]
