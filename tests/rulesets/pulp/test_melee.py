import pytest

import fullsteam
from fullsteam import BadInput, Illegal
from fullsteam.rulesets.pulp.forces import stock
from fullsteam.rulesets.pulp.melee import pool
from tests.rulesets.pulp.sky import ceasefire, citation, offered, table, unit


def melee(attackers, defenders, dice, *settings):
    keys = {"attackers": attackers, "defenders": defenders}
    fought = fullsteam.resolve("pulp", "melee", keys, dice=dice, settings=settings).result
    return fought.winner, fought.casualties


def test_every_pool():
    options = fullsteam.load_game("pulp/dogfight").options
    assert {
        kind: pool(options, stock(options, kind)) for kind in [*options.units, "large-bomb"]
    } == {
        "rocketeer": 1,
        "stukasaur": 2,
        **dict.fromkeys(["wild-stukasaur", "eagle", "pteranodon", "small-carpet"], 3),
        "ornithocheirus": 5,
        **dict.fromkeys(["wing-kong", "large-carpet", "american-carrier", "german-carrier"], 6),
        "carpet-carrier": 8,
        "cavemouth": 0,
        "large-bomb": 2,
    }
    assert pool(options, stock(options, "ornithocheirus", crew=1)) == 2


@pytest.mark.parametrize(
    ("attackers", "defenders", "dice", "settings", "result"),
    [
        (3, 1, "7 7 7 8", [], ("defenders", 0)),  # Faces are never summed.
        (3, 1, "9 5 4 5", [], ("attackers", 1)),  # A die must be strictly lower.
        (2, 2, "9 5 9 1 2 1 3 1", [], ("defenders", 1)),
        (2, 2, "9 5 9 1", ["melee_ties=next-highest"], ("attackers", 1)),
        (1, 2, "9 9 1", ["melee_ties=next-highest"], ("defenders", 1)),
        ("wing-kong", 1, "10 1 1 1 1 1 9", [], ("attackers", 1)),
        ("wing-kong", 1, "10 1 1 1 1 1 9", ["beast_casualties=wound-per-die"], ("attackers", 3)),
        (3, "bomb", "9 1 1 5 5 3", [], ("attackers", 0)),
        (3, "bomb", "9 1 1 5 5 4", [], ("attackers", 2)),
        (1, "bomb", "1 5 2", [], ("defenders", 0)),
    ],
)
def test_a_melee_with_scripted_dice(attackers, defenders, dice, settings, result):
    assert melee(attackers, defenders, dice, *settings) == result


def test_the_melee_die_can_be_a_d6():
    with pytest.raises(BadInput, match="A d6 cannot show 7"):
        melee(1, 1, "7 1", "melee_die=6")


def test_a_bomb_only_defends():
    with pytest.raises(BadInput, match="may only defend"):
        melee("bomb", 1, "1 2 3")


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


@pytest.mark.parametrize(
    ("answer", "wounds", "fate"), [("r:beast", 1, None), ("r:crew", 0, "killed")]
)
def test_the_owner_chooses_who_falls(answer, wounds, fate):
    rig = table(unit("r", "stukasaur"), unit("b", "eagle", 51))
    rig.turn({"melee:r": "b"}, "10 1 5 5 5", [answer])
    assert (rig["r"].wounds, rig["r"].gone) == (wounds, fate)


def test_three_sides_have_a_pool_each_and_every_loser_dies():
    rig = table(unit("r", "rocketeer"), unit("b", "eagle", 51), unit("g", "rocketeer", 52))
    rig.turn({"melee:r": "b", "melee:g": "b"}, "3 9 7 5 6")
    assert (rig["r"].gone, rig["g"].gone, rig["b"].wounds) == ("killed", "killed", 1)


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


def test_an_empty_carrier_is_taken_without_a_throw():
    rig = table(unit("r", "eagle", 52), unit("b", "german-carrier", crew=0))
    rig.turn({"melee:r": "b"})
    assert (rig["b"].side, rig.cited("pools")) == ("red", ["Nobody is left to resist r."])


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


def test_a_base_cannot_be_fought():
    rig = table(unit("r", "eagle"), unit("b", "cavemouth"), unit("b2", "eagle", 51))
    assert offered(rig, "melee:r") == ["hold", "b2"]
