"""Gets what the browser's checks need, if it can: Chromium to click through, and the checkers."""

import os
import shutil
import subprocess
import sys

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


def _quietly(*command: str) -> bool:
    return not subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode
