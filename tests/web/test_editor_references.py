"""The editor keeps names whole, saves only when told, and its trials are of what it shows."""

import io
import tomllib
import zipfile

from playwright.sync_api import expect

from fullsteam import load_game
from tests.web.clicking import fits_the_screen, menu, press
from tests.web.test_editor import TOKENS, bring_in, click, type_in

RAID = """
ruleset = "pulp"
title = "Raid"
turns = 2
sides = [{ id = "red", edge = "left" }, { id = "blue", edge = "right" }]
units = [
    { type = "eagle", seat = "red", x = 10, y = 10 },
    { type = "eagle", id = "eagle-2", side = "red", x = 10, y = 20 },
    { type = "eagle", side = "red", x = 10, y = 30 },
    { type = "stukasaur", seat = "blue", x = 30, y = 20 },
]
objectives = [{ side = "blue", goal = "destroy", unit = "eagle-2", points = 3 }]
"""


def edit(server, screens, text=RAID, phone=False):
    page = screens.open(
        f"{server.url}/#/editor?scenario={server.add_scenario('raid', text)}", phone
    )
    expect(page.locator(TOKENS).first).to_be_visible()
    return page


def saved(server, page):
    click(page, "Save")
    expect(page.locator(".turn")).to_have_text("Scenario editor")
    return load_game(server.folder / "scenarios/raid.toml").scenario


def test_units_follow_a_renamed_side_new_seats_and_a_change_of_side(own_server, screens):
    page = edit(own_server, screens)
    click(page, "Scenario")
    page.locator('aside [name="id"]:visible').nth(1).fill("Huns")
    type_in(page, "seats", "ann, bob")
    click(page, "Units")
    page.select_option('[data-key="unit"]', "3")
    page.locator('aside [name="side"]:visible').select_option("red")
    scenario = saved(own_server, page)
    assert scenario.seats() == {"ann": "red", "bob": "red", "huns": "huns"}
    assert [(unit.side, unit.seat) for unit in scenario.units] == [("red", None)] * 4
    assert scenario.objectives[0].side == "huns"


def test_an_objective_goes_with_its_unit(own_server, screens):
    page = edit(own_server, screens)
    page.select_option('[data-key="unit"]', "1")
    click(page, "Remove")
    expect(page.locator(".toast")).to_contain_text("objective")
    assert saved(own_server, page).objectives == ()


def test_trials_save_nothing_and_a_report_belongs_to_what_it_ran(own_server, screens):
    page, file = edit(own_server, screens), own_server.folder / "scenarios/raid.toml"

    def simulate_with(turns):
        click(page, "Scenario")
        type_in(page, "turns", turns)
        menu(page, "Simulate")

    simulate_with("3")
    page.get_by_label("Games").fill("4")
    click(page, "Run")
    expect(page.locator(".finding")).to_be_visible()
    click(page, "Edit the scenario")
    expect(page.locator(".turn")).to_contain_text("not saved")
    simulate_with("9")
    expect(page.locator(".finding").first).to_contain_text("changed since the last run")
    press(page, page.get_by_text("The report on the earlier version"))
    page.get_by_role("button", name="Watch game").first.click()
    expect(page.locator(".masthead")).to_contain_text("of 3")
    assert file.read_text() == RAID


def test_save_as_and_earlier_versions_on_a_phone(own_server, screens):
    page = edit(own_server, screens, phone=True)
    assert fits_the_screen(page)
    assert page.locator(".board").bounding_box()["height"] > 250
    click(page, "Scenario")
    type_in(page, "turns", "5")
    assert saved(own_server, page).turns == 5
    menu(page, "Earlier versions")
    press(page, "dialog .stack button")
    expect(page.locator('[name="turns"]')).to_have_value("2")
    menu(page, "Save as")
    click(page, "OK")
    expect(page.locator("h1")).to_have_text("Raid (copy)")
    files = (own_server.folder / "scenarios").glob("*.toml")
    kept = {each["title"]: each["turns"] for each in (tomllib.loads(f.read_text()) for f in files)}
    assert kept == {"Raid": 5, "Raid (copy)": 2}


def test_a_zip_is_read_and_an_edit_with_the_server_away_is_marked(own_server, screens):
    page, packed = edit(own_server, screens), io.BytesIO()
    assert page.locator(".board").bounding_box()["width"] > 900
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("raid/other.toml", RAID.replace("Raid", "Other"))
        archive.writestr("__MACOSX/raid/._other.toml", b"\0")
    click(page, "Scenario")
    bring_in(page, "A scenario, with its files…", "other.zip", packed.getvalue())
    expect(page.locator("h1")).to_have_text("Other")
    saved(own_server, page)
    with screens.expecting("Failed to load"):
        own_server.kill()
        type_in(page, "turns", "7")
        expect(page.locator(".turn")).to_contain_text("not saved")
    own_server.start()


def test_an_animal_has_no_side_and_a_passenger_may_come_first(own_server, screens):
    hunt = """
ruleset = "steam"
sides = [{ id = "party" }]
units = [
    { type = "hunter", side = "party", aboard = "tank" },
    { type = "ironclad", id = "tank", side = "party", x = 5, y = 5 },
]
"""
    page = edit(own_server, screens, hunt)
    page.select_option('[name="new-type"]', "triceratops")
    click(page, "Put in the middle")
    hunter, _, animal = saved(own_server, page).units
    assert (hunter.aboard, animal.side, animal.seat) == ("tank", None, None)
