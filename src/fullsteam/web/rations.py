"""Shares the server out, so that no player can starve a table or the rest."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from fullsteam.web.hall import key_of
from fullsteam.web.http import reply

STORE: Final = 60.0  # Seconds of the server's attention that one may use at a stretch...
REFILL: Final = 0.5  # ...and get back each second.
A_REQUEST: Final = 0.01  # The least that one costs its key.
FROM_AN_ADDRESS: Final = 0.002  # What it costs the address that it came from, key or no key.
AT_ONCE: Final = 2
MOST_QUEUED: Final = 60
MOST_REMEMBERED: Final = 10_000
TOO_MUCH: Final = "That is more than one player's share of the server. Wait a little."


class Ration:
    def __init__(self) -> None:
        self.turns = asyncio.Semaphore(AT_ONCE)
        self.queued = 0
        self._left, self._as_of = STORE, monotonic()

    def spend(self, seconds: float) -> bool:
        """Say whether there was any left to spend."""
        now = monotonic()
        self._left, self._as_of = min(STORE, self._left + REFILL * (now - self._as_of)), now
        if self._left <= 0:
            return False
        self._left -= seconds
        return True


class Rations:
    """One for each key, and for each address. Those not heard from for longest are forgotten."""

    def __init__(self) -> None:
        self._rations: dict[Hashable, Ration] = {}
        self._held = Counter[Hashable]()

    def of(self, whose: Hashable) -> Ration:
        ration = self._rations.pop(whose) if whose in self._rations else Ration()
        self._rations[whose] = ration
        if len(self._rations) > MOST_REMEMBERED:
            del self._rations[next(iter(self._rations))]
        return ration

    def of_key(self, key: str, scope: Scope) -> Ration:
        """Onlookers have one key between them, and strangers none: they go by address."""
        is_shared = not key.partition(".")[0]
        return self.of((key[:300], address_of(scope) if is_shared else ""))

    @contextmanager
    def holding(self, what: Hashable, most: int) -> Iterator[None]:
        """Take one of so many places, such as sockets."""
        if self._held[what] >= most:
            raise HTTPException(429, TOO_MUCH)
        self._held[what] += 1
        try:
            yield
        finally:
            self._held[what] -= 1
            if not self._held[what]:
                del self._held[what]


def address_of(scope: Scope) -> str:
    return str((scope.get("client") or [""])[0])


class Rationing:
    """Charges each request, but the host's, for as long as it takes."""

    def __init__(self, app: ASGIApp, rations: Rations, is_host: Callable[[str], bool]) -> None:
        self.app = app
        self.rations = rations
        self.is_host = is_host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        key = key_of(HTTPConnection(scope))
        if self.is_host(key):
            return await self.app(scope, receive, send)
        # Other routes check no seat's key, so a made-up one must not earn a fresh ration.
        key = key if scope["path"].startswith("/api/games/") else ""
        ration = None if scope["path"].startswith("/static/") else self.rations.of_key(key, scope)
        # A key that is refused costs its address nothing, or it would starve the rest of its house.
        fair = ration is None or (ration.queued < MOST_QUEUED and ration.spend(A_REQUEST))
        if not (fair and self.rations.of(address_of(scope)).spend(FROM_AN_ADDRESS)):
            return await reply({"error": TOO_MUCH}, 429)(scope, receive, send)
        if ration is None:
            return await self.app(scope, receive, send)
        ration.queued += 1
        try:
            async with ration.turns:
                began = monotonic()
                await self.app(scope, receive, send)
                ration.spend(monotonic() - began)
        finally:
            ration.queued -= 1
