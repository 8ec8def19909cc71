import pytest

from fullsteam import Match, load_game, scenarios
from fullsteam.engine.chance import Draws
from fullsteam.engine.copies import copy_of
from fullsteam.engine.playouts import Playout


def after_two_turns(scenario):
    match = Match.start(load_game(scenario), seed=3)
    match.seat({"all": None})
    match.advance(2)
    return match, dict.fromkeys(match.state.scenario.seats(), match.rules.bot("tactical"))


@pytest.mark.parametrize("scenario", scenarios())
def test_a_playout_with_the_games_seed_foretells_its_end(scenario):
    match, bots = after_two_turns(scenario)
    playout = Playout(match.rules, copy_of(match.state), bots, seed=3)
    outcome = playout.play()
    assert match.turn == 3
    match.advance()
    assert (outcome, playout.state) == (match.outcome, match.state)


def test_a_playout_can_stop_after_a_turn_and_go_on():
    match, bots = after_two_turns("pulp/dogfight")
    playout = Playout(match.rules, copy_of(match.state), bots, seed=3)
    assert (playout.play(last_turn=3), playout.state.turn) == (None, 4)
    match.advance()
    assert playout.play() == match.outcome


def test_what_a_seat_imagines_owes_nothing_to_what_is_hidden():
    match, _ = after_two_turns("steam/raptor-valley")

    def imagined():
        return match.rules.imagine(match.view(""), Draws(1, 3, "guess"))

    first = imagined()
    hidden = next(unit for unit in match.state.units if unit not in match.view("").units)
    match.edit(f"{hidden}.x=36", f"{hidden}.damage=1")
    assert imagined() == first
    assert first.units.keys() > match.view("").units.keys()
