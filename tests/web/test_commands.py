import asyncio
import json
import threading

import pytest

import fullsteam
from fullsteam.engine.errors import BadInput
from fullsteam.table import Viewer
from fullsteam.web.hall import Hall
from fullsteam.web.table import BACKLOG, Outbox
from tests.web.harness import in_its_own_loop

DIAL = {"do": "order", "step": 1, "prompt": "dial:red-1", "answer": "2F"}
RED = Viewer("red")


def test_a_repeated_or_stale_command_is_harmless(server):
    game = server.new_game(bots={"blue": None})
    red, master = server.seat(game, "red"), server.seat(game, "gm")
    for _ in range(2):
        assert red.command("order", step=1, prompt="dial:red-1", answer="2F").status_code == 200
    assert master.look()["status"]["moment"] == 1
    assert [master.command("undo", step=1, moment=1).status_code for _ in range(2)] == [200, 409]
    assert red.look()["status"]["sealed"] == {}
    keys = {"type": "eagle", "side": "red", "x": 5, "y": 5}
    assert [master.command("add", step=1, keys=keys).status_code for _ in range(2)] == [200, 409]
    assert red.command("order", step=1, prompt="dial:red-1", answer="5F").status_code == 409
    assert len(red.look()["scene"]["tokens"]) == 13


def test_a_refused_order_names_its_rule_and_the_master_may_allow_it(server):
    master = server.seat(server.new_game(), "gm")
    order = {"do": "order", "step": 1, "prompt": "dial:red-1", "answer": "1f"}
    refused = master.post("commands?seat=red", {"command": order})
    assert refused.status_code == 422
    assert refused.json()["rule"].startswith("pulp.movement.")
    assert master.post("commands?seat=red", {"command": order | {"allow": True}}).status_code == 200
    assert server.seat(master.game, "red").look()["status"]["sealed"] == {"dial:red-1": "1f"}


def test_a_bot_takes_over_a_seat_and_hands_it_back(server):
    game = server.new_game()
    red, blue = server.seat(game, "red"), server.seat(game, "blue")
    red.command("order", prompt="dial:red-1", answer="5F")
    red.command("seat", seat="red", bot="tactical", dice=False)
    blue.command("skip")
    blue.wait_for(lambda known: known["scene"]["turn"] == 2)
    assert "Red 1 flies 5F" in red.get("journal", format="text").text
    red.command("seat", seat="red", bot=None, dice=False)
    assert red.look()["status"]["waiting"] == {"red": 6, "blue": 6}


def test_a_repeated_roll_is_taken_once(server):
    roster = server.seat(server.new_game("", roster="pulp"), "gm")
    roster.command("rule", procedure="shoot", keys=["weapon=hmg", "target=eagle"], dice=True)
    key = roster.look()["status"]["need"]["key"]
    assert roster.command("reply", key=key, text="8 3 11").status_code == 400
    twice = [roster.command("reply", key=key, text="8 3 1 1").status_code for _ in range(2)]
    assert twice == [200, 409]
    assert roster.wait_for(lambda known: known["status"]["need"])["status"]["need"]["count"] == 1


def test_a_save_goes_out_and_comes_back(server):
    master = server.seat(server.new_game(), "gm")
    master.command("edit", settings=["red-1.wounds=1"])
    data = master.get("save").content
    copy = server.seat(server.host.post("uploads", content=data).json()["id"], "gm")
    assert copy.game != master.game
    assert copy.look()["story"] == master.look()["story"]
    cut = server.host.post("uploads?name=mine.fullsteam", content=data[: len(data) // 2])
    assert (cut.status_code, cut.json()["error"].partition(":")[0]) == (400, "mine.fullsteam")


def test_a_discarded_game_is_kept_in_the_bin(server):
    game = server.new_game()
    red = server.seat(game, "red")
    assert server.host.delete(f"games/{game}").status_code == 200
    assert list((server.folder / "bin").glob(f"{game}-*.fullsteam"))
    assert server.new_game(seed=8) == game
    assert red.get("who").status_code == 403


def test_a_table_takes_up_what_another_program_played(server):
    master = server.seat(server.new_game(), "gm")
    with fullsteam.Match.open(server.folder / f"{master.game}.fullsteam") as elsewhere:
        elsewhere.edit("red-1.wounds=1")
    assert "elsewhere" in master.command("edit", settings=["red-2.wounds=1"]).json()["error"]
    assert master.command("edit", settings=["red-2.wounds=1"]).status_code == 200
    assert master.get("journal", format="text").text.count("wounds from 0 to 1") == 2


def test_a_thinking_bot_holds_up_no_other_table(tmp_path, monkeypatch):
    hall, thinking, enough = Hall(tmp_path), threading.Event(), threading.Event()

    def ponder(*_):
        thinking.set()
        assert enough.wait(30)
        return False

    async def play():
        games = [fullsteam.Match.start(fullsteam.load_game("pulp/dogfight")) for _ in range(2)]
        games[0].seat({"all": None})
        slow, other = [await hall.table(hall.keep(match)) for match in games]
        monkeypatch.setattr(slow.table.match, "step", ponder)
        await slow.join(Outbox(), Viewer(""))
        await asyncio.to_thread(thinking.wait)
        await other.join(outbox := Outbox(), RED)
        await other.command(RED, DIAL)
        told = [outbox.get_nowait() for _ in range(2)]
        monkeypatch.undo()
        enough.set()
        await hall.close()
        return told

    assert b'"sealed":{"dial:red-1":"2F"}' in in_its_own_loop(play())[1]


async def dogfight_in(hall):
    return await hall.table(hall.keep(fullsteam.Match.start(fullsteam.load_game("pulp/dogfight"))))


def test_screens_hear_of_a_command_that_was_refused_half_way(tmp_path, monkeypatch):
    def fail(*_):
        raise BadInput("No such move.")

    async def play():
        served = await dogfight_in(hall := Hall(tmp_path))
        await served.join(outbox := Outbox(), RED)
        outbox.get_nowait()
        monkeypatch.setattr(served.table.match, "skip_ahead", fail)
        with pytest.raises(BadInput):
            await served.command(RED, DIAL | {"do": "skip"})
        assert json.loads(outbox.get_nowait())["status"]["sealed"] == {"dial:red-1": "2F"}
        await hall.close()

    in_its_own_loop(play())


def test_a_screen_that_falls_far_behind_is_hung_up_on(tmp_path):
    async def play():
        served = await dogfight_in(hall := Hall(tmp_path))
        await served.join(slow := Outbox(), RED)
        for _ in range(BACKLOG):
            slow.put_nowait(b"{}")
        await served.command(RED, DIAL)
        assert served.table.screens == []
        assert [slow.get_nowait() for _ in range(slow.qsize())][-2:] == [b"{}", None]
        await hall.close()

    in_its_own_loop(play())


def test_slow_odds_hold_up_no_command(tmp_path, monkeypatch):
    thinking, enough = threading.Event(), threading.Event()

    def ponder(_):
        thinking.set()
        assert enough.wait(30)
        return []

    async def play():
        served = await dogfight_in(hall := Hall(tmp_path))
        wish = {"ask": "previews", "prompt": "dial:red-1", "answers": ["2F"]}
        asked = asyncio.create_task(served.ask(RED, wish))
        assert await asyncio.to_thread(thinking.wait, 30)
        await served.command(RED, DIAL)
        assert not asked.done()
        enough.set()
        assert (await asked)[0]["ghost"]
        await hall.close()

    monkeypatch.setattr("fullsteam.table.previews.trial_odds", ponder)
    in_its_own_loop(play())


def test_a_ruling_offers_only_the_units_that_could_take_part(server):
    master = server.seat(server.new_game("", roster="steam"), "gm")
    for name, kind in (("Bess", "ironclad"), ("Rex", "tyrannosaurus")):
        master.command("add", keys={"type": kind, "name": name}).raise_for_status()
    gnaw = next(p for p in master.get("forms").json()["procedures"] if p["name"] == "gnaw")
    offered = {key["name"]: {"bess", "rex"} & set(key["choices"]) for key in gnaw["keys"]}
    assert (offered["vehicle"], offered["animal"]) == ({"bess"}, {"rex"})
