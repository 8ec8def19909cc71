"""Links that carry a key, with QR codes for phones."""

from urllib.parse import quote

import segno
from msgspec import Struct
from starlette.requests import Request

from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.web.hall import hall_of
from fullsteam.web.table import ServedTable


class Invitation(Struct, frozen=True):
    links: list[str]
    codes: list[list[str]]


def invitation(request: Request, page: str, key: str) -> Invitation:
    """A link to `page` for each of the server's addresses. Keys ride in the part never sent to it."""
    hall = hall_of(request)
    nearby = [f"http://{address}:{request.url.port or 80}" for address in hall.addresses]
    sites = [hall.public_url] if hall.public_url else nearby
    links = [
        f"{site}/#/{quote(page)}?key={key}" for site in sites or [f"http://{request.url.netloc}"]
    ]
    return Invitation(links, [_code(link) for link in links] if sites else [])


def invitations_to(request: Request, served: ServedTable) -> dict[str, Invitation]:
    """For each seat of a game, its game master and its projector."""
    keys, match = hall_of(request).keys, served.table.match
    seats, seed = match.state.scenario.seats(), match.save.seed
    page = f"{'table' if seats else 'referee'}/{served.name}"
    return {
        seat: invitation(
            request, page, keys.for_seat(served.name, seed, seat, served.post.reissued)
        )
        for seat in (*seats, GM, ONLOOKER)
    }


def _code(link: str) -> list[str]:
    """A QR code as rows of 0s and 1s, which the page draws itself."""
    return ["".join(str(int(bool(cell))) for cell in row) for row in segno.make_qr(link).matrix]
