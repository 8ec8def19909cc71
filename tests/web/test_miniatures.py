"""Games with miniatures, on phones."""

import re

from playwright.sync_api import expect

from tests.web.clicking import fits_the_screen, play_until, press, press_and_wait

SHOTS = {"staffel": "Wing Kong", "rocket-corps": "Stuka 2", "carpets": "Rocket 2"}


def declare(phone, target):
    phone.locator("button.group").first.dispatch_event("click")
    phone.locator(".many button", has_text=target).first.dispatch_event("click")


def give_orders(phone):
    """Look at each kind of order, and give them all."""
    while phone.locator(".confirm").inner_text() == "Next":
        press_and_wait(phone, ".confirm")
    press_and_wait(phone, ".confirm")


def test_three_turns_of_mibutt_island_on_six_phones(server, screens):
    game = server.new_game("pulp/mibutt-island", miniatures=True, dice=list(SHOTS))
    seats = [seat["id"] for seat in server.seat(game, "gm").look()["game"]["seats"]]
    phones = {seat: screens.open(server.link(game, seat), phone=True) for seat in seats}
    projector = screens.open(server.link(game, ""))
    host = screens.open(f"{server.url}/#/table/{game}")

    expect(phones["navy"].locator("fs-tabletop .token")).to_have_count(30)
    press(phones["staffel"], '.dial [data-key="5F"]')
    for seat in seats[:-1]:
        press_and_wait(phones[seat], ".confirm")
    expect(host.locator(".waiting")).to_contain_text("Kong (")
    expect(projector.locator(".moves")).to_have_count(0)
    press(host, host.get_by_role("button", name="Decide for Kong"))
    expect(projector.locator(".moves")).to_contain_text("Stuka 1 flies 5F")

    for phase in ("Move the models", "Declare melees"):
        for phone in phones.values():
            expect(phone.locator(".turn")).to_contain_text(phase)
        for phone in phones.values():
            give_orders(phone)
    expect(projector.locator(".turn")).to_contain_text("Declare fire")
    expect(phones["staffel"].locator("button.group").first).to_have_text('HMG: 15", 90° ahead')
    for seat, phone in phones.items():
        expect(phone.locator(".turn")).to_contain_text("Declare fire")
        if seat in SHOTS:
            declare(phone, SHOTS[seat])
    for phone in phones.values():
        press_and_wait(phone, ".confirm")

    for seat, target in SHOTS.items():  # All three are asked before any has thrown.
        expect(phones[seat].locator(".need h2")).to_contain_text(f"at {target}")
        expect(phones[seat].locator(".need h2")).to_contain_text("needing 8+")
        assert fits_the_screen(phones[seat])
    for seat in ("carpets", "rocket-corps"):
        press(phones[seat], phones[seat].get_by_role("button", name="0 hits"))
    staffel = phones["staffel"]
    press(staffel, staffel.get_by_role("button", name="1 hit"))
    press(staffel, staffel.locator(".keypad").get_by_role("button", name="7", exact=True))
    expect(projector.locator(".results")).to_contain_text("Stuka 1 wounds Wing Kong")

    play_until(list(phones.values()), '.turn:has-text("Turn 4")')
    assert server.seat(game, "gm").look()["scene"]["tokens"] == []


def test_the_lobby_starts_it_and_a_d100_takes_two_taps(server, screens):
    phone = screens.open(server.url, phone=True)
    press(phone, '[data-scenario="steam/back-for-tea"]')
    phone.get_by_label("With miniatures").check()
    phone.get_by_label("Real dice").check()
    press(phone, phone.get_by_role("button", name="Start the game"))
    play_until([phone], '.need h2:has-text("d100")')
    expect(phone.locator("fs-tabletop")).to_contain_text("Set the models out")
    for digit in "07":
        press(phone, phone.locator(".keypad").get_by_role("button", name=digit, exact=True))
    expect(phone.locator(".journal")).to_contain_text("Boadicea is running sweetly")


LATE_KRAKEN = """
ruleset = "gempunks"
surface = "water"
sides = [{ id = "heroes" }, { id = "deep" }]
units = [
    { type = "ship", side = "heroes", x = 200, y = 300 },
    { type = "kraken", side = "deep", x = 260, y = 200, arrives = 2 },
]
"""


def test_a_reinforcement_is_given_its_place_and_the_map_is_put_away(server, screens):
    game = server.new_game(server.add_scenario("late", LATE_KRAKEN), miniatures=True)
    heroes = server.seat(game, "heroes")
    assert "raken" not in heroes.get("layout").text
    projector = screens.open(server.link(game, ""))
    expect(projector.locator("fs-tabletop h2")).to_have_text("Set the models out")
    while (known := heroes.wait_for(lambda known: known["status"]["waiting"]))["scene"]["turn"] < 2:
        heroes.command("orders", answers={each["id"]: each["default"] for each in known["prompts"]})
    arrivals = projector.locator('[data-key="arrivals"]')
    expect(arrivals).to_be_visible()
    expect(arrivals).to_contain_text(re.compile("Kraken: .* from the left"))
