"""The lab on a real Dask scheduler and real workers, all on loopback."""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from distributed import Client

import fullsteam
from fullsteam import BadInput, Lab
from fullsteam.analysis.simulation import cluster
from tests.analysis.lab.tables import DUEL, game_of, untimed

HOST = "127.0.0.1"


class Farm:
    """A scheduler, and the workers that a test starts for it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: list[subprocess.Popen] = []
        found = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", str(found))
        while not (found.exists() and found.read_text().rstrip().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(found.read_text())["address"]

    def _dask(self, *words: str, **env: str) -> subprocess.Popen:
        local = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [sys.executable, "-m", "dask", *words, *local]
        self.processes.append(
            subprocess.Popen(command, cwd=self.folder, env=os.environ | env, **quiet)
        )
        return self.processes[-1]

    def hire(self, count: int, **env: str) -> list[subprocess.Popen]:
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder)]
        with Client(self.address, set_as_default=False) as client:
            before = len(client.nthreads())
            workers = [self._dask("worker", self.address, *flags, **env) for _ in range(count)]
            client.wait_for_workers(before + count, timeout=120)
        return workers

    def close(self) -> None:
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def farm(tmp_path):
    farm = Farm(tmp_path)
    yield farm
    farm.close()


def test_no_game_is_lost_or_counted_twice_when_workers_die(farm, tmp_path, monkeypatch):
    doomed, last = farm.hire(2)
    killed_at = []

    def kill_one(played, expected):
        if played >= 20 and not killed_at:
            doomed.kill()
            killed_at.append(played)

    game, sheet = game_of(DUEL), tmp_path / "games.csv"
    found = Lab(game, seed=0, scheduler=farm.address, progress=kill_one).simulate(600, csv=sheet)
    assert killed_at[0] < 400
    assert untimed(found) == untimed(Lab(game, seed=0, workers=1).simulate(600))
    with sheet.open(encoding="utf-8-sig") as file:
        assert [int(row["seed"]) for row in csv.DictReader(file)] == list(range(600))

    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 0.5)
    found = Lab(game, scheduler=farm.address, progress=lambda *_: last.kill()).simulate(10**6)
    assert "has lost all its workers" in found.stopped
    assert found.games > 0

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2.0)
    with pytest.raises(BadInput, match="Start some with: dask worker"):
        Lab(game, scheduler=farm.address).simulate(1)


def test_losing_the_scheduler_keeps_the_results_so_far(farm):
    farm.hire(1)
    lab = Lab(game_of(DUEL), scheduler=farm.address, progress=lambda *_: farm.scheduler.kill())
    found = lab.simulate(10**6)
    assert found.stopped == f"The scheduler at {farm.address} has gone."
    assert found.games > 0


def test_workers_with_another_version_or_none_are_named(farm, tmp_path):
    other = shutil.copytree(Path(fullsteam.__file__).parent, tmp_path / "other" / "fullsteam")
    with (other / "rulesets" / "pulp" / "state.py").open("a") as rule:
        rule.write("# Another reading.\n")
    (tmp_path / "none").mkdir()
    (tmp_path / "none" / "fullsteam.py").write_text("raise ImportError('not installed')")
    farm.hire(1, PYTHONPATH=str(other.parent))
    farm.hire(1, PYTHONPATH=str(tmp_path / "none"))
    with pytest.raises(BadInput) as refusal:
        Lab("pulp/dogfight", scheduler=farm.address).simulate(1)
    assert len(refusal.value.args) == 2
    for words in (
        f"the worker tcp://{HOST}:",
        "has Full Steam",
        "has no Full Steam",
        "same version",
    ):
        assert words in str(refusal.value)


def posing(folder, section, key, version):
    """A PYTHONPATH on which Dask gives a false account of one version."""
    (folder / "sitecustomize.py").write_text(
        "from distributed import versions\n"
        f"honest = versions.{section}\n"
        f"versions.{section} = lambda *words: honest(*words) | {{{key!r}: {version!r}}}\n"
    )
    return str(folder)


OTHER_SOFTWARE = pytest.mark.parametrize(
    ("pose", "words"),
    [
        (("get_system_info", "python", "3.9.1.final.0"), "has Python 3.9, dask"),
        (("get_package_info", "distributed", "2020.1"), "distributed 2020.1, and this machine"),
    ],
)


@OTHER_SOFTWARE
def test_a_scheduler_with_other_software_is_named_first(tmp_path, monkeypatch, pose, words):
    monkeypatch.setenv("PYTHONPATH", posing(tmp_path, *pose))
    with closing(Farm(tmp_path)) as farm, pytest.raises(BadInput) as refusal:
        Lab("pulp/dogfight", scheduler=farm.address).simulate(1)
    assert f"the scheduler at {farm.address} has" in str(refusal.value)
    assert words in str(refusal.value)


@OTHER_SOFTWARE
def test_a_worker_with_other_software_is_named(farm, tmp_path, pose, words):
    farm.hire(1, PYTHONPATH=posing(tmp_path, *pose))
    with pytest.raises(BadInput, match=f"the worker tcp://{HOST}:") as refusal:
        Lab("pulp/dogfight", scheduler=farm.address).simulate(1)
    assert words in str(refusal.value)


@pytest.fixture
def deaf():
    """An address that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind((HOST, 0))
        yield f"{HOST}:{held.getsockname()[1]}"


def test_an_unreachable_scheduler(deaf, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with pytest.raises(BadInput, match=f"no Dask scheduler answers at tcp://{deaf}"):
        Lab("pulp/dogfight", scheduler=deaf).simulate(1)


@pytest.mark.parametrize("address", ["", "two words", f"{HOST}:99999", f"http://{HOST}:1"])
def test_a_malformed_address(address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)  # So that nothing could connect.
    with pytest.raises(BadInput, match="should look like tcp://HOST:8786"):
        Lab("pulp/dogfight", scheduler=address).simulate(1)


def test_a_missing_extra(deaf, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r'pip install ".\[cluster\]"'):
        Lab("pulp/dogfight", scheduler=deaf).simulate(1)
