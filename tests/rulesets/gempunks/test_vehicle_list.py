import pytest

from fullsteam.engine.errors import BadInput, Illegal
from tests.rulesets.gempunks.tabletop import blue, damaged, offered, ready, red


def test_a_lost_wheel_forces_the_tightest_turn_that_way():
    rig = damaged("carriage", left_wheel=1)
    for path in ("F10", "F10L45", "F9.425R90"):
        with pytest.raises(Illegal, match="must turn left on a radius of 6 m"):
            rig.step({"move:a": path})
    rig.step({"move:a": "F9.425L90"})
    assert (rig["a"].x, rig["a"].y) == pytest.approx((994, 994), abs=0.01)


@pytest.mark.parametrize(("face", "heading"), [(2, 169), (3, 0), (5, 191)])
def test_two_lost_wheels_give_one_random_round_and_then_a_halt(face, heading):
    rig = damaged("carriage", 'mode = "fast"', left_wheel=1, right_wheel=1)
    rig.turn(dice=str(face))
    assert (round(rig["a"].heading), rig["a"].speed, rig["a"].mode) == (heading, 40, "stopped")
    rig.turn()
    assert (rig["a"].speed, rig["a"].mode) == (0, "stopped")


@pytest.mark.parametrize("kind", ["ship", "skyship"])
@pytest.mark.parametrize(("masts", "mode"), [(1, "fast"), (2, "slow"), (3, "stopped")])
def test_each_mast_takes_the_fastest_mode_with_it(kind, masts, mode):
    rig = damaged(kind, 'mode = "all-out"', mast=masts)
    rig.turn()
    assert (rig["a"].mode, rig["a"].gone) == (mode, None)


def test_a_lost_mode_cannot_be_chosen():
    rig = damaged("ship", 'mode = "fast"', mast=1)
    rig.step()
    assert offered(rig, "mode:a") == ["fast", "slow"]
    with pytest.raises(BadInput, match="lost its All-Out mode"):
        rig.step({"mode:a": "all-out"})


@pytest.mark.parametrize(("lost", "barred", "free"), [("left", "R", "L"), ("right", "L", "R")])
def test_one_paddle_lost_bars_turns_the_other_way(lost, barred, free):
    rig = damaged("steamship", **{f"{lost}_paddle": 2})
    with pytest.raises(Illegal, match="cannot turn"):
        rig.step({"move:a": f"F50{barred}10"})
    rig.step({"move:a": f"F50{free}10"})
    assert rig["a"].speed == 50


def test_both_paddles_lost_stop_a_steamship():
    assert damaged("steamship", left_paddle=2, right_paddle=1)["a"].mode == "slow"
    assert damaged("steamship", left_paddle=2, right_paddle=2)["a"].mode == "stopped"


def test_an_ornithopter_with_a_wing_gone_can_only_fly_fast_or_stay_down():
    rig = damaged("ornithopter", "height = 100", left_wing=2)
    rig.step()
    assert (rig["a"].mode, rig.prompts) == ("fast", {})
    rig = damaged("ornithopter", right_wing=2)
    rig.step()
    assert (rig["a"].mode, rig.prompts) == ("land", {})


@pytest.mark.parametrize(
    ("kind", "wounds", "water"),
    [("boat", 2, 800), ("ship", 1, 0), ("ship", 2, 400), ("steamship", 1, 1100)],
)
def test_a_lower_hull_leaks_against_the_pumps(kind, wounds, water):
    rig = damaged(kind, lower_hull=wounds)
    rig.turn()
    assert (rig["a"].water, rig["a"].wounds) == (water, 0)


def test_a_holed_manifold_costs_lift_once_and_a_zeppelin_sinks_at_its_own_rate():
    rig = damaged("zeppelin", "height = 100, cargo = 700", manifold=3)
    rig.turn()
    assert rig["a"].height == 70
    rig.turn({"crew:a": "pump"}, dice="2 2 2 2 2")
    assert (rig["a"].height, rig["a"].cargo) == (70, 500)


def test_a_zeppelin_with_no_furnace_cools_round_by_round():
    rig = damaged("zeppelin", "height = 100, cargo = 8510", furnace=2)
    for height in (100, 100, 70):
        rig.turn()
        assert rig["a"].height == height


def test_a_skyship_falls_as_soon_as_its_generator_is_destroyed():
    below = red("zeppelin", 'height = 450, mounts = [{ weapon = "cannon" }]')
    rig = ready(below, blue("skyship", y=1000))
    rig["b"].parts["generator"] = 1
    rig.step({"fire-1:a": "b:generator"}, dice="6 1 3  1  1")
    assert (rig["b"].gone, rig["b"].wounds) == ("fallen", 3)  # 1 - 1 + 14 + 8 + 11, over 11.
    assert all(figure.wounds == 3 for figure in rig["b"].crew)
