"""The scripts' ways with other people's machines, as far as one machine can show them."""

import importlib
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
SLOW_TO_STOP = """
import time
try:
    print("playing", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(1)
    print("the report")
    raise SystemExit(130)
"""
WAIT = """
import os, signal, sys, environment
signal.signal(signal.SIGINT, signal.default_int_handler)
environment.wait_on([sys.executable, "-c", sys.argv[1]], dict(os.environ))
"""


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent to a process group.")
def test_a_command_has_time_to_finish_after_ctrl_c():
    with subprocess.Popen(
        [sys.executable, "-c", WAIT, SLOW_TO_STOP],
        cwd=ROOT / "scripts",
        stdout=subprocess.PIPE,
        start_new_session=True,
        text=True,
    ) as run:
        assert run.stdout.readline() == "playing\n"
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stdout.read(), run.wait()) == ("the report\n", 130)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_a_build_is_kept_whatever_the_user_is_called(tmp_path, monkeypatch, encoding):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    compiled = importlib.import_module("compiled")
    monkeypatch.setattr("environment.ROOT", tmp_path)
    monkeypatch.setattr(compiled, "VENV", tmp_path)
    monkeypatch.setattr(compiled, "BUILDS", tmp_path / "builds")
    (tmp_path / "pyvenv.cfg").write_text(r"home = C:\Users\Łukasz", encoding)
    build = compiled._folder_for({})
    compiled._keep(build, "making", lambda folder: (folder / "made").touch())
    assert (build / "made").exists()


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_each_python_has_one_pin_of_everything(python):
    pins = list(map(Requirement, (ROOT / "constraints.txt").read_text("utf-8").splitlines()))
    held = [
        pin for pin in pins if not pin.marker or pin.marker.evaluate({"python_version": python})
    ]
    assert Counter(pin.name for pin in held) == {pin.name: 1 for pin in pins}


def test_the_browsers_types_are_those_of_the_structs(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    browser_types = importlib.import_module("browser_types")
    written = browser_types.FILE.read_text("utf-8")
    assert written == browser_types.text(), "Run scripts/browser_types.py."
