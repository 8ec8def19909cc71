"""Lays cut-outs on pages at their true size, in parts if they are larger than a page."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import Final

from msgspec import Struct, structs

from fullsteam.engine.geometry import Point
from fullsteam.engine.paper import Cutout

GAP: Final = 3.0
FLAP: Final = 10.0  # Each part repeats so much of the next, to be glued under it.
MOST_PARTS: Final = 12
OPEN_PAGES: Final = 8  # Looking further back for a gap would gain little, and cost much.


class Part(Struct, frozen=True):
    """What shows of a piece through a window, with its `corner` in the piece's own figures.

    `flaps` say whether it has one to the right, and below. It is laid `at` a place on the page,
    `turned` a quarter clockwise or not.
    """

    piece: Cutout
    corner: Point
    size: Point
    flaps: tuple[float, float] = (0.0, 0.0)
    caption: str = ""
    at: Point = (0.0, 0.0)
    turned: bool = False

    @property
    def footprint(self) -> Point:
        return (self.size[1], self.size[0]) if self.turned else self.size


def lay_out(pieces: Sequence[Cutout], room: Point) -> tuple[list[list[Part]], list[str]]:
    """The parts on each page, and the names of any pieces that are too large to be worth it."""
    parts, too_large = [], []
    for piece in pieces:
        if its := list(_parts(piece, room)):
            parts += its
        else:
            too_large.append(piece.name)
    pages: list[_Page] = []
    for part in sorted(parts, key=lambda part: -round(max(part.size))):
        if not any(page.take(part) for page in pages[-OPEN_PAGES:]):
            pages.append(_Page(room))
            pages[-1].take(part)
    return [page.parts for page in pages], too_large


def _parts(piece: Cutout, room: Point) -> Iterator[Part]:
    xs, ys = zip(*piece.outline, strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left, max(ys) - top
    across, down = min(
        ((_count(width, wide), _count(height, high)) for wide, high in (room, room[::-1])),
        key=lambda counts: counts[0] * counts[1],
    )
    if (total := across * down) > MOST_PARTS:
        return
    wide, high = (width - FLAP) / across, (height - FLAP) / down
    for number, (row, column) in enumerate(product(range(down), range(across)), 1):
        yield Part(
            piece,
            (left + column * wide, top + row * high),
            (wide + FLAP, high + FLAP),
            (FLAP * (column < across - 1), FLAP * (row < down - 1)),
            f"{piece.name} {number} of {total}" if total > 1 else "",
        )


def _count(length: float, room: float) -> int:
    return max(1, ceil((length - FLAP) / (room - FLAP)))


class _Page:
    """Puts each part as high as it will go, and then as far left."""

    def __init__(self, room: Point) -> None:
        self.room = room
        self.parts: list[Part] = []
        self._corners: list[Point] = [(0.0, 0.0)]
        self._refused: set[Point] = set()

    def take(self, part: Part) -> bool:
        if part.size in self._refused:
            return False
        # The parts of something large pack best lying down; anything else reads best upright.
        lying = bool(part.caption) and part.size[1] > part.size[0]
        for turned in (lying, not lying):
            for at in self._corners:
                if self._has_room(laid := structs.replace(part, at=at, turned=turned)):
                    self._lay(laid)
                    return True
        self._refused.add(part.size)
        return False

    def _lay(self, part: Part) -> None:
        (x, y), (width, height) = part.at, part.footprint
        right, below = x + width + GAP, y + height + GAP
        corners = {*self._corners, (right, y), (right, 0.0), (x, below), (0.0, below)} - {part.at}
        self._corners = sorted(corners, key=lambda corner: (round(corner[1]), corner[0]))
        self.parts.append(part)

    def _has_room(self, part: Part) -> bool:
        ends = zip(part.at, part.footprint, self.room, strict=True)
        on_page = all(start + size <= limit + 0.01 for start, size, limit in ends)
        return on_page and not any(_crowds(part, other) for other in self.parts)


def _crowds(one: Part, other: Part) -> bool:
    spans = zip(one.at, one.footprint, other.at, other.footprint, strict=True)
    return all(
        a < b + b_size + GAP / 2 and b < a + a_size + GAP / 2 for a, a_size, b, b_size in spans
    )
