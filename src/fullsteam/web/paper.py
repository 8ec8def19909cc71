"""The paper kit as a download. It holds every side's briefing, so no player may ask for it."""

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.printing.kit.edition import Edition
from fullsteam.printing.kit.position import Position
from fullsteam.printing.kit.sheets import sheet_named
from fullsteam.web.hall import admit, hosting
from fullsteam.web.http import download, read_json
from fullsteam.web.invitations import invitations_to
from fullsteam.web.lobby import NewGame


async def scenario_kit(request: Request) -> Response:
    hall, wanted = hosting(request), await read_json(request, NewGame)

    def print_out() -> Response:
        from fullsteam.printing.kit.pdf import typeset

        position = Position.opening(wanted.game(hall))
        kit = typeset(position, sheet_named(_paper(request)), Edition.of(_without(request)))
        return _pdf(kit, position.state.scenario.title)

    return await to_thread.run_sync(print_out)


async def game_kit(request: Request) -> Response:
    served, viewer = await admit(request)
    viewer.must_be_master()
    codes = {seat: i.codes[0] for seat, i in invitations_to(request, served).items() if i.codes}
    wanted = {"paper": _paper(request), "without": _without(request), "codes": codes}
    return _pdf(await served.ask(viewer, {"ask": "kit", **wanted}), served.name)


def _without(request: Request) -> list[str]:
    return request.query_params.getlist("without")


def _paper(request: Request) -> str:
    return request.query_params.get("paper", "a4")


def _pdf(kit: bytes, name: str) -> Response:
    return download(kit, f"{name}.pdf", "application/pdf")


ROUTES = [
    Route("/api/paper", scenario_kit, methods=["POST"]),
    Route("/api/games/{game}/paper", game_kit),
]
