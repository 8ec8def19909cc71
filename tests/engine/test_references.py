import pytest

from fullsteam import BadInput
from fullsteam.engine.points import Objective
from tests.engine.relay import SIDES, Options, Placement, Scenario, regatta


def refusal(state):
    with pytest.raises(BadInput) as raised:
        state.check_references()
    return raised.value.args


def test_a_scenario_names_each_dangling_reference_by_its_place():
    units = (
        Placement(type="punt", id="swan", tows="duck"),
        Placement(type="bird", id="duck", tows="swan"),
    )
    goals = (Objective("red", "sink", "duck", 1), Objective("bleu", "sink", "swam", 1))
    assert dict(Scenario(sides=SIDES, units=units, objectives=goals).problems(Options())) == {
        ("units", 0, "tows"): "unknown boat 'duck'. Choose from: swan.",
        ("objectives", 1, "side"): "unknown side 'bleu'. Did you mean 'blue'? "
        "Choose from: red, blue.",
        ("objectives", 1, "unit"): "unknown unit 'swam'. Did you mean 'swan'? "
        "Choose from: swan, duck.",
    }


def test_a_state_names_them_as_an_edit_would():
    state = regatta(objectives=(Objective("red", "sink", "goose", 1),))
    state.queue = ["swan", "heron"]
    state.units["swan"].tows = "duck"
    state.units["duck"].flag = "green"
    places = [problem.partition(":")[0] for problem in refusal(state)]
    assert places == ["swan.tows", "duck.flag", "queue.2", "scenario.objectives.1.unit"]


def test_a_unit_that_is_gone_can_still_be_named():
    state = regatta()
    state.units["duck"].tows, state.units["swan"].gone = "swan", "sunk"
    state.check_references()
    del state.units["swan"]
    assert refusal(state) == ("duck.tows: unknown boat 'swan'. There are none.",)


def test_a_unit_that_is_gone_is_held_only_to_its_sides():
    state = regatta()
    duck = state.units["duck"]
    duck.tows, duck.flag, duck.gone = "nobody", "green", "sunk"
    assert [problem.partition(":")[0] for problem in refusal(state)] == ["duck.flag"]


def test_a_roster_has_no_sides_to_check_against():
    state = regatta()
    state.units["duck"].flag = ""
    assert len(refusal(state)) == 1
    state.scenario = Scenario()
    state.check_references()
