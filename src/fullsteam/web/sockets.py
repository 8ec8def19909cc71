"""The line down which a screen hears of its game.

Its key comes as the first message, since a proxy may log a socket's address and its headers.
"""

import asyncio
from contextlib import suppress
from typing import Final

from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from fullsteam.engine.errors import BadInput
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.table import Viewer
from fullsteam.web.hall import admit, hall_of
from fullsteam.web.rations import TOO_MUCH, Rations, address_of
from fullsteam.web.table import Outbox, ServedTable

KEY_SECONDS: Final = 10.0
MOST_UNKNOWN: Final = 50  # From one address, that have yet to give a key.
MOST_A_SEAT: Final = 10
MOST_ONLOOKERS: Final = 100
MOST_IN_ALL: Final = 700  # Besides the host's. Many systems allow a program 1,024 open files.
A_DIAL: Final = 0.1  # Of a key's ration: the first news is the whole story.
HEARTBEAT_SECONDS: Final = 0.05
REFUSED: Final = 1008


async def socket(websocket: WebSocket) -> None:
    rations: Rations = websocket.app.state.rations
    try:
        with rations.holding(address_of(websocket.scope), MOST_UNKNOWN):
            await websocket.accept()
            key = await _key_of(websocket)
            served, viewer = await admit(websocket, key)
        if hall_of(websocket).keys.is_host(key):
            return await _attend(websocket, served, viewer, None)
        if not rations.of_key(key, websocket.scope).spend(A_DIAL):
            raise HTTPException(429, TOO_MUCH)
        holder = served.holder_of(hall_of(websocket).keys, key)
        most = MOST_ONLOOKERS if holder == ONLOOKER else MOST_A_SEAT
        with rations.holding(("sockets", key), most), rations.holding("sockets", MOST_IN_ALL):
            await _attend(websocket, served, viewer, holder)
    except (HTTPException, BadInput, TimeoutError):
        with suppress(RuntimeError, WebSocketDisconnect):
            await websocket.close(REFUSED)


async def _key_of(websocket: WebSocket) -> str:
    """With no proxy to log it, it may also be in the address, where the first release put it."""
    if not hall_of(websocket).public_url and (key := websocket.query_params.get("key")):
        return key
    return (await asyncio.wait_for(websocket.receive(), KEY_SECONDS)).get("text") or ""


async def _attend(
    websocket: WebSocket, served: ServedTable, viewer: Viewer, holder: str | None
) -> None:
    outbox = Outbox()
    sender = asyncio.create_task(_send(websocket, outbox))
    try:
        await served.join(outbox, viewer, holder)
        while (await websocket.receive())["type"] != "websocket.disconnect":
            # Commands come by POST. This is a heartbeat, and any news will do for an answer.
            if outbox.empty():
                outbox.put_nowait(b"{}")
            await asyncio.sleep(HEARTBEAT_SECONDS)
    finally:
        sender.cancel()
        await served.leave(outbox)


async def _send(websocket: WebSocket, outbox: Outbox) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while message := await outbox.get():
            await websocket.send_text(message.decode())
        await websocket.close()
