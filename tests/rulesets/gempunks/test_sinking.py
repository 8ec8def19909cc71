import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import SUBMARINE, damaged, resolve


def due(rig):
    return [each.text for each in rig.rules.scene(rig.state).due]


def test_a_boat_is_lost_three_turns_after_the_leak_procedure_says_it_is_overloaded():
    rig = damaged("boat", "cargo = 2990", lower_hull=1)
    assert resolve("leak vehicle=boat wounds=1 load=3200 pumpers=0").overloaded_on_turn == 3
    assert due(rig) == ["Boat takes in 400 kg a round, and will be overloaded in 3 rounds"]
    for sinking in (0, 0, 1, 2, 3):
        rig.turn()
        assert (rig["a"].sinking, rig["a"].gone) == (sinking, None)
    rig.turn()
    assert rig["a"].gone == "sunk"


def test_hands_at_the_pumps_save_a_ship_but_leave_her_sails():
    rig = damaged("ship", 'cargo = 38400, mode = "fast"', lower_hull=2)
    rig.turn()
    assert rig["a"].sinking == 1
    rig["a"].parts["lower-hull"] = 1
    rig.turn({"crew:a": "pump"}, dice="1 2 2 2 2 2 2 2 2 2")
    assert (rig["a"].water, rig["a"].sinking, rig["a"].mode) == (0, 0, "slow")
    rig.turn()  # The order stands, but the pumpers can manage alone.
    assert (rig["a"].orders, rig["a"].water) == ("pump", 0)


def test_a_rowboat_goes_down_at_once_and_a_character_swims_clear():
    rig = damaged("rowboat", 'crew = [{ post = "driver", name = "The Hero" }]', lower_hull=1)
    rig.turn()
    assert (rig["a"].height, rig["a"].gone) == (-5, "sunk")
    assert rig.prompts["move:the-hero"].input.most == 6


def test_an_overloaded_submarine_sinks_five_metres_a_round_and_cannot_rise():
    rig = damaged("submarine", "height = -88, cargo = 2000", SUBMARINE)
    with pytest.raises(Illegal, match="cannot rise"):
        rig.step({"move:a": "F50U1"})
    for height, gone in ((-93, None), (-98, None), (-100, "sunk")):
        rig.turn()
        assert (rig["a"].height, rig["a"].gone) == (height, gone)


def test_an_overloaded_skyship_sinks_ten_metres_and_rises_when_lightened():
    rig = damaged("skyship", "cargo = 40000")
    rig.turn()
    assert rig["a"].height == 490
    rig["a"].cargo = 0
    rig.turn()
    assert rig["a"].height == 500


def test_an_overloaded_flier_falls_at_half_speed_and_counts_half_the_distance():
    rig = damaged("palanquin", "height = 500, cargo = 18", seed=1)
    rig.turn()
    assert rig["a"].height == 50
    rig.turn()
    assert "counts as 250 m" in rig.cited("falling.fall")[0]
