"""What players tell each other, and what they are told on coming back."""

import re

from playwright.sync_api import expect

from tests.play.test_standing_answers import at_a_question
from tests.web.clicking import menu, press, press_and_wait


def test_a_side_goes_on_talking_in_private_and_points_for_itself(server, screens):
    game = server.new_game("pulp/mibutt-island")
    navy = screens.open(server.link(game, "navy"), phone=True)
    friend, enemy = (screens.open(server.link(game, seat)) for seat in ("rocket-corps", "kong"))
    press(navy, '.drawer [data-key="Chat"]')
    navy.get_by_label("Who hears it").select_option("side")
    navy.reload()
    press(navy, navy.get_by_role("button", name="Point", exact=True))
    expect(navy.locator(".toast")).to_have_text("Tap a place, for your side to see.")
    navy.touchscreen.tap(200, 300)
    expect(friend.get_by_text("Navy points here")).to_be_visible()
    server.seat(game, "navy").command("say", text="Good luck.").raise_for_status()
    expect(enemy.locator(".chat li")).to_have_text([re.compile("Good luck")])


def test_a_player_comes_back_to_an_undo_and_then_to_a_cancelled_link(server, screens):
    game = server.new_game()
    link, master = server.link(game, "red"), server.seat(game, "gm")
    red = screens.open(f"{link}).")
    press_and_wait(red, ".confirm")
    red.goto(f"{server.url}/#/games")
    expect(red.get_by_role("heading", name="None is waiting for you")).to_be_visible()
    master.command("undo", moment=master.look()["status"]["moment"]).raise_for_status()
    press(red, red.get_by_role("button", name="Forget Dogfight"))
    press(red, red.get_by_role("button", name="Keep it"))
    press(red, red.get_by_role("link", name="Dogfight"))
    expect(red.locator(".toast")).to_contain_text("The game master takes back")

    host = screens.open(f"{server.url}/#/table/{game}", phone=True)
    menu(host, "Seats and screens")
    with screens.expecting("403"):
        for label in ("Red", "Cancel this link, and make a new one", "Cancel it"):
            press(host, host.locator("dialog").get_by_role("button", name=label, exact=True))
        expect(red.locator(".dead-end")).to_contain_text("cancelled")
    press(red, red.get_by_role("link", name="To your games"))
    expect(red.get_by_role("listitem")).to_contain_text("DogfightThis link no longer opens it")


def test_a_standing_answer_is_left_listed_and_forgotten(server, screens):
    with at_a_question() as match:
        question = match.need
        match.save_as(server.folder / "asking.fullsteam")
    phone = screens.open(server.link("asking", question.seat), phone=True)
    phone.get_by_label("Answer so whenever I can").check()
    press(phone, ".need .usual")
    menu(phone, "Your seat")
    listed = phone.locator(".standing-answers")
    expect(listed).to_contain_text(question.options[question.default])
    press(phone, listed.get_by_role("button", name="Ask me again"))
    expect(listed).not_to_contain_text("Standing answers")
