"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from anyio import to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.files.registry import find_ruleset
from fullsteam.printing.art import artwork
from fullsteam.web import (
    campaigns,
    correspondence,
    editor,
    games,
    house_rules,
    lab,
    lobby,
    paper,
    shipyard,
)
from fullsteam.web.guard import Guard
from fullsteam.web.hall import Hall
from fullsteam.web.http import failure, refusal, reply
from fullsteam.web.rations import Rationing, Rations

STATIC = Path(__file__).with_name("static")


async def page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def art(request: Request) -> Response:
    return reply(artwork(await to_thread.run_sync(find_ruleset, request.path_params["ruleset"])))


def create_app(hall: Hall) -> Starlette:
    bench, rations = lab.Bench(), Rations()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        chores = asyncio.gather(hall.clerk.keep_time(hall.attend), hall.tidy())
        yield
        chores.cancel()
        with suppress(asyncio.CancelledError):
            await chores
        await to_thread.run_sync(bench.close)
        await hall.close()

    app = Starlette(
        routes=[
            Route("/", page),
            Route("/art/{ruleset}", art),
            Mount("/static", StaticFiles(directory=STATIC)),
            *lobby.ROUTES,
            *games.ROUTES,
            *correspondence.ROUTES,
            *editor.ROUTES,
            *campaigns.ROUTES,
            *shipyard.ROUTES,
            *house_rules.ROUTES,
            *lab.ROUTES,
            *paper.ROUTES,
        ],
        middleware=[
            Middleware(Guard, hosts=hall.addresses, public_url=hall.public_url),
            Middleware(Rationing, rations=rations, is_host=hall.keys.is_host),
        ],
        exception_handlers={
            HTTPException: refusal,
            BadInput: refusal,
            Illegal: refusal,
            Exception: failure,
        },
        lifespan=lifespan,
    )
    app.state.hall, app.state.bench, app.state.rations = hall, bench, rations
    return app
