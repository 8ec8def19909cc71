from math import inf

import pytest

from fullsteam.engine.terrain import Outline, nearest_on_table, on_table, room_at, run_to_edge
from tests.engine.relay import Scenario

TABLE = Scenario(width=40, height=30)


def test_the_edge_is_on_the_table_whatever_rounding_did():
    assert on_table(TABLE, 40 + 1e-9, 0)
    assert not on_table(TABLE, 40.01, 0)
    assert (room_at(3, 10, 40, 30), room_at(20, 32, 40, 30)) == (3, -2)
    assert nearest_on_table(TABLE, -5, 35) == (0, 30)


@pytest.mark.parametrize(
    ("start", "end", "run"),
    [
        ((10, 10), (40, 30), inf),
        ((37, 10), (43, 18), 5),
        ((10, 4), (10, -6), 4),
        ((45, 10), (50, 10), 0),
        ((45, 10), (30, 10), inf),
    ],
)
def test_how_far_a_line_runs_before_it_leaves(start, end, run):
    assert run_to_edge(TABLE, start, end) == pytest.approx(run)


def test_an_outline_holds_only_its_inside():
    ell = Outline([(0, 0), (4, 0), (4, 1), (1, 1), (1, 4), (0, 4)])
    assert (ell.holds(0.5, 3), ell.holds(3, 3)) == (True, False)
    assert (ell.gap(0.5, 3), ell.gap(3, 3)) == (0, 2)
