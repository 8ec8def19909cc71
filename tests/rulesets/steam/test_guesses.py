import pytest

from fullsteam.engine.chance import Draws
from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.playouts import Playout
from fullsteam.engine.terrain import on_table
from fullsteam.files.scenarios import load_game, mapless_game
from fullsteam.rulesets.steam import RULES
from fullsteam.rulesets.steam.model.herds import in_herds, species_of
from fullsteam.rulesets.steam.model.scenario import Placement
from fullsteam.rulesets.steam.model.state import Animal, Member
from fullsteam.rulesets.steam.model.table import gap_between, in_camp
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.house.spotting import screened_by
from tests.rulesets.steam.hunt import Hunt, animal, crewed, patch

STOCK = ["back-for-tea", "raptor-valley", "stampede"]
TACTICAL = {"party": RULES.bot("tactical")}


def imagined(state, seed=1):
    return RULES.imagine(RULES.view(state, "party"), Draws(seed, state.turn, "guess"))


def hidden(state):
    return [animal for animal in every(state, Animal) if not animal.spotted]


@pytest.mark.parametrize("name", STOCK)
@pytest.mark.parametrize("turn", [0, 3, 12])
def test_an_imagined_hunt_looks_the_same_and_can_be_played_to_its_end(name, turn):
    state = load_game(f"steam/{name}").setup(Context())
    Playout(RULES, state, TACTICAL, seed=turn).play(last_turn=turn)
    before = copy_of(state)
    world = imagined(state)
    assert RULES.view(world, "party") == RULES.view(state, "party")
    assert Playout(RULES, world, TACTICAL, seed=1).play()
    assert state == before


@pytest.mark.parametrize("name", STOCK)
def test_guessed_herds_are_of_the_table_worth_the_bag_and_out_of_sight(name):
    state = load_game(f"steam/{name}").setup(Context())
    scenario, options = state.scenario, state.options
    met = {row.split()[-1] for row in options.encounters[scenario.encounters].values()}
    for seed in range(10):
        world = imagined(state, seed)
        animals = hidden(world)
        assert len(in_herds(animals)) > len(scenario.ground.spoors)
        assert sum(species_of(world, each).trophy for each in animals) >= scenario.bag
        for each in animals:
            assert each.type in met
            assert on_table(scenario, *each.at)
            assert not in_camp(world, each) and not scenario.ground.is_steep(each.at)
            for member in every(world, Member):
                far = gap_between(world, member, each) > options.sight.limit
                assert far or screened_by(world, member.at, each.at)


def test_the_guess_hangs_on_the_draws_and_not_on_the_truth():
    one = Hunt(crewed(), animal("allosaurus", 5, 5, spotted=False)).state
    other = Hunt(crewed(), animal("iguanodon", 55, 50, spotted=False, count=3)).state
    assert imagined(one) == imagined(other) != imagined(one, seed=2)


def test_a_herd_is_guessed_near_each_spoor():
    spoors = patch("spoor", 7, 7, 9, 9) + patch("spoor", 51, 51, 53, 53)
    for seed in range(10):
        animals = hidden(imagined(Hunt(crewed(), spoors, top="bag = 1").state, seed))
        assert any(each.x < 20 and each.y < 20 for each in animals)
        assert any(each.x > 40 and each.y > 40 for each in animals)


@pytest.mark.parametrize("table", ["", 'encounters = "deserted"'])
@pytest.mark.parametrize(("bag", "guessed"), [(8, {"stegosaurus"}), (4, set())])
def test_with_no_spoor_or_table_it_guesses_more_of_what_is_seen_until_there_is_enough(
    table, bag, guessed
):
    state = Hunt(crewed(), animal("stegosaurus", 30, 20), top=f"bag = {bag}\n{table}").state
    assert {each.type for each in hidden(imagined(state))} == guessed


def test_with_nothing_at_all_to_go_by_there_is_still_game():
    assert hidden(imagined(Hunt(crewed()).state))


def test_nothing_is_hidden_where_the_party_sees_the_whole_table():
    state = Hunt(crewed(), settings=["sight.limit=99"]).state
    assert imagined(state) == RULES.view(state, "party")


def test_a_roster_is_left_as_it_is():
    roster = mapless_game("steam").setup(Context())
    RULES.enlist(roster, Placement(type="allosaurus"))
    assert imagined(roster) == roster
