"""A party's evening, from the shipyard to next week's game."""

from playwright.sync_api import expect

from tests.web.clicking import fits_the_screen, menu, play_until, press, press_and_wait

CHARACTERS = [
    {"name": "Captain Ash", "seat": "ann", "post": "driver"},
    {"name": "Bo", "seat": "bob", "post": "gunner", "mount": "1"},
    {"name": "Clee", "seat": "cleo", "weapon": "arbalest"},
    {"name": "Dunn", "seat": "dan", "weapon": "arbalest"},
]
SEATS = [each["seat"] for each in CHARACTERS]
OPEN_SEA = """
ruleset = "gempunks"
title = "Open sea"
turns = 4
width = 900
height = 900
surface = "water"
sides = [{ id = "heroes", budget = 15000 }, { id = "deep" }]
units = [{ type = "kraken", side = "deep", x = 450, y = 330, arrives = "called" }]
"""


def button(page, name):
    press(page, page.get_by_role("button", name=name).first)


def build_the_ship(host):
    host.get_by_role("link", name="Shipyard").click()
    host.fill('[name="budget"]', "15000")
    host.select_option('[name="type"]', "ship")
    host.fill('[name="name"]', "Sea Hag")
    button(host, "Add to mounts")
    host.select_option('[name="weapon"]', "cannon")
    for character in CHARACTERS:
        button(host, "Add to crew")
        for key, value in character.items():
            control = host.locator(f'.entry [name="{key}"]').last
            control.select_option(value) if key in ("post", "weapon") else control.fill(value)
            control.blur()
        host.get_by_text("Abilities").last.click()
        host.locator('[name="hp"]').last.fill("6")
        host.locator('[name="hp"]').last.blur()
    expect(host.locator(".bill .total")).to_contain_text("11,100")
    expect(host.locator(".bill")).to_contain_text("Cannon, mounted (house price)3,000")
    expect(host.locator(".load")).to_contain_text("of 40,000 kg")
    expect(host.locator(".board .arc")).to_have_count(1)
    button(host, "Keep")
    expect(host.locator(".toast")).to_contain_text("Kept")


def launch_it(host, server):
    host.goto(f"{server.url}/#/editor?scenario={server.add_scenario('sea', OPEN_SEA)}")
    host.select_option('[name="new-type"]', label="Your design: Sea Hag")
    button(host, "Put in the middle")
    expect(host.locator(".fitted-out")).to_contain_text("Sea Hag")
    button(host, "Save")
    expect(host.locator(".turn")).to_have_text("Scenario editor")
    game = server.new_game("mine/sea", bots={"deep": None})  # The lobby would not fix the seed.
    host.goto(f"{server.url}/#/table/{game}")
    expect(host.locator(".table .token")).to_have_count(1)
    return game


def test_an_evening_on_four_phones_and_the_next_from_its_damage(own_server, screens):
    server = own_server
    host = screens.open(server.url)
    build_the_ship(host)
    game = launch_it(host, server)
    phones = {seat: screens.open(server.link(game, seat), phone=True) for seat in SEATS}
    ann, bob, cleo, dan = phones.values()
    for character in CHARACTERS:
        expect(phones[character["seat"]].locator(".character")).to_contain_text(character["name"])
    assert "raken" not in str(server.seat(game, "ann").look())

    press(
        host,
        host.get_by_text("Game master", exact=True).first,
    )
    button(host, "Bring on Kraken")
    expect(bob.locator(".token")).to_have_count(2)

    # The driver's player steers. Then all four are asked at once, and see each other's orders.
    expect(ann.locator(".order h2")).to_contain_text("Move in")
    expect(bob.locator(".waiting")).to_contain_text("Ann")
    press_and_wait(ann, ".confirm")
    expect(bob.locator(".order h2")).to_contain_text("Fire the cannon")
    expect(cleo.locator(".order h2")).to_contain_text("Fire the arbalest")
    press(dan, '.chips [data-key="post-dunn:sea-hag"]')
    button(dan, "Go to the pumps")
    press_and_wait(dan, ".confirm")
    expect(ann.locator(".intentions")).to_contain_text("Dan Post for Dunn: Go to the pumps")
    assert all(fits_the_screen(phone) for phone in phones.values())
    play_until([dan, ann, bob, cleo], '.character:has-text("Pumper")')

    # Dan goes home early, and Cleo plays for him.
    menu(dan, "Your seat")
    dan.select_option('[data-key="who-dan"]', label="Cleo's player")
    expect(host.locator(".log")).to_contain_text("Cleo plays for Dan")
    dan.close()
    master = server.seat(game, "gm")
    holed = ["sea-hag.parts.lower-hull=1", "sea-hag.parts.mast=1"]  # Whatever the kraken's luck.
    assert master.command("edit", settings=holed).status_code == 200
    play_until([cleo, ann, bob], '.character:has-text("Dunn")')
    play_until([ann, bob, cleo], ".finale")
    battered = next(card for card in master.look()["scene"]["cards"] if card["unit"] == "sea-hag")
    hurts = battered["tracks"][:2]
    assert any(track["lost"] for track in hurts)

    button(host, "Carry on as a campaign")
    button(host, "Heroes")
    expect(host.locator(".camp")).to_contain_text("to the lower hull")
    button(host, "Choose the next game")
    host.get_by_label("Scenario").select_option("gempunks/pirate-chase")
    button(host, "Have it next")
    button(host, "Play it")
    button(host, "Start the game")
    expect(host.locator(".table .token").first).to_be_visible()
    # As it was set out, since the pirates may have fired by now.
    next_week = server.seat(host.url.rpartition("/")[2], "bob").get("layout").json()
    ship = next(card for card in next_week["scene"]["cards"] if card["name"] == "Sea Hag")
    assert ship["tracks"][:2] == hurts
    assert "leaking" in ship["badges"]
    assert {card["seat"] for card in next_week["scene"]["characters"]} >= {"ann", "bob"}
    press(bob, bob.locator(".finale").get_by_role("link", name="Your games"))
    expect(bob.get_by_role("listitem")).to_contain_text(["Pirate Chase", "Open sea"])
