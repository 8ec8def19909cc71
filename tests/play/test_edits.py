"""What follows from a game master's edit, in every rule set."""

import pytest

from fullsteam import Match, load_game

ONE_OF_EACH = ["pulp/dogfight", "steam/back-for-tea", "gempunks/pirate-chase"]


def finished(scenario, *settings):
    match = Match.start(load_game(scenario), seed=1)
    match.edit(*settings)
    match.seat({"all": None})
    match.advance()
    assert match.outcome
    return match


@pytest.mark.parametrize("scenario", ONE_OF_EACH)
def test_more_turns_reopen_a_finished_game(scenario):
    match = finished(scenario, "scenario.turns=2")
    match.edit("scenario.turns=3")
    assert (match.outcome, match.turn) == (None, 3)
    match.advance()
    assert match.outcome
    assert match.turn == 3


@pytest.mark.parametrize("scenario", ONE_OF_EACH)
def test_another_edit_leaves_it_finished(scenario):
    match = finished(scenario, "scenario.turns=2")
    outcome = match.outcome
    match.edit(f"{match.state.in_play()[0].id}.name=Nell")
    assert (match.outcome, match.turn) == (outcome, 2)


def test_a_new_enemy_reopens_a_clear_sky():
    match = finished("pulp/dogfight", "scenario.turns=200")
    assert match.outcome.reason.startswith("The sky is clear")
    (loser,) = {"red", "blue"} - set(match.outcome.winners)
    for side in ("red", "blue"):
        match.add_unit({"type": "eagle", "side": side, "x": 10, "y": 10})
    assert match.outcome is None
    assert loser in {prompt.seat for prompt in match.prompts()}


def told(match, seat):
    return [
        e.text.removeprefix("The game master ") for e in match.journal(seat) if e.kind == "edited"
    ]


def test_each_seat_is_told_just_the_part_of_an_edit_that_it_can_see():
    match = Match.start(load_game("steam/raptor-valley"), seed=1)
    match.edit("perseverance.heading=80", "bishop.x=33.25")
    public = "turns Perseverance to face 80°."
    assert told(match, "party") == told(match, "") == [public]
    assert told(match, "gm") == [public, "moves The Bishop to 33.25, 13."]


def test_a_seat_learns_that_a_unit_is_shown_or_hidden_but_not_where_it_was_or_goes():
    match = Match.start(load_game("steam/raptor-valley"), seed=1)
    match.edit("bishop.spotted=true", "bishop.x=32")
    match.edit("bishop.spotted=false", "bishop.x=33.25")
    assert told(match, "party") == ["reveals The Bishop.", "hides The Bishop."]


def test_a_hidden_unit_comes_and_goes_unannounced():
    match = Match.start(load_game("steam/raptor-valley"), seed=1)
    match.add_unit({"type": "iguanodon", "id": "iggy", "name": "Iggy", "x": 40, "y": 5})
    match.remove_unit("iggy")
    assert (told(match, "party"), told(match, "gm")) == ([], ["adds Iggy.", "removes Iggy."])
