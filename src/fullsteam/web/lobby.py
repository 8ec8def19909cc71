"""The host's routes: scenarios to start, and saved games to resume, fetch or bring in."""

from pathlib import Path
from tempfile import TemporaryDirectory

from anyio import to_thread
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.analysis.surprise import surprise
from fullsteam.engine.chance import new_seed
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.engine.surprises import Difficulty, Size
from fullsteam.files.disk import create
from fullsteam.files.document import Document
from fullsteam.files.guide import guide_to
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game, mapless_game
from fullsteam.play.match import Match
from fullsteam.printing.art import liveries, own_artwork
from fullsteam.printing.rulebook import rulebook, switches_in_force
from fullsteam.table import drawn
from fullsteam.web.guard import is_from_this_machine
from fullsteam.web.hall import Hall, admit, hall_of, hosting
from fullsteam.web.http import UPLOAD_BYTES, Upload, problem, read_body, read_json, reply
from fullsteam.web.invitations import invitation


class NewGame(Struct, forbid_unknown_fields=True):
    """A scenario to play; or, with a `roster`'s rule set instead, a quick referee."""

    scenario: str = ""
    roster: str = ""
    bots: dict[str, str | None] = {}
    dice: list[str] = []
    house_rules: list[Upload | str] = []
    settings: list[str] = []
    seed: int | None = None
    friends: dict[str, str] = {}
    miniatures: bool = False

    def game(self, hall: Hall) -> Game:
        documents = documents_of(hall, self.house_rules)
        if self.roster:
            return mapless_game(self.roster, documents, self.settings)
        return hall.library.game(self.scenario, documents, self.settings)


def documents_of(hall: Hall, house_rules: list[Upload | str]) -> list[Document]:
    """Each is a file, or the id of a set that the server has."""
    books = hall.rulebooks
    return [
        books.document(each) if isinstance(each, str) else each.document() for each in house_rules
    ]


async def host_key(request: Request) -> Response:
    """Whoever sits at the machine that runs the server is its host, unless a proxy sits there too."""
    if hall_of(request).public_url:
        how = "The host's link is the one that Full Steam printed as it started."
        raise HTTPException(403, f"To join a game, open the link that you were sent. {how}")
    if not is_from_this_machine(request.scope):
        raise HTTPException(403, "To join a game, scan your seat's code on the host's screen.")
    return reply({"key": hall_of(request).keys.host})


async def lobby(request: Request) -> Response:
    hall = hosting(request)

    def contents() -> dict[str, object]:
        rulesets = [find_ruleset(name) for name in ruleset_names()]
        return {
            "rulesets": [
                {
                    "name": r.name,
                    "title": r.title,
                    "credit": r.credit,
                    "surprises": bool(r.surprise),
                    "yard": r.quartermaster.yard if r.quartermaster else "",
                }
                for r in rulesets
            ],
            "scenarios": [_offer(hall, scenario) for scenario in hall.library.paths()],
            "saved": hall.saved(),
            "phone": invitation(request, "", hall.keys.host)
            if hall.addresses or hall.public_url
            else None,
        }

    return reply(await to_thread.run_sync(contents))


def _offer(hall: Hall, scenario_id: str) -> dict[str, object]:
    try:
        return _particulars(scenario_id, hall.library.game(scenario_id))
    except Exception as error:  # Whatever is wrong with one file, the rest are offered.
        return {"id": scenario_id, "problem": problem(error)}


def _particulars(scenario_id: str, game: Game) -> dict[str, object]:
    rules, scenario = game.rules, game.scenario
    return {
        "id": scenario_id,
        "ruleset": rules.name,
        "title": scenario.title,
        "briefing": scenario.briefing,
        "turns": scenario.turns,
        "miniatures": rules.miniatures is not None,
        "seed": guide_to(rules).seed,
        "guided": bool(scenario.lessons),
        "sides": liveries(scenario),
        "art": own_artwork(scenario),
        "seats": [{"id": seat, "side": side} for seat, side in scenario.seats().items()],
        "bots": rules.bot_names(),
        "switches": switches_in_force(game.options),
        "scene": drawn(rules, rules.seen_by(game.setup(Context()), ONLOOKER)),
    }


async def new_game(request: Request) -> Response:
    hall, wanted = hosting(request), await read_json(request, NewGame)

    def start() -> Match:
        match = Match.start(wanted.game(hall), wanted.seed, miniatures=wanted.miniatures)
        match.seat(wanted.bots, wanted.dice)
        for seat, friend in wanted.friends.items():
            match.entrust(seat, friend)
        return match

    return reply({"id": hall.keep(await to_thread.run_sync(start))}, 201)


class Surprise(Struct, forbid_unknown_fields=True):
    ruleset: str
    size: Size = "medium"
    difficulty: Difficulty = "even"


async def new_surprise(request: Request) -> Response:
    """Make a scenario, and keep it among the host's own."""
    hall, wanted = hosting(request), await read_json(request, Surprise)

    def make() -> str:
        game = surprise(find_ruleset(wanted.ruleset), new_seed(), wanted.size, wanted.difficulty)
        return hall.library.keep(game)

    return reply({"id": await to_thread.run_sync(make)}, 201)


async def rematch(request: Request) -> Response:
    """The same scenario, house rules and players, with fresh dice. Edits to units are left behind."""
    served, viewer = await admit(request)
    viewer.must_be_master()
    if hall_of(request).public_url:
        hosting(request)
    old = served.table.match
    game, players, miniatures = old.game, old.players, old.state.miniatures

    def start() -> Match:
        match = Match.start(game, miniatures=miniatures)
        match.seat(players.bots, players.real_dice)
        for seat, friend in players.friends.items():
            match.entrust(seat, friend)
        return match

    hall = hall_of(request)
    name = hall.keep(await to_thread.run_sync(start))
    await hall.carry_on(served.name, name, old.people())
    return reply({"id": name}, 201)


async def upload_game(request: Request) -> Response:
    hall = hosting(request)
    data, name = (
        await read_body(request, UPLOAD_BYTES),
        request.query_params.get("name", "The file"),
    )

    def bring_in() -> dict[str, object]:
        with TemporaryDirectory() as folder:
            path = Path(folder, "upload")
            create(path, data)
            try:
                match = Match.open(path)
                return {"roster": not match.state.scenario.sides, "id": hall.keep(match)}
            except BadInput as error:
                raise BadInput(str(error).replace(str(path), name)) from None

    return reply(await to_thread.run_sync(bring_in), 201)


async def discard_game(request: Request) -> Response:
    await hosting(request).discard(request.path_params["game"])
    return reply({})


async def scenario(request: Request) -> Response:
    hall = hosting(request)
    return reply(await to_thread.run_sync(_offer, hall, request.path_params["scenario"]))


async def discard_scenario(request: Request) -> Response:
    hosting(request).library.discard(request.path_params["scenario"])
    return reply({})


async def stock_rulebook(request: Request) -> Response:
    hosting(request)
    game = await to_thread.run_sync(mapless_game, request.path_params["ruleset"])
    return reply(rulebook(game.rules, game.options))


ROUTES = [
    Route("/api/host", host_key, methods=["POST"]),
    Route("/api/lobby", lobby),
    Route("/api/rules/{ruleset}", stock_rulebook),
    Route("/api/games", new_game, methods=["POST"]),
    Route("/api/games/{game}/rematch", rematch, methods=["POST"]),
    Route("/api/surprises", new_surprise, methods=["POST"]),
    Route("/api/uploads", upload_game, methods=["POST"]),
    Route("/api/games/{game}", discard_game, methods=["DELETE"]),
    Route("/api/scenarios/{scenario:path}", scenario),
    Route("/api/scenarios/{scenario:path}", discard_scenario, methods=["DELETE"]),
]
