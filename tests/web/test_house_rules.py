"""A house rule, from its form to the table and the paper, in the browser alone."""

from playwright.sync_api import expect

from tests.printing.pages import Kit
from tests.web.clicking import fits_the_screen, play_until, press


def click(page, name):
    press(page, page.get_by_role("button", name=name).first)


def answer(page, button, text):
    click(page, button)
    page.fill("dialog input", text)
    click(page, "OK")


def type_in(page, selector, text):
    page.fill(selector, text)
    page.locator(selector).blur()


def odds_row(page, outcome):
    return page.locator(".compared tr", has=page.get_by_text(outcome, exact=True)).locator("td")


def test_the_jam_rule_is_written_reckoned_measured_met_and_printed(own_server, screens):
    page = screens.open(own_server.url, phone=True)
    press(page, page.get_by_role("region", name="Pulp Flying").get_by_text("House rules"))
    answer(page, "Add a rule", "Jam")
    page.select_option('[name="occasion"]', label="Shooting: To hit")
    answer(page, "Mark it with a new condition", "Gun jammed")
    page.select_option('[name="forbids"]', "fire")
    press(page, page.get_by_text("If the dice show"))
    type_in(page, '[name="natural"]', "1")
    type_in(page, '[name="at_least"]', "2")
    expect(odds_row(page, "Gun jammed")).to_have_text(["0%", "5.2%"])
    page.reload()
    expect(page.locator(".gloss").first).to_contain_text("at least 2 dice show a natural 1")
    assert fits_the_screen(page)
    type_in(page, '[name="natural"]', "1-9")  # So that it is met at the first shot.

    def try_out(way):
        click(page, "Try…")
        page.select_option('dialog [name="scenario"]', "pulp/dogfight")
        click(page, way)

    try_out("Measure")
    page.get_by_label("Games").fill("10")
    click(page, "Run")
    expect(page.get_by_role("region", name="Your house rules")).to_contain_text("Jam100%")
    page.go_back()
    with page.expect_download() as download:
        try_out("Print")
    assert "Jam yours When" in Kit(download.value.path().read_bytes()).page("Reference").text
    click(page, "Close")
    try_out("Play it")
    click(page, "Start the game")
    play_until([page], '.journal:has-text("is marked “Gun jammed”")')
    expect(page.get_by_role("application")).to_contain_text("Gun jammed")


def test_figures_tables_and_new_types_are_changed_kept_and_adopted_in_a_game(own_server, screens):
    page = screens.open(f"{own_server.url}/#/house-rules?ruleset=pulp")
    click(page, "Figures")
    page.select_option('[name="group"]', "weapons")
    page.select_option('[name="entry"]', "pistol")
    type_in(page, '[data-place="weapons.pistol"] [name="dice"]', "none")
    expect(page.locator(".own-rule .problem")).to_contain_text("Dice: ")
    type_in(page, '[data-place="weapons.pistol"] [name="dice"]', "2")
    expect(odds_row(page, "0")).to_have_text(["70%", "49%"])
    answer(page, "Add a new one", "Ray gun")
    expect(odds_row(page, "0")).to_have_text(["–", "49%"])
    page.select_option('[name="group"]', "tables")
    page.select_option('[name="entry"]', "rocketeer")
    type_in(page, '[data-place="tables.rocketeer"] [aria-label="Result of 1-3"]', "killed")
    click(page, "Save")
    expect(page.locator(".turn")).to_have_text("Pulp Flying")
    (kept,) = (own_server.folder / "house-rules").glob("*.toml")
    assert all(words in kept.read_text() for words in ("[weapons.ray-gun]", '1-3 = "killed"'))

    page = screens.open(own_server.link(own_server.new_game(), "gm"))  # Who need not be the host.
    press(page, page.get_by_text("Game master", exact=True).first)
    for rules in ("Our house rules", "Jams"):
        click(page, "House rules…")
        click(page, rules)
    page.select_option('[data-key="unit"]', "red-1")
    click(page, "Edit…")
    page.get_by_label("Gun jammed").check()
    expect(page.locator('[data-unit="red-1"]').first).to_contain_text("Gun jammed")
    for told in (
        "the pistol's dice from 1 to 2",
        "adds “Ray gun” to the weapons",
        "adopts the rule “Jam”",
        "marks Red 1",
    ):
        expect(page.locator(".log")).to_contain_text(told)


def test_every_page_of_figures_can_be_drawn(server):
    for ruleset in ("pulp", "steam", "gempunks"):
        asked = {"content": {"ruleset": ruleset}}
        for group in server.host.post("house-rules/proof", json=asked).json()["groups"]:
            page = [group["key"], next(iter(group["entries"] or [""])), ""]
            proof = server.host.post("house-rules/proof", json=asked | {"page": page}).json()
            assert proof["page"]["fields"], page
