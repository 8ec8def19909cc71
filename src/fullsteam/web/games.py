"""The routes of one game. Each admits a key first, and answers from that seat's view alone."""

import asyncio
from contextlib import suppress
from typing import get_args

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.quantities import whole_number
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.play.database import SUFFIX
from fullsteam.play.journal import Format, render
from fullsteam.play.luck import luck
from fullsteam.play.match import Match
from fullsteam.printing.rulebook import rulebook
from fullsteam.web.commands import Envelope
from fullsteam.web.feed import drawn
from fullsteam.web.hall import admit, hall_of
from fullsteam.web.http import download, read_json, reply
from fullsteam.web.invitations import invitation
from fullsteam.web.table import Screen

_JOURNALS: dict[Format, tuple[str, str]] = {
    "text": ("txt", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "json": ("json", "application/json"),
}


async def socket(websocket: WebSocket) -> None:
    try:
        table, viewer = await admit(websocket)
    except (HTTPException, BadInput):
        await websocket.close(1008)
        return
    await websocket.accept()
    screen = await table.join(viewer)
    sender = asyncio.create_task(_send(websocket, screen))
    try:
        while (await websocket.receive())["type"] != "websocket.disconnect":
            pass  # Commands come by POST, where they can be answered.
    finally:
        sender.cancel()
        await table.leave(screen)


async def _send(websocket: WebSocket, screen: Screen) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while message := await screen.outbox.get():
            await websocket.send_text(message.decode())
        await websocket.close()


async def who(request: Request) -> Response:
    """What a key is good for, so that a page can tell a wrong key from a server that is away."""
    _, viewer = await admit(request)
    return reply({"seat": viewer.seat, "master": viewer.master})


async def command(request: Request) -> Response:
    table, viewer = await admit(request)
    wanted = (await read_json(request, Envelope)).command
    await table.act(lambda match: wanted.carry_out(match, viewer))
    return reply({})


async def replay(request: Request) -> Response:
    table, viewer = await admit(request)
    step = whole_number(request.path_params["step"])

    def look(match: Match) -> dict[str, object]:
        if not match.save.stands(step):
            raise HTTPException(404, f"Step {step} is not part of this game.")
        return drawn(match.rules, match.rules.seen_by(match.save.state_after(step), viewer.seat))

    return reply(await table.read(look))


async def map_picture(request: Request) -> Response:
    table, _ = await admit(request)
    if (picture := await table.read(lambda match: match.save.picture)) is None:
        raise HTTPException(404, "This game has no picture.")
    return Response(picture.data, media_type=picture.media_type)


async def dice_luck(request: Request) -> Response:
    table, viewer = await admit(request)
    return reply(await table.read(lambda match: luck(match.journal(viewer.seat))))


async def rules_in_force(request: Request) -> Response:
    table, _ = await admit(request)
    return reply(rulebook(table.match.rules, table.match.state.options))


async def journal(request: Request) -> Response:
    table, viewer = await admit(request)
    form = request.query_params.get("format", "html")
    if form not in _JOURNALS:
        raise BadInput(unknown("format", form, get_args(Format)))
    suffix, media_type = _JOURNALS[form]
    text = await table.read(lambda m: render(m.state.scenario.title, m.journal(viewer.seat), form))
    return download(text, f"{table.name}.{suffix}", media_type)


async def save_file(request: Request) -> Response:
    """For the game master alone, since a save holds the seed and every secret."""
    table, _ = await admit(request, master=True)
    data = await table.read(lambda match: table.path.read_bytes())
    return download(data, table.name + SUFFIX, "application/vnd.sqlite3")


async def invitations(request: Request) -> Response:
    table, _ = await admit(request, master=True)
    seats = table.match.state.scenario.seats()
    keys, seed, page = hall_of(request).keys, table.match.save.seed, "table" if seats else "referee"
    return reply(
        {
            seat: invitation(request, f"{page}/{table.name}", keys.for_seat(table.name, seed, seat))
            for seat in (*seats, GM, ONLOOKER)
        }
    )


ROUTES = [
    WebSocketRoute("/api/games/{game}/socket", socket),
    Route("/api/games/{game}/who", who),
    Route("/api/games/{game}/commands", command, methods=["POST"]),
    Route("/api/games/{game}/steps/{step}", replay),
    Route("/api/games/{game}/picture", map_picture),
    Route("/api/games/{game}/luck", dice_luck),
    Route("/api/games/{game}/rules", rules_in_force),
    Route("/api/games/{game}/journal", journal),
    Route("/api/games/{game}/save", save_file),
    Route("/api/games/{game}/invitations", invitations),
]
