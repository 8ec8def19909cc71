from fractions import Fraction
from math import cos, radians, sin

import pytest
from shapely import Point, Polygon

import fullsteam
from fullsteam import BadInput, Illegal
from tests.rulesets.pulp.sky import MM, offered, table, unit

BASE = 40 * MM


def test_the_weapons_are_the_authors():
    weapons = fullsteam.load_game("pulp/dogfight").options.weapons
    assert {name: (arm.dice, arm.range, arm.modifier) for name, arm in weapons.items()} == {
        "autocannon": (1, 21, 3),
        "hmg": (4, 15, 1),
        "lmg": (3, 15, 0),
        "smg": (2, 12, 0),
        **dict.fromkeys(["pistol", "bow", "poo"], (1, 9, 0)),
    }


def facing_off(gap, direction, heading, *settings, write=lambda inches: inches):
    x, y = (
        50 + (gap + BASE) * part for part in (sin(radians(direction)), -cos(radians(direction)))
    )
    gunner = unit("r", "stukasaur", write(50), write(50), heading, gun="hmg")
    return table(gunner, unit("b", "eagle", write(x), write(y)), phase="aim", settings=settings)


@pytest.mark.parametrize("direction", [36.869897646, 66.869897646])  # Along (9, 12), and 30 more.
@pytest.mark.parametrize("write", [float, lambda inches: f"{inches * 2.54:.9f} cm"])
@pytest.mark.parametrize(("gap", "in_range"), [(15, True), (15.01, False)])
def test_the_limit_of_range_is_in_range(direction, write, gap, in_range):
    assert ("fire:r" in facing_off(gap, direction, direction, write=write).prompts) == in_range


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("off", "covered"), [(22.4, True), (22.5, True), (22.6, False)])
def test_the_arc_that_is_drawn_is_the_arc_that_is_judged(side, off, covered):
    rig = facing_off(12, 350 + side * off, 350, "fixed_arc=45", "units.eagle.base=0.00001")
    assert ("fire:r" in rig.prompts) == covered
    (token,) = [token for token in rig.rules.scene(rig.state).tokens if token.unit == "r"]
    assert (Polygon(token.arcs[0].points).distance(Point(rig["b"].x, rig["b"].y)) < 1e-4) == covered


def test_a_fixed_gun_fires_ahead_and_a_pistol_all_round():
    assert offered(facing_off(5, 40, 0), "fire:r") == ["hmg:b", "hold"]
    assert offered(facing_off(5, 180, 0), "fire:r") == ["pistol:b", "hold"]
    assert offered(facing_off(5, 180, 0, "fixed_arc=360"), "fire:r") == ["hmg:b", "hold"]


@pytest.mark.parametrize(
    ("order", "error", "reason"),
    [
        ("hmg:b", Illegal, r"outside the 90 degrees.*ruling: pulp.shooting.arcs"),
        ("pistol:blue-reserve", Illegal, r'pistol reaches 9".*ruling: pulp.shooting.range'),
        ("lmg:b", Illegal, "r has no LMG"),
        ("pistol:red-reserve", BadInput, "same side"),
        ("laser:b", BadInput, "unknown weapon"),
        ("small-bomb:b", BadInput, "only large objects"),
        ("pistol:b hmg:b", BadInput, "Pick one option"),
    ],
)
def test_a_bad_shot_is_refused_with_the_reason(order, error, reason):
    with pytest.raises(error, match=reason):
        facing_off(5, 180, 0).step({"fire:r": order})


@pytest.mark.parametrize(
    ("together", "dice", "fate"), [(True, "8 1 10 8 1 10", "killed"), (False, "8 1 10", None)]
)
def test_a_unit_killed_in_this_phase_still_shoots_unless_the_switch_says_not(together, dice, fate):
    rig = table(
        unit("r", "rocketeer"),
        unit("b", "rocketeer", 55),
        settings=[f"simultaneous_fire={together}"],
    )
    rig.turn(dice=dice)
    assert (rig["r"].gone, rig["b"].gone) == (fate, "killed")
    assert rig.cited("together") == ["b can no longer fire."] * (not together)


def test_each_aa_gun_needs_a_crewman_and_has_its_own_target():
    rig = table(
        unit("r", "american-carrier"), unit("b1", "eagle", 60), unit("b2", "eagle", 40), phase="aim"
    )
    rig.turn({"fire:r": "hmg:b1 hmg:b2"}, "8 1 1 1 9 1 1 1 1")
    assert (rig["b1"].gone, rig["b2"].gone) == ("killed", None)
    rig.state.phase, rig["r"].crew = "aim", [0]
    assert rig.prompts["fire:r"].input.count == 1


def test_a_rocketeer_who_has_lost_his_smg_fires_his_pistol():
    rig = table(unit("r", "rocketeer"), unit("b", "eagle", 55))
    rig["r"].guns = 0
    assert offered(rig, "fire:r") == ["pistol:b", "hold"]


@pytest.mark.parametrize(
    ("weapon", "chance"), [("hmg", "7599/10000"), ("lmg", "657/1000"), ("autocannon", "3/10")]
)
def test_the_odds_of_a_hit_are_exact_and_play_agrees(weapon, chance):
    odds = fullsteam.odds("pulp", "shoot", {"weapon": weapon, "target": "eagle"})
    assert odds.chance(lambda shot: shot.hits) == Fraction(chance)
    keys = {"weapon": weapon, "target": "eagle"}
    hits = [
        fullsteam.resolve("pulp", "shoot", keys, seed=seed).result.hits > 0 for seed in range(1000)
    ]
    assert sum(hits) / 1000 == pytest.approx(float(Fraction(chance)), abs=0.045)


def test_a_huge_game_fires_every_shot_in_few_steps():
    ranks = [
        unit(f"{side}{n}", "rocketeer", n / 2, y)
        for n in range(160)
        for side, y in (("r", 45), ("b", 55))
    ]
    rig, steps = table(*ranks, phase="aim"), 0
    rig.step()
    while rig.state.attacks:
        rig.step(dice="1 1 " * min(6, len(rig.state.attacks)))
        steps += 1
    assert (len(rig.cited("to-hit")), steps) == (320, 54)
