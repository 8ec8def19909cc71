"""The paper kit as a download. It holds every side's briefing, so no player may ask for it."""

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import sheet_named
from fullsteam.web.hall import admit, hosting
from fullsteam.web.http import download, read_json
from fullsteam.web.lobby import NewGame


async def scenario_kit(request: Request) -> Response:
    hall, wanted = hosting(request), await read_json(request, NewGame)
    position = await to_thread.run_sync(lambda: Position.opening(wanted.game(hall)))
    return await to_thread.run_sync(_kit, request, position, position.state.scenario.title)


async def game_kit(request: Request) -> Response:
    table, _ = await admit(request, master=True)
    return await to_thread.run_sync(_kit, request, await table.read(Position.present), table.name)


def _kit(request: Request, position: Position, name: str) -> Response:
    from fullsteam.printing.kit.pdf import typeset

    sheet = sheet_named(request.query_params.get("paper", "a4"))
    return download(typeset(position, sheet), f"{name}.pdf", "application/pdf")


ROUTES = [
    Route("/api/paper", scenario_kit, methods=["POST"]),
    Route("/api/games/{game}/paper", game_kit),
]
