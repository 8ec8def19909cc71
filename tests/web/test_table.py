"""The table in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.clicking import (
    centre_of,
    drag,
    fits_the_screen,
    menu,
    play_until,
    press,
    press_and_wait,
    start,
)
from tests.web.harness import NASTY_NAME

SKIP = ".actions > button:first-child"


def edit_anything(page, setting):
    page.get_by_role("button", name="Game master").click()
    page.get_by_label("Change any other value").fill(setting)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Change any other value")).to_have_value("")
    page.get_by_role("button", name="Log", exact=True).click()


def test_pulp_on_a_laptop_and_a_phone_through_a_restart(own_server, screens):
    game = own_server.new_game(dice=["blue"])
    phone = screens.open(own_server.link(game, "blue"), phone=True)
    expect(phone.locator(".dial")).to_be_visible()
    laptop = screens.open(f"{own_server.url}/#/table/{game}")
    press_and_wait(laptop, ".take-seat")

    press(phone, '[data-key="5F"]')
    expect(phone.locator(".ghost")).to_have_count(6)
    expect(laptop.locator(".waiting")).to_contain_text("Blue (6 to give)")
    assert fits_the_screen(phone)

    with screens.expecting("ERR_CONNECTION"):
        own_server.kill()
        expect(phone.locator(".offline")).to_be_visible()
        own_server.start()
        for page in (phone, laptop):
            expect(page.locator(".offline")).to_be_hidden()
    phone.reload()
    expect(phone.locator(".chips .done")).to_have_text(["Blue 15, straight"])

    play_until([phone, laptop], ".token.target", prefer=[".order:has(.dial) " + SKIP])
    expect(phone.locator(".choices .odds").first).to_contain_text(re.compile(r"\d% destroyed"))
    play_until([phone, laptop], ".keypad")
    throw = phone.locator(".need h2").text_content()
    for _ in range(phone.locator(".die.blank").count()):
        press(phone, phone.locator(".keypad").get_by_role("button", name="1", exact=True))
    typed = laptop.locator(".line", has_text=re.compile(r"Blue \d fires at Red \d, and misses"))
    expect(typed).to_have_count(1)

    laptop.get_by_role("button", name="Undo").click()
    expect(typed).to_have_count(0)
    expect(phone.locator(".need h2")).to_have_text(throw)
    press_and_wait(phone, ".need .primary")  # "Roll for me" buys no new roll.
    typed.click()
    expect(typed.locator(".why")).to_contain_text(re.compile(r"\[1( 1)*\].*source"))

    edit_anything(laptop, "scenario.turns=6")
    expect(phone.locator(".line.master")).to_contain_text("from 12 to 6")
    play_until([phone, laptop], ".finale", prefer=[SKIP])
    for page in (phone, laptop):
        expect(page.locator(".finale h2")).to_contain_text("Time is up")
        expect(page.locator(".finale .luck li").first).to_contain_text("fair dice give")


def test_a_hot_seat_hides_each_players_dials_from_the_next(server, screens):
    page = screens.open(server.url)
    start(page, "pulp/dogfight", blue="")
    page.get_by_role("button", name="I am Red").click()
    expect(page.locator(".ghost")).to_have_count(6)
    press_and_wait(page, ".confirm")
    expect(page.locator(".take-seat")).to_have_text(["I am ■Blue"])
    expect(page.get_by_label("Whose view")).to_have_value("")
    expect(page.locator(".ghost")).to_have_count(0)


def test_the_keyboard_alone_starts_a_game_and_plays_a_turn(own_server, screens):
    page = screens.open(own_server.url)

    def tab_to(selector):
        expect(page.locator(selector)).to_be_visible()
        for _ in range(80):
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}.")

    for selector in ('[data-scenario="pulp/dogfight"]', "dialog .primary", '[data-key="3Y"]'):
        tab_to(selector)
    expect(page.locator(".order h2")).to_contain_text("Red 2")
    tab_to(".confirm")
    expect(page.locator(".turn")).to_contain_text("Turn 2")
    expect(page.locator(".journal")).to_contain_text("Red 1 flies 3Y")


def test_the_game_master_moves_edits_adds_removes_and_allows(server, screens):
    page = screens.open(f"{server.url}/#/table/{server.new_game(bots={'blue': None})}")
    log = page.locator(".journal")
    page.get_by_role("button", name="Game master").click()
    press(page, page.get_by_role("button", name="Fit"))
    drag(page, centre_of(page, "blue-1"), -100, 0)
    expect(log).to_contain_text("The game master moves Blue 1 to 5")

    press(page, page.get_by_role("button", name="Edit…"))
    press(page, page.get_by_role("button", name="Every value…"))
    page.fill('dialog [name="name"]', NASTY_NAME)
    press(page, page.get_by_role("button", name="Make the changes"))
    expect(page.locator('[data-unit="blue-1"] .name')).to_contain_text(NASTY_NAME[:23])
    expect(log).to_contain_text(NASTY_NAME)
    press(page, page.get_by_role("button", name="Remove"))
    expect(page.locator(".token[data-unit]")).to_have_count(11)

    press(page, page.get_by_role("button", name="Add a unit…"))
    page.select_option('dialog [name="type"]', "wing-kong")
    press(page, page.get_by_role("button", name="Add it"))
    expect(page.locator('[data-unit="wing-kong"]')).to_be_visible()

    page.get_by_text("Type an order that is not offered").click()
    page.get_by_label("Order", exact=True).fill("1T")
    with screens.expecting("422"):
        press(page, ".confirm")
        page.get_by_role("button", name="Allow it anyway").click()
    expect(log).to_contain_text("The game master allows")
    expect(log).to_contain_text("Red 1 flies 1T")


def test_arcs_the_ruler_zoom_and_replay(server, screens):
    page = screens.open(f"{server.url}/#/table/{server.new_game(bots={'blue': None})}")
    expect(page.locator(".ghost")).to_have_count(6)
    press(page, page.get_by_role("button", name="Fit"))
    red, blue = centre_of(page, "red-3"), centre_of(page, "blue-3")
    page.mouse.click(*blue)
    expect(page.locator(".card.open")).to_contain_text("autocannon")
    expect(page.locator(".caption", has_text='autocannon 21"')).to_be_attached()

    page.get_by_role("button", name="Ruler").click()
    drag(page, red, blue[0] - red[0], 0)
    assert float(page.locator(".reading").text_content()[:-1]) == pytest.approx(62, abs=0.2)

    page.click(SKIP)
    expect(page.locator(".turn")).to_contain_text("Turn 2")
    press(page, page.get_by_role("button", name="Fit"))
    assert centre_of(page, "red-3")[0] > red[0] + 50
    page.get_by_role("slider", name="Replay").press("Home")
    expect(page.locator(".replay output")).to_have_text("Turn 1")
    assert centre_of(page, "red-3") == pytest.approx(red, abs=1)

    page.get_by_role("button", name="Zoom in").click()
    assert centre_of(page, "red-3")[0] < red[0] - 50


def test_two_fingers_pinch(server, screens):
    phone = screens.open(server.link(server.new_game(), "red"), phone=True)
    expect(phone.locator(".ghost")).to_have_count(6)
    apart = centre_of(phone, "blue-1")[0] - centre_of(phone, "red-1")[0]
    touch = phone.context.new_cdp_session(phone)
    for kind, spread in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": 180 + spread * side, "y": 200, "id": side + 1} for side in (-1, 1)]
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers * bool(spread)}
        )
    spread = centre_of(phone, "blue-1")[0] - centre_of(phone, "red-1")[0]
    assert spread == pytest.approx(2 * apart, rel=0.05)


def test_the_projector_shows_bots_playing_and_gives_no_orders(server, screens):
    page = screens.open(server.link(server.new_game(bots={"all": None}), ""))
    expect(page.locator(".projector .journal")).to_contain_text("fires at")
    expect(page.locator(".confirm, [aria-label=Undo]")).to_have_count(0)
    menu(page, "Rulebook")
    page.get_by_label("Search the rules").fill("satchel charge takes")
    expect(page.locator(".rulebook p")).to_have_count(1)
    expect(page.locator(".rulebook .origin")).to_have_text("source")


def test_the_quick_referee_on_a_phone_keeps_wounds(own_server, screens):
    phone = screens.open(own_server.url, phone=True)
    shelf = phone.get_by_role("region", name="Pulp Flying")
    press(phone, shelf.get_by_role("button", name="Quick referee"))
    press(phone, phone.get_by_role("button", name="Add a unit…"))
    phone.select_option('dialog [name="type"]', "eagle")
    phone.fill('dialog [name="name"]', "Sam")
    press(phone, phone.get_by_role("button", name="Add it"))

    for key in ("weapon=autocannon", "target=sam"):
        press(phone, f'[data-key="{key}"]')
    destroyed = phone.locator(".odds-chart section", has_text="Destroyed")
    expect(destroyed).to_contain_text("yes12%")
    press(phone, phone.get_by_role("button", name="I'll throw my own dice"))
    for face in ("9", "4"):
        press(phone, phone.locator(".keypad").get_by_role("button", name=face, exact=True))
    expect(phone.locator(".verdict")).to_contain_text("Sam is wounded (1 of 3)")
    assert fits_the_screen(phone)

    phone.reload()
    expect(phone.locator(".card .boxes")).to_have_attribute("aria-label", "2 of 3")
