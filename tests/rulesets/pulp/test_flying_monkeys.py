import pytest

from tests.rulesets.pulp.sky import ceasefire, citation, table, unit


@pytest.mark.parametrize(("gap", "can"), [(8, True), (8.01, False)])
def test_monkeys_leap_eight_inches_from_the_edge(gap, can):
    rig = table(unit("r", "large-carpet"), unit("b", "eagle", 50 + gap + 60 / 25.4))
    assert ("melee:r" in rig.prompts) == can


def test_some_monkeys_leap_while_the_rest_shoot_and_the_survivors_hop_back():
    rig = table(unit("r", "large-carpet"), unit("b", "eagle", 58))
    rig.turn({"melee:r": "b b b b hold hold"}, {"to-hit": "1 1", "highest-die": "10 9 9 2 5 5 5"})
    assert (len(rig["r"].crew), rig["b"].gone) == (5, "killed")
    assert rig.cited("survivors") == ["r's troop hops aboard r."]


def test_leaping_monkeys_are_shot_as_rocketeers_and_pools_are_counted_afterwards():
    rig = table(unit("r", "small-carpet"), unit("b", "rocketeer", 56))
    orders = {"melee:r": "b", "fire:b": "smg:r-troop"}
    rig.turn(orders, {"to-hit": "8 8", "table": "8 9", "highest-die": "2 3"})
    assert (rig["r"].gone, rig["b"].gone) == ("destroyed", None)
    assert rig.cited("empty-carpet") == ["r has no monkeys left, and is removed."]


@pytest.mark.parametrize(("answer", "carpet"), [("stay", "abandoned"), ("back", None)])
def test_boarders_capture_a_carrier_and_may_stay(answer, carpet):
    rig = table(unit("r", "small-carpet", 58), unit("b", "german-carrier"))
    rig.turn({"melee:r": "b", **ceasefire("b")}, "10 10 10 1 2 3 4 5 6", [answer])
    assert (rig["b"].side, rig["b"].crew, rig["r"].gone) == ("red", [], carpet)
    assert rig.cited("capture") == ["b is captured by r's troop."]
    assert "dial:b" not in rig.prompts


def wreck(*others, answers=()):
    rig = table(
        unit("r", "stukasaur", 50, 70, gun="autocannon"),
        unit("b", "large-carpet"),
        *others,
        phase="aim",
    )
    rig.step(dict.fromkeys(rig.prompts, "hold") | {"fire:r": "autocannon:b"})
    rig.turn(dice="8 8", answers=answers)
    return rig


def test_a_wrecked_carpets_crew_join_a_friend_within_ten_inches():
    rig = wreck(unit("b2", "large-carpet", 63))
    assert (len(rig["b2"].crew), citation(rig, "flies to b2")) == (12, "source: pulp.monkeys.flee")


def test_with_nothing_in_reach_they_are_lost():
    assert wreck(unit("b2", "large-carpet", 63.2)).cited("refuge") == [
        "b's troop has nothing in reach, and is lost."
    ]


def test_on_an_enemy_they_fight_next_turn():
    rig = wreck(unit("r2", "eagle", 58))
    assert (rig["b-troop"].host, rig.cited("highest-die")) == ("r2", [])
    rig.turn(ceasefire("r"), "1 1 1 1 1 1 2 2 2")
    assert citation(rig, "must fight r2") == "ruling: pulp.monkeys.refuge"
    assert rig.cited("highest-die")[-1] == "b's troop is killed in the melee."


def test_monkeys_whose_carpet_is_shot_down_behind_them_flee_by_our_ruling():
    rig = table(
        unit("r", "small-carpet"),
        unit("b", "eagle", 56),
        unit("b2", "rocketeer", 45, 45),
        unit("r2", "eagle", 64),
    )
    rig.turn({"melee:r": "b", "fire:b2": "smg:r"}, "8 1 10 9 9 9 1 1 1")
    assert citation(rig, "no carpet to go back to") == "ruling: pulp.monkeys.survivors"
    assert rig["r-troop"].host == "r2"


def test_in_a_huge_game_a_refuge_can_be_shot_down_in_the_step_that_they_reach_it():
    idle = [unit(f"g{n}", "eagle", n, 1) for n in range(64)]
    rig = table(
        unit("r", "stukasaur", 50, 70, gun="autocannon"),
        unit("r2", "stukasaur", 58, 70, gun="autocannon"),
        unit("b", "large-carpet"),
        unit("b2", "eagle", 58),
        *idle,
        phase="aim",
    )
    rig.step({"fire:r": "autocannon:b", "fire:r2": "autocannon:b2"})
    rig.step(dice="8 8 8 8")
    assert rig.cited("flee") == ["b's troop flies to b2."]
    assert (rig["b2"].gone, rig["b-troop"].host) == ("killed", None)
