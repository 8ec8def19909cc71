"""The files that a scenario names: its `roster`, its map's `file`, and each unit's `picture`."""

from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from msgspec import Struct

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.namesakes import free_id
from fullsteam.engine.quantities import distance
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.schema import Id, Name, Place, about
from fullsteam.engine.state import id_from
from fullsteam.files.cautions import caution
from fullsteam.files.counters import counter_picture
from fullsteam.files.document import Document, key_name, read_bytes
from fullsteam.files.fields import measure_of
from fullsteam.files.maps import Doors, Map, read_map
from fullsteam.files.pictures import Picture
from fullsteam.files.reader import Reader
from fullsteam.files.review import Review
from fullsteam.files.sheets import Sheet


class MapTable(Struct, frozen=True):
    """Its distances stay as written until the rule set's measure is known."""

    file: Annotated[Name, about("A picture or a Universal VTT file, beside the scenario")]
    width: Annotated[Name | None, about("The real width of the whole map")] = None
    height: Annotated[Name | None, about("Its real height, to stretch a picture")] = None
    cell: Annotated[Name | None, about("The real size of a Universal VTT square")] = None
    walls: Annotated[Id | None, about("The type of terrain that its walls become")] = None
    thickness: Annotated[Name | None, about("Of the walls; a fifth of a cell")] = None
    doors: Annotated[Doors, about("Or every door and window open, or closed")] = "as-drawn"
    windows: Annotated[Id, about("The type of terrain that its windows become, or none")] = ""


class WithImports(Document):
    """A scenario with its roster's units and its map's walls added, each blamed where it came from."""

    def __init__(
        self, scenario: Document, rules: AnyRuleSet, attached: Mapping[str, bytes], review: Review
    ) -> None:
        super().__init__(
            scenario.name, scenario.without("roster", "encoding", "map"), scenario.text
        )
        self.folder = scenario.folder
        self.picture: Picture | None = None
        self._rules = rules
        self._attached = attached
        self._sheet: Sheet | None = None
        self._first_imported: dict[str, int] = {}
        with review.going_on():
            roster, encoding = scenario.get("roster"), scenario.get("encoding")
            if roster is not None:
                self._enlist(roster, scenario.encoding if encoding is None else encoding, review)
            elif encoding is not None:
                raise self.error([(("encoding",), "is that of a roster, and none is named.")])
        with review.going_on():
            if (table := scenario.get("map")) is not None:
                self._lay(table)
        if "pictures" in rules.scenario.__struct_fields__:
            self._paint(review)

    def where(self, place: Place) -> str:
        match place:
            case (str(key), int(index), *rest) if key in self._first_imported:
                index -= self._first_imported[key]
                if index >= 0 and self._sheet and key == "units":
                    return self._sheet.where((key, index, *rest))
                if index >= 0:
                    return super().where(("map", "walls"))
        return super().where(place)

    def _enlist(self, roster: object, encoding: object, review: Review) -> None:
        if not isinstance(roster, str):
            raise self.error([(("roster",), 'should name a file, such as "forces.csv".')])
        if not isinstance(encoding, str | None):
            raise self.error([(("encoding",), 'should be a name, such as "cp1250".')])
        name, data = self._file(roster, ("roster",), limits.TEXT_BYTES)
        self._sheet = Sheet.read(name, data, self._rules.placement, review, encoding)
        self._extend("units", self._sheet.content["units"])

    def _lay(self, raw: object) -> None:
        reader = Reader()
        table = reader.read(raw, MapTable, None, ("map",))
        self.refuse(reader.problems(None))
        sizes = self._sizes(table)
        if not table.width and not table.cell and self.get("width") is not None:
            sizes["width"] = self._distance(self.get("width"), ("width",))
        name, data = self._file(table.file, ("map", "file"), limits.MAP_BYTES)
        laid = read_map(name, data, sizes.get("width"), sizes.get("cell"))
        if laid.cell and table.height:
            raise self.error([(("map", "height"), "a Universal VTT map cannot be stretched.")])
        height = sizes.get("height", laid.height)
        self.picture = laid.picture and Picture(laid.picture.data, laid.width, height)
        for key, size in (("width", laid.width), ("height", height)):
            if self.get(key) is None:
                self.content[key] = size
        if table.walls:
            self._build_walls(laid, table, sizes.get("thickness"))
        elif table.thickness or table.windows or table.doors != "as-drawn":
            raise self.error(
                [(("map",), "thickness, doors and windows mean nothing without walls.")]
            )

    def _paint(self, review: Review) -> None:
        """A unit's picture that the scenario does not hold already is a file, which it then does."""
        units, held = self.get("units"), self.get("pictures") or {}
        if not isinstance(units, list) or not isinstance(held, dict):
            return  # The reader will say so.
        units, pictures, names = list(units), dict(held), dict[str, str]()
        for index, unit in enumerate(units):
            keys = [key for key in unit if key_name(key) == "picture"] if type(unit) is dict else []
            if not keys or not (file := str(unit[keys[0]])) or file in held:
                continue
            if file not in names:
                place = "units", index, keys[0]
                names[file] = ""  # If it is refused, that is said once.
                with review.going_on():
                    if len(pictures) >= limits.PICTURES:
                        limit = f"is past the limit of {limits.PICTURES} pictures."
                        raise self.error([(place, limit)])
                    picture = counter_picture(*self._file(file, place, limits.MAP_BYTES))
                    names[file] = free_id(id_from(file) or "picture", pictures)
                    pictures[names[file]] = picture
            units[index] = unit | {keys[0]: names[file]}
        if names:
            self.content = self.without("units", "pictures") | {
                "units": units,
                "pictures": pictures,
            }

    def _build_walls(self, laid: Map, table: MapTable, thickness: float | None) -> None:
        if "terrain" not in self._rules.scenario.__struct_fields__:
            raise self.error([(("map", "walls"), f"{self._rules.title} has no terrain.")])
        if not laid.cell:
            raise self.error([(("map", "walls"), "only a Universal VTT file has walls.")])
        thickness = thickness or laid.cell / 5
        terrain = [(table.walls, area) for area in laid.outlines(thickness, table.doors)]
        glazing = table.windows or (table.walls if table.doors == "as-drawn" else "none")
        if glazing != "none" and (windows := laid.windows(thickness)):
            terrain += [(glazing, area) for area in windows]
            if not table.windows:
                caution(
                    f"{self.where(('map',))}: its windows are laid as {glazing}, like its walls. "
                    "Give windows another type of terrain, or none to leave gaps."
                )
        self._extend("terrain", [{"type": kind, "points": area} for kind, area in terrain])

    def _sizes(self, table: MapTable) -> dict[str, float]:
        written = {key: getattr(table, key) for key in ("width", "height", "cell", "thickness")}
        return {key: self._distance(text, ("map", key)) for key, text in written.items() if text}

    def _distance(self, written: object, place: Place) -> float:
        try:
            if (size := distance(written, measure_of(self._rules))) <= 0:
                raise BadInput(f"must be more than 0, not {quoted(written)}.")
        except BadInput as error:
            raise self.error([(place, str(error))]) from None
        return size

    def _extend(self, key: str, entries: list[dict[str, Any]]) -> None:
        own = self.get(key) or []
        if isinstance(own, list):  # If it is not, the reader will say so.
            self._first_imported[key] = len(own)
            self.content = self.without(key) | {key: own + entries}

    def _file(self, written: str, place: Place, limit: int) -> tuple[str, bytes]:
        try:
            return companion(written, self.folder, self._attached, limit)
        except BadInput as error:
            raise self.error([(place, str(error))]) from None


def companion(
    written: str, folder: Path | None, attached: Mapping[str, bytes], limit: int
) -> tuple[str, bytes]:
    """A name to blame, and the bytes of a file that is attached or in a folder."""
    path = PureWindowsPath(written.strip())  # Which takes either kind of slash.
    for name, data in attached.items():
        if PureWindowsPath(name).name.lower() == path.name.lower():
            return path.name, data
    if folder is None:
        raise BadInput(f"{quoted(written)} did not come with the scenario. Add that file.")
    found = _beside(folder, path)
    return str(found), read_bytes(found, limit)


def _beside(folder: Path, path: PureWindowsPath) -> Path:
    """A file in or under `folder`. Letter case is forgiven, as it is where most files are made."""
    if path.anchor or ".." in path.parts:
        raise BadInput(f"{quoted(path)} is outside the scenario's folder. Put the file beside it.")
    found = folder
    for part in path.parts:
        try:
            names = sorted(each.name for each in found.iterdir())
        except OSError as error:
            raise BadInput(f"{found} cannot be read: {error.strerror}.") from None
        alike = [name for name in names if key_name(name) == key_name(part)]
        if not alike:
            raise BadInput(unknown("file", part, names))
        found /= part if part in alike else alike[0]
    if not found.is_file():
        raise BadInput(f"{quoted(path)} is not a file.")
    return found
