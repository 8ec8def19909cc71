import pytest

import fullsteam
from fullsteam import BadInput
from fullsteam.rulesets.pulp.model.forces import stock
from fullsteam.rulesets.pulp.rules.hand_to_hand import pool
from tests.rulesets.pulp.sky import table, unit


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


def test_an_empty_carrier_is_taken_without_a_throw():
    rig = table(unit("r", "eagle", 52), unit("b", "german-carrier", crew=0))
    rig.turn({"melee:r": "b"})
    assert (rig["b"].side, rig.cited("pools")) == ("red", ["Nobody is left to resist r."])
