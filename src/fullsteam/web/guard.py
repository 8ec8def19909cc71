"""Keeps other web sites out: Host and Origin are checked, and pages may load nothing foreign."""

import re
from collections.abc import Collection
from ipaddress import ip_address
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.web.http import reply

LOOPBACK_NAMES: Final = ("localhost", "127.0.0.1", "[::1]")
HEADERS: Final = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}
# Forwarded, X-Forwarded-For, Via, X-Real-IP, CF-Connecting-IP, X-Original-Host and their like.
_PROXY_HEADER: Final = re.compile(r"forwarded|^via$|-(client)?ip$|^x-(original|envoy|proxy)")


def read_public_url(written: str) -> str:
    """As a browser gives it for an Origin."""
    try:
        parts = urlsplit(written.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise BadInput(f"--public-url: {quoted(written)} is not an address: {error}.") from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme != "https" or extras or not re.fullmatch(r"[a-z0-9.-]+", name):
        cause = "should be https:// and a name, with nothing after it, such as https://games.example.org"
        raise BadInput(f"--public-url: {quoted(written)} {cause}.")
    return f"https://{name}" + (f":{port}" if port not in (None, 443) else "")


def is_from_this_machine(scope: Scope) -> bool:
    """A proxy or tunnel connects from this machine too, but says that it speaks for another."""
    if any(_PROXY_HEADER.search(name) for name in Headers(scope=scope)):
        return False
    try:
        return ip_address(scope["client"][0]).is_loopback
    except (KeyError, TypeError, ValueError):
        return False


class Guard:
    """`hosts` are this machine's addresses on the local network, if it is serving that.

    Behind a proxy it has a `public_url` too, whose name the proxy may or may not pass on as the Host.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], public_url: str = "") -> None:
        self.app = app
        self.public_url = public_url
        self.hosts = {*LOOPBACK_NAMES, *hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                secret = scope["path"].startswith("/api/")
                headers.setdefault("cache-control", "no-store" if secret else "no-cache")
            await send(message)

        cause = None if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        if cause is None:
            await self.app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await reply({"error": cause}, 403)(scope, receive, send_guarded)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        is_public = f"https://{host.removesuffix(':443')}" == self.public_url
        if not is_public and (name if port.isdecimal() else host) not in self.hosts:
            return "The Host header does not name this server."
        origins = {self.public_url} if is_public else {self.public_url, f"http://{host}"}
        if "origin" in headers and headers["origin"].lower() not in origins - {""}:
            return "The request's Origin is another web site."
        return None
