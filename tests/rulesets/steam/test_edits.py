"""An edit leaves a hunt as a scenario would have it, and playable."""

import pytest

from fullsteam.engine.scenario import ONLOOKER
from fullsteam.rulesets.steam.model.herds import herd_of, in_view, name_of, roaming
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.rules.house import trophies
from tests.rulesets.steam.hunt import animal, case, crewed, hunter, match, patch

NO_FAULTS = '[options.malfunctions]\n"1-100" = "none"\n'
CAMP = patch("camp", 0, 0, 10, 10)


def play(game, turns):
    """Give the usual orders, each of which has to be accepted."""
    last = game.turn + turns - 1
    while game.turn <= last and not game.outcome:
        for prompt in game.waiting():
            game.order(prompt.id, prompt.default)
        if game.need:
            game.answer(game.need.default)
        game.advance(last_turn=last)


def test_values_are_normalised():
    game = match(crewed())
    game.edit("tank.heading=-90", "tank.traverse=450", "tank.destination=99,5", "tank.x=60.5")
    tank = game.state.units["tank"]
    assert (tank.heading, tank.traverse, tank.destination, tank.x) == (270, 90, (60, 5), 60)
    game.edit("tank.fault=piston", "tank.fate=wrecked")
    tank = game.state.units["tank"]
    assert (tank.fault, tank.destination, crew_of(game.state, tank)) == (None, None, [])


def test_a_gun_that_is_taken_away_frees_its_crew():
    game = match(crewed())
    game.edit("tank.gun=none")
    assert [game.state.units[who].job for who in ("bob", "cat")] == ["passenger"] * 2


def test_a_hunter_who_is_put_out_stands_beside_the_vehicle():
    game = match(crewed())
    game.edit("eve.aboard=none")
    assert game.state.units["eve"].at == pytest.approx((30, 31.75))


def test_crew_riders_and_trophies_move_with_their_vehicle():
    game = match(crewed(), animal("velociraptor", 30, 29.5), animal("stegosaurus", 35, 30))
    game.edit("velociraptor.mood=gnaw", "velociraptor.gnawing=tank")
    game.edit("stegosaurus.damage=99", "stegosaurus.carrier=tank")
    game.edit("tank.x=10", "tank.y=50")
    places = [game.state.units[each].at for each in ("ann", "velociraptor", "stegosaurus")]
    assert places == [(10, 50), (10, 49.5), (10, 50)]
    game.edit("velociraptor.x=20")
    raptor = game.state.units["velociraptor"]
    assert (raptor.at, raptor.gnawing) == ((20, 49.5), None)


@pytest.mark.parametrize("loss", ["ann.strength=0", "ann.gone=dead"])
def test_a_hunter_whose_wounds_are_corrected_is_back(loss):
    game = match(crewed())
    game.edit(loss)
    game.edit("eve.job=engineer", "tank.x=40")
    assert trophies.points(game.state) == -2
    game.edit("ann.strength=3")
    ann = game.state.units["ann"]
    assert (ann.gone, ann.job, ann.at, trophies.points(game.state)) == (
        None,
        "passenger",
        (40, 30),
        0,
    )


@pytest.mark.parametrize("taken", ["gallimimus.carrier=ann", "gallimimus.gone=in the bag"])
def test_an_animal_whose_wounds_are_corrected_is_no_trophy(taken):
    game = match(crewed(), animal("gallimimus", 35, 30))
    game.edit("gallimimus.damage=99", taken)
    game.edit("gallimimus.damage=1")
    (beast,) = roaming(game.state)
    assert (beast.carrier, trophies.points(game.state)) == (None, 0)


def test_a_removed_unit_neither_scores_nor_costs():
    game = match(crewed(), animal("gallimimus", 35, 30), NO_FAULTS)
    game.edit("gallimimus.damage=99", "gallimimus.carrier=ann")
    game.remove_unit("gallimimus")
    game.remove_unit("eve")
    game.edit("eve.strength=3")
    play(game, 1)
    assert (game.state.units["eve"].gone, trophies.points(game.state)) == ("removed", 0)


def test_more_turns_reopen_a_hunt_that_ran_out_of_time():
    game = match(crewed(), CAMP, NO_FAULTS, top="turns = 1")
    play(game, 1)
    game.edit("tank.heading=10")
    assert game.outcome.reason.startswith("Time is up")
    game.edit("scenario.turns=3")
    assert (game.outcome, game.turn) == (None, 2)
    play(game, 5)
    assert (game.outcome.reason.startswith("Time is up"), game.turn) == (True, 3)


def given_up():
    game = match(hunter("ann", x=30, y=30), CAMP)
    play(game, 1)
    game.edit("ann.x=5", "ann.y=5")
    while not game.need:
        for prompt in game.waiting():
            game.order(prompt.id, prompt.default)
        game.advance()
    game.answer("tea")
    game.advance()
    return game


@pytest.mark.parametrize(
    ("edit", "reopens"), [("scenario.turns=40", True), ("ann.x=30", True), ("ann.agility=9", False)]
)
def test_a_hunt_that_was_given_up_reopens_for_a_reason(edit, reopens):
    game = given_up()
    assert game.outcome.lost
    game.edit(edit)
    assert (game.outcome is None) == reopens


def test_a_new_animal_reopens_a_hunt():
    game = given_up()
    game.add_unit({"type": "iguanodon", "x": 20, "y": 20})
    assert (game.outcome, game.turn) == (None, 3)


def test_a_larger_bag_reopens_a_hunt_that_was_won():
    game = match(crewed(), NO_FAULTS, top="bag = 0")
    play(game, 1)
    assert game.outcome.winners
    game.edit("scenario.bag=5")
    assert game.outcome is None


def test_what_follows_from_an_edit_tells_nobody_of_hidden_animals():
    game = match(crewed(), animal("velociraptor", 5, 5, spotted=False, count=2), NO_FAULTS)
    game.edit("hidden-velociraptor.mood=gnaw", "hidden-velociraptor.gnawing=tank")
    game.edit("hidden-velociraptor-2.damage=99", "tank.x=40")
    game.remove_unit("tank")
    for seat in ("party", ONLOOKER):
        assert "raptor" not in repr(game.journal(seat)).lower()


def test_namesakes_are_told_apart_without_betraying_the_hidden():
    game = match(crewed(), *(animal("iguanodon", x, 5, spotted=False) for x in (5, 15)))
    assert len({each.name for each in roaming(game.state)}) == 2
    game.edit("hidden-iguanodon-2.spotted=true")
    assert [entry.text for entry in game.journal("party")] == ["The game master reveals Iguanodon."]
    assert [each.name for each in in_view(game.state)] == ["Iguanodon"]


def test_packs_of_two_species_with_one_title_are_told_apart():
    twin = '[options.species.twin]\nlike = "velociraptor"\n'
    packs = animal("velociraptor", 5, 5, count=2) + animal("twin", 15, 5, count=2)
    state = match(crewed(), packs, twin).state
    names = {name_of(state, herd_of(state, each)) for each in roaming(state)}
    assert names == {"Velociraptor's pack", "Velociraptor 3's pack"}


@pytest.mark.parametrize("fault", ["none", "reverse", "steering", "track"])
@pytest.mark.parametrize(
    "figure",
    [
        "speed=0",
        "speed=10d10+1000000000",
        "walk=0",
        "pivot=1",
        "pivot_price=0",
        "pivot_price=1000000000",
        "vehicles.ironclad.base=10000",
        "hunters.hunter.base=10000",
    ],
)
def test_every_default_is_accepted_at_extreme_figures(figure, fault):
    game = match(crewed(), hunter("fay", x=5, y=5), patch("swamp", 40, 0, 45, 20), NO_FAULTS)
    game.edit(figure, f"tank.fault={fault}", "tank.fault_turns=3")
    game.edit("tank.destination=999,5", "fay.destination=-9,50")
    play(game, 2)
    assert game.turn == 3


def test_an_endless_fuse_burns_out():
    assert case("valve repair=false", "fault_turns=1000000000").resolve("").result.explodes
