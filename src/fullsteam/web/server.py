"""Listening: on this machine alone, unless phones on the local network are to join."""

import mimetypes
import socket
import sys
from ipaddress import ip_address, ip_network
from typing import Final

import ifaddr
import uvicorn

from fullsteam.engine.errors import BadInput, quoted
from fullsteam.web.app import create_app
from fullsteam.web.hall import Hall

USUAL_PORT: Final = 8620
SPARE_PORTS: Final = 20


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on local networks, the likeliest for a phone first."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [
        ip for ip in found if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    if not usable:
        raise BadInput("--lan: this computer is on no network. Join one, or start a hotspot.")
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def listen(port: int | None, lan: bool) -> socket.socket:
    """A socket on `port`, or else on the first free one from the usual."""
    for candidate in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS) if port is None else [port]:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            cause = error.strerror
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"Port {candidate} cannot be used: {cause}. Choose another with --port.")


def read_proxy(written: str) -> str:
    try:
        return str(ip_network(written.strip(), strict=False))
    except ValueError:
        raise BadInput(
            f"--proxy: {quoted(written)} is not an IP address, such as 127.0.0.1."
        ) from None


def run(hall: Hall, listener: socket.socket, proxy: str = "127.0.0.1") -> None:
    """Forwarded headers count only from the `proxy`, and only with a public address."""
    # Some Windows registries call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    sys.setswitchinterval(0.001)  # A thinking bot gives way to other tables this often.
    config = uvicorn.Config(
        create_app(hall),
        log_level="warning",
        access_log=False,
        proxy_headers=bool(hall.public_url),
        forwarded_allow_ips=[proxy],
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
