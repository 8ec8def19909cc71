import dataclasses
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from fullsteam import BadInput, Match, load_game
from fullsteam.play.database import Database
from fullsteam.play.save import Save
from tests.play.duel import at_first_roll, duel, give_defaults, lines


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.fullsteam"


def bot_game(name="pulp/carrier-strike"):
    match = Match.start(load_game(name), 1)
    match.seat({"all": "tactical"})
    return match


@pytest.mark.parametrize("name", ["pulp/dogfight", "pulp/mibutt-island", "pulp/carrier-strike"])
def test_stopping_at_turn_three_changes_nothing(path, name):
    straight = bot_game(name)
    straight.advance()
    with bot_game(name) as match:
        match.advance(3)
        match.save_as(path)
    with Match.open(path) as match:
        assert match.turn == 4
        match.advance()
        assert (lines(match), match.outcome) == (lines(straight), straight.outcome)
    assert list(path.parent.iterdir()) == [path]


def test_a_bomb_in_flight_is_saved(path):
    with duel() as match:
        match.add_unit({"type": "cavemouth", "side": "blue", "x": 62, "y": 50})
        match.edit("r.large_bombs=1")
        give_defaults(match)
        match.order("fire:r", "large-bomb:2")
        match.order("fire:b", "hold")
        match.advance()
        match.save_as(path)
    with Match.open(path) as match:
        assert [due.unit for due in match.scene().due] == ["r-bomb"]
        match.seat({"all": "tactical"})
        match.advance(3)
        assert any("r attacks Cavemouth with a large bomb" in line for line in lines(match))


def test_half_set_dials_half_a_roll_and_undo_all_outlast_a_reopening(path):
    with duel() as match:
        match.save_as(path)
        match.order("dial:r2", "2B")
    with Match.open(path) as match:
        assert match.sealed("red") == {"dial:r2": "2B"}
        at_first_roll(match).roll("3 4")
    with Match.open(path) as match:
        match.roll("5 6")
        match.advance()
        assert any("4d10 [3 4 5 6]" in line for line in lines(match))
        match.undo()
    with Match.open(path) as match:
        assert (match.need.typed, match.can_redo) == ([3, 4], True)


def test_a_decimal_comma_is_the_same_after_three_saves(path):
    match = duel()
    match.edit("r.x=1,5 m")
    for number in "123":
        match.save_as(path.with_stem(number))
        match.close()
        match = Match.open(path.with_stem(number))
    with match:
        assert match.state.units["r"].x == pytest.approx(1500 / 25.4)


DIES_IN_MID_WRITE = """
import os, sys
from fullsteam import Match
match = Match.open(sys.argv[1])
match.advance(3)
connection = match.save._database.connection
connection.execute("PRAGMA cache_size = 0")
connection.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
match.step()
"""


def test_a_killed_process_loses_no_finished_step(path):
    with bot_game() as match:
        match.save_as(path)
    assert (
        subprocess.run([sys.executable, "-c", DIES_IN_MID_WRITE, path], check=False).returncode == 9
    )
    straight = bot_game()
    straight.advance(3)
    with Match.open(path) as match:
        assert (match.state, lines(match)) == (straight.state, lines(straight))
        assert match.step()


def test_a_file_is_never_overwritten(path):
    path.write_text("precious")
    with pytest.raises(BadInput, match="already exists"):
        duel().save_as(path)
    assert path.read_text() == "precious"


def test_a_second_writer_is_stopped(path):
    with duel() as first:
        first.save_as(path)
        with Match.open(path) as second:
            first.order("dial:r", "2F")
            with pytest.raises(BadInput, match="played on elsewhere"):
                second.order("dial:r", "5F")
    with Match.open(path) as match:
        assert match.sealed("red") == {"dial:r": "2F"}


@pytest.mark.parametrize(
    ("tampering", "message"),
    [
        ("PRAGMA user_version = 99", "Update Full Steam"),
        ("PRAGMA application_id = 1", "not a Full Steam save"),
        ("UPDATE papers SET version = 99", "later version of Pulp Flying"),
        ("UPDATE game SET ruleset = 'os.system'", "unknown rule set"),
        ("UPDATE steps SET snapshot = x'00'", "damaged"),
        ("DELETE FROM moments", "damaged"),
    ],
)
def test_a_save_that_cannot_be_opened_says_why(path, tampering, message):
    with duel() as match:
        match.save_as(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(tampering)
    with pytest.raises(BadInput, match=message):
        Match.open(path)


def test_a_save_cut_short_says_so(path):
    with duel() as match:
        match.save_as(path)
    path.write_bytes(path.read_bytes()[:6000])
    with pytest.raises(BadInput, match="damaged or cut short"):
        Match.open(path)


def test_an_old_save_is_upgraded_exactly_once(path):
    def upgrade(stored):
        stored["units"]["r"]["name"] += " II"

    with duel() as match:
        match.save_as(path)
        later = dataclasses.replace(match.rules, upgrades=[*match.rules.upgrades, upgrade])
    for _ in range(2):
        with Match(Save(Database.open(path), later)) as match:
            assert match.state.units["r"].name == "r II"
            give_defaults(match)


def test_opening_and_undoing_run_no_rule(path):
    with duel() as match:
        match.save_as(path)
        give_defaults(match)
        broken = dataclasses.replace(match.rules, apply=None, settle=None, enlist=None)
    with Match(Save(Database.open(path), broken)) as match:
        match.undo()
        match.redo()
        assert len(lines(match)) == 3
