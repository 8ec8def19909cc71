from itertools import combinations

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fullsteam.engine.paper import Aid, Cutout, scale_to_fit
from fullsteam.engine.scenario import Options
from fullsteam.printing.kit.aids import pages_of
from fullsteam.printing.kit.cutting import lay_out
from fullsteam.printing.kit.sheets import SHEETS

ROOM = (186.0, 230.0)


def oblong(name, width, height):
    return Cutout(name, [(0, 0), (width, 0), (width, height), (0, height)])


def box(corner, size):
    return shapely.box(*corner, corner[0] + size[0], corner[1] + size[1])


@given(st.lists(st.tuples(st.floats(1, 500), st.floats(1, 500)), max_size=12))
def test_every_piece_is_laid_whole_on_the_page_and_over_no_other(sizes):
    pieces = [oblong(str(number), *size) for number, size in enumerate(sizes)]
    pages, too_large = lay_out(pieces, ROOM)
    assert too_large == []
    for page in pages:
        laid = [box(part.at, part.footprint) for part in page]
        assert all(box((0, 0), ROOM).buffer(0.02).contains(each) for each in laid)
        assert not any(a.intersects(b) for a, b in combinations(laid, 2))
    for piece, (width, height) in zip(pieces, sizes, strict=True):
        parts = [part for page in pages for part in page if part.piece is piece]
        showing = [(p.size[0] - p.flaps[0]) * (p.size[1] - p.flaps[1]) for p in parts]
        assert sum(showing) == pytest.approx(width * height)


def test_an_aid_says_what_it_leaves_out():
    pieces = [oblong("moon", 1e6, 1e6), *[oblong("chit", 10, 10)] * 300]
    (aid,) = pages_of([Aid("Chits", "Cut.", pieces)], {}, Options(), SHEETS["a4"])
    assert aid.note == "Cut. Only the first 200 of 301 are printed. Too large to print: moon."
    assert sum(map(len, aid.pages)) == 199


@pytest.mark.parametrize(
    ("table", "scale"),
    [((96, 60, "in"), 1), ((900, 300, "m"), 500), ((1200, 1600, "m"), 1000), ((1.2, 1, "m"), 1)],
)
def test_a_game_in_metres_is_scaled_to_a_club_table(table, scale):
    assert scale_to_fit(*table) == scale
