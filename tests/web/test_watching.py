"""Screens that come and go, and looking back while the game goes on."""

from playwright.sync_api import expect

from tests.web.clicking import press, press_and_wait


def test_a_dozing_phone_keeps_its_seat_until_the_host_takes_it(server, screens):
    game = server.new_game()
    laptop = screens.open(f"{server.url}/#/table/{game}")
    expect(laptop.locator(".take-seat")).to_have_count(2)
    with server.socket(game, server.seat(game, "blue").key):
        expect(laptop.locator(".take-seat")).to_have_count(1)
    press_and_wait(laptop, ".take-seat")
    laptop.get_by_role("button", name="Skip ahead").click()
    expect(laptop.locator(".order")).to_contain_text("Your orders are in")
    laptop.get_by_role("button", name="Blue's screen is off").click()
    expect(laptop.locator(".order h2")).to_contain_text("Blue 1")


def test_a_replay_keeps_its_place_as_the_game_goes_on_and_can_be_watched(server, screens):
    game = server.new_game(bots={"blue": None})
    red = server.seat(game, "red")
    red.command("skip")
    page = screens.open(server.link(game, "red"))
    log = page.locator(".journal")
    page.get_by_role("slider", name="Replay").press("Home")
    expect(page.locator(".replay output")).to_have_text("Turn 1")
    server.seat(game, "gm").command("edit", settings=["scenario.turns=30"])
    expect(page.locator(".turn")).to_contain_text("of 30")
    expect(log.locator(".line")).to_have_count(0)
    page.get_by_role("button", name="Watch the replay").click()
    expect(log).to_contain_text("The game master")
    expect(page.get_by_role("button", name="Back to now")).to_be_hidden()


def test_shots_and_losses_show_on_the_board_and_in_the_log(server, screens):
    game = server.new_game(bots={"blue": None})
    page = screens.open(server.link(game, ""))
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator(".token").first).to_be_visible()
    server.seat(game, "red").command("seat", seat="red", bot="tactical", dice=False)
    for shown in (".tracer", ".said .rolled-die", ".line.notable", ".line.decisive"):
        expect(page.locator(shown).first).to_be_attached()


def test_a_cancelled_key_does_not_lock_the_host_out(server, screens):
    page = screens.open(server.url)
    page.evaluate("localStorage.setItem('host-key', 'cancelled')")
    page.reload()
    expect(page.locator(".scenario").first).to_be_visible()


def test_the_host_sees_all_six_seats_and_leaves_one_that_a_phone_takes_up(server, screens):
    game = server.new_game("pulp/mibutt-island")
    laptop = screens.open(f"{server.url}/#/table/{game}")
    expect(laptop.locator(".take-seat").first).to_be_visible()
    assert laptop.locator(".now").evaluate("(now) => now.scrollWidth <= now.clientWidth")
    press_and_wait(laptop, ".take-seat")
    expect(laptop.locator(".dial")).to_be_visible()
    seat = laptop.get_by_label("Whose view").input_value()
    laptop.get_by_role("button", name="Seats").click()
    with server.socket(game, server.seat(game, seat).key):
        expect(laptop.locator("dialog")).to_contain_text("Joined: ")
        expect(laptop.get_by_label("Whose view")).to_have_value("")


def test_the_show_holds_nobody_up_and_skipping_it_says_what_was_missed(server, screens):
    game = server.new_game("pulp/first-game", seed=30)
    page = screens.open(server.link(game, "stukas"), motion=True)
    red, blue = server.seat(game, "stukas"), server.seat(game, "rocketeers")
    expect(page.locator(".dial")).to_be_visible()
    for seat in (red, blue) * 3:
        seat.once_asked().command("skip").raise_for_status()
    assert blue.wait_for(lambda known: known["scene"]["turn"] == 3)["prompts"]
    expect(page.locator("fs-theatre")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".turn")).to_contain_text("Turn 3")
    expect(page.locator("fs-recap")).to_contain_text("Max shoots down")


def test_coming_back_to_a_game_says_what_was_missed(server, screens):
    game = server.new_game("pulp/first-game", seed=30, bots={"rocketeers": None})
    link, red = server.link(game, "stukas"), server.seat(game, "stukas")
    page = screens.open(link)
    expect(page.locator(".dial")).to_be_visible()
    page.goto("about:blank")
    for _ in range(3):
        red.once_asked().command("skip").raise_for_status()
    page.goto(link)
    expect(page.locator("fs-recap")).to_contain_text("Max shoots down Buck.")


def test_a_figure_in_the_log_opens_its_own_rule(server, screens):
    game = server.new_game("gempunks/first-game", seed=30, bots={"smugglers": None})
    for _ in range(2):
        server.seat(game, "revenue").once_asked().command("skip").raise_for_status()
    page = screens.open(server.link(game, "revenue"))
    press(page, page.locator(".line > summary", has_text="shoots away Moonraker's mast"))
    for figure, rule in (
        ("range -1", "Range."),
        ("mount +2", "Classes."),
        ("damage d6", "Damage."),
    ):
        press(page, page.locator(".cite", has_text=figure).first)
        expect(page.locator(".quoted").first).to_contain_text(rule)


def test_a_replay_shows_the_score_and_cards_of_its_own_turn(server, screens):
    game = server.new_game("pulp/first-game", seed=30, bots={"rocketeers": None})
    for _ in range(3):
        server.seat(game, "stukas").once_asked().command("skip").raise_for_status()
    page = screens.open(server.link(game, "stukas"))
    press(page, '.drawer [data-key="Units"]')
    expect(page.locator(".card.gone")).to_have_count(1)
    page.get_by_role("slider", name="Replay").press("Home")
    expect(page.locator(".card.gone")).to_have_count(0)
    expect(page.locator(".score b")).to_have_text(["0", "0"])
