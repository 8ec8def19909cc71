"""What commands write is whole and in UTF-8, or else the old file stands."""

import os
import subprocess
import sys

import pytest

from fullsteam.analysis.reports.destination import writing
from tests.play.duel import duel

resource = pytest.importorskip("resource")
SIM = ["sim", "pulp/dogfight", "--games=40", "--seed=1", "--workers=1"]


def run(*words, stdout=subprocess.PIPE, **more):
    command = [sys.executable, "-m", "fullsteam", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, check=False, **more)


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))


@pytest.mark.parametrize("flag", ["--report", "--csv"])
def test_a_full_disk_leaves_the_old_results(tmp_path, flag):
    (path := tmp_path / "results").write_text("Last week's.")
    done = run(*SIM, flag, path, preexec_fn=fill_the_disk)
    assert done.returncode == 2
    assert f"{path}: cannot be written" in done.stderr.decode()
    assert path.read_text() == "Last week's."
    assert list(tmp_path.iterdir()) == [path]


def test_output_sent_to_a_full_disk_is_refused_in_a_line(tmp_path):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with (tmp_path / "rules.txt").open("w") as file:
        done = run("rules", "pulp", stdout=file, preexec_fn=fill_the_disk, env=buffered)
    assert (done.returncode, done.stderr) == (2, b"The output cannot be written: File too large.\n")


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (target := tmp_path / "results.csv").touch(mode=0o600)
    (link := tmp_path / "latest.csv").symlink_to(target)
    with writing(link) as file:
        file.write("Zoë")
    assert link.is_symlink()
    assert (target.read_text("utf-8"), target.stat().st_mode & 0o777) == ("Zoë", 0o600)


def test_results_can_go_down_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with writing(pipe) as file:
            file.write("game,seed")
        assert reader.read() == b"game,seed"
    assert pipe.is_fifo()


@pytest.mark.parametrize("form", ["html", "markdown", "json", "text"])
def test_a_journal_sent_to_a_file_is_utf_8_whatever_the_code_page(tmp_path, form):
    with duel() as match:
        match.edit("r.name=Łukasz")
        match.save_as(path := tmp_path / "game.fullsteam")
    done = run("log", path, "--format", form, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łukasz".encode() in done.stdout
