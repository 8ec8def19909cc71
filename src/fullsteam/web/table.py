"""A table on the server: calls reach it one at a time, in a thread, and its news is posted."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from time import monotonic, time
from typing import Any, Final, TypeVar

from anyio import to_thread

from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.play.match import Match
from fullsteam.table import Table, Viewer
from fullsteam.web.clerk import Clerk
from fullsteam.web.keys import Keys
from fullsteam.web.notices import Notice
from fullsteam.web.post import Post

T = TypeVar("T")

Outbox = asyncio.Queue[bytes | None]
"""What a connected browser has yet to be sent. None tells it to hang up."""

BACKLOG: Final = 200  # A screen this far behind is dropped, and catches up when it reconnects.

log = logging.getLogger(__name__)


class ServedTable:
    """The threads are so that one table's bots never hold up another."""

    def __init__(self, path: Path, name: str, clerk: Clerk) -> None:
        self.name = name
        self.table = Table[Outbox](Match.open(path))
        self.used = monotonic()
        self._clerk = clerk
        try:
            self.post = clerk.posts.read(name, self.table.match.save.seed)
        except BadInput:
            self.table.close()
            raise
        self._lock = asyncio.Lock()
        self._holders: dict[Outbox, str | None] = {}
        self._bots: asyncio.Task[None] | None = None
        self._errands: set[asyncio.Task[bool]] = set()

    def holder_of(self, keys: Keys, key: str) -> str | None:
        return keys.seat_of(self.name, self.table.match.save.seed, key, self.post.reissued)

    async def join(self, outbox: Outbox, viewer: Viewer, holder: str | None = None) -> None:
        """The `holder` is the seat whose link it came by; None is the host."""
        self._holders[outbox] = holder
        await self._see_through(lambda: self.table.join(outbox, viewer))

    async def leave(self, outbox: Outbox) -> None:
        self._holders.pop(outbox, None)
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

    # Play over days.

    async def arrange(self, change: Callable[[Post], None]) -> None:
        """Change its Post, once that is safely written."""

        def write() -> None:
            change(post := copy_of(self.post))
            self._clerk.posts.write(self.name, post)
            self.post = post

        await self._see_through(write)

    async def cancel_link(self, seat: str) -> None:
        await self.arrange(lambda post: post.reissue(seat))
        for outbox in [outbox for outbox, holder in self._holders.items() if holder == seat]:
            await self.leave(outbox)
            outbox.put_nowait(None)

    async def attend(self) -> None:
        """Have a bot stand in for whoever's time has run out."""

        def hurry() -> None:
            for seat, deadline in self.post.deadlines(self._clerk.started).items():
                if deadline <= time():
                    self.table.stand_in(seat, self.post.waits[seat].mark)

        await self._see_through(hurry)

    async def notify(self, seat: str, trial: bool = False) -> bool:
        title, address = self.table.match.state.scenario.title, self.post.addresses.get(seat, "")
        sent = await self._clerk.send(Notice.of_turn(address, title, seat, self._clerk.link, trial))
        if sent == (seat in self.post.undelivered):
            await self.arrange(lambda post: post.note_delivery(seat, sent))
        return sent

    def _follow_waits(self) -> list[str]:
        """Note who is waited for, and say which of them are due a notice."""
        post, due = self.post, []
        if post.is_kept and not self.table.ready:
            before, now = copy_of(post), time()
            post.follow(
                self.table.waits(), self.table.match.players.friends, self.table.online, now
            )
            due = post.take_notices(now)
            try:
                if post != before:
                    self._clerk.posts.write(self.name, post)
            except BadInput as error:  # The game is saved, and can go on.
                log.warning("%s", error)
        self.table.deadlines = post.deadlines(self._clerk.started)
        return due

    # Changes.

    async def _see_through(self, change: Callable[[], None]) -> None:
        # Shielded, since a browser that hangs up must not stop the others from being told.
        await asyncio.shield(self._make(change))

    async def _make(self, change: Callable[[], T]) -> T:
        """Make a change, tell the screens, and wake the bots if it is their move."""
        news: dict[Outbox, bytes] = {}
        notices: list[str] = []

        def change_and_gather_news() -> T:
            try:
                return change()
            finally:  # Even a refused command may have got part of the way.
                notices.extend(self._follow_waits())
                news.update(self.table.news())

        async with self._lock:
            try:
                return await to_thread.run_sync(change_and_gather_news)
            finally:
                self.used = monotonic()
                for outbox, message in news.items():
                    self._post(outbox, message)
                for seat in notices:
                    self._errands.add(errand := asyncio.create_task(self.notify(seat)))
                    errand.add_done_callback(self._errands.discard)
                self._clerk.remind(self.name, self.post.next_due(self._clerk.started))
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
