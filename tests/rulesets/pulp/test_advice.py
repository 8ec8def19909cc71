"""The orders' own defaults are plain, and advice makes them wise."""

import pytest

from tests.rulesets.pulp.sky import ceasefire, table, unit


def defaults(rig, prompt_id):
    (plain,) = [prompt for prompt in rig.rules.prompts(rig.state) if prompt.id == prompt_id]
    return plain.default, rig.prompts[prompt_id].default


@pytest.mark.parametrize(("y", "advised"), [(50, "3F"), (8, "3T")])
def test_the_dial_turns_away_only_at_the_edge(y, advised):
    rig = table(unit("r", "stukasaur", 60, y), phase="dials")
    assert defaults(rig, "dial:r") == ("3F", advised)


def test_the_shot_is_the_primary_weapons_nearest():
    foes = unit("b1", "eagle", 50, 38), unit("b2", "eagle", 50, 42), unit("b3", "eagle", 50, 54)
    rig = table(unit("r", "stukasaur"), *foes, phase="aim")
    assert defaults(rig, "fire:r") == ("hold", "lmg:b2")


def test_no_bomb_is_spent_by_default():
    rig = table(unit("r", "stukasaur", 50, 56), unit("b", "cavemouth"), phase="aim")
    assert defaults(rig, "fire:r") == ("hold", "hold")


def test_the_cheapest_casualty_falls():
    rig = table(unit("r", "wing-kong"), unit("r2", "small-carpet", 56), unit("b", "rocketeer", 51))
    rig["r"].wounds = 1
    rig.turn({"melee:r": "b", "melee:r2": "b", **ceasefire("b")}, "9 9 9 9 9 9 9 9 1 5")
    assert (rig["r"].wounds, len(rig["r2"].crew)) == (1, 2)


def test_a_wrecks_crew_pass_over_nearer_models_for_a_friendly_carpet():
    rig = table(
        unit("r", "stukasaur", 50, 70, gun="autocannon"),
        unit("b", "large-carpet"),
        unit("r2", "eagle", 54),
        unit("b2", "eagle", 45),
        unit("b3", "large-carpet", 50, 40),
        phase="aim",
    )
    rig.step(dict.fromkeys(rig.prompts, "hold") | {"fire:r": "autocannon:b"})
    rig.turn(dice="8 8")
    assert rig.cited("flee") == ["b's troop flies to b3."]


@pytest.mark.parametrize(
    ("leap", "dice", "line"),
    [("b", "10 10 10", "r's troop hops aboard r."), ("b b hold", "10 10", "r's troop stays on b.")],
)
def test_boarders_stay_only_if_their_carpet_still_has_a_crew(leap, dice, line):
    rig = table(unit("r", "small-carpet", 58), unit("b", "german-carrier"))
    rig.until("fire:b", {"melee:r": leap})
    rig.turn(dict.fromkeys(rig.prompts, "hold"), f"{dice} 1 2 3 4 5 6")
    assert rig.cited("survivors") == [line]
