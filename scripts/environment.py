"""Keeps the project's own virtual environment in step with what the project asks for."""

import hashlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TextIO

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Writing every package's bytecode would be a third of the wait. Python does it as each is imported.
QUICKLY = ["--quiet", "--no-compile", "--disable-pip-version-check"]
PIP_INSTALL = [str(PYTHON), "-m", "pip", "install", *QUICKLY, "-c", str(ROOT / "constraints.txt")]


def prepare(extra: str = "") -> None:
    """Install the project, uncompiled and with one of its extras, unless that is done already."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Full Steam needs Python 3.11 or later.")
    wanted = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        wanted.update((ROOT / name).read_bytes())
    stamp = VENV / f"installed-{extra}"

    def ready() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest()

    if ready():
        return
    with taking_turns():
        if ready():
            return
        print(
            "Setting up Full Steam. This needs the internet, but only this once.", file=sys.stderr
        )
        if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
            _set_up(sys.executable, "-m", "venv", "--clear", str(VENV))
        # With the build's own tools at hand, compiling later needs no internet.
        _set_up(*PIP_INSTALL, *_build_tools())
        _set_up(*PIP_INSTALL, "--no-build-isolation", "-e", f".[{extra}]" if extra else ".")
        for done in {stamp, VENV / "installed-"}:
            done.write_text(wanted.hexdigest())


def wait_on(command: list[str], environment: dict[str, str]) -> NoReturn:
    """Run a command and exit as it does. Ctrl-C reaches it too, and is for it alone to act on."""
    signal.signal(signal.SIGINT, lambda *_: None)  # SIG_IGN would be handed down to the command.
    sys.exit(subprocess.call(command, env=environment))


@contextmanager
def taking_turns(job: str = "") -> Iterator[None]:
    """Wait for any other such job in this folder. The system frees the lock if its holder dies."""
    with _lock_file(job).open("w") as file:
        while not _seize(file):
            time.sleep(0.1)
        yield


def is_taken(job: str) -> bool:
    with _lock_file(job).open("w") as file:
        return not _seize(file)


def _lock_file(job: str) -> Path:
    return ROOT / f".venv{job and '-'}{job}.lock"


def _seize(file: TextIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _build_tools() -> list[str]:
    import tomllib

    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]


def _set_up(*command: str) -> None:
    run = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, errors="replace", check=False
    )
    if run.returncode:
        sys.exit(f"{run.stdout}{run.stderr}\nSetting up failed at: {' '.join(command)}")
