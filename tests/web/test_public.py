"""A server that is left open to the internet: its address, its links and its limits."""

import json
import socket
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import fullsteam
from fullsteam import BadInput
from fullsteam.web import rations, sockets
from fullsteam.web.app import create_app
from fullsteam.web.guard import read_public_url
from fullsteam.web.hall import Hall
from fullsteam.web.server import read_proxy
from tests.web.harness import Server, in_its_own_loop

SITE = "https://table.example"


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("games"), public_url=SITE)
    yield server
    server.stop()


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        (" https://Table.Example/ ", SITE),
        ("https://table.example:443", SITE),
        ("https://table.example:8443", f"{SITE}:8443"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_an_address_is_taken_as_a_browser_gives_it(written, origin):
    assert read_public_url(written) == origin


@pytest.mark.parametrize(
    "written",
    [
        "table.example",
        "http://table.example",
        f"{SITE}/games",
        f"{SITE}:x",
        "https://",
        "https://[",
    ],
)
def test_any_other_address_is_refused(written):
    with pytest.raises(BadInput, match="--public-url"):
        read_public_url(written)


def test_a_proxy_is_named_by_its_address():
    assert read_proxy("10.0.0.5") == "10.0.0.5/32"
    with pytest.raises(BadInput, match="--proxy"):
        read_proxy("caddy")


def test_nobody_is_the_host_for_being_local(public):
    refused = public.client("").post("host")
    assert refused.status_code == 403
    assert public.key not in refused.text


def test_links_and_checks_follow_the_public_address(public):
    game = public.new_game()
    red = public.host.get(f"games/{game}/invitations").json()["red"]
    assert red["links"][0].startswith(f"{SITE}/#/table/{game}?key=") and red["codes"]

    def status(**headers):
        return public.host.get("lobby", headers=headers).status_code

    assert status(host="table.example", origin=SITE) == status(origin=SITE) == 200
    assert status(host="other.example") == status(host="table.example:8443") == 403
    assert status(host="table.example", origin="http://table.example") == 403
    assert status(host="other.example", **{"x-forwarded-host": "table.example"}) == 403
    assert public.host.get("lobby").headers["referrer-policy"] == "no-referrer"


def test_a_game_masters_link_is_not_the_hosts(public):
    master = public.seat(public.new_game(), "gm")
    assert master.http.post("games", json={"scenario": "pulp/dogfight"}).status_code == 403
    for route, body in [("rematch", {}), ("post", {"hours": 1}), ("reissue", {"seat": "red"})]:
        assert master.post(route, body).status_code == 403
    assert master.get("post").status_code == 403


def test_one_link_is_cancelled_and_stays_so(own_server):
    game = own_server.new_game()
    old, blue, host = own_server.seat(game, "red"), own_server.seat(game, "blue"), own_server.host
    with own_server.socket(game, old.key) as line, pytest.raises(ConnectionClosed):
        line.recv(30)
        host.post(f"games/{game}/reissue", json={"seat": "red"}).raise_for_status()
        while True:
            line.recv(30)
    new = own_server.seat(game, "red")
    for _ in range(2):
        assert [seat.get("who").status_code for seat in (old, new, blue)] == [403, 200, 200]
        own_server.kill()
        own_server.start()


def test_a_damaged_record_revives_no_link(tmp_path):
    hall, game = Hall(tmp_path), fullsteam.load_game("pulp/dogfight")
    name = hall.keep(fullsteam.Match.start(game, 7))
    first = hall.keys.for_seat(name, 7, "red", {})
    assert hall.unopened(name, first)
    (tmp_path / ".post").mkdir()
    (tmp_path / ".post" / f"{name}.json").write_text("{")
    assert hall.unopened(name, first) is None
    with pytest.raises(BadInput, match=f"{name}.json: cannot be read"):
        in_its_own_loop(hall.table(name))


def test_a_seat_has_so_many_screens_and_takes_none_of_anothers(public):
    game = public.new_game()
    red, blue = public.seat(game, "red"), public.seat(game, "blue")
    with ExitStack() as lines:
        for _ in range(sockets.MOST_A_SEAT):
            assert json.loads(lines.enter_context(public.socket(game, red.key)).recv(30))
        with pytest.raises(ConnectionClosed, match="1008"):
            red.look()
        assert blue.look()["game"]["seat"] == "blue"


def test_a_flood_from_one_player_is_refused_and_costs_the_others_nothing(tmp_path, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(rations, "monotonic", lambda: clock[0])
    monkeypatch.setattr(rations, "STORE", 19.5 * rations.A_REQUEST)
    hall = Hall(tmp_path)

    async def flood():
        line = httpx.ASGITransport(create_app(hall))
        async with httpx.AsyncClient(transport=line, base_url="http://127.0.0.1/api/") as client:
            host = {"authorization": f"Bearer {hall.keys.host}"}
            made = await client.post("games", json={"scenario": "pulp/dogfight"}, headers=host)
            game = f"games/{made.json()['id']}"
            links = (await client.get(f"{game}/invitations", headers=host)).json()

            async def ask(seat):
                key = links[seat]["links"][0].partition("key=")[2]
                asked = await client.get(f"{game}/who", headers={"authorization": f"Bearer {key}"})
                return asked.status_code

            assert [await ask("red") for _ in range(200)] == [200] * 20 + [429] * 180
            assert await ask("blue") == 200
            strangers = [
                await client.post("mine", json={"links": []}, headers={"authorization": f"{n}.x"})
                for n in range(21)
            ]
            assert [asked.status_code for asked in strangers] == [200] * 20 + [429]
            clock[0] += 1
            assert await ask("red") == 200
        await hall.close()

    in_its_own_loop(flood())


@pytest.mark.parametrize(("proxy", "counts"), [("127.0.0.1", True), ("192.0.2.1", False)])
def test_a_forwarded_address_counts_only_from_the_proxy(tmp_path, proxy, counts):
    """Sockets that have given no key are limited by address."""
    server = Server(tmp_path, public_url=SITE, proxy=proxy)
    try:
        game = server.new_game()
        with ExitStack() as lines:
            for _ in range(sockets.MOST_UNKNOWN):
                lines.enter_context(server.dial(game, {"x-forwarded-for": "192.0.2.7"}))
            try:
                with server.dial(game, {"x-forwarded-for": "192.0.2.8"}):
                    let_in = True
            except InvalidStatus:
                let_in = False
        assert let_in == counts
    finally:
        server.stop()


def test_a_phone_that_hangs_up_in_mid_request_is_no_fault(own_server):
    with socket.create_connection(("127.0.0.1", own_server.port)) as line:
        line.sendall(b"POST /api/mine HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert own_server.host.get("lobby").is_success
    assert own_server.host.get("lobby").is_success
    assert (own_server.folder / "errors.txt").read_text() == ""
