"""Everything one server looks after: its folder of games, the open tables, and who may come in."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from anyio import to_thread
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from fullsteam.engine.errors import BadInput
from fullsteam.play.database import SUFFIX
from fullsteam.play.match import Match
from fullsteam.play.shelf import free_path
from fullsteam.table import Viewer
from fullsteam.web.keys import Keys
from fullsteam.web.library import Library
from fullsteam.web.table import ServedTable


class Saved(Struct, frozen=True):
    """A line in the list of saved games. One that cannot be opened says why in `problem`."""

    id: str
    modified: float
    title: str = ""
    ruleset: str = ""
    roster: bool = False
    progress: str = ""
    problem: str = ""


class Hall:
    """`addresses` are where phones can reach this server; there are none unless it serves them."""

    def __init__(self, folder: Path, addresses: Sequence[str] = ()) -> None:
        self.folder = folder
        self.addresses = addresses
        self.keys = Keys(folder)
        self.library = Library(folder / "scenarios")
        self._tables: dict[str, ServedTable] = {}
        self._opening = asyncio.Lock()
        self._listed: dict[Path, Saved] = {}

    def saved(self) -> list[Saved]:
        """Every save in the folder, the latest first."""
        games = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            known = self._listed.get(path)
            if known is None or known.modified != path.stat().st_mtime:
                known = self._listed[path] = _summary(path)
            games.append(known)
        return sorted(games, key=lambda game: -game.modified)

    def keep(self, match: Match) -> str:
        """Save a match under a new name, which is returned, and close it."""
        with match:
            path = free_path(self.folder, match.state.scenario.title)
            match.save_as(path)
        return path.stem

    async def table(self, name: str) -> ServedTable:
        if name not in self._tables:
            async with self._opening:
                if name not in self._tables:
                    self._tables[name] = await to_thread.run_sync(ServedTable, self._path(name))
        return self._tables[name]

    async def discard(self, name: str) -> None:
        """Move a save to the `bin` folder, from which it can be fetched back by hand."""
        path = self._path(name)
        if served := self._tables.pop(name, None):
            await served.close()
        path.rename(free_path(self.folder / "bin", name))

    async def close(self) -> None:
        for served in self._tables.values():
            await served.close()

    def _path(self, name: str) -> Path:
        """Found by listing the folder, so that no name can lead out of it."""
        for path in self.folder.glob(f"*{SUFFIX}"):
            if path.stem == name:
                return path
        raise HTTPException(404, "There is no such game.")


def _summary(path: Path) -> Saved:
    modified = path.stat().st_mtime
    try:
        with Match.open(path) as match:
            scenario, outcome = match.state.scenario, match.outcome
            if not scenario.sides:
                progress = f"{len(match.state.in_play())} on the roster"
            else:
                progress = outcome.reason if outcome else f"Turn {match.turn} of {scenario.turns}"
            return Saved(
                path.stem, modified, scenario.title, match.rules.name, not scenario.sides, progress
            )
    except BadInput as error:
        return Saved(path.stem, modified, problem=str(error).replace(str(path), path.name))


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def _key(connection: HTTPConnection) -> str:
    if connection.scope["type"] == "websocket":  # Browsers cannot give a socket headers.
        return connection.query_params.get("key", "")
    return connection.headers.get("authorization", "").removeprefix("Bearer ")


def hosting(connection: HTTPConnection) -> Hall:
    """The hall, for the host alone."""
    hall = hall_of(connection)
    if not hall.keys.is_host(_key(connection)):
        raise HTTPException(403, "This needs the host's key. Open it on the host's computer.")
    return hall


async def admit(connection: HTTPConnection) -> tuple[ServedTable, Viewer]:
    """The table that a request is for, and as whom: the key's own seat, or the `seat` asked for."""
    hall, name, key = hall_of(connection), connection.path_params["game"], _key(connection)
    wrong_key = HTTPException(403, "That key does not open this game. Ask for a new link.")
    try:
        served = await hall.table(name)
    except (HTTPException, BadInput):
        if hall.keys.is_host(key):
            raise
        raise wrong_key from None
    holder = hall.keys.seat_of(name, served.table.match.save.seed, key)
    if holder is None:
        raise wrong_key
    return served, served.table.admit(holder, connection.query_params.get("seat"))
