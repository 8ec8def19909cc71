from itertools import pairwise
from math import dist, hypot

import pytest

from fullsteam.engine.areas import Area
from fullsteam.engine.geometry import gap_to_segment
from fullsteam.engine.ways import Wayfinder
from tests.engine.test_areas import box

START, GOAL = (10, 5), (10, 35)


def finder(*barred):
    return Wayfinder(Area.union(barred), Area.table(40, 40), berth=0.4)


def strides(way):
    return list(pairwise([START, *way]))


def test_over_open_ground_the_way_is_straight_and_stays_on_the_table():
    assert finder().way(START, GOAL) == [GOAL]
    assert finder().way(START, (10, 99)) == [(10, 40)]


@pytest.mark.parametrize(("west", "east", "end"), [(6, 30, 6), (0, 30, 30)])
def test_it_goes_round_the_nearer_end_of_a_wall_that_the_table_leaves_room_for(west, east, end):
    wall = box(west, 19, east, 21)
    way = finder(wall).way(START, GOAL)
    shortest = 2 * hypot(end - 10, 14) + 2
    assert way[-1] == GOAL
    assert not any(wall.crosses(a, b) for a, b in strides(way))
    assert shortest < sum(dist(a, b) for a, b in strides(way)) < shortest + 1.5


def test_a_goal_on_barred_ground_is_approached():
    assert finder(box(0, 30, 40, 40)).way(START, GOAL) == [pytest.approx((10, 29.9))]


def test_a_goal_that_is_walled_off_is_approached_or_else_aimed_at():
    moat = box(5, 30, 15, 39).without(box(7, 32, 13, 37))
    way = finder(moat).way(START, GOAL)
    assert dist(way[-1], GOAL) < 8
    assert not any(moat.crosses(a, b) for a, b in strides(way))
    assert finder(box(-1, 19, 41, 21)).way(START, GOAL) == [GOAL]


def test_discs_are_avoided_this_once_unless_the_goal_is_in_one():
    ways = finder()
    way = ways.way(START, GOAL, [((10, 20), 3)])
    assert way[-1] == GOAL
    assert min(gap_to_segment((10, 20), a, b) for a, b in strides(way)) >= 3
    assert ways.way(START, GOAL) == ways.way(START, GOAL, [((10, 34), 3)]) == [GOAL]


def test_whatever_starts_within_a_disc_may_leave_it():
    assert finder().way(START, GOAL, [((10, 4), 3)]) == [GOAL]
