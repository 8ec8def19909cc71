"""The scenario editor's routes. The browser holds the draft, and sends it whole each time."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from typing import Literal, TypeVar

from anyio import to_thread
from msgspec import Struct, structs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.engine.house_wording import own_chapter
from fullsteam.engine.schema import LONGEST_NAME
from fullsteam.files import drafts
from fullsteam.files.cautions import listening
from fullsteam.files.document import Document
from fullsteam.files.drafts import Content
from fullsteam.files.fields import describe
from fullsteam.files.maps import PICTURE_SUFFIXES, VTT_SUFFIXES
from fullsteam.files.options import changes
from fullsteam.files.registry import find_ruleset
from fullsteam.files.rosters import read_roster, roster_csv
from fullsteam.files.scenarios import Game, read_game
from fullsteam.files.values import as_written
from fullsteam.files.writing import MAP_FILE, scenario_text
from fullsteam.play.match import Match
from fullsteam.play.shelf import file_stem
from fullsteam.printing.art import liveries, own_artwork
from fullsteam.printing.rulebook import switches_in_force
from fullsteam.table import drawn
from fullsteam.web.hall import hosting
from fullsteam.web.http import REQUEST_BYTES, UPLOAD_BYTES, Upload, download, read_json, reply
from fullsteam.web.library import Library

T = TypeVar("T")


class Beginning(Struct, forbid_unknown_fields=True):
    """One of these: a scenario to copy, a game in progress, or a rule set for an empty table.

    A scenario may be wanted in an earlier `version`.
    """

    scenario: str = ""
    game: str = ""
    ruleset: str = ""
    version: str = ""


class Draft(Struct, forbid_unknown_fields=True):
    content: Content


class Saving(Draft):
    replacing: str = ""


class Export(Draft):
    form: Literal["toml", "csv"]


class Import(Draft):
    """`map` holds the keys of a `[map]` table, for a picture or a Universal VTT file."""

    files: list[Upload]
    map: dict[str, str] = {}
    encoding: str = ""


async def begin(request: Request) -> Response:
    hall, start = hosting(request), await read_json(request, Beginning)
    if start.game:
        table = await hall.table(start.game)
        game = await table.read(_position)
    elif start.ruleset:
        game = await to_thread.run_sync(lambda: drafts.blank(find_ruleset(start.ruleset)))
    elif start.version:
        game = await to_thread.run_sync(hall.library.earlier, start.scenario, start.version)
    else:
        game = await to_thread.run_sync(hall.library.game, start.scenario)
    return reply(await to_thread.run_sync(hall.library.draft_of, game))


def _position(match: Match) -> Game:
    game = drafts.as_it_stands(match.game, match.state)
    title = f"{game.scenario.title[: LONGEST_NAME - 20]}, from turn {match.turn}"
    return replace(game, scenario=structs.replace(game.scenario, title=title))


def versions(library: Library, of: Beginning) -> Response:
    found = library.versions(of.scenario)
    return reply([{"version": key, "saved": path.stat().st_mtime} for key, path in found.items()])


def sketch(library: Library, draft: Draft) -> Response:
    document = _unpictured(draft.content)
    try:
        read_game(document)
        problems = []
    except BadInput as error:
        problems = list(error.args)
    try:
        sound = drafts.sketch(document)
    except BadInput as error:
        return reply({"problems": problems or list(error.args)})
    rules, options = sound.game.rules, sound.game.options
    if fielded := {unit.side for unit in sound.state.units.values()}:
        empty = [side.title for side in sound.game.scenario.sides if side.id not in fielded]
        problems = problems or [f"{title} has no units yet." for title in empty]
    return reply(
        {
            "problems": problems,
            "scene": drawn(rules, sound.state),
            "owners": sound.owners,
            "sides": liveries(sound.game.scenario),
            "art": own_artwork(sound.game.scenario),
            "seats": sound.game.scenario.seats(),
            "fields": describe(rules.scenario, options, sound.nameable()),
            "switches": switches_in_force(options),
            "changes": [
                *(f"{key}: {new}" for key, _, new in changes(rules, options)),
                *(rule.title for rule in own_chapter((), rules.latitude, options).rules),
            ],
        }
    )


def picture(library: Library, draft: Draft) -> Response:
    bare = {
        key: value for key, value in draft.content.items() if key in ("ruleset", "sides", "map")
    }
    laid = library.read(bare).picture
    if laid is None:
        raise BadInput("This scenario has no picture.")
    return Response(laid.data, media_type=laid.media_type)


def save(library: Library, saving: Saving) -> Response:
    kept = library.keep(library.read(saving.content), saving.replacing)
    return reply({"id": kept, "title": library.title(kept)})


def lend(library: Library, draft: Draft) -> Response:
    return reply({"id": library.lend(library.read(draft.content))})


def export(library: Library, wanted: Export) -> Response:
    game = library.read(wanted.content)
    name = file_stem(game.scenario.title)
    if wanted.form == "csv":
        return download(roster_csv(game).encode("utf-8-sig"), f"{name}.csv", "text/csv")
    if game.picture is None:
        return download(scenario_text(game), f"{name}.toml", "application/toml")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(f"{name}.toml", scenario_text(game))
        archive.writestr(MAP_FILE, game.picture.data)
    return download(packed.getvalue(), f"{name}.zip", "application/zip")


def bring_in(library: Library, wanted: Import) -> Response:
    with listening() as warnings:
        content = _with_files(library, wanted)
    return reply({"content": content, "warnings": warnings})


def _with_files(library: Library, wanted: Import) -> Content:
    """A scenario replaces the draft. House rules, a map or a roster are added to it."""
    files = [each for file in wanted.files for each in _unzipped(file)]
    content, attached = wanted.content, {file.name: file.data for file in files}
    encoding = wanted.encoding.strip() or None
    documents = [
        Document.of_bytes(file.name, file.data, encoding)
        for file in files
        if _suffix(file) == ".toml"
    ]
    if scenario := next((each for each in documents if each.get("sides")), None):
        house_rules = [each for each in documents if each is not scenario]
        return library.draft_of(read_game(scenario, house_rules, attachments=attached))
    for file in files:
        # Without its units, so that faults in the draft do not stand in the way of an import.
        frame: Content = {
            key: content[key] for key in ("ruleset", "sides", "options") if key in content
        }
        if _suffix(file) == ".toml":
            game = read_game(
                _unpictured(frame), [Document.of_bytes(file.name, file.data, encoding)]
            )
            content |= {"options": library.draft_of(game).get("options", {})}
        elif _suffix(file) in (*PICTURE_SUFFIXES, *VTT_SUFFIXES):
            mapped = Document("The map", frame | {"map": {**wanted.map, "file": file.name}})
            laid = library.draft_of(game := read_game(mapped, attachments=attached))
            content |= {"width": game.scenario.width, "height": game.scenario.height}
            content |= {key: laid[key] for key in ("map",) if key in laid}
            if "terrain" in laid:
                content["terrain"] = [*content.get("terrain", ()), *laid["terrain"]]
        else:
            game = drafts.sketch(_unpictured(content)).game
            units = read_roster(file.name, file.data, game, encoding)
            content["units"] = [*content.get("units", ()), *map(as_written, units)]
    return content


def _unzipped(file: Upload) -> list[Upload]:
    """The files in a .zip, from whatever folders, less the shadows that a Mac adds."""
    if _suffix(file) != ".zip":
        return [file]
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = {PurePath(m.filename).name: m for m in archive.infolist() if not m.is_dir()}
            if sum(member.file_size for member in members.values()) > limits.MAP_BYTES:
                raise BadInput(f"{file.name}: holds more than {limits.MAP_BYTES // 1_000_000} MB.")
            return [Upload(name, archive.read(m)) for name, m in members.items() if name[0] != "."]
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise BadInput(f"{file.name}: cannot be unpacked: {error}.") from None


def _suffix(file: Upload) -> str:
    return PurePath(file.name).suffix.lower()


def _unpictured(content: Content) -> Document:
    return Document("The scenario", {key: value for key, value in content.items() if key != "map"})


def _route(
    name: str, work: Callable[[Library, T], Response], body: type[T], limit: int = REQUEST_BYTES
) -> Route:
    async def endpoint(request: Request) -> Response:
        library = hosting(request).library
        return await to_thread.run_sync(work, library, await read_json(request, body, limit))

    return Route(f"/api/editor/{name}", endpoint, methods=["POST"])


ROUTES = [
    Route("/api/editor/begin", begin, methods=["POST"]),
    _route("sketch", sketch, Draft),
    _route("picture", picture, Draft),
    _route("save", save, Saving),
    _route("lend", lend, Draft),
    _route("versions", versions, Beginning),
    _route("export", export, Export),
    _route("import", bring_in, Import, UPLOAD_BYTES),
]
