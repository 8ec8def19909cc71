"""A double tap acts once, even if the page has moved on between the two."""

import re

from playwright.sync_api import expect

from tests.web.clicking import press

# Dispatched in the page, so that a busy machine cannot stretch the gap between the taps.
TAP_TWICE = """async (first) => {
  const { x, y, width, height } = first.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true };
  const click = { ...at, detail: 1 };
  const events = () => [new PointerEvent("pointerdown", at), new MouseEvent("click", click)];
  const [one, two] = [events(), events()];
  for (const event of one) first.dispatchEvent(event);
  await new Promise((resolve) => setTimeout(resolve, 300));
  const second = document.elementFromPoint(at.clientX, at.clientY);
  for (const event of two) second.dispatchEvent(event);
  await new Promise((resolve) => setTimeout(resolve, 500));
}"""


def test_it_sets_one_dial_and_flies_one_turn(server, screens):
    phone = screens.open(server.link(server.new_game(bots={"blue": None}), "red"), phone=True)
    phone.locator('.dial [data-key="5F"]').evaluate(TAP_TWICE)
    expect(phone.locator(".chips .done")).to_have_count(1)
    phone.locator(".confirm").evaluate(TAP_TWICE)
    expect(phone.locator(".turn")).to_contain_text("Turn 2")
    expect(phone.locator(".dial")).to_be_visible()


def test_it_makes_one_ruling(server, screens):
    roster = server.host.post("games", json={"roster": "pulp"}).json()["id"]
    page = screens.open(f"{server.url}/#/referee/{roster}")
    expect(page.locator(".bar").first).to_be_visible()
    page.get_by_role("button", name="Roll", exact=True).last.evaluate(TAP_TWICE)
    expect(page.locator(".verdict")).not_to_be_empty()
    assert server.seat(roster, "gm").look()["status"]["moment"] == 1


def test_it_saves_one_scenario(own_server, screens):
    page = screens.open(f"{own_server.url}/#/editor?scenario=pulp/dogfight")
    expect(page.locator(".token").first).to_be_visible()
    page.get_by_role("button", name="Put in the middle").first.press("Enter")
    expect(page.locator(".token[data-unit]")).to_have_count(13)
    page.get_by_role("button", name="Save", exact=True).evaluate(TAP_TWICE)
    expect(page).to_have_url(re.compile("mine"))
    assert len(list(own_server.folder.rglob("*.toml"))) == 1


def test_an_open_seats_dialog_keeps_up(server, screens):
    game = server.new_game()
    page = screens.open(f"{server.url}/#/table/{game}")
    press(page, page.get_by_role("button", name="Seats", exact=True))
    server.seat(game, "blue").command("seat", seat="blue", bot="random", dice=True)
    expect(page.get_by_label("Who plays Blue")).to_have_value("random")
    expect(page.locator('[data-key="dice-blue"]')).to_be_checked()
