from hypothesis import given
from hypothesis import strategies as st

from fullsteam.engine.neighbours import Neighbours, Spot

places = st.integers(-40, 40).map(float)


@st.composite
def crowds(draw):
    chance = draw(st.randoms(use_true_random=False))
    count = draw(st.sampled_from([0, 1, 7, 25, 150]))
    return [
        Spot(chance.randint(-30, 30), chance.randint(-30, 30), chance.choice([0, 1, 9]))
        for _ in range(count)
    ]


@given(crowds(), places, places, st.integers(0, 30))
def test_around_finds_what_a_full_search_does(spots, x, y, reach):
    found = Neighbours(spots).around(x, y, reach)
    wanted = [spot for spot in spots if spot.gap_from(x, y) <= reach]
    assert sorted(found, key=id) == sorted(wanted, key=id)


@given(crowds(), places, places, st.integers(1, 9))
def test_nearest_finds_what_a_full_search_does(spots, x, y, count):
    gaps = sorted(spot.gap_from(x, y) for spot in Neighbours(spots).nearest(x, y, count))
    assert gaps == sorted(spot.gap_from(x, y) for spot in spots)[:count]


def test_a_search_measures_few_of_a_great_many():
    measured = []

    class Counted(Spot):
        def gap_from(self, x, y):
            measured.append(self)
            return super().gap_from(x, y)

    index = Neighbours([Counted(x, y, 0.25) for x in range(50) for y in range(40)])
    assert len(index.around(20, 20, 1)) == 5
    assert len(index.nearest(-100, 20, 6)) == 6
    assert len(set(measured)) < 200
