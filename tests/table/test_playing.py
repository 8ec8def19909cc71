"""Whole games, and the commands that make them."""

import json
import subprocess
import sys

import pytest

from fullsteam import BadInput, Illegal, Match
from fullsteam.table import Forbidden, Stale
from tests.play.duel import DUEL
from tests.table.club import stock, written


@pytest.mark.parametrize("name", ["pulp/dogfight", "steam/back-for-tea", "gempunks/carriage-heist"])
def test_a_game_played_from_the_news_alone_is_the_game_that_the_match_plays(name):
    club = stock(name)
    alone = Match.start(club.table.match.game, seed=7)
    players = [club.sit(seat) for seat in [*alone.people(), "gm"]]
    onlooker = club.sit("")
    assert len(list(club.play_out(*players))) > 3

    while not alone.outcome:
        if alone.need:
            alone.answer(alone.need.default)
        for prompt in alone.waiting():
            alone.order(prompt.id, prompt.default)
        alone.advance()
    for screen in [*players, onlooker]:
        assert screen.texts == [line.text for line in alone.journal(screen.viewer.seat)]
        assert screen.status["outcome"]["reason"] == alone.outcome.reason
        latecomer = club.sit(screen.viewer.seat)
        assert (latecomer.known, latecomer.lines) == (screen.known, screen.lines)
    assert not any(json.loads(news).get("prompts") for news in onlooker.heard)


def test_a_screen_is_told_only_what_has_changed():
    club = stock()
    red, blue, _ = club.sit("red"), club.sit("blue"), club.sit("gm", "blue")
    assert set(json.loads(blue.heard[0])) == {"game", "scene", "prompts", "status", "story", "talk"}
    assert club.table.news() == {}
    red.do("order", prompt="dial:red-1", answer="2F")
    assert set(json.loads(blue.heard[-1])) == {"status"}
    assert red.status["online"] == ["blue", "red"]
    club.table.leave(blue)
    assert blue not in club.table.screens
    club.tell()
    assert red.status["online"] == ["red"]


def test_real_dice_are_asked_of_their_own_seat_and_taken_once():
    club = written(DUEL, dice=["red"])
    red, blue = club.sit("red"), club.sit("blue")
    next(_ for _ in club.play_out(red, blue) if red.status["need"])
    need = red.status["need"]
    assert (need["count"], need["sides"]) == (4, 10)
    assert (blue.status["need"], blue.status["waiting"]) == (None, {"red": 1})
    with pytest.raises(Forbidden, match="the seat that was asked"):
        blue.do("reply", key=need["key"], text="1 1 1 1")
    red.do("reply", key=need["key"], text="1 2 3 1")
    with pytest.raises(Stale):
        red.do("reply", key=need["key"], text="1 2 3 1")
    list(club.play_out(red, blue))
    shot = next(line for line in blue.lines if line["kind"] == "attacked" and line["unit"] == "r")
    assert shot["rolls"][0]["faces"] == [1, 2, 3, 1]


def test_a_repeated_order_changes_nothing_and_a_stale_one_is_refused():
    club = stock(bots={"blue": None})
    red, master = club.sit("red"), club.sit("gm")
    for _ in range(2):
        red.do("order", prompt="dial:red-1", answer="2F")
    assert master.status["moment"] == 1
    red.do("skip")
    before = len(master.heard)
    for command, details in [("order", {"prompt": "dial:red-1", "answer": "5F"}), ("skip", {})]:
        with pytest.raises(Stale, match="moved on"):
            red.do(command, step=1, **details)
    assert len(master.heard) == before


@pytest.mark.parametrize(
    ("seat", "command", "details", "refusal"),
    [
        ("red", "order", {"prompt": "dial:blue-1", "answer": "2F"}, Stale),
        ("red", "skip", {"prompt": "dial:blue-1", "answer": "2F"}, Stale),
        ("", "order", {"prompt": "dial:blue-1", "answer": "2F"}, Stale),
        ("red", "order", {"prompt": "dial:red-1", "answer": "1F"}, Illegal),
        ("red", "order", {"prompt": "dial:red-1", "answer": "1F", "allow": True}, Forbidden),
        ("red", "seat", {"seat": "blue", "bot": "random", "dice": False}, Forbidden),
        ("", "seat", {"seat": "", "bot": "random", "dice": False}, Forbidden),
        ("red", "undo", {"moment": 0}, Forbidden),
        ("red", "redo", {"moment": 0}, Forbidden),
        ("red", "edit", {"settings": ["blue-1.wounds=1"]}, Forbidden),
        ("red", "add", {"keys": {"type": "eagle", "side": "red"}}, Forbidden),
        ("red", "remove", {"unit": "blue-1"}, Forbidden),
        ("red", "rule", {"procedure": "roll", "keys": ["dice=d6"]}, Forbidden),
    ],
)
def test_a_seat_does_only_what_is_its_own_to_do(seat, command, details, refusal):
    club = stock()
    screen, save = club.sit(seat), club.table.match.save
    before = save.revision
    with pytest.raises(refusal):
        screen.do(command, **details)
    assert save.revision == before


def test_only_the_game_master_sits_in_another_seat():
    club = stock()
    for seat in ("blue", "gm", ""):
        with pytest.raises(Forbidden):
            club.sit("red", seat)
    with pytest.raises(BadInput, match="unknown seat 'green'"):
        club.sit("gm", "green")
    club.sit("gm", "red").do("order", prompt="dial:red-1", answer="1F", allow=True)
    assert club.sit("red").status["sealed"] == {"dial:red-1": "1f"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([], "Expected `object`"),
        ({"step": 1}, "`do`"),
        ({"do": "explode", "step": 1}, "explode"),
        ({"do": "skip", "step": "one"}, "step"),
        ({"do": "skip", "step": 1, "extra": 1}, "extra"),
    ],
)
def test_a_malformed_command_is_told_why(command, cause):
    table = stock().table
    with pytest.raises(BadInput, match=cause):
        table.command(table.admit("gm"), command)


def test_undo_and_redo_reach_every_screen():
    club = stock(bots={"blue": None})
    red, master = club.sit("red"), club.sit("gm")
    opening = red.known["scene"], red.lines
    red.do("skip")
    later = red.known["scene"], red.lines
    assert later[0] != opening[0] and later[1] != opening[1]
    master.undo()
    assert (red.known["scene"], red.lines) == opening
    with pytest.raises(Stale):
        master.do("undo", moment=1)
    master.do("redo", moment=0)
    assert (red.known["scene"], red.lines) == later


def test_news_is_right_however_many_commands_came_since_the_last():
    club = stock()
    master = club.sit("gm")
    master.do("edit", settings=["scenario.turns=20"])
    club.table.command(master.viewer, {"do": "undo", "step": 2, "moment": 1})
    club.table.command(master.viewer, {"do": "edit", "step": 1, "settings": ["scenario.turns=30"]})
    club.tell()
    assert master.texts == [line.text for line in club.table.match.journal()]
    assert "to 30" in master.texts[-1]


def test_a_table_takes_up_what_another_program_played(tmp_path):
    club = stock()
    club.table.match.save_as(path := tmp_path / "game.fullsteam")
    master = club.sit("gm")
    with Match.open(path) as elsewhere:
        elsewhere.edit("red-1.wounds=1")
    with pytest.raises(BadInput, match="elsewhere"):
        master.do("edit", settings=["red-2.wounds=1"])
    master.do("edit", settings=["red-2.wounds=1"])
    assert "".join(master.texts).count("wounds from 0 to 1") == 2
    club.table.close()


ONE_TURN = """
import json, sys
import fullsteam
from fullsteam.table import Table

match = fullsteam.Match.start(fullsteam.load_game("pulp/dogfight"), seed=1)
match.seat({"blue": None})
table = Table(match)
table.join("phone", red := table.admit("red"))
known = json.loads(table.news()["phone"])
table.ask(red, {"ask": "previews", "prompt": "dial:red-1", "answers": ["2F"]})
while known["scene"]["turn"] == 1:
    for prompt in known["prompts"]:
        order = {"do": "order", "prompt": prompt["id"], "answer": prompt["default"]}
        table.command(red, order | {"step": known["status"]["step"]})
    while table.play_on() is not None:
        pass
    known |= json.loads(table.news()["phone"])
print(*sys.modules)
"""


def test_a_turn_is_played_with_no_transport_imported():
    played = subprocess.run(
        [sys.executable, "-c", ONE_TURN], capture_output=True, text=True, check=True, timeout=120
    )
    imported = set(played.stdout.split())
    assert "fullsteam.table" in imported
    assert not imported & {
        "starlette",
        "anyio",
        "uvicorn",
        "asyncio",
        "websockets",
        "fullsteam.web",
    }
