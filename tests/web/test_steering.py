"""The rule sets whose vehicles are steered, played to their ends in a real browser."""

from playwright.sync_api import expect

import fullsteam
from tests.web.clicking import centre_of, drag, play_until, press_and_wait

SKIP = ".actions > button:first-child"


def seed_with_steam_up(scenario):
    """The first seed on which the vehicle starts sound, with a good roll for speed."""
    for seed in range(50):
        with fullsteam.Match.start(fullsteam.load_game(scenario), seed) as match:
            match.advance()
            match.skip_ahead(match.people())
            if match.turn == 1 and any(getattr(p.input, "most", 0) >= 5 for p in match.waiting()):
                return seed
    raise AssertionError("The vehicle never gets going.")


def test_a_hunt_is_steered_warned_of_a_bog_and_played_out(server, screens):
    scenario = "steam/back-for-tea"
    swamp = next(t for t in fullsteam.load_game(scenario).scenario.terrain if t.type == "swamp")
    x, y = min(swamp.points, key=lambda point: point[1])
    master = server.seat(server.new_game(scenario, seed=seed_with_steam_up(scenario)), "gm")
    vehicle = master.look()["scene"]["tokens"][0]["unit"]
    pose = [f"{vehicle}.x={x}", f"{vehicle}.y={y - 3}", f"{vehicle}.heading=180"]
    page = screens.open(f"{server.url}/#/table/{master.game}")
    play_until([page], ".steering")
    master.command("edit", settings=pose).raise_for_status()
    expect(page.locator(".journal .master")).to_be_visible()
    expect(page.locator(".shape.reach").first).to_be_attached()

    page.get_by_text("Type an order that is not offered").click()
    page.get_by_role("textbox", name="Order").fill("F4")
    expect(page.locator(".outlook .warning")).to_contain_text("bog")
    page.get_by_role("textbox", name="Order").fill("")
    drag(page, centre_of(page, vehicle), -200, -20)
    expect(page.locator(".ghost:not(.risky)")).to_have_count(1)
    press_and_wait(page, SKIP)
    expect(page.locator(".journal")).to_contain_text("pivots")

    master.command("edit", settings=["scenario.turns=8"])
    play_until([page], ".finale", prefer=[SKIP])
    expect(page.locator(".finale .luck")).to_contain_text("d100")
    expect(page.locator(".journal > :last-child")).to_be_in_viewport()


def test_a_chase_is_steered_on_a_phone_and_played_out(server, screens):
    scenario = "gempunks/pirate-chase"
    ours, *others = fullsteam.load_game(scenario).scenario.seats()
    game = server.new_game(scenario, bots=dict.fromkeys(others))
    phone = screens.open(server.link(game, ours), phone=True)
    play_until([phone], ".steering")
    expect(phone.locator(".shape.reach").first).to_be_attached()
    ship = phone.locator(".token.active").get_attribute("data-unit")
    x, y = centre_of(phone, ship)
    phone.touchscreen.tap(x + 30, y + 50)
    expect(phone.locator(".outlook")).to_contain_text("turning")
    press_and_wait(phone, ".confirm")
    play_until([phone], ".token.target")
    expect(phone.locator(".choices .odds").first).to_contain_text("%")
    play_until([phone], ".finale", prefer=[SKIP])
    expect(phone.locator(".finale .scoreboard li")).to_have_count(2)


def test_a_ship_is_fitted_out_with_a_live_price(server, screens):
    page = screens.open(f"{server.url}/#/editor?ruleset=gempunks")
    page.select_option('[name="new-type"]', "carriage")
    page.get_by_role("button", name="Put in the middle").first.click()
    expect(page.locator(".fitted-out")).to_contain_text("200 copper")
    page.get_by_role("button", name="Add to mounts").click()
    page.select_option('.entry [name="weapon"]', "arbalest")
    expect(page.locator(".fitted-out")).to_contain_text("250 copper")
    expect(page.locator(".fitted-out")).to_contain_text("arbalest: Light")
