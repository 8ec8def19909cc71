"""Installs a rule set by its entry point, as anyone's would be, for other processes to find."""

import os
import shutil
import subprocess
import sys


def install(package, folder) -> dict[str, str]:
    """The environment variables with which Python finds `package`, installed under `folder`."""
    source, site = shutil.copytree(package, folder / "source"), folder / "site"
    offline = ["--no-index", "--no-build-isolation", "--no-deps"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", site, source]
    subprocess.run(command, check=True, capture_output=True)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))}


def conformance_of(scenario, installed) -> int:
    """Run the whole conformance suite, and count the checks that passed."""
    script = f"from fullsteam.testing import CHECKS; print(len([c({scenario!r}) for c in CHECKS]))"
    run = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | installed, capture_output=True, check=False
    )
    assert run.stderr.decode() == ""
    return int(run.stdout)
