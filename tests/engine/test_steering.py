from math import hypot, inf, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullsteam.engine.paths import Leg, end_of, length_of, rise_of
from fullsteam.engine.steering import (
    LEFT,
    RIGHT,
    Limits,
    fitted,
    onward,
    over_ground,
    plan,
    sloping,
    swing,
)

START = (0.0, 0.0, 0.0)
spans = st.floats(-500, 500)
LIMITS = [
    Limits(0, 30),
    Limits(0, 100, 30),
    Limits(150, 225, 80),
    Limits(100, 200, 40, climb=30),
    Limits(0, 80, 25, climb=20, headroom=10),
    Limits(0, 110, 30, ways=(LEFT,)),
    Limits(40, 100, 12, veer=RIGHT),
]


@settings(derandomize=True, deadline=None, max_examples=500, database=None)
@given(st.sampled_from(LIMITS), spans, spans, spans)
def test_every_plan_keeps_within_its_limits(limits, x, y, climb):
    path = plan(START, limits, x, y, climb)
    assert limits.least - 1e-6 <= length_of(path) <= limits.most + 1e-6
    assert rise_of(path) <= limits.headroom + 1e-6
    for leg in path:
        assert leg.length >= limits.radius * radians(abs(leg.turn)) - 1e-6
        assert abs(leg.climb) <= hypot(leg.length, leg.climb) * sin(radians(limits.climb)) + 1e-6
        assert not leg.turn or (RIGHT if leg.turn > 0 else LEFT) in limits.ways
        if limits.veer:
            assert leg.length == pytest.approx(limits.radius * radians(limits.veer * leg.turn))


@pytest.mark.parametrize("point", [(0, -70), (50, -50), (-30, 0), (0, -25), (20, 30)])
def test_a_plan_arrives_even_if_it_must_weave_to_keep_its_speed_up(point):
    path = plan(START, Limits(40, 100, 12), *point)
    assert end_of(START, path)[:2] == pytest.approx(point, abs=0.1)


def test_a_plan_heads_for_what_is_out_of_reach():
    assert plan(START, Limits(0, 100, 30), 0, -900) == (Leg(100),)


def test_one_that_can_only_turn_left_goes_the_long_way_round():
    turn, run = plan(START, Limits(0, 200, 10, ways=(LEFT,)), 50, 10)
    assert (turn.turn, run.length) == pytest.approx((-270, 60))


def test_a_swing_turns_as_far_as_it_has_room_for_and_then_runs_straight():
    assert end_of(START, swing(10, 90, radians(90) * 10 + 5)) == pytest.approx((15, -10, 90))
    assert end_of(START, swing(10, -180, radians(90) * 10)) == pytest.approx((-10, -10, 270))


@pytest.mark.parametrize(("length", "kept"), [(5, 10), (15, 15), (50, 20)])
def test_a_path_is_run_on_or_cut_short_to_fit(length, kept):
    assert fitted((Leg(length),), 10, 20) == (Leg(kept),)
    assert Limits(10, 20).nearest_to(length) == kept


def test_the_helm_left_alone_goes_straight_unless_it_must_veer():
    assert onward(Limits(0, 50, 10), 20) == (Leg(20),)
    assert onward(Limits(0, 50, 10), 0) == ()
    [leg] = onward(Limits(0, 50, 10, veer=LEFT), radians(90) * 10)
    assert leg.turn == pytest.approx(-90)


@pytest.mark.parametrize(
    ("wanted", "headroom", "made"), [(30, inf, 30), (90, inf, 50), (90, 14, 14)]
)
def test_a_climb_is_limited_and_leaves_less_for_the_level(wanted, headroom, made):
    level, climb = over_ground(Limits(0, 100, climb=30, headroom=headroom), wanted)
    assert (climb, hypot(level.most, climb)) == pytest.approx((made, 100))
    assert level.least == pytest.approx(made * 3**0.5)


def test_a_climb_is_spread_evenly():
    assert sloping((Leg(30, 45), Leg(10)), 8) == (Leg(30, 45, 6), Leg(10, 0, 2))
