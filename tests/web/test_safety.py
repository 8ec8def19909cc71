import json
import re

import httpx
import pytest
from starlette.routing import Route
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from fullsteam.web.app import create_app
from fullsteam.web.hall import Hall
from tests.web.harness import Seat, in_its_own_loop

SEED = 918273645546372819
KEYLESS = ("/api/host", "/api/mine")  # The second is sent its keys in a list.


def api_routes(folder):
    for route in create_app(Hall(folder)).routes:
        if (
            isinstance(route, Route)
            and route.path.startswith("/api/")
            and route.path not in KEYLESS
        ):
            for method in route.methods - {"HEAD"}:
                yield method, route.path.removeprefix("/api/")


def test_every_route_wants_its_own_key(server, tmp_path):
    game, other = server.new_game(), server.new_game()
    red = server.seat(game, "red").key
    forged = b"gm".hex() + red[red.index(".") :]
    routes = list(api_routes(tmp_path))
    assert len(routes) > 20
    for key in ("", "guess", forged, server.seat(other, "gm").key):
        with server.client(key) as client:
            for method, path in routes:
                address = re.sub(r"{\w+(:\w+)?}", "1", path.replace("{game}", game))
                assert client.request(method, address, json={}).status_code == 403, address
        with pytest.raises(ConnectionClosedError, match="1008"), server.socket(game, key) as socket:
            socket.recv(30)


def test_a_seat_is_neither_the_master_nor_the_host(server):
    red = server.seat(server.new_game(), "red")
    for route in ("save", "invitations", "forms", "units/red-1/values"):
        assert red.get(route).status_code == 403
    assert red.get("journal", seat="blue").status_code == 403
    assert red.http.get("lobby").status_code == 403
    assert red.command("edit", settings=["blue-1.wounds=2"]).status_code == 403
    assert red.command("undo", moment=0).status_code == 403
    assert red.command("seat", seat="blue", bot="random", dice=False).status_code == 403
    assert red.command("order", prompt="dial:red-1", answer="1F", allow=True).status_code == 403
    assert red.command("order", prompt="dial:blue-1", answer="2F").status_code == 409
    assert red.post("previews", {"prompt": "dial:blue-1", "answers": ["2F"]}).status_code == 409
    with pytest.raises(ConnectionClosedError), server.socket(red.game, red.key, seat="gm") as line:
        line.recv(30)
    assert server.seat(red.game, "gm").look()["status"]["retrace"]["undo"] == ""


def test_games_that_differ_in_one_dial_look_the_same_to_the_other_seat(server):
    seen = []
    for dial in ("2B", "5F"):
        game = server.new_game(seed=SEED)
        server.seat(game, "red").command("order", prompt="dial:red-1", answer=dial)
        texts = []
        for name in ("blue", ""):
            seat = server.seat(game, name)
            texts += [json.dumps(seat.look())]
            routes = ("journal", "luck", "rules", "steps/1", "units/red-1/arcs")
            texts += [seat.get(route).raise_for_status().text for route in routes]
        wish = {"prompt": "dial:blue-1", "answers": ["2F"]}
        seen.append([*texts, server.seat(game, "blue").post("previews", wish).text])
    assert seen[0] == seen[1]
    assert json.loads(seen[0][0])["status"]["waiting"] == {"red": 5, "blue": 6}
    assert str(SEED) not in "".join(seen[0])


def test_other_web_sites_are_kept_out(server):
    game = server.new_game()
    assert "Host" in server.host.post("host", headers={"host": "other.example"}).json()["error"]
    foreign = server.host.post("host", headers={"origin": "http://other.example"})
    assert (foreign.status_code, "Origin" in foreign.json()["error"]) == (403, True)
    with pytest.raises(InvalidStatus), server.socket(game, server.key, "http://other.example"):
        pass
    policy = server.host.get(server.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_phone_gets_in_by_its_code_alone(tmp_path):
    """The application is called directly, as if from another machine on the network."""
    hall = Hall(tmp_path, ["table.example"])

    async def visit():
        phone = httpx.ASGITransport(create_app(hall), client=("192.0.2.7", 1))
        async with httpx.AsyncClient(transport=phone, base_url="http://table.example:80") as client:
            assert (await client.post("/api/host")).status_code == 403
            host = {"authorization": f"Bearer {hall.keys.host}"}
            made = await client.post("/api/games", json={"scenario": "pulp/dogfight"}, headers=host)
            game = f"/api/games/{made.json()['id']}"
            red = (await client.get(f"{game}/invitations", headers=host)).json()["red"]
            key = {"authorization": f"Bearer {red['links'][0].partition('key=')[2]}"}
            who = (await client.get(f"{game}/who", headers=key)).json()
        await hall.close()
        return red, who

    red, who = in_its_own_loop(visit())
    assert red["links"][0].startswith("http://table.example:80/#/table/dogfight-1?key=")
    assert red["codes"][0][0].startswith("11111110")  # A QR code's corner square.
    assert who == {"seat": "red", "master": False, "holder": None, "host": False}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "malformed"),
        (b"\xff\xfe", 400, "malformed"),
        (b'{"command": {"do": "explode", "step": 1}}', 400, "explode"),
        (b'{"command": {"do": "order", "step": "one"}}', 400, "step"),
        (b'{"command": {"do": "skip", "step": 1, "extra": 1}}', 400, "extra"),
        (b'{"command": {"do": "add", "step": 1, "keys": {"x": ' + b"[" * 100_000, 400, "malformed"),
        (b'{"command": {"do": "edit", "step": 1, "settings": ["red-1.x=far"]}}', 400, "far"),
        (b" " * 1_000_001, 413, "1 MB"),
    ],
    ids=range(8),
)
def test_a_bad_request_is_told_why(server, body, status, cause):
    refused = server.host.post(f"games/{server.new_game()}/commands", content=body)
    assert refused.status_code == status
    assert cause in refused.json()["error"]


def test_no_request_names_a_file_on_the_server(server, tmp_path):
    outside = tmp_path / "outside.toml"
    outside.write_text('ruleset = "pulp"')
    assert "unknown scenario" in server.host.post("games", json={"scenario": str(outside)}).text
    assert Seat(server, "..%2F..%2Foutside", server.key).get("who").status_code == 404
    content = server.host.post("editor/begin", json={"ruleset": "pulp"}).json()
    refused = server.host.post("editor/save", json={"content": content | {"roster": "../.secret"}})
    assert "outside the scenario's folder" in refused.json()["error"]


@pytest.mark.parametrize(
    "header",
    ["X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "Via", "X-Real-IP", "CF-Connecting-IP"],
)
def test_a_request_through_a_proxy_is_not_given_the_hosts_key(server, header):
    refused = server.client("").post("host", headers={header: "127.0.0.1"})
    assert refused.status_code == 403
    assert server.key not in refused.text


def test_with_no_proxy_a_socket_may_have_its_key_in_its_address(server):
    game = server.new_game()
    with server.dial(game, key=server.seat(game, "red").key) as socket:
        assert '"seat":"red"' in socket.recv(30)
