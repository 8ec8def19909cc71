"""Notices, deadlines and a player's own list, against a receiver on loopback."""

import json
import queue
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fullsteam.web.post import GRACE, HOUR, Post
from tests.web.harness import Seat, Server

SITE = "https://table.example"
A_MOMENT = 0.2 / HOUR


class Receiver(ThreadingHTTPServer):
    """Keeps each notice under its path. Those for /stuck are answered only once it is `freed`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Letterbox)
        self.notices = {}
        self.freed = threading.Event()

    def box(self, name):
        return self.notices.setdefault(f"/{name}", queue.Queue())

    def address(self, name):
        return f"json://127.0.0.1:{self.server_port}/{name}"


class Letterbox(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.box(self.path[1:]).put(json.loads(body))
        stuck = self.path == "/stuck" and self.server.freed.wait(30)
        self.send_response(500 if stuck else 200)
        self.end_headers()

    def log_message(self, *words):
        pass


@pytest.fixture
def receiver():
    with Receiver() as listening:
        threading.Thread(target=listening.serve_forever, args=[0.05]).start()
        yield listening
        listening.freed.set()
        listening.shutdown()


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    direct = {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    server = Server(tmp_path_factory.mktemp("games"), direct, public_url=SITE)
    yield server
    server.stop()


def arrange(server, game, **wanted):
    return Seat(server, game, server.key).post("post", wanted)


def give_orders(seat, dial=None):
    """By way of the game master's screen, so that the seat itself is never seen online."""
    master = Seat(seat.server, seat.game, seat.server.key)
    name = seat.get("who").json()["seat"]
    if dial:
        step = master.look()["status"]["step"]
        seat.command("order", step, prompt=f"dial:{name}-1", answer=dial).raise_for_status()
    master.command("hasten", seat=name).raise_for_status()


def eventually(look):
    for _ in range(600):
        if seen := look():
            return seen
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def test_one_notice_for_each_wait_and_none_tells_a_secret(public, receiver):
    told = []
    for dial in ("2B", "5F"):
        game, box = public.new_game(), receiver.box(dial)
        red, blue = public.seat(game, "red"), public.seat(game, "blue")
        arrange(public, game, seat="blue", address=receiver.address(dial)).raise_for_status()
        notices = [box.get(timeout=30)]
        give_orders(red, dial)
        red.command("say", 0, text=f"I chose {dial}.", aside=True).raise_for_status()
        public.kill()
        public.start()
        give_orders(blue)
        notices.append(box.get(timeout=30))
        # A trial goes the same way, so any notice too many would have come before it.
        Seat(public, game, public.key).post("post/trial", {"seat": "blue"}).raise_for_status()
        assert box.get_nowait()["title"].startswith("A test") and box.empty()
        assert blue.key.partition(".")[2] not in str(notices)
        told.append(notices)
    assert told[0] == told[1]
    assert told[0][0]["title"].startswith("Your turn in ")
    assert told[0][0]["message"] == f"The game is waiting for Blue. {SITE}/#/games"


def test_a_notice_that_hangs_and_fails_holds_nothing_up(public, receiver):
    game = public.new_game()
    red, host = public.seat(game, "red"), Seat(public, game, public.key)
    arrange(public, game, seat="red", address=receiver.address("stuck")).raise_for_status()
    receiver.box("stuck").get(timeout=30)
    give_orders(red)
    assert host.look()["status"]["waiting"] == {"blue": 6}
    receiver.freed.set()
    assert eventually(lambda: host.get("post").json()["undelivered"]) == ["red"]
    assert "could not be delivered" in host.post("post/trial", {"seat": "red"}).json()["error"]


def test_only_the_host_gives_an_address_or_sees_one(public, receiver):
    game, address = public.new_game(), receiver.address("private")
    for name in ("red", "gm", ""):
        seat = public.seat(game, name)
        assert seat.post("post", {"seat": "red", "address": address}).status_code == 403
        assert seat.post("post/trial", {"seat": "red"}).status_code == 403
    assert "Apprise knows" in arrange(public, game, seat="red", address="ann@example").text
    assert "unknown seat" in arrange(public, game, seat="green", address=address).text
    assert receiver.box("private").empty()
    assert arrange(public, game, seat="red", address=address).json()["addresses"] == {
        "red": address
    }
    master = public.seat(game, "gm")
    assert "private" not in json.dumps(master.look())
    assert b"private" not in master.get("save").content


def test_a_bot_gives_the_one_order_that_is_late(public):
    game = public.new_game()
    red, host = public.seat(game, "red"), Seat(public, game, public.key)
    give_orders(red)
    step = host.look()["status"]["step"]
    arrange(public, game, hours=A_MOMENT).raise_for_status()
    host.wait_for(lambda known: known["status"]["step"] > step)
    arrange(public, game, hours=None).raise_for_status()
    known = host.look()
    assert known["game"]["remarks"][0]["text"].startswith("Time has run out for Blue")
    assert not any(seat["bot"] for seat in known["game"]["seats"])
    assert known["status"]["deadlines"] == {}


def test_a_players_list_says_which_games_await_them(public):
    games = [public.new_game() for _ in range(3)]
    seats = [public.seat(game, "red") for game in games]
    give_orders(seats[1])
    arrange(public, games[0], hours=24).raise_for_status()
    links = [{"game": seat.game, "key": seat.key} for seat in seats]
    links[2]["key"] = seats[0].key
    waiting, done, wrong = public.client("").post("mine", json={"links": links}).json()
    assert (waiting["awaited"], done["awaited"], wrong) == (True, False, None)
    assert waiting["until"] == pytest.approx(time.time() + 24 * HOUR, abs=600)
    assert (waiting["seat"], waiting["progress"]) == ("red", done["progress"])


def test_somebody_who_has_the_game_open_is_given_time_before_a_notice():
    post = Post(game="", addresses={"red": "a", "blue": "b"})
    post.follow({"red": "1", "blue": "1"}, {}, {"red"}, now=0)
    assert [post.take_notices(now) for now in (0, 1, GRACE, HOUR)] == [["blue"], [], ["red"], []]


def test_nobodys_time_runs_out_while_the_server_is_away():
    post = Post(game="", hours=24)
    post.follow({"red": "1"}, {}, (), now=0)
    post.follow({"red": "1", "blue": "1"}, {}, (), now=HOUR)
    assert post.deadlines(serving_since=0) == {"red": 24 * HOUR, "blue": 25 * HOUR}
    assert post.deadlines(serving_since=100 * HOUR) == {"red": 101 * HOUR, "blue": 101 * HOUR}


def test_a_friend_gets_the_notices_of_a_seat_that_they_play_for(public, receiver):
    game = public.new_game("pulp/mibutt-island")
    host = Seat(public, game, public.key)
    host.command(
        "seat", seat="navy", bot=None, dice=False, friend="rocket-corps"
    ).raise_for_status()
    host.command("hasten", seat="rocket-corps").raise_for_status()
    for seat in ("navy", "rocket-corps"):
        arrange(public, game, seat=seat, address=receiver.address(seat)).raise_for_status()
    assert receiver.box("rocket-corps").get(timeout=30)["title"].startswith("Your turn")
    assert receiver.box("navy").empty()


def test_a_rematch_keeps_the_arrangements_and_is_offered_to_the_same_players(public, receiver):
    game = public.new_game()
    host, red = Seat(public, game, public.key), public.seat(game, "red")
    arrange(public, game, hours=24).raise_for_status()
    arrange(public, game, seat="red", address=receiver.address("red")).raise_for_status()
    again = Seat(public, host.post("rematch", {}).json()["id"], public.key)
    assert again.get("post").json() == host.get("post").json()

    def sequel(seat):
        links = {"links": [{"game": game, "key": seat.key}]}
        return seat.http.post("mine", json=links).json()[0]["sequel"]

    assert sequel(red) == {"game": again.game, "key": public.seat(again.game, "red").key}
    assert sequel(public.seat(game, "gm")) is sequel(public.seat(game, "")) is None
    again.post("reissue", {"seat": "red"}).raise_for_status()
    assert sequel(red) is None
