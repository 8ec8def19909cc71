import pytest
from hypothesis import given
from hypothesis import strategies as st

from fullsteam import BadInput
from fullsteam.engine.quantities import dice, distance, number
from fullsteam.engine.tables import OPEN, ordered_rows, span
from fullsteam.engine.throws import Sum


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [("D6", 1, 6), ("1D6", 1, 6), ("1d6 - 7", -6, -1), ("1d6−7", -6, -1), ("d%", 1, 100)],
)
def test_dice_spellings(written, low, high):
    assert list(Sum.of(dice(written)).outcomes()) == list(range(low, high + 1))


@pytest.mark.parametrize("written", ["2d6 oops", "d1", "0d6", "1001d6", "d", ""])
def test_bad_dice_are_refused_not_cut_short(written):
    with pytest.raises(BadInput):
        dice(written)


@pytest.mark.parametrize(
    ("written", "unit", "value"),
    [
        ("1’’", "in", 1),
        ('8"', "in", 8),
        ("20 cm", "m", 0.2),
        ("1,5 m", "m", 1.5),
        ("2 ft", "in", 24),
    ],
)
def test_distances(written, unit, value):
    assert distance(written, unit) == value


def test_an_ambiguous_comma_says_why():
    with pytest.raises(BadInput, match=r"thousands or decimals. Write 1500 or 1.5"):
        distance("1,500 m", "m")


@given(st.text("0123456789.,+-d e%\"'minaf", max_size=12))
def test_any_text_is_read_as_a_finite_figure_or_refused(text):
    for read in (number, lambda t: distance(t, "in"), lambda t: dice(t).modifier):
        try:
            value = read(text)
        except BadInput:
            continue
        assert abs(value) < 1e15


def test_rows_pasted_from_a_rulebook():
    labels = ["66 – 70 %", "10+", "96-00", "3 or less"]
    assert [span(label) for label in labels] == [(66, 70), (10, OPEN), (96, 100), (-OPEN, 3)]


@pytest.mark.parametrize(
    ("labels", "problem"),
    [
        (["1-3", "5+"], "rows '1-3' and '5+' leave a gap at 4."),
        (["1-5", "5+"], "rows '1-5' and '5+' overlap."),
        (["1-8"], "no row covers 9-10."),
    ],
)
def test_a_gap_or_overlap_is_refused_by_row(labels, problem):
    with pytest.raises(BadInput) as refusal:
        ordered_rows(labels, 1, 10)
    assert str(refusal.value) == problem
