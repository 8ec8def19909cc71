"""Each component's effect, and what load, leaks and falls do, on the table."""

import pytest

from fullsteam.engine.errors import BadInput, Illegal
from tests.rulesets.gempunks.tabletop import (
    SUBMARINE,
    at_post,
    blue,
    offered,
    ready,
    red,
    resolve,
    settle,
    table,
)


def damaged(kind, more="", extra="", seed=None, **parts):
    rig = table(red(kind, more), extra=extra, seed=seed)
    rig["a"].parts |= {name.replace("_", "-"): wounds for name, wounds in parts.items()}
    settle(rig)
    return rig


def due(rig):
    return [each.text for each in rig.rules.scene(rig.state).due]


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


def test_an_overloaded_skyship_sinks_ten_metres_and_rises_when_lightened():
    rig = damaged("skyship", "cargo = 40000")
    rig.turn()
    assert rig["a"].height == 490
    rig["a"].cargo = 0
    rig.turn()
    assert rig["a"].height == 500


def test_a_skyship_falls_as_soon_as_its_generator_is_destroyed():
    below = red("zeppelin", 'height = 450, mounts = [{ weapon = "cannon" }]')
    rig = ready(below, blue("skyship", y=1000))
    rig["b"].parts["generator"] = 1
    rig.step({"fire-1:a": "b:generator"}, dice="6 1 3  1  1")
    assert (rig["b"].gone, rig["b"].wounds) == ("fallen", 3)  # 1 - 1 + 14 + 8 + 11, over 11.
    assert all(figure.wounds == 3 for figure in rig["b"].crew)


def test_an_overloaded_flier_falls_at_half_speed_and_counts_half_the_distance():
    rig = damaged("palanquin", "height = 500, cargo = 18", seed=1)
    rig.turn()
    assert rig["a"].height == 50
    rig.turn()
    assert "counts as 250 m" in rig.cited("falling.fall")[0]


def test_a_long_fall_takes_more_than_a_round():
    rig = damaged("skyship", "height = 1000", seed=1, generator=2)
    rig.turn()
    assert rig["a"].gone == "fallen"
    assert rig.cited("falling.fall")[:2] == ["Skyship falls 900 m.", "Skyship falls 100 m."]


@pytest.mark.parametrize(
    ("kind", "spare"), [("carriage", 230), ("palanquin", 17), ("quad-palanquin", 35)]
)
def test_what_pulled_vehicles_can_take(kind, spare):
    for cargo, fine in ((spare, True), (spare + 1, False)):
        rig = table(red(kind, f"cargo = {cargo}"))
        assert ("move:a" in rig.prompts) == fine
        assert rig["a"].wrecked == (kind == "carriage" and not fine)


def test_a_carriage_that_loses_a_horse_may_be_too_heavy_to_move():
    rig = table(red("large-carriage", "cargo = 600"))
    at_post(rig["a"], "puller")[0].wounds = 2
    rig.turn()
    assert rig.cited("too-heavy")
    assert not rig["a"].wrecked


def test_only_howdars_pull_a_palanquin():
    with pytest.raises(BadInput, match="only a howdar can pull"):
        table(red("palanquin", 'crew = [{ post = "puller", type = "horse" }]'))


@pytest.mark.parametrize(("cargo", "generator", "counted"), [(0, 2, 20), (40000, 0, 10)])
def test_a_fall_ends_on_the_peak_beneath(cargo, generator, counted):
    peak = '[[terrain]]\ntype = "peak"\nheight = 480\npoints = [[0, 0], [2000, 0], [1000, 2000]]'
    rig = table(red("skyship", f"cargo = {cargo}"), extra=peak, seed=1)
    rig["a"].parts["generator"] = generator
    settle(rig)
    while not rig["a"].gone:
        rig.step()
    assert rig["a"].height == 480
    assert any(f"counts as {counted} m" in line for line in rig.cited("falling.fall"))
