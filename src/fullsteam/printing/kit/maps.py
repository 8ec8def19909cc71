"""A scene as a map: shrunk to millimetres, ruled in squares, and with room found for each mark."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import floor
from typing import Final, get_args

from msgspec import Struct, structs

from fullsteam.engine.geometry import Point, bearing, offset
from fullsteam.engine.paper import round_up
from fullsteam.engine.scene import Ground, Scene, Shape, Token
from fullsteam.files.pictures import Picture

SMALLEST_FIGURE: Final = 6.5  # A picture too small to make out is enlarged.
TAG_HEIGHT: Final = 3.2
LETTER: Final = 1.7
NARROW_LETTER: Final = 1.25


class Pin(Struct, frozen=True):
    """A unit on the map. Its mark is written at `tag`, with a line to the `hook` on its edge."""

    mark: str
    side: str
    art: str
    at: Point
    heading: float
    size: Point
    tag: Point
    hook: Point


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
        (shape.label, crowd.room_near(_middle(shape.points), 0, len(shape.label) * NARROW_LETTER))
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
    tag = crowd.room_near(at, figure.width / 2, LETTER * (len(mark) + 2))
    hook = offset(*at, bearing(*at, *tag), figure.width * 0.4)
    return Pin(mark, figure.side, figure.art, at, figure.heading, size, tag, hook)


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
            self._taken.update(_squares(at, width * 0.9, width * 0.9))

    def room_near(self, at: Point, radius: float, width: float) -> Point:
        """Take the nearest free place for some words that is `radius` clear of a point."""
        spots = [spot for spot in _around(at, radius, width) if self._holds(spot, width)]
        free = (spot for spot in spots if self._taken.isdisjoint(_squares(spot, width)))
        spot = next(free, spots[0] if spots else at)
        self._taken.update(_squares(spot, width))
        return spot

    def _holds(self, spot: Point, width: float) -> bool:
        spans = zip(spot, (width, TAG_HEIGHT), self._size, strict=True)
        return all(span / 2 <= middle <= limit - span / 2 for middle, span, limit in spans)


def _around(at: Point, radius: float, width: float) -> Iterator[Point]:
    if not radius:
        yield at
    for gap, heading in product((1.5, 4, 7, 10, 14), (180, 0, 90, 270, 135, 225, 45, 315)):
        dx, dy = offset(0, 0, heading, 1)
        yield at[0] + dx * (radius + gap + width / 2), at[1] + dy * (radius + gap + TAG_HEIGHT / 2)


def _squares(at: Point, width: float, height: float = TAG_HEIGHT) -> Iterator[tuple[int, int]]:
    across = range(round(at[0] - width / 2), round(at[0] + width / 2))
    return product(across, range(round(at[1] - height / 2), round(at[1] + height / 2)))
