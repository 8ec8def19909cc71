"""A newcomer's first games, from the lobby to the report."""

import pytest
from playwright.sync_api import expect

from tests.web.clicking import menu, play_until, press, press_and_wait
from tests.web.harness import NASTY_NAME


def test_a_first_flight_is_taught_won_reported_and_played_again(own_server, screens, tmp_path):
    phone = screens.open(own_server.url, phone=True, teaching=True)
    press(phone, '[data-scenario="pulp/first-game"]')
    expect(phone.locator(".mission")).to_contain_text("You play ●Stukas")
    press(phone, ".begin")
    expect(phone.locator("fs-coach")).to_contain_text("Fly by the dial")
    master = own_server.seat(phone.url.rpartition("/")[2], "gm")
    master.once_asked().command("edit", settings=[f"buck.name={NASTY_NAME}"]).raise_for_status()
    play_until([phone], ".token.target")
    expect(phone.locator("fs-coach")).to_contain_text("Open fire")
    play_until([phone], ".finale")
    expect(phone.locator(".finale h2")).to_contain_text("You win!")
    expect(phone.locator(".moment").first).to_contain_text("shoots down")
    expect(phone.locator(".score-chart")).to_have_attribute(
        "aria-label", "Score by turn. Stukas: 0, 2, 4. Rocketeers: 0, 0, 0"
    )

    with phone.expect_download() as download:
        press(phone, phone.get_by_role("button", name="After-action report"))
    download.value.save_as(tmp_path / "report.html")
    report = phone.context.new_page()
    report.set_content((tmp_path / "report.html").read_text("utf-8"))
    expect(report.locator("body")).to_contain_text(f"Max shoots down {NASTY_NAME}.")
    pictures = report.evaluate(
        "[...document.images].map((i) => [i.src.slice(0, 10), i.naturalWidth])"
    )
    assert pictures == [["data:image", 1170]] * 4

    press(phone, ".rematch")
    expect(phone.locator(".turn")).to_contain_text("Turn 1 of 5")
    phone.goto(own_server.url)
    expect(phone.locator(".saved")).to_contain_text("(Stukas 4, Rocketeers 0)")


def test_a_seat_is_briefed_once_and_each_kind_of_order_explains_itself_once(server, screens):
    page = screens.open(server.link(server.new_game(bots={"blue": None}), "red"), teaching=True)
    expect(page.locator(".mission")).to_contain_text("Four points for each of Blue's")
    press(page, ".begin")
    expect(page.locator("fs-coach")).to_contain_text("Rows are speeds")
    press_and_wait(page, ".confirm")
    page.reload()
    expect(page.locator(".dial")).to_be_visible()
    expect(page.locator("fs-coach p, .mission")).to_have_count(0)


@pytest.mark.parametrize(
    ("ruleset", "word", "found"),
    [
        ("gempunks", "ram", "Crash."),
        ("gempunks", "leak", "Lower hull."),
        ("steam", "stealth", "Spot."),
    ],
)
def test_the_rulebook_is_searched_in_the_players_words(server, screens, ruleset, word, found):
    roster = server.host.post("games", json={"roster": ruleset}).json()["id"]
    page = screens.open(f"{server.url}/#/referee/{roster}")
    menu(page, "Rulebook")
    expect(page.locator(".diagram").first).to_be_attached()
    page.get_by_label("Search the rules").fill(word)
    expect(page.locator(".rulebook")).to_contain_text(found)
    assert page.locator(".rulebook p").count() < 8
