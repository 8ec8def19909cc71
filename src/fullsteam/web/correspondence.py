"""The routes of play over days: a player's own games, and the host's links, notices and deadline."""

from typing import Annotated, Final

from anyio import to_thread
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.engine.errors import BadInput
from fullsteam.web.hall import Hall, admit, hall_of, hosting
from fullsteam.web.http import read_json, reply
from fullsteam.web.notices import check_address
from fullsteam.web.post import Post
from fullsteam.web.table import ServedTable

MOST_GAMES: Final = 50
LINKS_BYTES: Final = 50_000


class Link(Struct, forbid_unknown_fields=True):
    game: str
    key: str


class Links(Struct, forbid_unknown_fields=True):
    links: Annotated[list[Link], Meta(max_length=MOST_GAMES)]


class OwnGame(Struct, frozen=True):
    """How a game stands for the holder of a link. If it is `awaited`, that may be `until` a time."""

    game: str
    seat: str
    title: str
    progress: str
    modified: float
    awaited: bool
    until: float | None
    sequel: Link | None


class Arrangement(Struct, forbid_unknown_fields=True):
    """An `address` for a `seat`, or none if it is empty; or else the `hours` for each wait."""

    seat: str | None = None
    address: Annotated[str, Meta(max_length=2_000)] = ""
    hours: Annotated[float, Meta(gt=0, le=24 * 365)] | None = None


class Arrangements(Struct, frozen=True):
    addresses: dict[str, str]
    hours: float | None
    undelivered: list[str]


class Whose(Struct, forbid_unknown_fields=True):
    seat: str


async def own_games(request: Request) -> Response:
    """For the links that a browser has kept. One that opens nothing gets null."""
    hall = hall_of(request)
    links = (await read_json(request, Links, LINKS_BYTES)).links
    return reply(await to_thread.run_sync(lambda: [_standing(hall, link) for link in links]))


def _standing(hall: Hall, link: Link) -> OwnGame | None:
    if (found := hall.unopened(link.game, link.key)) is None:
        return None
    seat, post = found
    saved = hall.summary(hall.path(link.game))
    deadlines = post.deadlines(hall.clerk.started)
    theirs = [each for each, player in saved.awaited.items() if player == seat]
    until = min((deadlines[each] for each in theirs if each in deadlines), default=None)
    key = post.sequel and hall.sequel_key(post, seat)
    sequel = Link(post.sequel, key) if key else None
    return OwnGame(
        link.game, seat, saved.title, saved.progress, saved.modified, bool(theirs), until, sequel
    )


async def _hosted(request: Request) -> ServedTable:
    hosting(request)
    return (await admit(request))[0]


async def arrangements(request: Request) -> Response:
    post = (await _hosted(request)).post
    return reply(Arrangements(post.addresses, post.hours, post.undelivered))


async def arrange(request: Request) -> Response:
    served, wanted = await _hosted(request), await read_json(request, Arrangement)
    seat, address = wanted.seat, wanted.address.strip()
    if seat is not None:
        served.table.match.known_seat(seat)
    if address:
        await to_thread.run_sync(check_address, address)

    def change(post: Post) -> None:
        if seat is None:
            post.set_hours(wanted.hours)
        else:
            post.set_address(seat, address)

    await served.arrange(change)
    return await arrangements(request)


async def try_address(request: Request) -> Response:
    served, seat = await _hosted(request), (await read_json(request, Whose)).seat
    if seat not in served.post.addresses:
        raise BadInput("That seat has no address.")
    if not await served.notify(seat, trial=True):
        raise BadInput("It could not be delivered. Check the address.")
    return reply({})


async def reissue(request: Request) -> Response:
    """Cancel one seat's link, and hang up on whoever is using it."""
    served, seat = await _hosted(request), (await read_json(request, Whose)).seat
    await served.cancel_link(served.table.match.known_seat(seat))
    return reply({})


ROUTES = [
    Route("/api/mine", own_games, methods=["POST"]),
    Route("/api/games/{game}/post", arrangements),
    Route("/api/games/{game}/post", arrange, methods=["POST"]),
    Route("/api/games/{game}/post/trial", try_address, methods=["POST"]),
    Route("/api/games/{game}/reissue", reissue, methods=["POST"]),
]
