"""Maps: a picture with its real width, or a Universal VTT file with its walls and doors."""

import binascii
import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, Final, Literal

from msgspec import DecodeError, Meta, Struct, json

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import Point
from fullsteam.files.document import within_limit
from fullsteam.files.pictures import Picture, reencoded
from fullsteam.files.text import decode

VTT_SUFFIXES: Final = (".dd2vtt", ".df2vtt", ".uvtt")
PICTURE_SUFFIXES: Final = (
    ".png",
    ".jpg",
    ".jpeg",
    ".webp",
    ".avif",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
)

Line = tuple[Point, ...]
Doors = Literal["as-drawn", "open", "closed"]


class Portal(Struct, frozen=True):
    """A door or, if it is not `closed`, a window: the format says only whether light passes."""

    points: Line
    closed: bool


@dataclass(frozen=True)
class Map:
    """Distances are from the top left corner. `cell` is the side of a Universal VTT's squares."""

    width: float
    height: float
    picture: Picture | None
    cell: float | None = None
    walls: tuple[Line, ...] = ()
    portals: tuple[Portal, ...] = ()

    def outlines(self, thickness: float, doors: Doors = "as-drawn") -> list[Line]:
        """The walls and closed doors as thin areas, cut off at the edges of the map."""
        shut = [p for p in self.portals if doors == "closed" or (p.closed and doors != "open")]
        return self._thin([*self.walls, *(portal.points for portal in shut)], thickness)

    def windows(self, thickness: float) -> list[Line]:
        return self._thin([each.points for each in self.portals if not each.closed], thickness)

    def _thin(self, lines: list[Line], thickness: float) -> list[Line]:
        return [area for line in lines if len(line) > 1 for area in self._areas(line, thickness)]

    def _areas(self, line: Sequence[Point], thickness: float) -> Iterator[Line]:
        import shapely

        path = shapely.LineString(line).simplify(thickness / 2, preserve_topology=False)
        wall = path.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=2)
        if shapely.get_num_interior_rings(wall) and len(line) > 2:
            # Terrain has no holes, so the wall around a room is laid in halves.
            yield from self._areas(line[: len(line) // 2 + 1], thickness)
            yield from self._areas(line[len(line) // 2 :], thickness)
            return
        on_map = wall & shapely.box(0, 0, self.width, self.height)
        for part in shapely.get_parts(shapely.set_precision(on_map, thickness / 100)):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                yield tuple((round(x, 6), round(y, 6)) for x, y in part.exterior.coords[:-1])


def read_map(name: str, data: bytes, width: float | None = None, cell: float | None = None) -> Map:
    """Read a picture or a Universal VTT file. Neither knows its own scale, so one must be given.

    `width` is the real width of the whole map; `cell`, for Universal VTT only, is that of one square.
    The map comes back in whatever measure they are in.
    """
    within_limit(name, data, limits.MAP_BYTES)
    if any(size is not None and not 0 < size <= limits.MAGNITUDE for size in (width, cell)):
        raise BadInput(f"{name}: its width, or its cell, must be more than 0.")
    if is_vtt(name, data):
        if (width is None) == (cell is None):
            raise BadInput(f'{name}: has no scale. Give either its cell, such as "1 in", or width.')
        return _read_vtt(name, data, width, cell)
    if width is None or cell is not None:
        raise BadInput(f'{name}: a picture has no cells. Give its real width, such as "72 in".')
    encoded, shape = reencoded(name, data)
    height = round(width * shape, 6)
    return Map(width, height, Picture(encoded, width, height))


def is_vtt(name: str, data: bytes) -> bool:
    begins = data[:100].removeprefix(codecs.BOM_UTF8).lstrip()
    return PurePath(name).suffix.lower() in VTT_SUFFIXES or begins.startswith(b"{")


_Cells = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]


class _Point(Struct, gc=False):
    x: _Cells
    y: _Cells


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point]
    closed: bool = True


class _Vtt(Struct):
    """The part of Universal VTT that a table has a use for: not its lights."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def _read_vtt(name: str, data: bytes, width: float | None, cell: float | None) -> Map:
    try:
        vtt = json.decode(decode(data, name), type=_Vtt, strict=False)
    except RecursionError:
        raise BadInput(f"{name}: is nested past the limit of {limits.DEPTH} levels.") from None
    except DecodeError as error:
        raise BadInput(f"{name}: is not a Universal VTT file: {error}.") from None
    size, origin = vtt.resolution.map_size, vtt.resolution.map_origin or _Point(0, 0)
    if min(size.x, size.y) <= 0:
        raise BadInput(f"{name}, resolution.map_size: must be more than 0 each way.")
    walls = [*(vtt.line_of_sight or ()), *(vtt.objects_line_of_sight or ())]
    doors = vtt.portals or []
    if sum(map(len, walls)) + sum(len(door.bounds) for door in doors) > limits.MAP_POINTS:
        raise BadInput(f"{name}: its walls are past the limit of {limits.MAP_POINTS:,} points.")
    scale = cell or (width or 0) / size.x

    def line(points: list[_Point]) -> Line:
        return tuple(
            (round((p.x - origin.x) * scale, 6), round((p.y - origin.y) * scale, 6)) for p in points
        )

    across, down = round(size.x * scale, 6), round(size.y * scale, 6)
    picture = Picture(_embedded(name, vtt.image), across, down) if vtt.image else None
    portals = tuple(Portal(line(door.bounds), door.closed) for door in doors)
    return Map(across, down, picture, scale, tuple(map(line, walls)), portals)


def _embedded(name: str, image: str) -> bytes:
    try:
        data = binascii.a2b_base64(image.rpartition(",")[2])  # Some begin "data:image/png;base64,".
    except ValueError:
        raise BadInput(f"{name}, image: is not base64, or is cut short.") from None
    return reencoded(f"{name}, image", data)[0]
