import pytest

from fullsteam import Illegal
from tests.rulesets.pulp.sky import MM, ceasefire, citation, offered, table, unit


def bomber(gap, bombs, *others):
    """A Stukasaur that has just flown 6", `gap` from the Cavemouth and facing it."""
    rig = table(
        unit("r", "stukasaur", 50, 53.5 + 20 * MM + gap, bombs=bombs),
        unit("b", "cavemouth"),
        *others,
        phase="aim",
    )
    rig["r"].speed = 6
    return rig


@pytest.mark.parametrize(("gap", "can"), [(4, True), (4.01, False)])
def test_a_small_bomb_reaches_four_inches(gap, can):
    assert ("fire:r" in bomber(gap, "small").prompts) == can


@pytest.mark.parametrize(("face", "damage"), [("7", 0), ("8", 1)])
def test_a_small_bomb_hits_on_eight_for_one_damage(face, damage):
    rig = bomber(3, "small")
    rig.turn({"fire:r": "small-bomb:b"}, face)
    assert (rig["b"].damage, rig["r"].small_bombs) == (damage, 1)


@pytest.mark.parametrize(("dice", "damage"), [("4", 0), ("5 6", 6)])
def test_a_large_bomb_flies_two_turns_and_hits_on_five(dice, damage):
    rig = bomber(10, "large")
    rig.turn({"fire:r": "large-bomb:2"})
    start = rig["r-bomb"].y
    rig.turn({"dial:r": "3T"})
    assert (rig["r-bomb"].y, rig["r"].large_bombs) == (pytest.approx(start - 6), 0)
    rig.turn(dice=dice)
    assert (rig["b"].damage, "r-bomb" in rig.state.units) == (damage, False)


def test_a_large_bomb_set_for_one_turn_falls_short():
    rig = bomber(10, "large")
    rig.turn({"fire:r": "large-bomb:1"})
    rig.turn()
    assert rig.cited("flight") == ["r's bomb meets nothing, and falls away."]


def test_a_large_bomb_cannot_fly_three_turns():
    with pytest.raises(Illegal, match="2 turns at most"):
        bomber(10, "large").step({"fire:r": "large-bomb:3"})


def test_a_large_bomb_attacks_the_first_large_object_even_a_friend():
    rig = bomber(10, "large", unit("rc", "carpet-carrier", 50, 58, 90))
    rig.turn({"fire:r": "large-bomb:2"})
    rig.turn({"dial:rc": "0O"}, "5 3")
    assert (rig["rc"].gone, rig["b"].damage) == ("destroyed", 0)


def interception():
    rig = bomber(10, "large", unit("b2", "wing-kong", 50, 58))
    rig.turn({"fire:r": "large-bomb:2"})
    rig.until("melee:b2", {"dial:b2": "0O", "dial:r": "3T"})
    return rig


@pytest.mark.parametrize(("d6", "blasts", "wounds"), [(3, 0, 0), (4, 1, 3)])
def test_a_beaten_bomb_veers_off_or_explodes(d6, blasts, wounds):
    rig = interception()
    rig.turn({"melee:b2": "r-bomb", **ceasefire("r")}, f"9 1 1 1 1 1 5 5 {d6}")
    assert (rig["b2"].wounds, "r-bomb" in rig.state.units) == (wounds, False)
    assert citation(rig, "d6 [") == "ruling: pulp.melee.bomb-die"
    assert rig.cited("beaten-bomb") == ["The winner owes 5 casualties to the blast."] * blasts


def test_a_winning_bomb_kills_and_flies_on():
    rig = interception()
    rig.turn({"melee:b2": "r-bomb", **ceasefire("r")}, "1 1 1 1 1 1 5 5")
    assert (rig["b2"].gone, rig["r-bomb"].gone) == ("killed", None)


def test_a_bomb_cannot_be_shot():
    rig = bomber(10, "large", unit("b2", "rocketeer", 55, 66))
    rig.turn({"fire:r": "large-bomb:2", **ceasefire("b2")})
    assert "smg:r-bomb" not in offered(rig, "fire:b2")
    with pytest.raises(Illegal, match="Guns cannot hurt"):
        rig.step({"fire:b2": "smg:r-bomb"})


def sapper(*others):
    rig = table(unit("r", "rocketeer", 52.5), unit("b", "german-carrier"), *others)
    rig.turn({"fire:r": "satchel:b", **ceasefire("b")})
    return rig


def test_a_charge_rides_a_full_turn_and_needs_no_roll_to_hit():
    rig = sapper()
    assert (rig["b"].damage, "dial:r" in rig.prompts) == (0, False)
    rig.until("fire:b", {"dial:b": "2F"})
    assert (rig["r"].y, "fire:r" in rig.prompts) == (pytest.approx(50 - 80 * MM), False)
    rig.turn(ceasefire("b"), "3 1")
    assert (rig["b"].damage, rig["r"].satchels, rig["r"].host) == (4, 0, None)


@pytest.mark.parametrize("row", ["9", "3"])  # With the HMG's +1: killed, and sent home.
def test_dying_or_being_sent_home_cancels_a_charge(row):
    rig = sapper()
    rig.turn({"fire:b": "hmg:r hold"}, f"8 1 1 1 {row}")
    assert (rig["b"].damage, rig.cited("satchel")) == (0, [])


def test_all_aboard_a_destroyed_carrier_are_lost_but_the_sapper_jumps_clear():
    rig = sapper(unit("b2", "eagle", 50, 47, aboard="b"))
    rig.turn({"dial:b2": "stay", **ceasefire("b")}, "6 4")
    assert (rig["b"].gone, rig["b2"].gone, rig["r"].gone) == ("destroyed", "destroyed", None)
    assert rig.cited("lost-with-it") == ["b2 goes down with b."]


def test_only_a_rocketeer_with_a_satchel_sets_a_charge():
    rig = table(unit("r", "rocketeer", 52, satchels=0), unit("b", "german-carrier"))
    with pytest.raises(Illegal, match=r"no satchel.*ruling: pulp.bombing.who-carries"):
        rig.turn({"fire:r": "satchel:b"})
