"""The host's routes for campaigns. Each request opens the file afresh, one at a time."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Final, TypeVar

from anyio import to_thread
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fullsteam.campaigns import book as books
from fullsteam.campaigns import camp, plans
from fullsteam.campaigns.book import SUFFIX, Book, Content, Planned, Surprise
from fullsteam.campaigns.campaign import Campaign, unpack
from fullsteam.campaigns.chronicle import chronicle, progress
from fullsteam.engine.chance import new_seed
from fullsteam.engine.errors import BadInput, look_up
from fullsteam.engine.schema import Tally
from fullsteam.files.designs import design_content
from fullsteam.files.document import Document
from fullsteam.play.match import Match
from fullsteam.play.shelf import free_path
from fullsteam.table import Stale
from fullsteam.web.hall import Hall, hosting
from fullsteam.web.http import UPLOAD_BYTES, Upload, download, legible, problem, read_json, reply

T = TypeVar("T")

_ONE_AT_A_TIME: Final = Lock()


class Beginning(Struct, forbid_unknown_fields=True):
    """One of these: a stock `plan`; a `game` to carry on from, for a `side`; or some `files`."""

    plan: str = ""
    game: str = ""
    side: str = ""
    files: list[Upload] = []

    def campaign(self, hall: Hall) -> Campaign:
        if self.game:
            with Match.open(hall.path(self.game)) as match:
                if known := _campaign_of(hall, match):
                    return Campaign.open(known)
                path = free_path(hall.folder, match.state.scenario.title, SUFFIX)
                return Campaign.carrying_on(path, match, self.side)
        book = self._book(hall)
        return Campaign.create(free_path(hall.folder, book.title, SUFFIX), book)

    def _book(self, hall: Hall) -> Book:
        if not self.files:
            path = look_up("campaign", self.plan, plans.stock_campaigns())
            return plans.read_plan(Document.open(path, "utf-8"), new_seed())
        written = [file.document() for file in self.files if file.name.lower().endswith(".toml")]
        if plan := next(filter(plans.is_plan, written), None):
            return plans.read_plan(plan, new_seed(), {file.name: file.data for file in self.files})
        if written:
            raise BadInput(
                f"{written[0].name}: has no [[party]], so it is not a campaign. "
                "A scenario is opened in the editor, and house rules on their own page."
            )
        book = books.decoded(self.files[0].name, self.files[0].data)
        chronicle(Campaign(hall.folder / self.files[0].name, book))  # So that it is known to open.
        unpack(book, hall.folder)
        return book


class Dealing(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    """Each names the revision that it was meant for, so that a second tap does nothing."""

    revision: int

    def run(self, campaign: Campaign, hall: Hall) -> None:
        raise NotImplementedError


class Buy(Dealing):
    offer: int

    def run(self, campaign: Campaign, hall: Hall) -> None:
        camp.buy(campaign, self.offer)


class Refit(Dealing):
    design: Content
    unit: int | None = None

    def run(self, campaign: Campaign, hall: Hall) -> None:
        camp.refit(campaign, self.unit, design_content(Document("The design", self.design)))


class Dismiss(Dealing):
    unit: int

    def run(self, campaign: Campaign, hall: Hall) -> None:
        camp.dismiss(campaign, self.unit)


class Purse(Dealing):
    amount: Tally

    def run(self, campaign: Campaign, hall: Hall) -> None:
        camp.set_purse(campaign, self.amount)


class Choose(Dealing):
    """The next game. With neither a scenario nor a surprise, the plan's own comes back."""

    scenario: str = ""
    side: str = ""
    surprise: Surprise | None = None

    def run(self, campaign: Campaign, hall: Hall) -> None:
        planned = Planned(title="A surprise", side=self.side, surprise=self.surprise)
        if self.scenario:
            planned = plans.with_scenario(planned, hall.library.game(self.scenario), campaign.rules)
        campaign.choose_next(planned if self.scenario or self.surprise else None)


class Start(Dealing):
    miniatures: bool = False
    alone: bool | None = None

    def run(self, campaign: Campaign, hall: Hall) -> None:
        campaign.start_next(self.miniatures, self.alone)


class Undo(Dealing):
    def run(self, campaign: Campaign, hall: Hall) -> None:
        campaign.take_back()


class Envelope(Struct, forbid_unknown_fields=True):
    dealing: Buy | Refit | Dismiss | Purse | Choose | Start | Undo


def _paths(hall: Hall) -> dict[str, Path]:
    files = [path for path in hall.folder.glob(f"*{SUFFIX}") if path.is_file()]
    return {
        legible(path.stem): path for path in sorted(files, key=lambda path: -path.stat().st_mtime)
    }


def _campaign_of(hall: Hall, match: Match) -> Path | None:
    game = match.save.path and match.save.path.name, str(match.save.seed)
    for path in _paths(hall).values():
        with suppress(BadInput):
            if any((leg.save, leg.seed) == game for leg in books.read(path).legs):
                return path
    return None


async def _alone(work: Callable[[], T]) -> T:
    def locked() -> T:
        with _ONE_AT_A_TIME:
            return work()

    return await to_thread.run_sync(locked)


async def _with_campaign(request: Request, work: Callable[[Campaign], T]) -> T:
    path = _paths(hosting(request)).get(request.path_params["campaign"])
    if path is None:
        raise HTTPException(404, "There is no such campaign.")
    return await _alone(lambda: work(Campaign.open(path)))


async def listing(request: Request) -> Response:
    """The stock plans, and the campaigns that are under way."""
    hall = hosting(request)

    def summary(name: str, path: Path) -> dict[str, object]:
        try:
            campaign = Campaign.open(path)
            about = {"title": campaign.book.title, "progress": progress(campaign)}
            return {"id": name, "modified": path.stat().st_mtime, **about}
        except Exception as error:  # Whatever is wrong with one file, the rest are listed.
            return {"id": name, "problem": problem(error)}

    def offer(name: str) -> dict[str, object]:
        plan = plans.open_plan(name)
        return {"id": name, **{key: plan.get(key) for key in ("ruleset", "title", "briefing")}}

    def both() -> dict[str, object]:
        saved = [summary(*each) for each in _paths(hall).items()]
        return {"plans": list(map(offer, plans.stock_campaigns())), "saved": saved}

    return reply(await _alone(both))


async def begin(request: Request) -> Response:
    hall, wanted = hosting(request), await read_json(request, Beginning, UPLOAD_BYTES)
    return reply({"id": legible((await _alone(lambda: wanted.campaign(hall))).path.stem)}, 201)


async def page(request: Request) -> Response:
    return reply(await _with_campaign(request, chronicle))


async def deal(request: Request) -> Response:
    hall, dealing = hosting(request), (await read_json(request, Envelope)).dealing

    def work(campaign: Campaign) -> tuple[Book, object]:
        if dealing.revision != campaign.book.revision:
            raise Stale("The campaign has moved on since that was sent, so nothing was done.")
        dealing.run(campaign, hall)
        return campaign.book, chronicle(campaign)

    book, told = await _with_campaign(request, work)
    if isinstance(dealing, Start) and len(book.legs) > 1:
        last, new = book.legs[-2:]
        seats = book.seats or ([new.side] if new.side == last.side else [])
        with suppress(HTTPException, BadInput):  # The last game may have been thrown away.
            await hall.carry_on(legible(Path(last.save).stem), legible(Path(new.save).stem), seats)
    return reply(told)


async def unit(request: Request) -> Response:
    """One of the party as a design, to refit."""
    index = request.path_params["unit"]
    return reply(await _with_campaign(request, lambda campaign: camp.as_design(campaign, index)))


async def file(request: Request) -> Response:
    data = await _with_campaign(request, Campaign.packed)
    return download(data, request.path_params["campaign"] + SUFFIX, "application/json")


async def discard(request: Request) -> Response:
    hall = hosting(request)
    if path := _paths(hall).get(request.path_params["campaign"]):
        await _alone(lambda: path.rename(free_path(hall.folder / "bin", path.stem, SUFFIX)))
    return reply({})


async def of_game(request: Request) -> Response:
    """The campaign that a game belongs to, if any, and whether it could begin one."""
    hall = hosting(request)

    def find() -> dict[str, object]:
        with Match.open(hall.path(request.path_params["game"])) as match:
            path = _campaign_of(hall, match)
            return {"id": path and legible(path.stem), "possible": bool(match.rules.quartermaster)}

    return reply(await _alone(find))


ROUTES = [
    Route("/api/campaigns", listing),
    Route("/api/campaigns", begin, methods=["POST"]),
    Route("/api/campaigns/{campaign}", page),
    Route("/api/campaigns/{campaign}", deal, methods=["POST"]),
    Route("/api/campaigns/{campaign}", discard, methods=["DELETE"]),
    Route("/api/campaigns/{campaign}/file", file),
    Route("/api/campaigns/{campaign}/units/{unit:int}", unit),
    Route("/api/games/{game}/campaign", of_game),
]
