"""Links that carry a key, with QR codes for phones."""

from urllib.parse import quote

import segno
from msgspec import Struct
from starlette.requests import Request

from fullsteam.web.hall import hall_of


class Invitation(Struct, frozen=True):
    links: list[str]
    codes: list[list[str]]


def invitation(request: Request, page: str, key: str) -> Invitation:
    """A link to `page` for each of the server's addresses. Keys ride in the part never sent to it."""
    hosts = [f"{address}:{request.url.port or 80}" for address in hall_of(request).addresses]
    links = [f"http://{host}/#/{quote(page)}?key={key}" for host in hosts or [request.url.netloc]]
    return Invitation(links, [_code(link) for link in links] if hosts else [])


def _code(link: str) -> list[str]:
    """A QR code as rows of 0s and 1s, which the page draws itself."""
    return ["".join(str(int(bool(cell))) for cell in row) for row in segno.make_qr(link).matrix]
