from math import dist

import pytest

from fullsteam.engine.errors import Illegal
from fullsteam.engine.paths import read_path
from fullsteam.engine.prompts import Order
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from tests.rulesets.gempunks.tabletop import blue, chances, red, resolve, table, wall

FAST = 'mode = "fast"'
CRASH = "crash mover=boat other=boat avoid=none"


@pytest.mark.parametrize(
    ("speed", "other_speed", "angle", "steps"),
    [
        (49.9, 0, 0, 0),
        (50, 0, 0, 1),
        (99, 0, 0, 1),
        (100, 0, 0, 2),
        (800, 0, 0, 5),
        (150, 100, 0, 1),
        (150, 100, 180, 3),
        (30, 40, 90, 1),
        (100, 100, 0, 0),
    ],
)
def test_each_doubling_of_relative_velocity_is_a_step(speed, other_speed, angle, steps):
    crashed = resolve(f"{CRASH} speed={speed} other_speed={other_speed} angle={angle}", "1 1 1 1")
    assert (crashed.modifier_to_other, crashed.demolition_to_other) == (2 * steps - 1, steps + 3)


@pytest.mark.parametrize(
    ("weight", "row"),
    [
        (0.9, -3),
        (1, -2),
        (10, -2),
        (10.5, -1),
        (40, -1),
        (41, 0),
        (200, 0),
        (201, 1),
        (1000, 1),
        (1001, 2),
        (5000, 2),
        (5001, 3),
        (25000, 3),
        (25001, 4),
    ],
)
def test_the_weight_table(weight, row):
    crashed = resolve(f"{CRASH} speed=10", "1 1 1 1", f"vehicles.boat.weight={weight}")
    assert (crashed.modifier_to_mover, crashed.demolition_to_mover) == (2 * row - 7, row)


@pytest.mark.parametrize(
    ("avoid", "other_speed", "sixths"),
    [("both", 25, 1), ("mover", 25, 3), ("other", 25, 6), ("none", 25, 6), ("both", 0, 6)],
)
def test_the_three_cases_of_avoidance(avoid, other_speed, sixths):
    line = (
        f"crash mover=ornithopter other=zeppelin speed=99 other_speed={other_speed} avoid={avoid}"
    )
    assert chances(line, "hit")[True] == pytest.approx(sixths / 6)


def test_one_roll_hits_both_but_each_rolls_its_own_critical():
    line = "crash mover=boat other=boat speed=100 other_speed=100 angle=180 avoid=both"
    crashed = resolve(line, "6  1 1  5 3 3")
    assert (crashed.mover_wounds, crashed.other_wounds) == (2, 3)  # 1+5+6, and 6+10+6, over 6.


def test_both_drivers_are_asked_and_a_miss_passes_by():
    rig = table(red("boat", FAST), blue("boat", f"{FAST}, heading = 180"))
    rig.step({"move:a": "F200"}, dice="4", answers=["avoid", "avoid"])
    assert (rig["a"].y, rig["a"].wounds, rig["b"].wounds) == (800, 0, 0)
    assert "300 m a round" in rig.cited("crashes.crash")[0]


def test_what_survives_ends_the_move_and_the_wounded_are_flung():
    rig = table(red("ship", FAST), blue("boat", x=1005, y=968))
    rig.step({"move:a": "F150"}, dice="1 1  1 1")
    a, b = rig["a"], rig["b"]
    assert (a.wounds, b.wounds, a.mode) == (1, 2, "slow")  # At the speed of the whole move.
    assert (a.x, a.y, a.heading) == pytest.approx((1000 - 8**0.5, 980 - 8**0.5, 0))
    assert (b.x, b.y, b.heading) == pytest.approx((1005 + 32**0.5, 968 - 32**0.5, 0))


def test_slowdown_adds_up_through_several_obstacles():
    barriers = wall("fence", 990) + wall("crates", 980) + wall("fence", 950)
    rig = table(red("carriage", FAST), extra=barriers)
    rig.step({"move:a": "F100"}, dice="1 1 1 6  1 1 1 6")
    assert (rig["a"].y, rig["a"].mode) == (pytest.approx(960), "fast")  # 100, less 20, less 40.
    assert rig.state.battered == {"1": 1, "2": 1}
    assert len(rig.rules.scene(rig.state).shapes) == 1


def test_a_creature_is_run_down_at_the_vehicles_own_speed():
    rig = table(red("large-carriage", FAST), blue("human", y=980))
    rig["b"].speed = 15
    rig.step({"move:a": "F100"}, dice="1 1  1 5", answers=["ram", "ram"])
    assert (rig["b"].gone, rig["a"].y) == ("out of the fight", pytest.approx(920))


@pytest.mark.parametrize(("height", "crashes"), [(0.25, False), (0.26, True)])
def test_wheels_roll_over_a_quarter_of_a_metre(height, crashes):
    rig = table(red("carriage"), extra=wall("rock", 990, f"height = {height}"), seed=1)
    rig.step({"move:a": "F40"})
    assert bool(rig.cited("crashes.crash")) == crashes


@pytest.mark.parametrize(
    ("height", "crashes"), [(330, False), (329, True), (296, False), (297, True)]
)
def test_crashes_are_in_three_dimensions(height, crashes):
    rig = table(red("ornithopter", f"height = {height}"), blue("zeppelin", "height = 300"), seed=1)
    rig.step({"move:a": "F200"})
    assert bool(rig.cited("crashes.crash")) == crashes
    assert rig["a"].gone == ("fallen" if crashes else None)


def test_diving_onto_something_is_a_crash():
    rig = table(red("ornithopter", "height = 380"), blue("zeppelin", "height = 300"), seed=1)
    rig.step({"move:a": "F160D80"})
    assert rig.cited("crashes.crash")


def test_a_boat_runs_aground_and_can_be_pushed_off():
    beach = '[[terrain]]\ntype = "sand"\npoints = [[0, 0], [2000, 0], [2000, 970], [0, 970]]'
    rig = table(red("boat"), extra=beach)
    rig.turn({"move:a": "F40"}, dice="1 1")
    assert (rig["a"].wounds, rig["a"].y) == (1, pytest.approx(970.25))
    away = rig.rules.route(rig.state, rig.prompts["move:a"], 1000, 1200, 0)
    rig.turn({"move:a": away})
    rig.turn({"move:a": "F100"})
    assert rig["a"].y == pytest.approx(1070.25)


def test_the_preview_warns_of_a_crash():
    rig = table(red("boat"), extra=wall("rock", 950))
    prompt = rig.prompts["move:a"]
    warning = rig.rules.preview(rig.state, prompt, prompt.input.read("F60")).warning
    assert "Meets the rock after 47 m" in warning
    assert "costs 1d6+3 (Demolition 5)" in warning
    assert not rig.rules.preview(rig.state, prompt, prompt.input.read("F46")).warning


@pytest.mark.parametrize(("victim", "flung"), [("rowboat", 16), ("human", 12)])
def test_every_wound_flings_even_past_the_last_hit_point(victim, flung):
    rig = table(red("ship", 'mode = "all-out"'), blue(victim, 'mode = "stopped"' * (flung > 12)))
    rig.step({"move:a": "F200"}, dice="1 1  1 5")  # 12 damage, and 7 Demolition on a body.
    assert not hp_left_of(rig.state.options, rig["b"])
    assert dist((1000, 900), (rig["b"].x, rig["b"].y)) == pytest.approx(flung)


@pytest.mark.parametrize(
    ("kind", "change", "legal", "refused"),
    [
        ("steamship", {"parts": {"left-paddle": 2}}, "L270", "R90"),
        ("carriage", {"parts": {"left-wheel": 1}}, "L270", "R90"),
        ("ship", {"mode": "fast"}, "F75", "R180"),
    ],
)
def test_fending_off_keeps_to_the_limits_of_a_move(kind, change, legal, refused):
    rig = table(red(kind, y=961), extra=wall("rock", 950))
    rig["a"].jammed = True
    for name, value in change.items():
        setattr(rig["a"], name, value)
    with pytest.raises(Illegal):
        rig.step({"move:a": refused})
    found = rig.rules.route(rig.state, rig.prompts["move:a"], 1200, 961, 0)
    for path in (read_path(legal), found):
        rig.rules.check(rig.state, Order(rig.prompts["move:a"], path), ())
