"""`sim`, `sweep` and `balance` as a user runs them."""

import csv
import json
import os
import shlex
import signal
import subprocess
import time
from operator import itemgetter

import psutil
import pytest

from tests.analysis.lab.tables import DUEL, FULLSTEAM, run

posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "my duel.toml").write_text(DUEL)
    return path


def test_json_is_one_document_whose_counts_add_up():
    done = run("sim", "pulp/dogfight", "--games", 9, "--seed", 1, "--json")
    found = json.loads(done.stdout)
    others = sum(found[key] for key in ("draws", "losses", "timeouts", "errors"))
    assert (done.returncode, done.stderr) == (0, "")
    assert found["wins"]["red"] + found["wins"]["blue"] + others == found["games"] == 9
    assert found["seconds"] > 0
    assert found["rulings"]["melee_die"] == "10"


def test_the_command_in_a_report_replays_its_game(duel):
    flags = ["--seed", 1, "--workers", 1, "--bot", "blue=random", "--set", "to_hit=3"]
    lines = run("sim", duel, "--games", 5, *flags).stdout.splitlines()
    _, seed, turns, _, red, _, blue = next(line for line in lines if "Longest" in line).split()
    command = next(line for line in lines if "Replay" in line).partition(": ")[2]
    replay = json.loads(run(*shlex.split(command.replace("SEED", seed))[1:], "--json").stdout)
    assert replay["turn"] == int(turns)
    assert replay["scores"] == {"red": int(red.rstrip(",")), "blue": int(blue)}


@pytest.mark.parametrize("command", ["sweep", "balance"])
def test_comparisons_write_their_files(command, duel, tmp_path):
    page, sheet = tmp_path / "out.html", tmp_path / "out.csv"
    flags = ["--games", 4, "--workers", 1, "--report", page, "--csv", sheet]
    done = run(command, duel, "--vary", "red.stukasaur=1,3", *flags)
    assert done.returncode == 0
    for text in (done.stdout, page.read_text("utf-8"), sheet.read_text("utf-8")):
        assert "red.stukasaur=3" in text


def test_balance_writes_the_game_that_it_confirmed(duel, tmp_path):
    even, flags = tmp_path / "even.toml", ["--games", 20, "--workers", 1, "--json"]
    done = run("balance", duel, "--vary", "red.stukasaur=3,9", "--seed", 1, "-o", even, *flags)
    best = json.loads(done.stdout)["best"]
    again = json.loads(run("sim", even, "--seed", 2, *flags).stdout)
    assert best["label"] == "red.stukasaur=3"
    assert (again["wins"], again["mean_turns"]) == itemgetter("wins", "mean_turns")(
        best["standing"]
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--report", "nowhere/r.html"], "there is no folder nowhere"),
        (["--csv", "."], "is a folder"),
        (["--csv", "my duel.toml"], "will not be overwritten"),
        (["--csv", "same", "--report", "same"], "a file of its own"),
    ],
)
def test_a_bad_destination_is_refused_before_the_run(flags, message, duel, monkeypatch):
    monkeypatch.chdir(duel.parent)
    done = run("sim", duel, "--games", 10_000_000, *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert duel.read_text() == DUEL


def drafted(folder):
    return sum(draft.stat().st_size for draft in folder.glob(".*.part"))


@pytest.fixture
def long_run(duel, tmp_path):
    """A run on two workers that has some games behind it, and its CSV."""
    sheet = tmp_path / "games.csv"
    flags = ["--games", "10000000", "--workers", "2", "--json", "--csv", sheet]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*FULLSTEAM, "sim", duel, *flags], start_new_session=True, **pipes
    ) as sim:
        try:
            while sim.poll() is None and drafted(tmp_path) < 50_000:
                time.sleep(0.05)
            yield sim, sheet
        finally:
            sim.kill()


@posix
def test_ctrl_c_keeps_the_results_so_far(long_run):
    sim, sheet = long_run
    os.killpg(sim.pid, signal.SIGINT)
    out, errors = sim.communicate(timeout=60)
    found = json.loads(out)
    with sheet.open(encoding="utf-8-sig") as file:
        games = list(csv.DictReader(file))
    assert (sim.returncode, errors) == (130, "")
    assert 0 < found["games"] == len(games) == sum(found["wins"].values()) + found["draws"]


@posix
def test_a_killed_worker_keeps_them_too(long_run):
    sim, _ = long_run
    children = psutil.Process(sim.pid).children()
    next(child for child in children if "LokyProcess" in " ".join(child.cmdline())).kill()
    out, errors = sim.communicate(timeout=60)
    assert sim.returncode == 2
    assert json.loads(out)["games"] > 0
    assert "A worker process was killed" in errors
    assert "Traceback" not in errors
