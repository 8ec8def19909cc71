"""Undo, pause and trouble, as the screens meet them."""

import dataclasses

import pytest

from fullsteam import Match
from fullsteam.play.database import SaveError
from fullsteam.play.save import Save
from fullsteam.table import Forbidden, Table
from fullsteam.table.table import RETRY_SECONDS
from tests.table.club import HERDS, HUNT, stock, written


def remarks(screen):
    return [line["text"] for line in screen.known["game"]["remarks"]]


def test_undo_steps_back_past_a_bot_with_redo_intact():
    club = stock()
    red, blue, master = club.sit("red"), club.sit("blue"), club.sit("gm")
    next(_ for _ in club.play_out(red, blue) if red.known["scene"]["turn"] == 3)
    played = master.known["scene"], master.lines
    assert master.status["retrace"] == {"undo": "Blue's last order", "turn": 2, "redo": ""}
    master.do("seat", seat="blue", bot="tactical", dice=False)
    master.undo()
    master.do("seat", seat="blue", bot="random", dice=False)
    assert (red.status["paused"], bool(master.status["retrace"]["redo"])) == (True, True)
    assert master.known["scene"]["turn"] == 2
    master.do("redo", moment=master.status["moment"])
    assert (master.known["scene"], master.lines, red.status["paused"]) == (*played, False)
    master.undo()
    master.do("pause", paused=False)
    assert (master.known["scene"]["turn"], bool(master.status["retrace"]["redo"])) == (3, False)


def test_only_the_master_pauses_bots_and_they_go_on_when_told():
    club = stock(bots={"all": None})
    master, onlooker = club.sit("gm"), club.sit("")
    with pytest.raises(Forbidden):
        onlooker.do("pause", paused=True)
    club.table.play_on(seconds=0)
    master.do("pause", paused=True)
    assert (onlooker.status["paused"], onlooker.status["step"]) == (True, 2)
    master.do("pause", paused=False)
    assert onlooker.status["outcome"]


def test_only_its_own_player_is_told_which_order_was_unsealed():
    club = stock()
    red, blue, master = club.sit("red"), club.sit("blue"), club.sit("gm", "blue")
    for unit in ("red-2", "red-5"):
        red.do("order", prompt=f"dial:{unit}", answer="5F")
    master.do("undo", moment=2, whole_turn=True)
    told = "Taken back from Red: the order for Red 2 and the order for Red 5."
    assert (red.status["unsealed"], remarks(red)[-1]) == (told, told)
    for other in (blue, master):
        assert other.status["unsealed"] == ""
        assert remarks(other) == ["The game master goes back to the start of turn 1."]


def test_only_the_master_learns_what_a_secret_undo_took_back():
    club = written(HUNT.replace("LURKING", HERDS[0]))
    party, master = club.sit("party"), club.sit("gm")
    master.do("edit", settings=["lurker.x=180"])
    master.undo()
    assert set(remarks(master)) - set(remarks(party)) == {"The game master takes back an edit."}


def test_a_seat_stays_its_players_through_a_restart_until_the_master_sits_in_it(tmp_path):
    club = stock()
    club.table.match.save_as(tmp_path / "game")
    club.sit("red")
    club.table.close()
    club.table = Table(Match.open(tmp_path / "game"))
    assert club.sit("gm", "").status["claimed"] == ["red"]
    assert club.sit("gm", "red").status["claimed"] == []
    club.table.close()


@pytest.mark.parametrize("part", ["prompts", "advise", "scene", "view"])
def test_a_game_whose_rule_set_fails_still_opens_and_can_be_undone(part):
    club = stock()
    match = club.table.match
    sound = getattr(match.rules, part)

    def brittle(state, *more):
        if state.scenario.turns == 13:
            raise ZeroDivisionError("unlucky")
        return sound(state, *more)

    match.edit("scenario.turns=13")
    match.rules = dataclasses.replace(match.rules, **{part: brittle})
    match.save.rules, match._asked = match.rules, None
    red, master = club.sit("red"), club.sit("gm")
    assert club.play_on() == []
    assert red.status["trouble"] == "The game could not go on."
    assert master.status["trouble"].endswith("unlucky")
    master.undo()
    assert (red.status["trouble"], len(red.unanswered())) == ("", 6)
    assert len(red.known["scene"]["tokens"]) == 12


def test_play_goes_on_by_itself_once_a_step_can_be_saved(monkeypatch):
    def full(*_, **__):
        raise SaveError("The disk is full.")

    club = stock(bots={"all": None})
    master = club.sit("gm")
    with monkeypatch.context() as patch:
        patch.setattr(Save, "commit", full)
        assert club.play_on() == [RETRY_SECONDS]
        assert master.status["trouble"].endswith("The disk is full.")
    club.table.play_on()
    club.tell()
    assert (master.status["trouble"], master.status["step"] > 1) == ("", True)
