"""Giving orders in a real browser: on the table, on a sheet, together, and as standing orders."""

import re

from playwright.sync_api import expect

from tests.web.clicking import centre_of, play_until, press, press_and_wait


def dogfight(server, screens, **wanted):
    game = server.new_game(bots={"blue": None}, **wanted)
    return server.seat(game, "gm"), screens.open(f"{server.url}/#/table/{game}")


def test_one_dial_for_the_flight_is_adjusted_and_outlasts_an_edit_and_a_reload(server, screens):
    master, page = dogfight(server, screens)
    for control in ('[data-key="everyone"]', '.dial [data-key="5F"]'):
        press(page, control)
    for control in ('[data-key="dial:red-2"]', '.dial [data-key="3Y"]'):
        press(page, control)
    master.once_asked().command("edit", settings=["blue-1.wounds=1"]).raise_for_status()
    expect(page.locator(".line.master")).to_be_visible()
    page.reload()
    expect(page.locator(".ghost")).to_have_count(6)
    press_and_wait(page, ".confirm")
    flown = re.compile(r"Red 1 flies 5F.*Red 2 flies 3Y.*Red 6 flies 5F")
    expect(page.locator(".journal")).to_contain_text(flown)


def test_the_ghosts_of_sealed_dials_outlast_a_reload(server, screens):
    page = screens.open(server.link(server.new_game(), "red"))
    press_and_wait(page, ".confirm")
    page.reload()
    expect(page.locator(".order")).to_contain_text("Your orders are in")
    expect(page.locator(".ghost")).to_have_count(6)


def test_firing_at_will_asks_no_more_until_something_is_undone(server, screens):
    _, page = dogfight(server, screens, settings=["fixed_arc=360"])  # A shot every turn.
    play_until([page], ".token.target")
    expect(page.locator(".token.target .odds").first).to_contain_text("%")
    page.get_by_label("Fire at will").check()
    press_and_wait(page, ".confirm")
    play_until([page], ".dial")
    shots = page.locator(".line", has_text=re.compile(r"^Red \d (fires|wounds|shoots|sends|kills)"))
    before = shots.count()
    press_and_wait(page, ".confirm")
    expect(shots).not_to_have_count(before)
    expect(page.locator(".dial")).to_be_visible()
    press(page, page.get_by_label("Undo"))
    expect(page.get_by_label("Fire at will")).not_to_be_checked()
    expect(page.locator(".token.target").first).to_be_visible()


def test_every_slider_can_be_sent_from_either_end(server, screens):
    game = server.new_game("gempunks/sky-raid", bots={"convoy": None})
    page = screens.open(f"{server.url}/#/table/{game}")
    for label in ("Climb", "Distance", "Towards"):
        for end in ("End", "Home"):
            slider = page.locator(".steering label", has_text=label).locator("input")
            play_until([page], f'.steering label:has-text("{label}")')
            slider.press(end)
            press_and_wait(page, ".confirm")
            expect(page.locator(".order .problem")).to_have_count(0)


def test_a_part_is_aimed_at_by_tapping_it_on_the_sheet(server, screens):
    game = server.new_game("gempunks/first-game", seed=30, bots={"smugglers": None})
    phone = screens.open(server.link(game, "revenue"), phone=True)
    play_until([phone], ".picker .sheet-picture")
    phone.locator('.picker [data-part="lower-hull"]').dispatch_event("click")
    expect(phone.locator('.choices [aria-pressed="true"]')).to_contain_text("lower hull")


def test_a_figure_gets_a_job_and_a_hunter_walks_to_a_fallen_animal(server, screens):
    game = server.new_game("steam/first-game", seed=30)
    master = server.seat(game, "gm")
    master.once_asked().command("edit", settings=["parasaurolophus.damage=30"]).raise_for_status()
    phone = screens.open(server.link(game, "party"), phone=True)
    press(phone, '.picker [data-part="perkins"] .reach')
    press(phone, phone.get_by_role("button", name="Perkins gets out"))
    play_until([phone], '.order h2:has-text("Drive")')
    play_until([phone], '.order h2:has-text("Walk")')
    press(phone, phone.get_by_role("button", name="Fit"))
    phone.touchscreen.tap(*centre_of(phone, "parasaurolophus"))
    expect(phone.locator(".outlook")).to_contain_text("Bound for 14.0, 8.0")
    press(phone, phone.get_by_role("button", name="Go all the way"))
    play_until([phone], '.line:has-text("Perkins takes the trophy")')


def test_a_vehicle_waits_until_something_happens(server, screens):
    page = screens.open(server.link(server.new_game("steam/back-for-tea", seed=2), "party"))
    press_and_wait(page, ".confirm")
    press(page, page.get_by_role("button", name="Wait here"))
    expect(page.locator("fs-recap")).to_contain_text("The safety valve sticks")
    expect(page.locator(".order h2")).to_contain_text("Orders for the crew? (stuck safety valve)")


def test_the_game_master_crosses_off_boxes_on_the_sheet(server, screens):
    game = server.new_game("gempunks/pirate-chase")
    page = screens.open(f"{server.url}/#/table/{game}")
    press(page, '.drawer [data-key="Units"]')
    press(page, '.card > [data-key="marigold"]')
    press(page, page.get_by_role("button", name="Edit…"))
    assert page.locator("dialog :is(input, select)").count() <= 5
    press(page, page.get_by_role("dialog").get_by_role("button", name="Masts"))
    press(page, page.get_by_role("button", name="Wounds to the masts: 2"))
    expect(page.locator('dialog [data-part="mast"] .broken')).to_have_count(2)
    expect(page.locator(".line.master")).to_contain_text("wounds to the masts from 0 to 2")
