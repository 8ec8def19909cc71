"""A server outlasts many games, and whatever turns up in its folder."""

import asyncio
import os
import sys
import time

import psutil
import pytest

import fullsteam
from fullsteam.web.hall import KEPT_OPEN, Hall
from tests.web.harness import in_its_own_loop

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Names must be Unicode elsewhere.")


def test_tables_that_nobody_is_at_are_closed(own_server):
    first = own_server.new_game()
    watched = own_server.new_game()
    own_server.seat(first, "red").look()
    with own_server.socket(watched, own_server.key) as screen:
        screen.recv(30)
        for _ in range(KEPT_OPEN + 10):
            with own_server.socket(own_server.new_game(), own_server.key) as passing:
                passing.recv(30)
        held = [file.path for file in psutil.Process(own_server.process.pid).open_files()]
        saves = [path for path in held if path.endswith(".fullsteam")]
        assert len(saves) == KEPT_OPEN + 1
        assert str(own_server.folder / f"{watched}.fullsteam") in saves
    assert own_server.seat(first, "red").look()["game"]["seat"] == "red"


def test_a_table_in_use_is_never_opened_twice(tmp_path):
    hall, game = Hall(tmp_path), fullsteam.load_game("pulp/dogfight")

    async def visit():
        names = [hall.keep(fullsteam.Match.start(game)) for _ in range(KEPT_OPEN + 2)]
        held = await hall.table(names[0])
        for name in names:
            await hall.table(name)
        assert await hall.table(names[0]) is held
        assert await held.read(lambda match: match.save.verify()) > 0
        await hall.close()

    in_its_own_loop(visit())


@linux_only
def test_odd_files_leave_the_lobby_standing(own_server):
    folder = own_server.folder
    own_server.add_scenario("broken", "ruleset = ")
    (folder / "dogfight-1.fullsteam").symlink_to(folder / "gone")
    (folder / "loop.fullsteam").symlink_to(folder / "loop.fullsteam")
    (folder / "folder.fullsteam").mkdir()
    os.mkfifo(folder / "pipe.fullsteam")
    os.mkfifo(folder / "scenarios" / "pipe.toml")
    (folder / "scenarios" / os.fsdecode(b"caf\xe9.toml")).write_text("ruleset = ")
    (folder / os.fsdecode(b"th\xe9.fullsteam")).write_text("no game")
    assert own_server.new_game() == "dogfight-2"
    lobby = own_server.host.get("lobby").json()
    assert {game["id"] for game in lobby["saved"] if game["problem"]} == {
        "dogfight-1",
        "loop",
        "folder",
        "pipe",
        "th~E9",
    }
    faulty = {offer["id"] for offer in lobby["scenarios"] if "problem" in offer}
    assert faulty == {"mine/broken", "mine/caf~E9"}
    assert own_server.host.get("games/th~E9/who").status_code == 400


@linux_only
def test_a_save_whose_name_is_not_unicode_can_be_played(own_server):
    made = own_server.folder / f"{own_server.new_game()}.fullsteam"
    made.rename(made.with_stem(os.fsdecode(b"caf\xe9")))
    (listed,) = own_server.host.get("lobby").json()["saved"]
    assert own_server.seat(listed["id"], "red").look()["game"]["seat"] == "red"


def test_an_idle_game_leaves_memory_and_its_deadline_is_still_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("fullsteam.web.hall.IDLE_SECONDS", 0.04)
    monkeypatch.setattr("fullsteam.web.clerk.TICK_SECONDS", 0.01)
    hall = Hall(tmp_path)
    name = hall.keep(fullsteam.Match.start(fullsteam.load_game("pulp/dogfight")))

    async def until(test):
        async with asyncio.timeout(30):
            while not test():
                await asyncio.sleep(0.01)

    async def leave_it():
        chores = asyncio.gather(hall.tidy(), hall.clerk.keep_time(hall.attend))
        await (await hall.table(name)).arrange(lambda post: post.set_hours(1))
        await until(lambda: not hall.is_open(name))
        for module in ("clerk", "table"):
            monkeypatch.setattr(f"fullsteam.web.{module}.time", lambda: time.time() + 3700)
        await until(lambda: hall.summary(hall.path(name)).progress.startswith("Turn 2"))
        chores.cancel()
        await hall.close()

    in_its_own_loop(leave_it())
