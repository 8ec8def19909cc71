"""The shipyard's routes. The browser holds the design, and sends it whole each time."""

import os
from pathlib import Path
from typing import Any
from zlib import crc32

from anyio import to_thread
from msgspec import Struct, structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.engine.errors import BadInput
from fullsteam.engine.quartermaster import Item
from fullsteam.engine.shapes import section
from fullsteam.engine.state import id_from
from fullsteam.files.budgets import bill_for
from fullsteam.files.counters import counter_picture
from fullsteam.files.designs import Content, budget_of, design_content, design_text, read_design
from fullsteam.files.disk import create
from fullsteam.files.document import Document
from fullsteam.files.fields import Field, describe
from fullsteam.files.options import options_in, ruleset_of, stock_options
from fullsteam.files.values import as_written
from fullsteam.play.shelf import free_path
from fullsteam.printing.art import own_artwork
from fullsteam.table.news import Drawn
from fullsteam.web.hall import Hall, hosting
from fullsteam.web.http import UPLOAD_BYTES, Upload, legible, problem, read_json, reply


class Drawing(Struct, forbid_unknown_fields=True):
    design: Content
    replacing: str = ""


class OwnType(Struct, frozen=True):
    """A type whose figures can be made one's own: an entry of a `section` of the options."""

    section: str
    fields: list[Field]
    values: dict[str, Any]


class Estimate(Struct, kw_only=True):
    """With `problems`, only the form can be drawn."""

    yard: str
    coin: str
    fields: list[Field]
    problems: list[str] = []
    budget: int | None = None
    bill: list[Item] = []
    load: tuple[float, float] | None = None
    scene: Drawn | None = None
    art: dict[str, str] = {}
    own: OwnType | None = None


def estimate(design: Content) -> Estimate:
    document = Document("The design", design)
    rules = ruleset_of(document)
    if (quartermaster := rules.quartermaster) is None:
        raise BadInput(f"{rules.title} has no prices.")
    options = stock_options(rules)
    found = Estimate(yard=quartermaster.yard, coin=quartermaster.coin, fields=[])
    try:
        options = options_in(rules, document)
        if design.get("units"):
            parade = read_design(document)
            placed, beasts = parade.placements[0], quartermaster.beasts
            found.bill = bill_for(rules, options, placed, wages=True)
            found.scene = Drawn(**structs.asdict(parade.scene), turn=1, marks={})
            found.load = quartermaster.load(options, placed)
            found.art = own_artwork(parade.game.scenario)
            if beasts and (kind := section(options, beasts).get(placed.type)):
                found.own = OwnType(beasts, describe(type(kind), options), as_written(kind))
        found.budget = budget_of(document)
    except BadInput as error:
        found.problems = [cause.removeprefix("The design, ") for cause in error.args]
    return structs.replace(found, fields=describe(rules.placement, options))


def _paths(hall: Hall) -> dict[str, Path]:
    files = filter(os.path.isfile, sorted((hall.folder / "designs").glob("*.toml")))
    return {legible(path.stem): path for path in files}


def _path(hall: Hall, name: str) -> Path:
    if name not in (paths := _paths(hall)):
        raise HTTPException(404, "There is no such design.")
    return paths[name]


def _listed(name: str, path: Path) -> dict[str, object]:
    try:
        document = Document.open(path)
        title = read_design(document).cards[0].name
        return {"id": name, "title": title, "design": design_content(document)}
    except Exception as error:  # Whatever is wrong with one file, the rest are listed.
        return {"id": name, "problem": problem(error)}


def keep_design(hall: Hall, document: Document, replacing: str = "") -> str:
    """One that it replaces is moved to the bin."""
    text, title = design_text(design_content(document)), read_design(document).cards[0].name
    create(path := free_path(hall.folder / "designs", title, ".toml"), text.encode())
    if old := _paths(hall).get(replacing):
        old.rename(free_path(hall.folder / "bin", old.stem, ".toml"))
        path = path.rename(old)
    return legible(path.stem)


async def designs(request: Request) -> Response:
    paths = _paths(hosting(request))
    return reply(await to_thread.run_sync(lambda: [_listed(*each) for each in paths.items()]))


async def sketch(request: Request) -> Response:
    hosting(request)
    return reply(await to_thread.run_sync(estimate, (await read_json(request, Drawing)).design))


async def keep(request: Request) -> Response:
    hall, drawing = hosting(request), await read_json(request, Drawing)
    document = Document("The design", drawing.design)
    return reply({"id": await to_thread.run_sync(keep_design, hall, document, drawing.replacing)})


async def discard(request: Request) -> Response:
    hall = hosting(request)
    path = _path(hall, request.path_params["design"])
    path.rename(free_path(hall.folder / "bin", path.stem, ".toml"))
    return reply({})


async def counter(request: Request) -> Response:
    """A picture as a scenario keeps it, and a name for it."""
    hosting(request)
    file = await read_json(request, Upload, UPLOAD_BYTES)
    data = await to_thread.run_sync(counter_picture, file.name, file.data)
    return reply(
        {
            "name": f"{id_from(Path(file.name).stem)[:30] or 'picture'}-{crc32(file.data):08x}",
            "data": data,
        }
    )


ROUTES = [
    Route("/api/designs", designs),
    Route("/api/designs", keep, methods=["POST"]),
    Route("/api/designs/{design}", discard, methods=["DELETE"]),
    Route("/api/estimates", sketch, methods=["POST"]),
    Route("/api/counters", counter, methods=["POST"]),
]
