"""The rule sets whose vehicles are steered, played to their ends in a real browser."""

from playwright.sync_api import expect

from tests.web.clicking import centre_of, drag, play_until, press_and_wait

SKIP = ".actions > button:first-child"


def test_a_hunt_is_steered_warned_of_bogs_and_played_out(server, screens):
    game = server.new_game("steam/back-for-tea")
    page = screens.open(f"{server.url}/#/table/{game}")
    play_until([page], ".steering")
    expect(page.locator(".shape.reach").first).to_be_attached()
    vehicle = page.locator(".token.active").get_attribute("data-unit")
    before = centre_of(page, vehicle)
    drag(page, before, 250, -80)
    expect(page.locator(".shape.path").first).to_be_attached()
    press_and_wait(page, ".confirm")
    expect(page.locator(".journal")).to_contain_text("drives")
    play_until([page], ".finale", prefer=[SKIP])
    expect(page.locator(".finale .luck")).to_contain_text("d100")
