import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.harness import Server

PATIENCE_MS = 30_000
# A request for anywhere else fails, and so is logged as a fault.
LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE table.localhost"
NO_TIPS = "if (location.host) localStorage.setItem('fullsteam.teaching', 'false')"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The headless shell opens a page in two thirds of the whole browser's time.
CHROMIUM = (
    os.environ.get("FULLSTEAM_CHROMIUM")
    or shutil.which("chromium-headless-shell")
    or shutil.which("chromium")
)


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    shared = Server(tmp_path_factory.mktemp("games"))
    yield shared
    shared.stop()


@pytest.fixture
def server(_shared_server):
    _shared_server.reseed()
    return _shared_server


@pytest.fixture
def own_server(tmp_path):
    """For a test that restarts it, or wants an empty lobby."""
    own = Server(tmp_path)
    yield own
    own.stop()


@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        if not CHROMIUM and not Path(playwright.chromium.executable_path).exists():
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("Chromium is not installed. Install it, or name it in FULLSTEAM_CHROMIUM.")
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, LOOPBACK])
        expect.set_options(timeout=PATIENCE_MS)
        yield browser
        browser.close()


class Screens:
    """Opens pages, each in a context of its own, and notes all that they should not do."""

    def __init__(self, browser):
        self.browser = browser
        self.pages = []
        self.faults = []

    def open(self, url, phone=False, motion=False, teaching=False, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1400, "height": 800}
        context = self.browser.new_context(
            viewport=size,
            has_touch=phone,
            is_mobile=phone,
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        context.set_default_timeout(PATIENCE_MS)
        if not teaching:
            context.add_init_script(NO_TIPS)
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda box: self.faults.append(f"A script ran: {box.message}"))
        page.goto(url)
        self.pages.append(page)
        return page

    @contextmanager
    def expecting(self, words):
        """Chromium itself logs each refused or failed request, so a test that causes one says so."""
        before = len(self.faults)
        yield
        self.faults[before:] = [fault for fault in self.faults[before:] if words not in fault]


@pytest.fixture
def screens(chromium):
    opened = Screens(chromium)
    yield opened
    faults = list(opened.faults)
    for page in opened.pages:
        page.context.close()
    assert faults == []
