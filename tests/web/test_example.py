"""The example rule set, installed by entry point as anyone's would be."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.installing import conformance_of, install
from tests.web.clicking import play_until, press_and_wait, start
from tests.web.harness import Server

EXAMPLE = Path(__file__).parents[2] / "examples" / "soapbox"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install(EXAMPLE, tmp_path_factory.mktemp("soapbox"))


def test_it_conforms(installed):
    assert conformance_of("soapbox/derby", installed) >= 9


def test_it_plays_in_the_browser_with_no_script_of_its_own(installed, tmp_path, screens):
    assert not list(EXAMPLE.rglob("*.js"))
    server = Server(tmp_path, installed)
    try:
        page = screens.open(server.url)
        start(page, "soapbox/derby")
        page.get_by_role("spinbutton").fill("4")
        press_and_wait(page, ".confirm")
        page.click(".fold > summary")
        page.locator(".line > summary", has_text="Red Peril").press("Enter")
        expect(page.locator(".line .why", has_text="Red Peril")).to_contain_text("4d6")
        play_until([page], ".finale")
        expect(page.locator(".finale .scoreboard li")).to_have_count(2)
        page.close()
    finally:
        server.stop()
