"""Everything one server looks after: its folder of games, the open tables, and who may come in."""

import asyncio
import weakref
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Final, Literal

from anyio import to_thread
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from fullsteam.engine.errors import BadInput
from fullsteam.engine.state import Outcome
from fullsteam.play.database import SUFFIX, seed_of
from fullsteam.play.match import Match
from fullsteam.play.shelf import free_path
from fullsteam.table import Viewer
from fullsteam.web.clerk import Clerk
from fullsteam.web.http import legible, problem
from fullsteam.web.keys import Keys
from fullsteam.web.library import Library, Rulebooks
from fullsteam.web.post import Post
from fullsteam.web.table import ServedTable

KEPT_OPEN: Final = 16  # The latest tables stay open though nobody is at them...
IDLE_SECONDS: Final = 120.0  # ...for so long.

Result = Literal["", "won", "lost", "drawn"]


class Saved(Struct, frozen=True):
    """A line in the list of saved games. One that cannot be opened says why in `problem`.

    `result` is how a finished game went for its people, if they were all on one side. `awaited`
    gives the seat of whoever plays each that is being waited for.
    """

    id: str
    modified: float
    title: str = ""
    ruleset: str = ""
    roster: bool = False
    progress: str = ""
    problem: str = ""
    result: Result = ""
    awaited: dict[str, str] = {}


class Hall:
    """`addresses` are where phones can reach this server; there are none unless it serves them.

    It has a `public_url` if it is behind a proxy.
    """

    def __init__(self, folder: Path, addresses: Sequence[str] = (), public_url: str = "") -> None:
        self.folder = folder
        self.public_url = public_url
        self.clerk = Clerk(folder / ".post", public_url and f"{public_url}/#/games")
        self.addresses = addresses
        self.keys = Keys(folder)
        self.library = Library(folder / "scenarios")
        self.rulebooks = Rulebooks(folder / "house-rules")
        self._tables = weakref.WeakValueDictionary[str, ServedTable]()
        self._latest = deque[ServedTable](maxlen=KEPT_OPEN)
        self._opening = asyncio.Lock()
        self._listed: dict[Path, Saved] = {}

    def saved(self) -> list[Saved]:
        """Every save in the folder, the latest first."""
        games = map(self.summary, self.folder.glob(f"*{SUFFIX}"))
        return sorted(games, key=lambda game: -game.modified)

    def summary(self, path: Path) -> Saved:
        known, modified = self._listed.get(path), _modified(path)
        if known is None or known.problem or known.modified != modified:
            known = self._listed[path] = _summary(path, modified)
        return known

    def unopened(self, name: str, key: str) -> tuple[str, Post] | None:
        """The seat that a key opens, with the game's Post, at less cost than opening the game."""
        try:
            seed = seed_of(self.path(name))
            post = self.clerk.posts.read(name, seed)
        except (HTTPException, BadInput):
            return None
        seat = self.keys.seat_of(name, seed, key, post.reissued)
        return None if seat is None else (seat, post)

    def keep(self, match: Match) -> str:
        """Save a match under a new name, which is returned, and close it."""
        with match:
            path = free_path(self.folder, match.state.scenario.title)
            match.save_as(path)
        return path.stem

    async def table(self, name: str) -> ServedTable:
        """An older table closes once no screen, request or bot has hold of it."""
        if served := self._tables.get(name):
            return served
        async with self._opening:
            if not (served := self._tables.get(name)):
                served = await to_thread.run_sync(ServedTable, self.path(name), name, self.clerk)
                weakref.finalize(served, served.table.close)
                self._tables[name] = served
                self._latest.append(served)
            return served

    async def carry_on(self, old: str, new: str, seats: Collection[str]) -> None:
        """The same people play these seats in a new game, under the same arrangements."""
        before, after = await self.table(old), await self.table(new)
        await after.arrange(lambda post: post.take_over(before.post, seats))
        await before.arrange(lambda post: post.lead_to(new))

    def sequel_key(self, post: Post, seat: str) -> str:
        """For whoever has a seat in one game, their key to the next, unless that was cancelled."""
        with suppress(HTTPException, BadInput):
            seed = seed_of(self.path(post.sequel))
            after = self.clerk.posts.read(post.sequel, seed)
            if after.heirs.get(seat) == post.game and seat not in after.reissued:
                return self.keys.for_seat(post.sequel, seed, seat, {})
        return ""

    def is_open(self, name: str) -> bool:
        return name in self._tables

    async def attend(self, name: str) -> None:
        with suppress(HTTPException):  # It is in the bin, from which it may yet come back.
            await (await self.table(name)).attend()

    async def tidy(self) -> None:
        """Let go of the latest tables too, once they are idle."""
        while True:
            await asyncio.sleep(IDLE_SECONDS / 4)
            recent = (served for served in self._latest if monotonic() - served.used < IDLE_SECONDS)
            self._latest = deque(recent, maxlen=KEPT_OPEN)

    async def discard(self, name: str) -> None:
        """Move a save to the `bin` folder, from which it can be fetched back by hand."""
        path = self.path(name)
        if served := self._tables.pop(name, None):
            await served.close()
        path.rename(free_path(self.folder / "bin", name))
        self.clerk.remind(name, None)

    async def close(self) -> None:
        self.clerk.close()
        for served in list(self._tables.values()):
            await served.close()

    def path(self, name: str) -> Path:
        """Found by listing the folder, so that no name can lead out of it."""
        for path in self.folder.glob(f"*{SUFFIX}"):
            if legible(path.stem) == name:
                return path
        raise HTTPException(404, "There is no such game.")


def _modified(path: Path) -> float:
    with suppress(OSError):  # Opening it will say what is wrong.
        return path.stat().st_mtime
    return 0.0


def _summary(path: Path, modified: float) -> Saved:
    name = legible(path.stem)
    try:
        with Match.open(path) as match:
            scenario, (progress, result) = match.state.scenario, _progress(match)
            about = scenario.title, match.rules.name, not scenario.sides
            friends = match.players.friends
            awaited = {seat: friends.get(seat, seat) for seat in _awaited(match)}
            return Saved(name, modified, *about, progress, result=result, awaited=awaited)
    except Exception as error:  # Whatever is wrong with one file, the rest are listed.
        cause = problem(error).replace(legible(str(path)), legible(path.name))
        return Saved(name, modified, problem=cause)


def _awaited(match: Match) -> list[str]:
    try:
        return match.awaited()
    except Exception:  # Its table says why.
        return []


def _progress(match: Match) -> tuple[str, Result]:
    scenario = match.state.scenario
    if not scenario.sides:
        return f"{len(match.state.in_play())} on the roster", ""
    try:
        outcome = match.outcome
    except Exception:  # Its table says why, and offers undo.
        return f"Stopped in turn {match.turn}", ""
    if outcome is None:
        return f"Turn {match.turn} of {scenario.turns}", ""
    scores = ", ".join(f"{side.title} {outcome.scores.get(side.id, 0)}" for side in scenario.sides)
    return f"{outcome.reason} ({scores})", _result(match, outcome)


def _result(match: Match, outcome: Outcome) -> Result:
    teams = match.state.scenario.teams()
    sides = {teams[seat] for seat in match.people() if seat in teams}
    if len(sides) != 1:
        return ""
    if sides.issubset(outcome.winners):
        return "won"
    behind = outcome.scores.get(sides.pop(), 0) < max(outcome.scores.values(), default=0)
    return "lost" if outcome.winners or outcome.lost or behind else "drawn"


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def key_of(connection: HTTPConnection) -> str:
    return connection.headers.get("authorization", "").removeprefix("Bearer ")


def hosting(connection: HTTPConnection) -> Hall:
    """The hall, for the host alone."""
    hall = hall_of(connection)
    if not hall.keys.is_host(key_of(connection)):
        raise HTTPException(403, "Only the host may do that, on their computer or by their link.")
    return hall


async def admit(connection: HTTPConnection, key: str | None = None) -> tuple[ServedTable, Viewer]:
    """The table that a request is for, and as whom: the key's own seat, or the `seat` asked for."""
    hall, name = hall_of(connection), connection.path_params["game"]
    key = key_of(connection) if key is None else key
    wrong_key = HTTPException(
        403, "This link is cancelled or mistyped. Ask the host for a new one."
    )
    is_host = hall.keys.is_host(key)
    if not (is_host or hall.is_open(name)):  # A wrong key must not cost the opening of a game.
        found = await to_thread.run_sync(hall.unopened, name, key)
        if found is None:
            raise wrong_key
    try:
        served = await hall.table(name)
    except (HTTPException, BadInput):
        if is_host:
            raise
        raise wrong_key from None
    if (holder := served.holder_of(hall.keys, key)) is None:
        raise wrong_key
    return served, served.table.admit(holder, connection.query_params.get("seat"))
