import json
import math

import pytest

from fullsteam import BadInput, Match, load_game, scenarios
from fullsteam.table import Forbidden, Missing, Stale
from fullsteam.table.forms import editable_values
from tests.table.club import stock

MASTERS = [
    ("forms", {}),
    ("values", {"unit": "red-1"}),
    ("odds", {"procedure": "roll", "keys": ["dice=2d6"]}),
    ("kit", {"paper": "a4"}),
    ("save", {}),
]


def test_a_preview_gives_a_ghost_or_says_why_not():
    red = stock().sit("red")
    legal, illegal = red.ask("previews", prompt="dial:red-1", answers=["2F", "1F"])
    assert len(legal["ghost"]) == 3
    assert (illegal["ghost"], illegal["odds"]) == (None, [])
    assert illegal["warning"] and not legal["warning"]
    with pytest.raises(Stale):
        red.ask("previews", prompt="dial:blue-1", answers=["2F"])


def test_a_route_that_was_found_can_be_given_back_as_an_order():
    club = stock("steam/back-for-tea")
    players = [club.sit(seat) for seat in [*club.table.match.people(), "gm"]]
    player, prompt = next(
        (player, prompt)
        for _ in club.play_out(*players)
        for player in players
        for prompt in player.unanswered()
        if prompt["input"]["type"] == "route"
    )
    start = next(t for t in player.known["scene"]["tokens"] if t["unit"] == prompt["unit"])
    (found,) = player.ask("previews", prompt=prompt["id"], to=[start["x"] + 1, start["y"] - 1, 0])
    assert found["ghost"][:2] != (start["x"], start["y"])
    player.do("order", prompt=prompt["id"], answer=found["answer"])
    ghost = pytest.approx(found["ghost"][:2], abs=0.01)
    for each in players:
        each.play()
    assert ghost in [(token["x"], token["y"]) for token in player.known["scene"]["tokens"]]


def test_a_replay_is_the_scene_that_was_sent_until_its_step_is_undone():
    club = stock(bots={"blue": None})
    red, master = club.sit("red"), club.sit("gm")
    opening = red.known["scene"]
    red.do("skip")
    assert json.loads(json.dumps(red.ask("replay", step=1))) == opening != red.known["scene"]
    master.undo()
    with pytest.raises(Missing, match="Step 2"):
        red.ask("replay", step=2)


def test_arcs_are_asked_for_since_a_scene_has_none():
    red = stock().sit("red")
    assert red.ask("arcs", unit="red-1")
    assert not any(token["arcs"] for token in red.known["scene"]["tokens"])


def test_an_answer_is_of_the_game_as_it_stood_when_the_question_was_taken_down():
    club = stock(bots={"blue": None})
    red, wish = club.sit("red"), {"prompt": "dial:red-1", "answers": ["2F"]}
    at_once = red.ask("previews", **wish)
    later = club.table.take_down(red.viewer, {"ask": "previews", **wish})
    red.do("skip")
    club.table.close()
    assert later() == at_once


def test_the_game_master_has_forms_odds_and_the_save(tmp_path):
    club = stock()
    master = club.sit("gm")
    assert dict(master.ask("odds", procedure="roll", keys=["dice=2d6"])["total"])[7] == 1 / 6
    assert "shoot" in [procedure["name"] for procedure in master.ask("forms")["procedures"]]
    assert {"path": "wounds", "value": "0", "choices": []} in master.ask("values", unit="red-1")
    with pytest.raises(Missing):
        master.ask("save")
    club.table.match.save_as(tmp_path / "game.fullsteam")
    (tmp_path / "copy.fullsteam").write_bytes(master.ask("save"))
    with Match.open(tmp_path / "copy.fullsteam") as copy:
        assert copy.state == club.table.match.state
    club.table.close()


@pytest.mark.parametrize("seat", ["red", ""])
@pytest.mark.parametrize(("question", "details"), MASTERS)
def test_the_game_masters_questions_are_nobody_elses(seat, question, details):
    with pytest.raises(Forbidden):
        stock().sit(seat).ask(question, **details)


@pytest.mark.parametrize(
    ("question", "details", "cause"),
    [
        ("seed", {}, "seed"),
        ("arcs", {"unit": "red-99"}, "unknown unit"),
        ("replay", {"step": 10**30}, "step"),
        ("journal", {"format": "vellum"}, "vellum"),
        ("picture", {}, "no picture"),
        ("previews", {"prompt": "dial:red-1", "to": [math.nan, 0, 0]}, "to"),
        ("previews", {"prompt": "dial:red-1", "answers": ["2F"] * 201}, "200"),
    ],
)
def test_a_bad_question_is_told_why(question, details, cause):
    with pytest.raises(BadInput, match=cause):
        stock().sit("red").ask(question, **details)


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_an_edit_takes_every_value_that_is_offered_for_editing(scenario):
    match = Match.start(load_game(scenario), seed=1)
    for unit in match.state.in_play():
        values = editable_values(unit, match.state)
        match.edit(*(f"{unit.id}.{each['path']}={each['value']}" for each in values))
        assert editable_values(match.state.units[unit.id], match.state) == values


def test_what_a_unit_may_lack_can_be_chosen_as_none():
    state = Match.start(load_game("steam/back-for-tea"), seed=1).state
    choices = {e["path"]: e["choices"] for e in editable_values(state.units["perkins"], state)}
    assert choices["aboard"] == ["boadicea", "none"]
    assert "none" not in choices["weapon"]
    state.units["perkins"].gone = "killed"
    choices = {e["path"]: e["choices"] for e in editable_values(state.units["perkins"], state)}
    assert choices["gone"] == ["killed", "none"]
