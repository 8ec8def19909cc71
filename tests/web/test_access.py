"""axe-core finds nothing serious on any screen."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.clicking import menu, press

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VOYAGE = {"plan": "gempunks/voyage"}
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)"""


@pytest.fixture
def serious():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm has not installed axe-core.")

    def found_on(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        return page.evaluate(SERIOUS)

    return found_on


@pytest.mark.parametrize(
    ("scenario", "seat", "phone"),
    [
        ("pulp/dogfight", "red", True),
        ("steam/back-for-tea", "party", False),
        ("gempunks/pirate-chase", "merchants", True),
    ],
)
def test_a_game_from_its_first_order_to_its_end(server, screens, serious, scenario, seat, phone):
    game = server.new_game(scenario, bots={"all": None})
    master = server.seat(game, "gm")
    master.post("commands", {"command": {"do": "pause", "paused": True, "step": 0}})
    master.command("seat", seat=seat, bot=None, dice=False).raise_for_status()
    master.command("edit", settings=["scenario.turns=2"]).raise_for_status()
    master.command("pause", paused=False).raise_for_status()
    page = screens.open(f"{server.url}/#/table/{game}", phone=phone)
    expect(page.locator(".confirm")).to_be_visible()
    assert serious(page) == []
    for tab in ("Units", "Game master"):
        press(page, f'.drawer [data-key="{tab}"]')
        if tab == "Units":
            press(page, ".card > button")
        assert serious(page) == []
    master.command("seat", seat=seat, bot="tactical", dice=False).raise_for_status()
    expect(page.locator(".finale")).to_be_visible()
    assert serious(page) == []


def test_the_lobby_and_the_pages_that_it_leads_to(server, screens, serious):
    page = screens.open(server.url)
    expect(page.locator('[data-scenario="pulp/dogfight"]')).to_be_visible()
    assert serious(page) == []
    press(page, '[data-scenario="pulp/dogfight"]')
    assert serious(page) == []
    for address, ready in [
        ("editor?scenario=pulp/dogfight", ".token"),
        ("shipyard?ruleset=gempunks", ".bill"),
        (f"campaign/{server.host.post('campaigns', json=VOYAGE).json()['id']}", ".camp"),
        ("lab?scenario=pulp/dogfight", "form"),
        ("house-rules?ruleset=pulp", "main h2"),
        ("games", ".own-games h2"),
        (f"referee/{server.host.post('games', json={'roster': 'pulp'}).json()['id']}", ".bar"),
    ]:
        page.goto(f"{server.url}/#/{address}")
        expect(page.locator(ready).first).to_be_visible()
        assert serious(page) == []
    menu(page, "Rulebook")
    expect(page.locator(".rulebook")).to_be_visible()
    assert serious(page) == []
