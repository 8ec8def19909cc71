"""Gets what the browser's checks need, if it can: Chromium, Caddy and the checkers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import PYTHON, ROOT

SHELL = "chromium-headless-shell"
STATIC = "src/fullsteam/web/static"
CHECKS = [
    ["tsc"],
    ["prettier", "--check", STATIC],
    # These two hold the code to the oldest browsers that package.json names.
    ["eslint", STATIC],
    ["stylelint", f"{STATIC}/**/*.css"],
]


def get_chromium() -> None:
    """Tests that then find none are skipped, with the reason; in CI they fail."""
    if os.environ.get("FULLSTEAM_CHROMIUM") or shutil.which(SHELL):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        print("Installing Chromium.", file=sys.stderr)
        _quietly("apt-get", "update")
        _quietly("apt-get", "install", "-y", SHELL)
    if not (shutil.which(SHELL) or shutil.which("chromium")):
        _quietly(str(PYTHON), "-m", "playwright", "install", "chromium")


def get_caddy() -> None:
    """Debian's is only unpacked, since installing it would start a web server."""
    unpacked = PYTHON.with_name("caddy")
    if unpacked.exists() or shutil.which("caddy") or not shutil.which("apt-get"):
        return
    print("Fetching Caddy.", file=sys.stderr)
    if os.geteuid() == 0:
        _quietly("apt-get", "update")
    with TemporaryDirectory() as folder:
        _quietly("apt-get", "download", "caddy", folder=folder)
        for package in Path(folder).glob("*.deb"):
            if _quietly("dpkg", "--extract", str(package), folder):
                shutil.move(Path(folder, "usr/bin/caddy"), unpacked)


def script_checks() -> list[list[str]]:
    """Install axe-core and the checkers of the browser's code, and give the checkers' commands.

    They need Node, which nothing else does.
    """
    npm = shutil.which("npm")
    if npm and _quietly(npm, "install", "--no-package-lock", "--no-audit", "--no-fund"):
        return [[npm, "exec", "--", *check] for check in CHECKS]
    cause = "npm could not install its tools" if npm else "Node is not installed"
    if os.environ.get("CI"):
        sys.exit(f"The browser's code cannot be checked: {cause}.")
    print(f"SKIPPED: checks of the browser's code, since {cause}.", file=sys.stderr)
    return []


def _quietly(*command: str, folder: str | Path = ROOT) -> bool:
    return not subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode
