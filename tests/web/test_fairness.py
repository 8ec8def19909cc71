"""What a screen shows is what the referee judges, and no more than its seat may know."""

import json

from playwright.sync_api import expect

from fullsteam.engine.geometry import offset
from tests.table.club import HERDS, HUNT

DUEL = """
ruleset = "pulp"
title = "On the edge"
width = 60
height = 40
turns = 4
sides = [{ id = "red", edge = "left" }, { id = "blue", edge = "right" }]
options = { fixed_arc = 45, units = { eagle = { base = 0.00001 } } }
units = [
  { id = "gunner", type = "stukasaur", side = "red", x = 30, y = 30, heading = 350, gun = "hmg" },
  TARGETS
]
"""
# Whether a token's centre lies in the first arc on the screen, or a hair from its edge.
IN_DRAWN_ARC = """(token) => {
  const arc = document.querySelector(".shape.arc");
  const onScreen = new DOMPoint().matrixTransform(token.getScreenCTM());
  const { x, y } = onScreen.matrixTransform(arc.getScreenCTM().inverse());
  return [-0.003, 0.003].some((hair) => arc.isPointInFill(new DOMPoint(x + hair, y)));
}"""


def test_the_arc_on_the_screen_is_the_arc_that_is_judged(server, screens):
    angles = {f"e{n}": off for n, off in enumerate((22.4, 22.5, 22.6, -22.4, -22.5, -22.6))}
    spots = {unit: offset(30, 30, 350 + off, 13) for unit, off in angles.items()}
    targets = ",\n".join(
        f'{{ id = "{unit}", type = "eagle", side = "blue", x = {x}, y = {y} }}'
        for unit, (x, y) in spots.items()
    )
    game = server.new_game(server.add_scenario("edge", DUEL.replace("TARGETS", targets)))
    server.seat(game, "gm").command("edit", settings=["phase=aim"]).raise_for_status()
    page = screens.open(server.link(game, "red"))
    expect(page.locator(".token.target")).to_have_count(4)
    page.get_by_role("button", name="Units").click()
    page.click('.card [data-key="gunner"]')
    expect(page.locator(".shape.arc").first).to_be_attached()
    for unit, off in angles.items():
        token = page.locator(f'[data-unit="{unit}"]')
        ringed = "target" in token.get_attribute("class")
        assert token.evaluate(IN_DRAWN_ARC) == ringed == (abs(off) <= 22.5), off


def test_a_split_order_shows_the_odds_of_those_who_really_go(server, screens):
    prey = """{ id = "rug", type = "large-carpet", side = "blue", x = 30, y = 26, heading = 180 }"""
    game = server.new_game(server.add_scenario("leap", DUEL.replace("TARGETS", prey)))
    server.seat(game, "gm").command("edit", settings=["phase=declare"]).raise_for_status()
    page = screens.open(server.link(game, "blue"))
    leap = page.locator(".choices button:has(.odds)")
    all_together = leap.locator(".odds").inner_text()
    page.click('.choices [data-key="hold"]')
    page.get_by_label("Split the").check()
    expect(leap).to_have_count(0)
    page.get_by_role("button", name="Leap at").click()
    expect(leap.locator(".share")).to_have_text("1")
    assert leap.locator(".odds").inner_text() != all_together


def all_that_is_told(seat):
    """Play a game out by the usual choices, noting what the socket and every route say."""
    told = []
    while True:
        known = seat.wait_for(lambda known: known["prompts"] or known["status"]["outcome"])
        routes = ("journal?format=json", "luck", "units/tank/arcs", "units/lurker/arcs")
        told += [json.dumps(seat.look())]
        told += [seat.http.get(f"games/{seat.game}/{route}").text for route in routes]
        for prompt in known["prompts"]:
            wish = {"prompt": prompt["id"], "answers": [None, prompt["default"]]}
            told += [seat.post("previews", wish).raise_for_status().text]
        if known["status"]["outcome"]:
            steps = range(1, known["status"]["step"] + 2)
            return told + [seat.get(f"steps/{step}").text for step in steps]
        seat.command("skip").raise_for_status()


def test_an_unspotted_animal_leaves_no_trace_on_a_players_screen(server):
    told = []
    for number, herd in enumerate(HERDS):
        game = server.new_game(server.add_scenario(f"hunt-{number}", HUNT.replace("LURKING", herd)))
        told.append(all_that_is_told(server.seat(game, "party")))
        assert len(server.seat(game, "gm").look()["scene"]["tokens"]) > 1
    assert told[0] == told[1]
