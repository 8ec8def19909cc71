"""One open game: commands go in one at a time, and every screen hears of the result."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Final, TypeVar

from anyio import to_thread

from fullsteam.play.database import SaveError
from fullsteam.play.match import Match
from fullsteam.web.feed import Feed, Frame, Viewer

T = TypeVar("T")

BURST_SECONDS: Final = 0.25  # Of bots' play between two updates of the screens.
PAUSE_SECONDS: Final = 1.6  # After a turn in which no person had a part, so that it can be watched.
BACKLOG: Final = 200  # A screen this far behind is dropped, and catches up when it reconnects.

log = logging.getLogger(__name__)


class Screen:
    """A connected browser. None in its outbox tells it to hang up."""

    def __init__(self, viewer: Viewer) -> None:
        self.feed = Feed(viewer)
        self.outbox: asyncio.Queue[bytes | None] = asyncio.Queue()


class Table:
    """All work on the match is done in a thread, so that one table's bots never hold up another."""

    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self.path = path
        self.frame = Frame(Match.open(path))
        self._lock = asyncio.Lock()
        self._screens: list[Screen] = []
        self._driver: asyncio.Task[None] | None = None
        self._trouble = ""

    @property
    def match(self) -> Match:
        return self.frame.match

    async def read(self, look: Callable[[Match], T]) -> T:
        async with self._lock:
            return await to_thread.run_sync(look, self.match)

    async def act(self, command: Callable[[Match], object]) -> None:
        """Carry out a command and tell the screens; then play on, if nobody is needed."""

        def work(match: Match) -> None:
            command(match)
            self._trouble = ""

        try:
            await self._change(work)
        finally:
            self._drive()

    async def join(self, viewer: Viewer) -> Screen:
        screen = Screen(viewer)
        async with self._lock:
            self._screens.append(screen)
        await self._change(lambda match: None)
        self._drive()
        return screen

    async def leave(self, screen: Screen) -> None:
        if screen in self._screens:
            self._screens.remove(screen)
            await self._change(lambda match: None)

    async def close(self) -> None:
        async with self._lock:
            screens, self._screens = self._screens, []
            for screen in screens:
                screen.outbox.put_nowait(None)
            self._trouble = "This game has been closed."
            self.match.close()

    async def _change(self, work: Callable[[Match], T]) -> T:
        # Shielded, since a browser that hangs up must not stop the others from being told.
        return await asyncio.shield(self._change_and_tell(work))

    async def _change_and_tell(self, work: Callable[[Match], T]) -> T:
        async with self._lock:
            screens = list(self._screens)
            news: list[bytes | None] = []

            def work_and_tell() -> T:
                try:
                    return work(self.match)
                except SaveError:
                    self._reopen()
                    raise
                finally:  # Even a refused command may have got part of the way.
                    news.extend(self._news(screens))

            try:
                return await to_thread.run_sync(work_and_tell)
            finally:
                for screen, message in zip(screens, news, strict=False):
                    self._post(screen, message)

    def _post(self, screen: Screen, message: bytes | None) -> None:
        if screen.outbox.qsize() > BACKLOG and screen in self._screens:
            self._screens.remove(screen)
            screen.outbox.put_nowait(None)
        elif message:
            screen.outbox.put_nowait(message)

    def _news(self, screens: list[Screen]) -> list[bytes | None]:
        if not screens:
            self.frame = Frame(self.match)
            return []
        self.frame.refresh()
        online = {each.feed.viewer.seat for each in screens if not each.feed.viewer.master}
        return [screen.feed.update(self.frame, online, self._trouble) for screen in screens]

    def _reopen(self) -> None:
        """Take up the file as it now is, which another program may have played on."""
        fresh = Match.open(self.path)
        self.match.close()
        self.frame = Frame(fresh)
        for screen in self._screens:
            screen.feed = Feed(screen.feed.viewer)

    def _drive(self) -> None:
        if self.match.ready and (self._driver is None or self._driver.done()):
            self._driver = asyncio.create_task(self._play_on())

    async def _play_on(self) -> None:
        """Take the steps that need nobody. A game between bots waits for somebody to watch it."""
        began = self.match.turn
        while self.match.ready and not self._trouble and (self._screens or self.match.people()):
            turn = self.match.turn
            await self._change(self._burst)
            if self.match.turn > turn and (turn > began or not self.match.people()):
                await asyncio.sleep(PAUSE_SECONDS if self._screens and self.match.ready else 0)

    def _burst(self, match: Match) -> None:
        turn, deadline = match.turn, monotonic() + BURST_SECONDS
        try:
            while (
                not self._trouble and match.step() and match.turn == turn and monotonic() < deadline
            ):
                pass
        except Exception as error:  # A fault in a rule must not lose the table: undo still works.
            log.exception("%s could not take a step", self.name)
            self._trouble = f"The game could not go on: {error}"
