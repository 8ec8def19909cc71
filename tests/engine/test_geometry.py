import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString

from fullsteam.engine.geometry import bearing, gap_between_segments, in_arc, offset, relative
from fullsteam.engine.paths import end_of, read_path

whole = st.integers(-50, 50)
points = st.tuples(whole, whole)


def test_headings_run_clockwise_from_the_top():
    assert [bearing(0, 0, x, y) for x, y in [(0, -1), (1, 0), (0, 1), (-1, 0)]] == [0, 90, 180, 270]


@pytest.mark.parametrize("side", [1, -1])
def test_an_arc_across_north_includes_its_edges(side):
    assert [in_arc(350, 45, (350 + side * off) % 360) for off in (22.4, 22.5, 22.6)] == [
        True,
        True,
        False,
    ]


@given(points, st.integers(0, 359), points)
def test_relative_undoes_offset(start, heading, shift):
    assert relative(*start, heading, *offset(*start, heading, *shift)) == pytest.approx(
        shift, abs=1e-9
    )


@given(points, points, points, points)
def test_gaps_agree_with_shapely(a, b, c, d):
    expected = LineString([a, b]).distance(LineString([c, d]))
    assert gap_between_segments(a, b, c, d) == pytest.approx(expected, abs=1e-9)


def test_a_typed_path():
    assert end_of((0, 0, 0), read_path("F3 R90 F4 B1")) == pytest.approx((3, -3, 90))
