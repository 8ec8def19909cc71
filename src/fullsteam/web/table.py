"""A table on the server: calls reach it one at a time, in a thread, and its news is posted."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Final, TypeVar

from anyio import to_thread

from fullsteam.play.match import Match
from fullsteam.table import Table, Viewer

T = TypeVar("T")

Outbox = asyncio.Queue[bytes | None]
"""What a connected browser has yet to be sent. None tells it to hang up."""

BACKLOG: Final = 200  # A screen this far behind is dropped, and catches up when it reconnects.


class ServedTable:
    """The threads are so that one table's bots never hold up another."""

    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self.table = Table[Outbox](Match.open(path))
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None

    async def join(self, outbox: Outbox, viewer: Viewer) -> None:
        await self._see_through(lambda: self.table.join(outbox, viewer))

    async def leave(self, outbox: Outbox) -> None:
        await self._see_through(lambda: self.table.leave(outbox))

    async def command(self, viewer: Viewer, command: Mapping[str, Any]) -> None:
        await self._see_through(lambda: self.table.command(viewer, command))

    async def ask(self, viewer: Viewer, question: Mapping[str, Any]) -> Any:
        answer = await self.read(lambda _: self.table.take_down(viewer, question))
        return await to_thread.run_sync(answer)

    async def read(self, look: Callable[[Match], T]) -> T:
        """Look at the whole truth while nothing changes it."""
        async with self._lock:
            return await to_thread.run_sync(look, self.table.match)

    async def close(self) -> None:
        async with self._lock:
            for outbox in self.table.screens:
                outbox.put_nowait(None)
            self.table.close()

    async def _see_through(self, change: Callable[[], None]) -> None:
        # Shielded, since a browser that hangs up must not stop the others from being told.
        await asyncio.shield(self._make(change))

    async def _make(self, change: Callable[[], T]) -> T:
        """Make a change, tell the screens, and wake the bots if it is their move."""
        news: dict[Outbox, bytes] = {}

        def change_and_gather_news() -> T:
            try:
                return change()
            finally:  # Even a refused command may have got part of the way.
                news.update(self.table.news())

        async with self._lock:
            try:
                return await to_thread.run_sync(change_and_gather_news)
            finally:
                for outbox, message in news.items():
                    self._post(outbox, message)
                if (self._bots is None or self._bots.done()) and self.table.ready:
                    self._bots = asyncio.create_task(self._play_on())

    def _post(self, outbox: Outbox, message: bytes) -> None:
        if outbox.qsize() > BACKLOG:
            self.table.leave(outbox)
            outbox.put_nowait(None)
        else:
            outbox.put_nowait(message)

    async def _play_on(self) -> None:
        while (pause := await self._make(self.table.play_on)) is not None:
            await asyncio.sleep(pause)
