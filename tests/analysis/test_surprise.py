"""Scenarios that are made up."""

from dataclasses import replace
from math import dist

import pytest

from fullsteam import BadInput, Lab, load_game
from fullsteam.analysis.surprise import surprise
from fullsteam.engine.context import Context
from fullsteam.engine.surprises import Hat, Wish
from fullsteam.files.document import Document
from fullsteam.files.registry import find_ruleset
from fullsteam.files.scenarios import read_game
from fullsteam.rulesets.gempunks.model.loads import is_overloaded
from tests.cli.terminal_user import run


def made(ruleset):
    """Reading one refuses a unit that is off the table, a ship ashore and a vehicle in a bog."""
    rules = find_ruleset(ruleset)
    for seed in range(45):
        wish = Wish(1 + seed % 3, (-1.0, -0.3, 0.0, 0.4, 1.0)[seed % 5])
        content = rules.surprise(Hat(seed, 0), wish)
        yield read_game(Document("made", {"ruleset": ruleset, **content}))


@pytest.mark.parametrize("ruleset", ["pulp", "steam", "gempunks"])
def test_they_differ_are_briefed_and_can_be_played_out(ruleset):
    games = list(made(ruleset))
    assert len({repr(game.scenario.units) for game in games}) == len(games)
    for game in games:
        briefings = [game.scenario.briefing, *(side.briefing for side in game.scenario.sides)]
        assert all(words and "{" not in words for words in briefings)
        assert game.scenario.terrain
    for game in games[:6]:
        found = Lab(game, seed=1, workers=1).simulate(1)
        assert not found.faults


def test_a_vehicle_can_reach_every_spoor_and_get_back_to_camp():
    for game in made("steam"):
        ground, vehicle = game.scenario.ground, game.scenario.units[0]
        finder = ground.wayfinder(game.options.vehicles[vehicle.type].base / 2)
        assert ground.spoors
        for spoor in ground.spoors:
            assert dist(finder.way((vehicle.x, vehicle.y), spoor)[-1], spoor) < 0.1
            assert ground.in_camp(finder.way(spoor, ground.way_home(spoor))[-1])


def test_ships_float():
    for game in made("gempunks"):
        assert not [p for p in game.setup(Context()).in_play() if is_overloaded(game.options, p)]


def test_a_seed_makes_the_same_file_and_a_hard_one_is_harder(tmp_path):
    def make(name, flags=""):
        path = tmp_path / f"{name}.toml"
        assert run(f"new pulp --surprise --seed 3 --size small {flags} -o {path}").status == 0
        return path

    easy, hard = make("easy", "--difficulty easy"), make("hard", "--difficulty hard")
    assert make("again", "--difficulty easy").read_text() == easy.read_text()

    def share(path):
        first = load_game(path).scenario.sides[0].id
        return Lab(path, seed=1, workers=1).simulate(80).shares[first].value

    assert share(easy) > 0.5 > share(hard)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pulp/dogfight --surprise -o x.toml", "unknown rule set"),
        ("pulp --surprise -o x.csv", "goes in a .toml"),
        ("pulp --size small -o x.toml", "are for a --surprise"),
    ],
)
def test_a_muddled_request_is_refused(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run(f"new {words}")
    assert (ran.status, cause in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_rule_set_need_not_offer_them():
    with pytest.raises(BadInput, match="cannot make up"):
        surprise(replace(find_ruleset("pulp"), surprise=None), 1, "small", "even")
