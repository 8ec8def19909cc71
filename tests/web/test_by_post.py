"""A whole game by post, through a real proxy with TLS."""

import os

import pytest
from playwright.sync_api import expect

from fullsteam import Match
from tests.web.clicking import play_until, press
from tests.web.harness import NASTY_NAME, Server
from tests.web.proxy import CADDY, NAME, Proxy, free_port

TURNS = 3
NOT_WANTED = 'link[rel="icon"][href="/static/icon.svg"]'


@pytest.fixture
def site(tmp_path):
    if not CADDY:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed.")
    port = free_port()
    server = Server(tmp_path, public_url=f"https://{NAME}:{port}")
    try:
        proxy = Proxy(tmp_path / "caddy", port, server.port)
        yield server, proxy, f"https://{NAME}:{port}"
        proxy.stop()
    finally:
        server.stop()


class Player:
    """Their browser keeps what a browser keeps, and is open only during a visit."""

    def __init__(self, screens, url, phone):
        self.screens, self.url, self.phone, self.kept = screens, url, phone, None

    def open(self, address):
        options = {"ignore_https_errors": True, "storage_state": self.kept}
        return self.screens.open(address, phone=self.phone, **options)

    def close(self, page):
        self.kept = page.context.storage_state()
        page.context.close()

    def visit(self):
        """Go from their own page to the game that awaits them, and do all that is wanted."""
        page = self.open(f"{self.url}/#/games")
        expect(page).to_have_title("Your turn · Your games · Full Steam")
        page.get_by_role("region", name="Waiting for you").get_by_role("link").click()
        expect(page.locator(".table .token").first).to_be_visible()
        assert page.title().startswith("Your turn · ")
        play_until([page], NOT_WANTED, to_the_end=True)
        self.close(page)


def test_two_players_who_are_never_there_together(site, screens):
    server, proxy, url = site
    game = server.new_game()
    master = server.seat(game, "gm")
    master.command("edit", settings=[f"scenario.turns={TURNS}"]).raise_for_status()
    links = {seat: server.link(game, seat) for seat in ("red", "blue")}
    players = {seat: Player(screens, url, phone=seat == "red") for seat in links}
    for seat, link in links.items():
        assert link.startswith(f"{url}/#/table/{game}?key=")
        page = players[seat].open(link)
        press(page, '.drawer [data-key="Chat"]')
        page.get_by_label("Say something").fill(NASTY_NAME)
        page.keyboard.press("Enter")
        expect(page.locator(".chat bdi")).to_have_text([NASTY_NAME] * (1 + (seat == "blue")))
        players[seat].close(page)

    turn, restarts = 1, 0
    while True:
        known = master.wait_for(lambda k: k["status"]["waiting"] or k["status"]["outcome"])
        if known["status"]["outcome"]:
            break
        if known["scene"]["turn"] > turn:
            turn, restarts = known["scene"]["turn"], restarts + 1
            server.kill()
            server.start()
        players[min(known["status"]["waiting"])].visit()

    assert restarts == TURNS - 1
    page = players["red"].open(links["red"])
    expect(page.locator(".finale")).to_be_visible()
    assert not page.title().startswith("Your turn")
    with Match.open(server.folder / f"{game}.fullsteam") as match:
        assert match.outcome and not match.players.bots
        assert [said.seat for said in match.save.chat] == ["red", "blue"]
    assert f"/api/games/{game}/commands" in proxy.log
    for link in links.values():
        assert link.rpartition(".")[2] not in proxy.log


def test_only_the_printed_link_makes_a_host(site, screens):
    server, proxy, url = site
    with screens.expecting("403"):
        for address in (url, server.url):
            stranger = screens.open(address, ignore_https_errors=True)
            expect(stranger.get_by_text("host's link")).to_be_visible()
            assert not stranger.locator("[data-scenario]").count()
    host = screens.open(f"{url}/#/?key={server.key}", ignore_https_errors=True)
    host.click('[data-scenario="pulp/dogfight"]')
    host.get_by_role("button", name="Start the game").click()
    expect(host.locator(".table .token").first).to_be_visible()
    assert server.key not in host.url + proxy.log
