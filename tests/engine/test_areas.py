import random
import subprocess
import sys
from math import dist

import pytest
import shapely

from fullsteam.engine.areas import Area, encloses


def box(west, north, east, south):
    return Area.within([(west, north), (east, north), (east, south), (west, south)])


SQUARE = box(10, 10, 20, 20)
CUP = Area.within([(0, 0), (2, 0), (2, 8), (8, 8), (8, 0), (10, 0), (10, 10), (0, 10)])
NOTHING = Area.union([])
ACROSS = ((0, 15), (30, 15), 2.0)


def test_it_holds_its_edge_and_not_its_hollow():
    points = [(1, 1), (2, 4), (5, 4), (11, 4)]
    assert [CUP.holds(point) for point in points] == [True, True, False, False]
    assert CUP.holds(CUP.middle())


def test_a_line_has_a_span_for_each_time_that_it_goes_in():
    assert sorted(CUP.spans((-1, 4), (9, 4))) == [(1, 3), (9, 10)]
    assert CUP.spans((5, -5), (5, 7)) == CUP.spans((1, 1), (1, 1)) == []
    assert (CUP.crosses((5, -5), (5, 7)), CUP.crosses((5, -5), (5, 8))) == (False, True)


def test_growing_it_rounds_its_corners_and_shrinking_can_leave_nothing():
    grown = SQUARE.grown(1)
    assert (grown.holds((9, 15)), grown.holds((9.1, 9.1))) == (True, False)
    assert SQUARE.grown(-1).spans((0, 15), (30, 15)) == [(11, 19)]
    assert SQUARE.grown(-6).is_empty


def test_a_lane_cuts_its_own_width_out_of_a_copy():
    assert sorted(SQUARE.cut_by([ACROSS]).spans((15, 0), (15, 30))) == [(10, 14), (16, 20)]
    assert SQUARE.holds((15, 15))
    (cutting,) = SQUARE.cuttings([ACROSS])
    assert sorted(cutting) == [(10, 14), (10, 16), (20, 14), (20, 16)]


def test_a_lane_that_goes_by_takes_nothing():
    by = [((0, 5), (30, 5), 2.0), ((0, 9), (30, 9), 2.0)]
    assert SQUARE.cut_by(by).spans((15, 0), (15, 30)) == [(10, 20)]
    assert SQUARE.cuttings(by) == []


def test_distances():
    assert [SQUARE.nearest_to(point) for point in [(0, 12), (12, 13)]] == [(10, 12), (12, 13)]
    assert [SQUARE.comes_within(gap, (0, 8), (30, 8)) for gap in (2, 2.1)] == [False, True]


def test_areas_are_joined_and_taken_away():
    both = Area.union([SQUARE, box(15, 10, 25, 20)])
    assert sorted(both.corners(0.1)) == [(10, 10), (10, 20), (25, 10), (25, 20)]
    left = Area.table(30, 30).without(both)
    assert sum(end - start for start, end in left.spans((0, 15), (30, 15))) == 15


def test_which_points_can_be_reached_in_a_straight_line():
    assert SQUARE.clear_from((0, 15), [(30, 15), (5, 15), (15, 0)]) == [(5, 15), (15, 0)]
    assert SQUARE.clear_from((0, 15), []) == []


def test_an_empty_area_is_in_nothings_way():
    assert not NOTHING.holds((0, 0))
    assert not NOTHING.crosses((0, 0), (1, 1))
    assert not NOTHING.comes_within(99, (0, 0), (1, 1))
    assert dist(NOTHING.nearest_to((3, 4)), (3, 4)) == 0


@pytest.mark.parametrize("points", [[(0, 0), (4, 4), (4, 0), (0, 4)], [(0, 0), (1, 1), (2, 2)]])
def test_an_outline_that_crosses_itself_or_is_flat_is_told_and_does_no_harm(points):
    assert (encloses(points), encloses([(0, 0), (4, 0), (0, 4)])) == (False, True)
    assert Area.within(points).spans((9, 0), (9, 9)) == []


def test_shapely_waits_until_it_is_wanted():
    code = "import sys, fullsteam.engine.ways; print('shapely' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_it_measures_as_shapely_does():
    dice = random.Random(1)
    area = CUP.grown(0.7).cut_by([((-2, 9), (12, 9.3), 0.5), ((1, 3), (1, 5), 0.6)])
    assert len(shapely.get_rings(shapely.get_parts(area._shape))) == 3
    for _ in range(300):
        a, b = ((dice.uniform(-2, 12), dice.uniform(-2, 12)) for _ in range(2))
        line = shapely.LineString([a, b])
        inside = sum(end - start for start, end in area.spans(a, b))
        assert inside == pytest.approx(area._shape.intersection(line).length)
        assert area.crosses(a, b) == area._shape.intersects(line)
        assert area.comes_within(0.5, a, b) == (area._shape.distance(line) < 0.5)
        assert dist(a, area.nearest_to(a)) == pytest.approx(area._shape.distance(shapely.Point(a)))
