"""The board in a real browser: labels, counters and the camera."""

import itertools
import math

import pytest
from playwright.sync_api import expect

import fullsteam
from tests.web.clicking import centre_of

BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .filter((node) => node.getClientRects().length)
  .map((node) => [node.textContent, node.getBoundingClientRect().toJSON()])"""
SLACK_PIXELS = 1


def saved_at_its_busiest(server, scenario):
    """A game between bots, stopped as the turn ends in which most units have a close neighbour."""

    def crowding(match):
        scene = match.scene()
        pairs = itertools.combinations([(token.x, token.y) for token in scene.tokens], 2)
        return sum(math.dist(*pair) < scene.width / 12 for pair in pairs)

    def started():
        match = fullsteam.Match.start(fullsteam.load_game(scenario), seed=3)
        match.seat({"all": "tactical"})
        return match

    with started() as match:
        crowds = {turn: match.advance(turn) or crowding(match) for turn in range(1, 9)}
    with started() as match:
        match.advance(max(crowds, key=crowds.get))
        match.pause()
        name = f"busy-{scenario.replace('/', '-')}"
        match.save_as(server.folder / f"{name}.fullsteam")
    return name


def overlapping(page):
    labels = page.evaluate(BOXES, ".board .tag:not(:empty), .board .caption")
    assert len(labels) >= 2
    return [
        (one, other)
        for (one, a), (other, b) in itertools.combinations(labels, 2)
        if min(a["right"], b["right"]) - max(a["left"], b["left"]) > SLACK_PIXELS
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > SLACK_PIXELS
    ]


def test_no_labels_overlap_in_the_stock_scenarios_busiest_turns(server, screens):
    page = screens.open(server.url)
    for scenario in fullsteam.scenarios():
        page.goto(f"{server.url}/#/table/{saved_at_its_busiest(server, scenario)}")
        title = fullsteam.scenarios()[scenario]
        expect(page.locator(".table h1")).to_have_text(title)
        for width, height in ((1400, 800), (390, 844)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            assert overlapping(page) == [], (scenario, width)
            page.locator(".board").press("0")
            assert overlapping(page) == [], (scenario, width, "the whole table")


def test_a_stack_fans_out_into_counters_that_can_each_be_tapped(server, screens):
    game = server.new_game()
    heap = [f"red-{n}.{axis}=30" for n in range(1, 7) for axis in "xy"]
    server.seat(game, "gm").command("edit", settings=heap).raise_for_status()
    phone = screens.open(server.link(game, "red"), phone=True)
    expect(phone.locator(".ghost")).to_have_count(6)
    for number in (4, 6, 2):
        grip = phone.locator(f'[data-unit="red-{number}"] .grip')
        assert grip.bounding_box()["width"] >= 28
        phone.touchscreen.tap(*centre_of(phone, f"red-{number}"))
        expect(phone.locator(".order h2")).to_contain_text(f"Red {number}")


@pytest.mark.parametrize(("scenario", "shown"), [("gempunks/sky-raid", 1), ("pulp/dogfight", 0)])
def test_there_is_a_side_view_only_where_heights_differ(server, screens, scenario, shown):
    page = screens.open(server.link(server.new_game(scenario), ""))
    expect(page.locator(".token").first).to_be_visible()
    expect(page.locator(".side-view")).to_have_count(shown)
