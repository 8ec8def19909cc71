"""Kills, full disks, rival processes and damaged files lose no finished step."""

import multiprocessing
import random
import sqlite3
import sys
import time
import zlib
from contextlib import closing, suppress

import pytest

from benchmarks import saves
from fullsteam import BadInput, Match, load_game
from tests.play import mishaps

forking = pytest.mark.skipif(sys.platform == "win32", reason="Needs fork and resource limits.")


def bot_game():
    match = Match.start(load_game("pulp/dogfight"), seed=1)
    match.seat({"all": "tactical"})
    return match


@pytest.fixture(scope="module")
def straight():
    """The game as it goes when nothing happens to it."""
    with bot_game() as match:
        match.advance()
        yield match


@pytest.fixture
def path(tmp_path):
    with bot_game() as match:
        match.save_as(tmp_path / "game.fullsteam")
    return tmp_path / "game.fullsteam"


@pytest.fixture(scope="module")
def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["fullsteam", "fullsteam.rulesets.pulp"])
    return context


class Child:
    def __init__(self, processes, target, path, *more):
        self.reports, sender = processes.Pipe(duplex=False)
        self.process = processes.Process(target=target, args=(path, sender, *more), daemon=True)
        self.process.start()
        sender.close()

    def rest(self):
        """All that it has yet to report."""
        reported = []
        with self.reports, suppress(EOFError):
            while True:
                reported.append(self.reports.recv())
        self.process.join()
        return reported


def steps_in(path, straight):
    """How far a save has got, having checked that it got there as the straight game did."""
    with Match.open(path) as match:
        steps = match.save.now.step
        assert match.save.history() == straight.save.history()[:steps]
        assert match.state == straight.save.state_after(steps)
    return steps


@forking
def test_fifty_kills_at_random_moments(path, straight, processes):
    draws, fresh, kills = random.Random(1), path.read_bytes(), 0
    while kills < 50:
        child = Child(processes, mishaps.play_on, path)
        reported = [child.reports.recv(), child.reports.recv()]
        time.sleep(draws.uniform(0, 0.02))
        child.process.kill()
        reported += child.rest()
        kills += child.process.exitcode != 0
        steps = steps_in(path, straight)
        assert reported[-1] <= steps <= reported[-1] + 1
        if steps == straight.save.now.step:
            path.write_bytes(fresh)
    with Match.open(path) as match:
        match.advance()
        assert match.journal() == straight.journal()
    assert list(path.parent.iterdir()) == [path]


@forking
@pytest.mark.parametrize("room", [-40_000, 0, 1_000, 10_000, 30_000])
def test_a_full_disk(path, straight, processes, room):
    *steps, message = Child(processes, mishaps.play_on, path, path.stat().st_size + room).rest()
    assert message.startswith(f"{path}: cannot be written: ")
    assert message.endswith("The game is safe up to its last step.")
    assert steps_in(path, straight) == steps[-1]
    with Match.open(path) as match:
        match.advance()
        assert match.journal() == straight.journal()


@forking
def test_a_copy_that_does_not_fit_leaves_no_half(path, processes):
    [message] = Child(processes, mishaps.copy, path, 5_000, path.with_stem("copy")).rest()
    assert "copy.fullsteam: cannot be written: File too large" in message
    assert list(path.parent.iterdir()) == [path]


@forking
def test_two_processes_take_each_step_once(path, straight, processes):
    start = processes.Barrier(2)
    rivals = [Child(processes, mishaps.race, path, start) for _ in range(2)]
    reported = [report for rival in rivals for report in rival.rest()]
    last = straight.save.now.step
    assert sorted(each for each in reported if isinstance(each, int)) == list(range(2, last + 1))
    assert any("has been played on elsewhere" in str(each) for each in reported)
    assert steps_in(path, straight) == last


def refusal(path):
    """Why a file cannot be opened, having checked that trying did nothing to it."""
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    with pytest.raises(BadInput) as error:
        Match.open(path)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before
    assert str(error.value).startswith(f"{path}: ")
    return str(error.value)


def test_a_save_cut_anywhere_is_refused_untouched(path):
    whole = path.read_bytes()
    for length in (0, 7, 99, 100, *range(1024, len(whole), 1024), len(whole) - 1):
        path.write_bytes(whole[:length])
        assert "is damaged or cut short" in refusal(path)


def test_another_programs_database_is_refused_with_its_log_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as theirs:
        theirs.executescript("PRAGMA journal_mode = WAL; CREATE TABLE game (name)")
        for ending in ("", "-wal"):
            (tmp_path / f"crashed.db{ending}").write_bytes(
                (tmp_path / f"live.db{ending}").read_bytes()
            )
    assert "is a database, but not a Full Steam save" in refusal(tmp_path / "crashed.db")


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PRAGMA user_version = 3", "is a save of format 3"),
        ("UPDATE papers SET version = version + 1", "was saved by a later version"),
        (f"DROP TABLE game; CREATE VIEW game AS {ENDLESS}", "another program has added to it"),
        ("ALTER TABLE game DROP COLUMN seed", "is damaged"),
        ("UPDATE steps SET snapshot = bomb()", "larger than any game"),
    ],
)
def test_a_newer_or_altered_save_is_refused_untouched(path, script, message):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.create_function("bomb", 0, lambda: zlib.compress(bytes(101_000_000), 1))
        connection.executescript(script)
    assert message in refusal(path)


def test_stray_bytes_are_harmless_or_refused(path):
    with Match.open(path) as match:
        match.advance(1)
    draws, whole, refused = random.Random(1), path.read_bytes(), 0
    used = [index for index, byte in enumerate(whole) if byte]
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[draws.choice(used)] = draws.randrange(256)
        path.write_bytes(damaged)
        try:
            with Match.open(path) as match:
                match.save.verify()
                match.step()
        except BadInput:
            refused += 1
    assert refused > 150


def test_step_two_thousand_is_no_more_work_for_the_database_than_step_twenty():
    def instructions(match):
        counted = []
        match.save._database.connection.set_progress_handler(lambda: counted.append(1), 1)
        saves.play(match, 6)
        match.save._database.connection.set_progress_handler(None, 0)
        return len(counted)

    with saves.stand_off() as match:
        saves.play(match, saves.EARLY)
        early = instructions(match)
        saves.play(match, saves.LATE - saves.EARLY - 6)
        assert instructions(match) == pytest.approx(early, rel=0.05)
