from fractions import Fraction

import pytest

import fullsteam
from fullsteam import BadInput
from fullsteam.engine.contest import Contest, Pool
from fullsteam.rulesets.pulp.model.forces import stock
from fullsteam.rulesets.pulp.rules.hand_to_hand import pool
from tests.rulesets.pulp.sky import ceasefire, citation, table, unit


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
        ("wing-kong", 1, "10 1 1 1 1 1 9", [], ("attackers", 3)),
        ("wing-kong", 1, "10 1 1 1 1 1 9", ["beast_casualties=one-wound"], ("attackers", 1)),
        (1, "bomb", "9 5 5 4", [], ("attackers", 1)),  # A blast hurts even with no low die.
        (1, "bomb", "9 5 5 3", [], ("attackers", 0)),
        (1, "bomb,rocketeer", "9 5 5 5 4", [], ("attackers", 1)),
        (3, "bomb,rocketeer", "9 1 1 5 5 5 3", [], ("attackers", 2)),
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
    rig = table(unit("r", "rocketeer", 52), unit("b", "german-carrier", crew=0))
    rig.turn({"melee:r": "b"})
    assert (rig["b"].side, rig.cited("pools")) == ("red", ["Nobody is left to resist r."])


def odds(attackers, defenders, *settings):
    keys = {"attackers": attackers, "defenders": defenders}
    return fullsteam.odds("pulp", "melee", keys, settings=settings)


def test_a_lone_winner_is_hurt_by_half_of_the_bombs_it_beats():
    found = odds(1, "bomb")
    wins = found.chance(lambda fought: fought.winner == "attackers")
    assert (wins, found.chance(lambda fought: fought.casualties)) == (Fraction(19, 60), wins / 2)


def test_the_cap_on_a_beasts_wounds_is_a_house_rule():
    rig = table(
        unit("r", "wing-kong"), unit("b", "eagle", 51), settings=["beast_casualties=one-wound"]
    )
    rig.turn({"melee:r": "b"}, "10 1 1 1 1 1 9 9 9")
    assert rig["r"].wounds == 1
    assert citation(rig, "no more wounds").startswith("house")


@pytest.mark.parametrize(
    ("kind", "dice", "answers", "side", "points"),
    [
        ("eagle", "9 9 9 5", [], "blue", {"red": 0, "blue": 0}),
        ("stukasaur", "9 1 5", ["r:crew"], "blue", {"red": 0, "blue": 4}),
        ("stukasaur", "9 1 5", ["r:beast"], "red", {"red": 10, "blue": 0}),
    ],
)
def test_only_a_figure_who_is_left_can_capture(kind, dice, answers, side, points):
    rig = table(unit("r", kind, 52), unit("b", "german-carrier", crew=1))
    rig.turn({"melee:r": "b", **ceasefire("b")}, dice, answers)
    assert (rig["b"].side, rig["b"].crew) == (side, [])
    assert rig.rules.scene(rig.state).scores == {**points, "green": 0}


def test_a_prize_that_a_beast_clears_is_held_by_nobody():
    rig = table(unit("g", "eagle", 52), unit("b", "german-carrier", crew=0))
    rig["b"].side = rig["b"].seat = "red"
    rig.turn({"melee:g": "b"})
    assert not rig["b"].captured
    assert rig.rules.scene(rig.state).scores == {"red": 0, "blue": 0, "green": 0}


def test_an_empty_hull_takes_nothing():
    hulk, raider = unit("r", "american-carrier", crew=0), unit("b", "german-carrier", 53, crew=1)
    rig = table(hulk, unit("re", "eagle", aboard="r"), raider)
    rig.turn({"melee:b": "r"}, "1 9 9 9")
    assert (rig["b"].side, rig["b"].crew, rig["b"].hurt_by) == ("blue", [], "re")


def test_an_empty_carrier_is_no_home():
    rig = table(unit("r", "rocketeer", 52), unit("rc", "american-carrier", crew=0), phase="dials")
    rig["r"].errand = "returning"
    rig.step()
    assert rig["r"].host is None
    assert "its own edge" in rig.cited("return")[0]


@pytest.mark.parametrize(
    ("dice", "die", "by_lot"), [(50, 10, False), (51, 10, True), (100, 6, True)]
)
def test_a_tie_is_settled_by_lot_only_where_nearly_every_throw_would_tie(dice, die, by_lot):
    keys = {"attackers": dice, "defenders": dice}
    ruling = fullsteam.resolve("pulp", "melee", keys, seed=1, settings=[f"melee_die={die}"])
    assert any("drawn by lot" in entry.text for entry in ruling.log) == by_lot


def test_a_lot_leaves_the_odds_of_huge_pools_as_they_are():
    ways = Contest([Pool("a", 40), Pool("b", 30)], 6).outcomes()
    assert {
        (int(fought.winner == "defenders"), fought.casualties): chance
        for fought, chance in odds(40, 30, "melee_die=6").chances.items()
    } == {result: Fraction(count, sum(ways.values())) for result, count in ways.items()}


def test_huge_pools_that_do_not_tie_are_read_as_any_others():
    assert melee(100, 100, "6 5" + " 1" * 98 + " 5" * 100, "melee_die=6") == ("attackers", 98)


def test_pools_past_the_limit_are_cut_in_proportion():
    rig = table(unit("r", "stukasaur"), unit("b", "eagle", 51), settings=["figure_dice=1000"])
    rig.turn({"melee:r": "b"}, "10 " * 997 + "1 1")
    assert "r 997d10" in rig.cited("highest-die")[0]
    assert rig.cited("huge-pools") == ["The pools are cut in proportion, from 1004 dice in all."]


@pytest.mark.parametrize(
    "setting",
    ["units.rocketeer.melee_dice=1000", "figure_dice=1000", "units.large-carpet.crew=1000"],
)
def test_a_game_with_the_largest_figures_is_played_out(setting):
    with fullsteam.Match.start(
        fullsteam.load_game("pulp/mibutt-island", (), [setting]), 1
    ) as match:
        match.seat({"all": "tactical"})
        match.advance()
        assert match.outcome
