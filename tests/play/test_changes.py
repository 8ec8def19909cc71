"""A step is stored as its changes, and read back whole."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

import fullsteam
from fullsteam import BadInput, Match, load_game
from fullsteam.engine.copies import copy_of
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game


def carriages(units):
    placed = [
        {"type": "carriage", "side": "ab"[n % 2], "x": 100 + 100 * n, "y": 100 + 400 * (n % 2)}
        for n in range(units)
    ]
    table = {"width": 100 * units + 200, "height": 600, "sides": [{"id": "a"}, {"id": "b"}]}
    return read_game(Document("chase", {"ruleset": "gempunks", **table, "units": placed}))


def bots_at(game):
    match = Match.start(game, seed=1)
    match.seat({"all": None})
    return match


@pytest.mark.sampled
@pytest.mark.parametrize("name", fullsteam.scenarios())
def test_every_step_reads_back_as_it_was_and_no_later_step_alters_it(name):
    match, seen = bots_at(load_game(name)), []
    while match.turn < 5 and match.step():
        now = match.save.now
        seen.append((now, copy_of(now.state)))
        if len(seen) == 20:
            match.edit("scenario.turns=20")
    for now, state in seen:
        assert match.save.state_after(now.step) == state == now.state
        assert list(match.save.state_after(now.step).units) == list(state.units)


def test_a_game_opened_in_mid_round_throws_the_dice_that_it_would_have(tmp_path):
    straight, path = bots_at(load_game("gempunks/pirate-chase")), tmp_path / "game.fullsteam"
    straight.advance(5)
    with bots_at(load_game("gempunks/pirate-chase")) as match:
        match.save_as(path)
    while True:
        with Match.open(path) as match:
            if match.turn > 5:
                break
            match.step()
            expected = match.save.now
        with Match.open(path) as match:
            assert match.save.now == expected
    with Match.open(path) as match:
        assert match.journal() == straight.journal()


def test_ten_times_the_units_take_less_than_fifteen_times_the_bytes():
    def round_of(units):
        match = bots_at(carriages(units))
        before = len(match.save.image())
        match.advance(1)
        return len(match.save.image()) - before

    assert round_of(150) < 15 * round_of(15)


@pytest.mark.parametrize("since", ["itself", 999])
def test_changes_from_no_earlier_step_are_damage(tmp_path, since):
    with bots_at(carriages(6)) as match:
        for _ in range(4):
            match.step()
        match.save_as(path := tmp_path / "game.fullsteam")
        last = match.save.now.step
    loop = zlib.compress(json.dumps([last if since == "itself" else since, {}, {}]).encode())
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE steps SET snapshot = ? WHERE id = ?", (loop, last))
    with pytest.raises(BadInput, match="damaged"):
        Match.open(path)
