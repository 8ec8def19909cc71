import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from fullsteam.cli.output import say
from fullsteam.play.shelf import games_folder


def serve(
    *,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="8620, or the next free one.")
    ] = None,
    lan: Annotated[
        bool, Option("--lan", help="Let phones on this network join by QR code.")
    ] = False,
    public_url: Annotated[
        str | None,
        Option(metavar="https://NAME", help="Serve behind a reverse proxy or a tunnel."),
    ] = None,
    proxy: Annotated[
        str, Option(metavar="IP", help="Where that connects from. For another machine, add --lan.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    games_dir: Annotated[Path | None, Option(metavar="DIR", help="Where games are saved.")] = None,
) -> None:
    """Open the table in the browser. This is what runs when no command is given."""
    from fullsteam.web import server
    from fullsteam.web.guard import read_public_url
    from fullsteam.web.hall import Hall

    site, proxy = read_public_url(public_url) if public_url else "", server.read_proxy(proxy)
    hall = Hall(games_dir or games_folder(), server.lan_addresses() if lan else (), site)
    with server.listen(port, lan) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        if site:
            say(f"Full Steam is waiting at {address} for the proxy of {site}")
            address = f"{site}/#/?key={hall.keys.host}"
            say(f"The host's link, which opens everything: {address}")
        else:
            say(f"Full Steam is open at {address}")
        if lan and not site:
            say("To bring phones in, start a game and show them the codes under Seats.")
        say(f"Games are saved in {hall.folder} at every step. Ctrl-C stops the server.", flush=True)
        if not (no_browser or site):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run(hall, listener, proxy)
