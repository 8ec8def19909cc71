"""The example rule set, installed by entry point as anyone's would be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.clicking import play_until, press_and_wait, start
from tests.web.harness import Server

EXAMPLE = Path(__file__).parents[2] / "examples" / "soapbox"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("soapbox")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-index", "--no-build-isolation", "--no-deps"]
    command = [
        sys.executable,
        "-m",
        "pip",
        "install",
        *offline,
        "--target",
        folder / "site",
        source,
    ]
    subprocess.run(command, check=True, capture_output=True)
    return {"PYTHONPATH": str(folder / "site")}


def test_it_conforms(installed):
    script = (
        "from fullsteam.testing import CHECKS; print(len([c('soapbox/derby') for c in CHECKS]))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | installed, capture_output=True, check=False
    )
    assert run.stderr == b""
    assert int(run.stdout) >= 9


def test_it_plays_in_the_browser_with_no_script_of_its_own(installed, tmp_path, screens):
    assert not list(EXAMPLE.rglob("*.js"))
    server = Server(tmp_path, installed)
    try:
        page = screens.open(server.url)
        start(page, "soapbox/derby")
        page.get_by_role("spinbutton").fill("4")
        press_and_wait(page, ".confirm")
        expect(page.locator(".line", has_text="Red Peril")).to_contain_text("4d6")
        play_until([page], ".finale")
        expect(page.locator(".finale > ul li")).to_have_count(2)
        page.close()
    finally:
        server.stop()
