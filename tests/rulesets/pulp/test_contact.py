import pytest

from fullsteam import Illegal
from tests.rulesets.pulp.sky import offered, table, unit


def test_whoever_starts_a_melee_does_not_fire_but_the_defender_does():
    rig = table(unit("r", "rocketeer"), unit("b", "rocketeer", 51))
    rig.until("fire:b", {"melee:r": "b"})
    assert "fire:r" not in rig.prompts
    rig.turn(dice={"to-hit": "1 1", "highest-die": "6 5"})
    assert (rig["r"].gone, rig["b"].gone) == (None, "killed")


def test_a_melee_needs_contact():
    rig = table(unit("r", "eagle"), unit("b", "eagle", 51), unit("b2", "eagle", 52))
    with pytest.raises(Illegal, match="needs contact"):
        rig.step({"melee:r": "b2"})


def test_a_melee_lapses_when_the_opponent_is_shot_first():
    rig = table(unit("r", "eagle"), unit("b", "eagle", 51), unit("r2", "rocketeer", 58))
    rig.turn({"melee:r": "b"}, "8 1 10")
    assert rig.cited("declare") == ["r finds nobody left to fight."]


def test_a_base_cannot_be_fought():
    rig = table(unit("r", "eagle"), unit("b", "cavemouth"), unit("b2", "eagle", 51))
    assert offered(rig, "melee:r") == ["hold", "b2"]
