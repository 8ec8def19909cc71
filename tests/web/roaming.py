"""A laptop and a phone on a network of their own. `test_line` runs this in a new namespace."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from fullsteam import Match, load_game
from fullsteam.web.keys import Keys
from tests.web.clicking import press_and_wait
from tests.web.conftest import CHROMIUM, PATIENCE_MS, QUIET

LAPTOP, PHONE, PHONE_LATER = "10.9.0.1", "10.9.0.2", "10.9.0.3"


def ip(words, within=()):
    subprocess.run([*within, "ip", *words.split()], check=True)


@contextmanager
def running(*command):
    """A process, and the first line that it prints."""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            yield child, child.stdout.readline()
        finally:
            child.kill()


@contextmanager
def laptop(folder):
    """Serve from a second namespace, joined to this one by a cable, and give the address."""
    with running("unshare", "--net", "sh", "-c", "echo; exec cat") as (holder, _):
        there = ["nsenter", f"--target={holder.pid}", "--net"]
        ip(f"link add phone type veth peer name laptop netns {holder.pid}")
        ip(f"address add {LAPTOP}/24 dev laptop", there)
        ip("link set laptop up", there)
        ip(f"address add {PHONE}/24 dev phone")
        # An IPv6 address would arrive a second or two later, and Chromium drop what it was loading.
        ip("link set phone addrgenmode none")
        ip("link set phone up")
        serve = ["serve", "--lan", "--no-browser", f"--games-dir={folder}"]
        with running(*there, sys.executable, "-m", "fullsteam", *serve) as (_, welcome):
            port = re.search(r":(\d+)/", welcome)[1]
            yield f"http://{LAPTOP}:{port}"


def roam(folder):
    assert not subprocess.check_output(["ip", "route"]), "This must run in a namespace of its own."
    with Match.start(load_game("pulp/dogfight"), seed=7) as match:
        match.save_as(folder / "game.fullsteam")
    key = Keys(folder).for_seat("game", 7, "red", {})
    expect.set_options(timeout=PATIENCE_MS)
    with laptop(folder) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        phone = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
        phone.goto(f"{url}/#/table/game?key={key}")
        press_and_wait(phone, ".begin")
        assert phone.evaluate("fetch('/api/host', { method: 'POST' }).then((r) => r.status)") == 403

        ip(f"address del {PHONE}/24 dev phone")
        expect(phone.locator(".offline")).to_be_visible()
        ip(f"address add {PHONE_LATER}/24 dev phone")
        expect(phone.locator(".offline")).to_be_hidden()
        press_and_wait(phone, ".confirm")
        expect(phone.locator(".order")).to_contain_text("Your orders are in")
        browser.close()


if __name__ == "__main__":
    roam(Path(sys.argv[1]))
