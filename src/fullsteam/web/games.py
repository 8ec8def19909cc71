"""The routes of one game. Each admits a key, and passes what was said to the game's table."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from fullsteam.engine.errors import look_up
from fullsteam.engine.quantities import whole_number
from fullsteam.play.database import SUFFIX
from fullsteam.web.hall import admit, hall_of, key_of
from fullsteam.web.http import download, read_json, reply
from fullsteam.web.invitations import invitations_to
from fullsteam.web.sockets import socket

_JOURNALS = {
    "text": ("txt", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "json": ("json", "application/json"),
}


class Envelope(Struct, forbid_unknown_fields=True):
    command: dict[str, Any]


async def who(request: Request) -> Response:
    """What a key is good for, so that a page can tell a wrong key from a server that is away."""
    _, viewer = await admit(request)
    return reply(asdict(viewer) | {"host": hall_of(request).keys.is_host(key_of(request))})


async def command(request: Request) -> Response:
    served, viewer = await admit(request)
    await served.command(viewer, (await read_json(request, Envelope)).command)
    return reply({})


def asking(question: str) -> Callable[[Request], Awaitable[Response]]:
    """The route for a question whose details are the body of a POST, or else in the path."""

    async def ask(request: Request) -> Response:
        served, viewer = await admit(request)
        if request.method == "POST":
            details = await read_json(request, dict[str, Any])
        else:
            details = {name: part for name, part in request.path_params.items() if name != "game"}
        return reply(await served.ask(viewer, details | {"ask": question}))

    return ask


async def replay(request: Request) -> Response:
    served, viewer = await admit(request)
    step = whole_number(request.path_params["step"])
    return reply(await served.ask(viewer, {"ask": "replay", "step": step}))


async def map_picture(request: Request) -> Response:
    served, viewer = await admit(request)
    picture = await served.ask(viewer, {"ask": "picture"})
    return Response(picture["data"], media_type=picture["media_type"])


async def journal(request: Request) -> Response:
    served, viewer = await admit(request)
    form = request.query_params.get("format", "html")
    suffix, media_type = look_up("format", form, _JOURNALS)
    text = await served.ask(viewer, {"ask": "journal", "format": form})
    return download(text, f"{served.name}.{suffix}", media_type)


async def save_file(request: Request) -> Response:
    served, viewer = await admit(request)
    data = await served.ask(viewer, {"ask": "save"})
    return download(data, served.name + SUFFIX, "application/vnd.sqlite3")


async def invitations(request: Request) -> Response:
    served, viewer = await admit(request)
    viewer.must_be_master()
    return reply(invitations_to(request, served))


ROUTES = [
    WebSocketRoute("/api/games/{game}/socket", socket),
    Route("/api/games/{game}/who", who),
    Route("/api/games/{game}/commands", command, methods=["POST"]),
    Route("/api/games/{game}/previews", asking("previews"), methods=["POST"]),
    Route("/api/games/{game}/plans", asking("plans"), methods=["POST"]),
    Route("/api/games/{game}/odds", asking("odds"), methods=["POST"]),
    Route("/api/games/{game}/units/{unit}/arcs", asking("arcs")),
    Route("/api/games/{game}/units/{unit}/values", asking("values")),
    Route("/api/games/{game}/units/{unit}/corrections", asking("corrections")),
    Route("/api/games/{game}/hint", asking("hint"), methods=["POST"]),
    Route("/api/games/{game}/review", asking("review")),
    Route("/api/games/{game}/standings", asking("standings")),
    Route("/api/games/{game}/layout", asking("layout")),
    Route("/api/games/{game}/forms", asking("forms")),
    Route("/api/games/{game}/luck", asking("luck")),
    Route("/api/games/{game}/guide", asking("guide")),
    Route("/api/games/{game}/rules", asking("rules")),
    Route("/api/games/{game}/steps/{step}", replay),
    Route("/api/games/{game}/picture", map_picture),
    Route("/api/games/{game}/journal", journal),
    Route("/api/games/{game}/save", save_file),
    Route("/api/games/{game}/invitations", invitations),
]
