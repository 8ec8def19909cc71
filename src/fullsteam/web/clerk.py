"""Keeps time for games that nobody has open, and sends their notices."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import time
from typing import Final

from fullsteam.web.notices import Notice
from fullsteam.web.post import PostBook

TICK_SECONDS: Final = 1.0
COURIERS: Final = 4

log = logging.getLogger(__name__)


class Clerk:
    """All that it holds of an idle game is when it is next due. `link` goes in each notice."""

    def __init__(self, folder: Path, link: str = "") -> None:
        self.posts = PostBook(folder)
        self.link = link
        self.started = time()
        # Each is looked at once, since it may have been played on while the server was away.
        self._due = dict.fromkeys(self.posts.names(), self.started)
        self._couriers = ThreadPoolExecutor(COURIERS, "notices")

    def remind(self, name: str, at: float | None) -> None:
        if at is None:
            self._due.pop(name, None)
        else:
            self._due[name] = at

    async def keep_time(self, attend: Callable[[str], Awaitable[None]]) -> None:
        """Have each game attended to as it falls due, for as long as the server runs."""
        while True:
            for name in [name for name, at in self._due.items() if at <= time()]:
                self._due.pop(name, None)
                try:
                    await attend(name)
                except Exception as error:  # Whatever is wrong with one game, the rest go on.
                    log.warning("%s was due, and could not be opened: %s", name, error)
            await asyncio.sleep(TICK_SECONDS)

    async def send(self, notice: Notice) -> bool:
        """On threads of its own, so that a slow service holds up no game."""
        try:
            return await asyncio.wrap_future(self._couriers.submit(notice.send))
        except Exception:
            return False

    def close(self) -> None:
        self._couriers.shutdown(wait=False, cancel_futures=True)
