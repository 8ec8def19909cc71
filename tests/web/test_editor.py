import io
import re
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import fullsteam
from fullsteam.files.writing import scenario_text
from tests.installing import install
from tests.web.clicking import centre_of, drag, menu, play_until, press
from tests.web.harness import Server

TOKENS = ".token[data-unit]"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap_table(page, across, down):
    box = page.locator(".edge").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def type_in(page, name, text):
    box = page.locator(f'aside [name="{name}"]:visible').first
    box.fill(text)
    box.press("Tab")


def bring_in(page, button, name, data):
    with page.expect_file_chooser() as choosing:
        click(page, button)
    choosing.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_scenario_is_built_from_an_empty_table_and_played(own_server, screens, tmp_path):
    page = screens.open(own_server.url)
    page.get_by_role("region", name="Pulp Flying").get_by_text("New scenario").click()
    click(page, "Place by tapping")
    for count, (kind, seat, across) in enumerate([("rocketeer", 0, 0.4), ("wing-kong", 1, 0.6)], 1):
        page.select_option('[name="new-type"]', kind)
        page.select_option('[name="new-seat"]', index=seat)
        tap_table(page, across, 0.5)
        expect(page.locator(TOKENS)).to_have_count(count)
    click(page, "⟳ 15°")
    expect(page.locator('[name="heading"]')).to_have_value("285")
    type_in(page, "y", "50 cm")
    type_in(page, "x", "900")
    expect(page.locator(".problems")).to_contain_text("Unit 2 › X: 900 is off the table")
    click(page, "Undo")
    expect(page.locator(".problem")).to_have_count(0)
    drag(page, centre_of(page, "rocketeer"), 0, -40)

    click(page, "Scenario")
    type_in(page, "title", "Kong & <Co>")
    type_in(page, "turns", "3")
    click(page, "Rules")
    page.select_option('[name="melee_die"]', "6")
    expect(page.locator(".masthead h1")).to_have_text("Kong & <Co>")
    page.reload()  # Unsaved work is still there.
    expect(page.locator(TOKENS)).to_have_count(2)

    with page.expect_download() as download:
        menu(page, "Download the scenario")
    game = fullsteam.load_game(download.value.path().rename(tmp_path / "mine.toml"))
    rocketeer, kong = game.scenario.units
    assert (game.options.melee_die, game.scenario.turns, kong.heading) == (6, 3, 285)
    assert round(kong.y, 2) == 19.69
    assert rocketeer.y < 22

    click(page, "Save")
    expect(page.locator(".turn")).to_have_text("Scenario editor")
    click(page, "Play")
    click(page, "Start the game")
    assert (own_server.folder / "scenarios" / "kong-co-1.toml").read_text() == scenario_text(game)
    play_until([page], ".finale")
    expect(page.locator(".journal")).to_contain_text("Wing Kong flies")


def test_terrain_a_map_a_roster_and_house_rules_come_in(own_server, screens):
    page = screens.open(f"{own_server.url}/#/editor?ruleset=steam")
    click(page, "Scenario")
    picture = io.BytesIO()
    Image.new("RGB", (300, 200), "tan").save(picture, "PNG")
    bring_in(page, "A map…", "moor.png", picture.getvalue())
    page.fill('[name="map-width"]', "5 ft")
    click(page, "Lay it on the table")
    expect(page.locator(".board image")).to_have_attribute("height", "40")

    side = fullsteam.load_game("steam/back-for-tea").scenario.sides[0].id
    roster = f"Name;Type;Side;X;Y\r\nZoë;Ironclad;{side};10,5;20\r\n".encode("cp1252")
    bring_in(page, "A roster…", "party.csv", roster)
    expect(page.locator(TOKENS)).to_contain_text("Zoë")
    expect(page.locator("dialog")).to_contain_text("party.csv: the encoding cp1252 was assumed")
    page.fill('[name="encoding"]', "cp1251")
    click(page, "Read it again")
    expect(page.locator(TOKENS)).to_contain_text("Zo\u043b")
    expect(page.locator("dialog")).to_have_count(0)
    click(page, "Undo")
    expect(page.locator(TOKENS)).to_contain_text("Zoë")
    click(page, "Rules")
    click(page, "Add house rules…")
    bring_in(page, "A file…", "ours.toml", b'pivot_cost = "once"')
    expect(page.locator('[name="pivot_cost"]')).to_have_value("once")

    click(page, "Terrain")
    page.select_option('[name="new-terrain"]', "swamp")
    click(page, "Draw by tapping")
    for corner in ((0.5, 0.25), (0.75, 0.25), (0.75, 0.5)):
        tap_table(page, *corner)
    click(page, "Finish")
    expect(page.locator(".shape.swamp")).to_have_count(1)
    with page.expect_download() as download:
        menu(page, "Download the scenario")
    zipfile.ZipFile(download.value.path()).extractall(own_server.folder / "out")
    game = fullsteam.load_game(next((own_server.folder / "out").glob("*.toml")))
    corners = [(round(x), round(y)) for x, y in game.scenario.terrain[0].points]
    assert corners == [(30, 10), (45, 10), (45, 20)]
    assert (game.scenario.units[0].x, game.picture.width) == (10.5, 60)

    click(page, "Play")
    click(page, "Start the game")
    expect(page.locator(".table:not(.editor) .board image")).to_have_attribute("width", "60")


def test_a_game_in_progress_becomes_a_scenario(server):
    master = server.seat(server.new_game("pulp/carrier-strike"), "gm")
    master.command("edit", settings=["liberty-belle.x=30"])
    master.command("remove", unit="graf-orlok")
    master.command("add", keys={"type": "wing-kong", "side": "germans", "x": 9, "y": 8})
    content = server.host.post("editor/begin", json={"game": master.game}).json()
    units = {unit["name"]: unit for unit in content["units"]}
    assert (units["Liberty Belle"]["x"], units["Wing Kong"]["y"]) == (30, 8)
    assert "Graf Orlok" not in units
    assert {objective["unit"] for objective in content["objectives"]} == {"liberty-belle"}
    assert server.host.post("editor/sketch", json={"content": content}).json()["problems"] == []


def test_saving_again_replaces_only_your_own_and_keeps_the_old(server):
    content = server.host.post("editor/begin", json={"scenario": "pulp/dogfight"}).json()

    def save(replacing, **changes):
        wanted = {"content": content | {"title": "Twice"} | changes, "replacing": replacing}
        return server.host.post("editor/save", json=wanted).json()["id"]

    assert save("pulp/dogfight") == save("mine/twice-1", turns=5) == "mine/twice-1"
    assert fullsteam.load_game(server.folder / "scenarios" / "twice-1.toml").scenario.turns == 5
    earlier = {"scenario": "mine/twice-1", "version": "version-1"}
    assert "turns" not in server.host.post("editor/begin", json=earlier).json()


def test_no_work_is_lost_to_a_bad_value_a_save_or_a_change_of_mind(server, screens):
    page = screens.open(f"{server.url}/#/editor?scenario=pulp/dogfight")
    title = page.locator(".masthead h1")
    click(page, "Scenario")
    type_in(page, "title", "Long odds")
    expect(title).to_have_text("Long odds")
    type_in(page, "width", "wide")
    expect(page.locator(".problems")).to_contain_text("not a distance")
    page.reload()
    expect(page.locator(".problems")).to_contain_text("not a distance")
    click(page, "Undo")
    expect(page.locator(".problem")).to_have_count(0)

    click(page, "Scenario")
    page.fill('aside [name="title"]', "Longer odds")
    click(page, "Save")  # Straight from the field.
    expect(page).to_have_url(re.compile("longer-odds"))
    page.reload()
    expect(title).to_have_text("Longer odds")

    click(page, "Scenario")
    type_in(page, "title", "No odds")
    expect(title).to_have_text("No odds")
    menu(page, "Forget unsaved changes")
    expect(title).to_have_text("Longer odds")
    click(page, "Undo")
    expect(title).to_have_text("No odds")


def test_a_hunter_can_board_a_vehicle_that_was_given_no_id(server, screens):
    page = screens.open(f"{server.url}/#/editor?ruleset=steam")
    for kind in ("Ironclad", "Hunter"):
        page.select_option('[name="new-type"]', kind.lower())
        press(page, page.get_by_role("button", name="Put in the middle").first)
        expect(page.locator(".fitted-out")).to_contain_text(kind)
    page.select_option('[name="aboard"]', label="Ironclad")
    expect(page.locator(TOKENS)).to_have_count(1)
    expect(page.locator(".problem")).to_have_count(0)


TOWING = """
from dataclasses import replace
from fullsteam.engine.schema import Id, names_unit

class Towed(Placement, frozen=True, kw_only=True):
    towed_by: Annotated[Id | None, names_unit("tugs")] = None

class Bet(Struct, frozen=True):
    winner: Annotated[Id, names_unit()]

class Parade(scenario.Scenario[scenario.Side, Towed], frozen=True, kw_only=True):
    bets: tuple[Bet, ...] = ()

Options.tugs = property(lambda options: {"pram": options.carts["pram"]})
RULES = replace(RULES, placement=Towed, scenario=Parade)
"""


@pytest.fixture
def towing(tmp_path):
    """A server with the example rule set, given keys of its own that name units."""
    package = shutil.copytree(Path(__file__).parents[2] / "examples" / "soapbox", tmp_path / "ours")
    with (package / "soapbox" / "__init__.py").open("a") as source:
        source.write(TOWING)
    server = Server(tmp_path, install(package, tmp_path))
    yield server
    server.stop()


def test_any_key_that_names_a_unit_offers_those_that_fit_and_gives_one_its_id(towing, screens):
    page = screens.open(f"{towing.url}/#/editor?scenario=soapbox/derby")
    page.select_option('[name="new-type"]', "pram")
    click(page, "Put in the middle")
    expect(page.locator(TOKENS)).to_have_count(3)
    page.get_by_label("Unit", exact=True).select_option(label="1. Red Peril")
    expect(page.locator('[name="towed_by"] option')).to_have_text(["—", "Pram"])
    page.select_option('[name="towed_by"]', label="Pram")

    click(page, "Scenario")
    click(page, "Add to bets")
    winner = page.locator('[name="winner"]')
    expect(winner.locator("option")).to_have_text(["Red Peril", "Bluebottle", "Pram"])
    winner.select_option(label="Bluebottle")
    with page.expect_download() as download:
        menu(page, "Download the scenario")
    saved = tomllib.loads(download.value.path().read_text())
    assert (saved["units"][0]["towed_by"], saved["bets"]) == ("pram", [{"winner": "bluebottle"}])
    assert [unit["id"] for unit in saved["units"][1:]] == ["bluebottle", "pram"]

    click(page, "Units")
    page.get_by_label("Unit", exact=True).select_option(label="2. Bluebottle")
    type_in(page, "x", "900")
    expect(page.locator(TOKENS)).to_have_count(2)
    click(page, "Scenario")
    expect(winner).to_have_value("bluebottle")  # Though it cannot be drawn.
    page.close()


def test_typing_stays_in_its_own_box_while_the_form_is_redrawn(server, screens):
    page = screens.open(f"{server.url}/#/editor?ruleset=gempunks")
    page.get_by_role("button", name="Put in the middle").first.click()
    expect(page.locator(TOKENS)).to_have_count(1)
    click(page, "Scenario")
    click(page, "Add to sides")
    expect(page.locator(".problems")).to_contain_text("needs a value")
    page.route("**/editor/sketch", lambda route: None)
    page.locator('.entry [name="id"]').last.fill("navy")
    with page.expect_request("**/editor/sketch"):
        page.keyboard.press("Tab")
    page.keyboard.type("The Navy")
    page.unroute("**/editor/sketch")  # Lets the answer through, now that the name is typed.
    expect(page.locator('[name="new-seat"]')).to_contain_text("Navy")
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        menu(page, "Download the scenario")
    sides = tomllib.loads(download.value.path().read_text())["sides"]
    assert [side["id"] for side in sides if side.get("name") == "The Navy"] == ["navy"]
