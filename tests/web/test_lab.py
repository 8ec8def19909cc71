"""The balance lab's page, clicked through."""

import csv

from playwright.sync_api import expect

from fullsteam import Lab
from tests.analysis.lab.tables import flight, scenario
from tests.web.harness import NASTY_NAME


def run(page, games):
    page.get_by_label("Games", exact=True).fill(str(games))
    page.get_by_label("Seed", exact=True).fill("3")
    page.get_by_role("button", name="Run").click()


def test_a_simulation_is_read_downloaded_and_replayed(own_server, screens):
    found = Lab("pulp/dogfight", seed=3, settings=["fixed_arc=60"], workers=1).simulate(8)
    page = screens.open(f"{own_server.url}/#/lab?scenario=pulp%2Fdogfight")
    page.get_by_text("Bots, rulings and house rules").click()
    page.get_by_label("Fixed arc").fill("60")
    run(page, 8)
    wins = page.get_by_role("row", name="Red won").get_by_role("cell").nth(1)
    expect(wins).to_have_text(str(found.wins["red"]))
    expect(page.get_by_text("These figures come from bots")).to_be_visible()
    expect(page.get_by_alt_text("Chart: The table")).not_to_have_js_property("naturalWidth", 0)

    page.reload()
    expect(page.get_by_role("cell", name="60 (changed)")).to_be_visible()
    with page.expect_download() as fetched:
        page.get_by_role("button", name="Download CSV").click()
    with fetched.value.path().open(encoding="utf-8-sig") as file:
        assert len(list(csv.DictReader(file))) == 8
    with page.expect_download() as fetched:
        page.get_by_role("button", name="Download the report").click()
    assert "play pulp/dogfight --set=fixed_arc=60" in fetched.value.path().read_text("utf-8")

    game = found.examples["Shortest"]
    page.get_by_role("button", name=f"Watch game {game.seed}").first.click()
    page.wait_for_url("**/table/*")
    for side, score in game.scores.items():
        said = f"{score} points to {side.title()}"
        expect(page.locator(".journal")).to_contain_text(said, timeout=90_000)


def test_progress_shows_and_stopping_keeps_the_results(server, screens):
    page = screens.open(f"{server.url}/#/lab?scenario=pulp/dogfight", phone=True)
    run(page, 1_000_000)
    expect(page.get_by_role("status")).to_contain_text("of 1,000,000 games")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped on request.")).to_be_visible()
    expect(page.get_by_role("row", name="Red won")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_hosts_own_scenario_is_evened_out_and_saved(own_server, screens):
    uneven = scenario(*flight("red", 1), *flight("blue", 2), title=NASTY_NAME, red=NASTY_NAME)
    (folder := own_server.folder / "scenarios").mkdir(exist_ok=True)
    (folder / "uneven.toml").write_text(uneven, "utf-8")
    page = screens.open(f"{own_server.url}/#/lab?scenario=mine/uneven")
    expect(page.get_by_role("heading", level=1)).to_contain_text(NASTY_NAME)
    page.get_by_role("button", name="Make it even").click()
    page.get_by_label("Add something to vary").select_option(label="Red: Stukasaur (now 1)")
    page.get_by_label("Values").fill("red.stukasuar=2,6")
    run(page, 40)
    expect(page.get_by_text("Did you mean 'stukasaur'?").first).to_be_visible()
    page.get_by_label("Values").fill("red.stukasaur=2,6")
    run(page, 40)
    expect(page.get_by_role("status")).to_contain_text("The most even game is red.stukasaur=2.")
    expect(page.get_by_role("columnheader", name=NASTY_NAME).first).to_be_visible()
    page.get_by_role("button", name="Save it as a scenario").click()
    page.wait_for_url("**/editor?*")
    (saved,) = set(folder.glob("*.toml")) - {folder / "uneven.toml"}
    assert len(Lab(saved).game.scenario.units) == 4


def test_the_lab_is_the_hosts_alone_and_opens_only_listed_scenarios(server, tmp_path):
    question = {"scenario": "pulp/dogfight", "games": 1}
    study = server.host.post("lab", json=question).json()["study"]
    player = server.seat(server.new_game(), "red").http
    for route in ("", f"/{study}", f"/{study}/charts/0", f"/{study}/report", f"/{study}/csv"):
        assert player.get(f"lab{route}").status_code == 403
    for route in ("", f"/{study}/stop", f"/{study}/best"):
        assert player.post(f"lab{route}", json=question).status_code == 403
    (elsewhere := tmp_path / "duel.toml").write_text(scenario(*flight("red", 1)))
    assert server.host.post("lab", json={"scenario": str(elsewhere)}).status_code == 400
    assert server.host.get(f"lab/{study + 1}").status_code == 404
