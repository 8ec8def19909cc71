from itertools import pairwise
from math import hypot, inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullsteam.engine.paths import Leg, arc, length_of
from fullsteam.engine.sweeps import SAG, first_touch, run_to_contact, stations
from fullsteam.engine.terrain import Outline

START = (0.0, 0.0, 0.0)
properties = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def way(*legs, height=0.0):
    return stations(START, height, legs)


def wall(ahead):
    return Outline([(-500, -ahead), (500, -ahead)])


def test_strides_keep_close_to_their_arc_and_add_up_to_its_length():
    turn = arc(80, 170)
    ends = way(turn)
    assert ends[-1][3] == pytest.approx(length_of([turn]))
    for (ax, ay, *_), (bx, by, *_) in pairwise(ends):
        assert 80 - SAG <= hypot((ax + bx) / 2 - 80, (ay + by) / 2) <= 80


@properties
@given(st.floats(200, 90_000), st.floats(-25, 25), st.floats(5, 170))
def test_no_speed_jumps_a_thin_wall(run, turn, ahead):
    met = first_touch(way(Leg(run, turn)), wall(ahead), 2)
    assert ahead - 2 - 1e-6 <= met <= (ahead - 2) * 1.05


@properties
@given(st.floats(10, 390), st.floats(-2.4, 2.4))
def test_no_speed_jumps_a_point(ahead, aside):
    met = first_touch(way(Leg(400)), Outline([(aside, -ahead)]), 2.5)
    assert hypot(aside, ahead - met) == pytest.approx(2.5)
    assert run_to_contact((0, 0), 0, (aside, -ahead), 2.5) == pytest.approx(met)


@pytest.mark.parametrize("point", [(2.6, -50), (0, 50)])
def test_what_is_beside_the_way_or_behind_it_is_not_met(point):
    assert first_touch(way(Leg(400)), Outline([point]), 2.5) is None
    assert run_to_contact((0, 0), 0, point, 2.5) == inf


def test_a_disc_that_draws_away_is_let_go():
    assert first_touch(way(Leg(50)), wall(-1), 2) is None


@pytest.mark.parametrize(("height", "met"), [(9.9, 48), (10, None)])
def test_only_what_is_below_the_top_is_stopped(height, met):
    assert first_touch(way(Leg(100), height=height), wall(50), 2, high=10) == pytest.approx(met)


def test_a_dive_comes_down_on_top():
    roof = Outline([(-20, -10), (20, -10), (20, -90), (-20, -90)])
    assert first_touch(way(Leg(80, 0, -60), height=40), roof, 2, high=10) == pytest.approx(50)
