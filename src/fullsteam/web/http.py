"""Requests in and replies out, with every refusal naming its cause."""

import logging
import re
from typing import Final, TypeVar
from urllib.parse import quote

from msgspec import MsgspecError, Struct, json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.files.document import Document
from fullsteam.table import Forbidden, Missing, Stale

T = TypeVar("T")

REQUEST_BYTES: Final = 1_000_000
UPLOAD_BYTES: Final = 140_000_000  # The largest map, once it is in base64.

_STATUSES: Final[dict[type[Exception], int]] = {Forbidden: 403, Missing: 404, Stale: 409}


class Upload(Struct, forbid_unknown_fields=True):
    name: str
    data: bytes

    def document(self) -> Document:
        return Document.of_bytes(self.name, self.data)


async def read_body(request: Request, limit: int = REQUEST_BYTES) -> bytes:
    too_large = HTTPException(413, f"The request is past the limit of {limit // 1_000_000} MB.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise BadInput("The request was cut short.") from None
    return bytes(body)


async def read_json(request: Request, kind: type[T], limit: int = REQUEST_BYTES) -> T:
    try:
        return json.decode(await read_body(request, limit), type=kind)
    except (MsgspecError, RecursionError, UnicodeError) as error:
        raise BadInput(f"The request is malformed: {error}.") from None


def legible(text: str) -> str:
    """Text that JSON and addresses can carry, though it hold a file's name that is not Unicode."""
    return re.sub(r"[\ud800-\udfff]", lambda stray: f"~{ord(stray[0]) % 256:02X}", text)


def problem(error: Exception) -> str:
    """Why one file of a list cannot be used."""
    if isinstance(error, BadInput | OSError):
        return legible(str(error))
    logging.getLogger(__name__).error("A file could not be listed", exc_info=error)
    return f"It cannot be opened, through a fault in Full Steam or its rule set: {error!a}."


def reply(content: object, status: int = 200) -> Response:
    return Response(json.encode(content), status, media_type="application/json")


def download(content: bytes | str, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


def failure(request: Request, error: Exception) -> Response:
    """For a fault of the program's own, whose traceback the server goes on to print."""
    cause = "That could not be done, through a fault in Full Steam or its rule set. "
    return reply({"error": cause + "The details are where the server was started."}, 500)


def refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        if error.status_code == 404 and not request.url.path.startswith("/api/"):
            how = "Open a link just as it was sent, with its # and all that follows."
            return Response(f"Full Steam has no such page. {how}", 404, media_type="text/plain")
        return reply({"error": error.detail}, error.status_code)
    if isinstance(error, Illegal):
        rule = error.rule
        return reply({"error": error.reason, "rule": rule.slug, "origin": rule.origin}, 422)
    return reply({"error": legible(str(error))}, _STATUSES.get(type(error), 400))
