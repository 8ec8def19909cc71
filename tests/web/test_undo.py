"""Going back, and passing one screen round, in a real browser."""

from playwright.sync_api import expect

from fullsteam import Match, load_game
from fullsteam.engine.copies import copy_of
from fullsteam.play.draft import Deed, Draft
from fullsteam.play.save import Step
from tests.web.clicking import fits_the_screen, menu, press, press_and_wait
from tests.web.harness import Server


def test_undo_pauses_a_bot_and_keeps_redo(server, screens):
    game = server.new_game()
    for seat in ("red", "blue"):
        server.seat(game, seat).command("skip").raise_for_status()
    master = server.seat(game, "gm")
    master.wait_for(lambda known: known["scene"]["turn"] == 2)
    master.command("seat", seat="blue", bot="tactical", dice=False).raise_for_status()
    host = screens.open(f"{server.url}/#/table/{game}", phone=True)
    menu(host, "Take back Blue's skip ahead")
    expect(host.locator(".paused")).to_be_visible()
    expect(host.locator(".turn")).to_contain_text("Turn 1")
    assert fits_the_screen(host)
    press(host, host.get_by_role("button", name="Restore Blue's skip ahead"))
    expect(host.locator(".turn")).to_contain_text("Turn 2")
    expect(host.locator(".remark")).to_contain_text(["bot takes", "takes back", "restores"])

    phone = screens.open(server.link(game, "red"), phone=True)
    menu(host, "Go back to the start of turn 1")
    expect(phone.locator(".unsealed")).to_contain_text("Taken back from Red")
    expect(phone.locator(".turn")).to_contain_text("Turn 1")


def test_a_game_of_bots_is_paused_and_resumed(server, screens):
    game = server.new_game(bots={"all": None})
    host = screens.open(f"{server.url}/#/table/{game}")
    host.get_by_label("Pause").click()
    expect(host.locator(".paused")).to_be_visible()
    turn = host.locator(".turn").inner_text()
    host.wait_for_timeout(2000)
    expect(host.locator(".turn")).to_have_text(turn)
    host.get_by_role("button", name="Play on").click()
    expect(host.locator(".turn")).not_to_have_text(turn)


def test_going_back_to_a_dial_leaves_no_ghost_at_the_curtain(server, screens):
    page = screens.open(f"{server.url}/#/table/{server.new_game()}")
    press(page, page.get_by_role("button", name="I am Red"))
    press_and_wait(page, ".confirm")
    expect(page.locator(".take-seat")).to_have_count(1)
    page.get_by_label("Whose view").select_option("red")
    press(page, page.get_by_role("button", name="Change them"))
    page.click('[data-key="5F"]')
    press_and_wait(page, ".confirm")
    expect(page.locator(".ghost").first).to_be_attached()
    expect(page.locator(".curtain")).to_have_count(0)
    page.click(".pass-on")
    expect(page.locator(".curtain")).to_be_visible()
    expect(page.locator(".ghost, .chips button")).to_have_count(0)


def test_a_host_who_reloads_does_not_land_in_a_sleeping_phones_seat(server, screens):
    game = server.new_game(bots={"blue": None})
    phone = screens.open(server.link(game, "red"), phone=True)
    expect(phone.locator(".dial")).to_be_visible()
    phone.goto("about:blank")
    host = screens.open(f"{server.url}/#/table/{game}")
    offer = host.get_by_role("button", name="Red's screen is off")
    expect(offer).to_be_visible()
    expect(host.get_by_label("Whose view")).to_have_value("")
    expect(host.locator(".dial, .chips button")).to_have_count(0)
    offer.click()
    expect(host.locator(".dial")).to_be_visible()


def test_a_second_tap_does_nothing_and_says_nothing(server, screens):
    game = server.new_game(bots={"blue": None})
    host = screens.open(f"{server.url}/#/table/{game}", phone=True)
    for phase in ("Turn 2 of 12 · Set dials", "Turn 2 of 12 · Declare fire"):
        press_and_wait(host, ".confirm")
        expect(host.locator(".turn")).to_contain_text(phase)
    host.get_by_label("Undo").evaluate("(undo) => { undo.click(); undo.click(); }")
    expect(host.locator(".turn")).to_contain_text("Turn 2 of 12 · Set dials")
    host.wait_for_timeout(300)
    assert "Turn 2 of 12 · Set dials" in host.locator(".turn").text_content()
    assert host.locator(".toast").count() == 0


def test_a_second_tap_that_comes_after_the_game_has_moved_on_is_not_an_error(server, screens):
    host = screens.open(f"{server.url}/#/table/{server.new_game(bots={'blue': None})}")
    press_and_wait(host, ".confirm")
    expect(host.locator(".turn")).to_contain_text("Turn 2")
    host.evaluate("() => { performance.now = () => 0; }")  # However slow this machine is.
    host.get_by_role("button", name="Menu").click()
    undo = host.get_by_role("button", name="Take back Red's last order").element_handle()
    with host.expect_response("**/commands*"):
        undo.click()
    expect(host.locator(".turn")).to_contain_text("Turn 1")
    with screens.expecting("409"):
        with host.expect_response(lambda response: response.status == 409):
            undo.evaluate("(undo) => undo.click()")
        host.wait_for_timeout(300)
    assert host.locator(".toast").count() == 0


def test_a_game_that_its_rule_set_cannot_show_opens_from_the_lobby_and_is_undone(tmp_path, screens):
    with Match.start(load_game("pulp/dogfight"), seed=1) as match:
        broken = copy_of(match.state)
        broken.phase = "aim"
        for unit in broken.units.values():
            unit.type = "no-such-beast"
        match.save.commit(Draft(), Step(broken, {}, []), deed=Deed("an edit"))
        match.save_as(tmp_path / "broken.fullsteam")
    server = Server(tmp_path)
    try:
        host = screens.open(server.url, phone=True)
        press(host, host.get_by_role("link", name="Stopped in turn 1"))
        expect(host.locator(".trouble")).to_contain_text("no-such-beast")
        press(host, host.get_by_role("button", name="Take back an edit"))
        expect(host.locator(".token[data-unit]")).to_have_count(12)
        expect(host.locator(".trouble")).to_have_count(0)
        host.goto("about:blank")
    finally:
        server.kill()
