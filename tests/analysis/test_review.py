"""`review`: each side's chance of winning by turn."""

import json

import pytest

from fullsteam import Match, load_game
from fullsteam.analysis.review import Reviewer
from tests.cli.terminal_user import run


@pytest.fixture(scope="module")
def ambush(tmp_path_factory):
    """A Dogfight in which the game master takes most of Blue away, during turn 2."""
    path = tmp_path_factory.mktemp("review") / "game.fullsteam"
    with Match.start(load_game("pulp/dogfight"), 1) as match:
        match.seat({"all": None})
        match.advance(1)
        for number in range(2, 7):
            match.remove_unit(f"blue-{number}")
        match.advance()
        assert match.outcome.winners == ("red",)
        match.save_as(path)
    return path


def test_the_chances_follow_the_game_and_the_swing_is_named(ambush):
    found = json.loads(run(f"review {ambush} --games 20 --json").out)
    turns = found["turns"]
    assert [each["turn"] for each in turns] == list(range(1, len(turns) + 1))
    assert 0.2 <= turns[0]["chances"]["red"] <= 0.8
    assert all(sum(each["chances"].values()) <= 1 for each in turns)
    assert found["result"] == {"red": 1, "blue": 0}
    swing = next(each for each in found["turning_points"] if each["turn"] == 2)
    assert (swing["side"], swing["after"] >= 0.9) == ("red", True)


def test_it_is_charted_in_the_terminal(ambush):
    out = run(f"review {ambush} --games 20").out
    assert "Turn 2, Red from" in out
    assert "100% " + "█" * 20 in out


def test_a_little_at_a_time_comes_to_the_same(ambush):
    with Match.open(ambush) as match:
        whole, reviewer = Reviewer(match).review(3), Reviewer(match)
    assert [reviewer.review(3, seconds=0).games for _ in range(4)] == [1, 2, 3, 3]
    assert reviewer.review(3) == whole


def test_an_unfinished_game_has_no_result_and_miniatures_no_review(tmp_path):
    for name, miniatures in (("map", False), ("models", True)):
        with Match.start(load_game("pulp/dogfight"), 1, miniatures=miniatures) as match:
            match.save_as(tmp_path / name)
    found = json.loads(run(f"review {tmp_path / 'map'} --games 16 --json").out)
    assert (len(found["turns"]), found["result"], found["turning_points"]) == (1, None, [])
    refused = run(f"review {tmp_path / 'models'}")
    assert (refused.status, "real table" in refused.err) == (2, True)
