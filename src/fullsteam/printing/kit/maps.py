"""A scene as a map: shrunk to millimetres, ruled in squares, and with room found for each mark."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import floor
from typing import Final, get_args

from msgspec import Struct, structs

from fullsteam.engine.geometry import Point, offset
from fullsteam.engine.paper import round_up
from fullsteam.engine.scene import Ground, Scene, Shape, Token
from fullsteam.files.pictures import Picture

SMALLEST_FIGURE: Final = 6.5  # A picture too small to make out is enlarged.
TAG_HEIGHT: Final = 3.2
LETTER: Final = 1.5


class Pin(Struct, frozen=True):
    """A unit on the map. Its mark is written at `tag`, with a line to it if that is `far`."""

    mark: str
    side: str
    art: str
    at: Point
    heading: float
    size: Point
    tag: Point
    far: bool


class Map(Struct, frozen=True):
    """`columns` and `rows` are the lines of the grid, with their distances from the top left."""

    size: Point
    backdrop: str
    picture: Point | None
    columns: list[tuple[float, int]]
    rows: list[tuple[float, int]]
    shapes: list[Shape]
    places: list[tuple[str, Point]]
    grounds: list[str]
    pins: list[Pin]


def map_of(scene: Scene, marks: Mapping[str, str], picture: Picture | None, room: Point) -> Map:
    zoom = min(room[0] / scene.width, room[1] / scene.height)
    size = scene.width * zoom, scene.height * zoom
    step = round_up(11 / zoom, (1, 2, 3, 6) if scene.measure == "in" else (1, 2, 5))
    columns, rows = (
        [(n * zoom, n) for n in range(0, floor(length) + 1, step)]
        for length in (scene.width, scene.height)
    )
    shapes = [
        structs.replace(shape, points=[(x * zoom, y * zoom) for x, y in shape.points])
        for shape in scene.shapes
        if shape.points
    ]
    crowd = _Crowd(size)
    figures = [_shrunk(token, zoom) for token in scene.tokens]
    for figure in figures:
        crowd.stand(figure)
    pins = [_pin(figure, marks.get(figure.unit, ""), crowd) for figure in figures]
    places = [
        (shape.label, crowd.room_near(_middle(shape.points), 0, len(shape.label) * 1.25)[0])
        for shape in shapes
        if shape.label
    ]
    styles = {shape.style for shape in shapes if shape.closed}
    return Map(
        size,
        scene.backdrop,
        (picture.width * zoom, picture.height * zoom) if picture else None,
        columns,
        rows,
        shapes,
        places,
        [ground for ground in get_args(Ground) if ground in styles],
        pins,
    )


def _shrunk(token: Token, zoom: float) -> Token:
    boost = max(zoom, SMALLEST_FIGURE / max(token.width, token.length, 1e-9))
    return structs.replace(
        token,
        x=token.x * zoom,
        y=token.y * zoom,
        width=token.width * boost,
        length=token.length * boost,
    )


def _pin(figure: Token, mark: str, crowd: "_Crowd") -> Pin:
    at, size = (figure.x, figure.y), (figure.width, figure.length)
    tag, far = crowd.room_near(at, figure.width / 2, LETTER * (len(mark) + 2.5))
    return Pin(mark, figure.side, figure.art, at, figure.heading, size, tag, far)


def _middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


class _Crowd:
    """Which square millimetres of a map are taken."""

    def __init__(self, size: Point) -> None:
        self._size = size
        self._taken: set[tuple[int, int]] = set()

    def stand(self, figure: Token) -> None:
        width = min(figure.width, *self._size)
        spine = floor(min(max(0.0, figure.length - width) / 2, max(self._size)))
        for along in range(-spine, spine + 1, max(1, round(width / 3))):
            at = offset(figure.x, figure.y, figure.heading, along)
            self._taken.update(_squares(at, width * 0.8, width * 0.8))

    def room_near(self, at: Point, radius: float, width: float) -> tuple[Point, bool]:
        """Take the nearest free place for some words, and say whether it is far from `at`."""
        spots = list(self._spots(at, radius, width))
        free = ((spot, far) for spot, far in spots if self._taken.isdisjoint(_squares(spot, width)))
        spot, far = next(free, spots[0] if spots else (at, False))
        self._taken.update(_squares(spot, width))
        return spot, far

    def _spots(self, at: Point, radius: float, width: float) -> Iterator[tuple[Point, bool]]:
        for gap, heading in product((0.5, 3, 6, 10, 14), (180, 0, 90, 270, 135, 225, 45, 315)):
            dx, dy = offset(0, 0, heading, 1)
            clear = 0.0 if gap < 1 and not radius else 1.0
            x = at[0] + dx * (radius + gap + width / 2) * clear
            y = at[1] + dy * (radius + gap + TAG_HEIGHT / 2) * clear
            if width / 2 <= x <= self._size[0] - width / 2 and 2 <= y <= self._size[1] - 2:
                yield (x, y), gap > 1


def _squares(at: Point, width: float, height: float = TAG_HEIGHT) -> Iterator[tuple[int, int]]:
    across = range(round(at[0] - width / 2), round(at[0] + width / 2))
    return product(across, range(round(at[1] - height / 2), round(at[1] + height / 2)))
