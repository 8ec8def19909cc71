"""Files that can be played, but perhaps not as they were meant."""

import json
import subprocess
import sys

import pytest

from fullsteam import Match, load_game
from fullsteam.files.scenarios import stock_scenarios
from fullsteam.files.writing import scenario_text
from fullsteam.play.checking import Check
from tests.files.samples import duel, game_of, problems

ROSTER = "name,type,side,x,y\nMüller,eagle,red,0,9\n"


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "forces.csv").write_bytes(ROSTER.encode("mac-roman"))
    (tmp_path / "duel.toml").write_text(duel('roster = "forces.csv"'))
    return tmp_path / "duel.toml"


def test_check_says_which_encoding_it_assumed_and_takes_another(scenario):
    def check(*flags):
        command = [sys.executable, "-m", "fullsteam", "check", scenario, *flags]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    assert "forces.csv: the encoding" in check().stdout
    assert "forces.csv: the encoding" in check("--json").stderr
    told = check("--json", "--encoding", "mac-roman")
    assert (json.loads(told.stdout)["scenario"]["units"][0]["name"], told.stderr) == ("Müller", "")


def test_a_scenario_names_the_encoding_of_its_roster(scenario):
    scenario.write_text(
        duel('title = "Zoë"\nroster = "forces.csv"\nencoding = "mac-roman"'), "utf-8"
    )
    read = load_game(scenario).scenario
    assert (read.title, read.units[0].name) == ("Zoë", "Müller")
    assert "and none is named" in problems(game_of, duel('encoding = "cp1250"'))[0]


@pytest.mark.parametrize("checked", ["duel.toml", "forces.csv"])
def test_a_missing_position_is_pointed_out(scenario, checked):
    roster = scenario.with_name("forces.csv")
    roster.write_text(ROSTER + "Elm,eagle,red,,20\n,eagle,red,,\n", "utf-8")
    assert Check(scenario.with_name(checked)).run().warnings == [
        f"{roster}, row 3: Elm has no x, so its position is (0, 20).",
        f"{roster}, row 4: eagle has no x or y, so its position is (0, 0).",
    ]


def test_a_copy_of_a_unit_on_the_edge_has_its_whole_position(scenario):
    scenario.write_text(scenario_text(load_game(scenario)), "utf-8")
    assert not Check(scenario).run().warnings


@pytest.mark.parametrize("name", stock_scenarios())
def test_stock_scenarios_need_no_warning(name):
    assert not Check(stock_scenarios()[name]).run().warnings


def test_namesakes_are_numbered_and_keep_their_ids():
    keys = ['name = "Ace"', 'name = "Ace"', 'name = "Ace", id = "last"', 'id = "a"', 'id = "b"']
    units = ", ".join(f'{{ type = "eagle", side = "red", {each} }}' for each in keys)
    game = game_of(duel(f"units = [{units}]"))
    eagle = game.options.kinds["eagle"].title
    with Match.start(game, seed=1) as match:
        names = {unit.id: unit.name for unit in match.state.units.values()}
    assert names == {"ace": "Ace", "ace-2": "Ace 2", "last": "Ace 3", "a": eagle, "b": f"{eagle} 2"}


def test_a_weight_is_written_with_its_measure():
    game = load_game("gempunks/sky-raid", (), ["weapons.cannon.weight=2.5 t"])
    assert game.options.weapons["cannon"].weight == 2500
