"""Keeps the project's own virtual environment in step with what the project asks for."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> None:
    """Install the project, with one of its extras, unless that is done already."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Full Steam needs Python 3.11 or later.")
    wanted = hashlib.sha256(str(ROOT).encode())
    for name in ("pyproject.toml", "constraints.txt"):
        wanted.update((ROOT / name).read_bytes())
    stamp = VENV / f"installed-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Setting up Full Steam. This needs the internet, but only this once.", file=sys.stderr)
    if not PYTHON.exists():
        _set_up(sys.executable, "-m", "venv", "--clear", str(VENV))
    project = f".[{extra}]" if extra else "."
    _set_up(str(PYTHON), "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", project)
    for done in {stamp, VENV / "installed-"}:
        done.write_text(wanted.hexdigest())


def _set_up(*command: str) -> None:
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"{run.stdout}{run.stderr}\nSetting up failed at: {' '.join(command)}")
