import pytest
from hypothesis import given
from hypothesis import strategies as st

from fullsteam import BadInput
from fullsteam.engine.quantities import dice, distance, number, weight
from fullsteam.engine.tables import OPEN, ordered_rows, span
from fullsteam.engine.throws import Sum


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("D6", 1, 6),
        ("1D6", 1, 6),
        ("1d6 - 7", -6, -1),
        ("1d6−7", -6, -1),
        ("d%", 1, 100),
        ("1d6 + -1", 0, 5),
        ("2d6+3+1", 6, 16),
        ("2W6", 2, 12),
        ("+ (1d6)", 1, 6),
        ("3 + d6 + d6", 5, 15),
    ],
)
def test_dice_spellings(written, low, high):
    assert list(Sum.of(dice(written)).outcomes()) == list(range(low, high + 1))


@pytest.mark.parametrize(
    "written",
    [
        "2d6 oops",
        "d1",
        "0d6",
        "1001d6",
        "d",
        "",
        "-1D6",
        "d6+d8",
        "2(d6)",
        "d6 2",
        "3-(d6+1)",
        "d6+",
    ],
)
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
        ("5'6\"", "in", 66),
        ("5’-6½”", "in", 66.5),
        ("5' 6", "in", 66),
        ("5 ft. 6 in.", "in", 66),
        ("-1 ft 6 in", "in", -18),
        ("1 m 20", "m", 1.2),
        ("1m 20cm", "m", 1.2),
        ('1 1/2"', "in", 1.5),
        ("1-1/2 in", "in", 1.5),
        ("1½", "in", 1.5),
        ("1¹⁄₂", "in", 1.5),
        ("3/4", "in", 0.75),
        ("1e3 mm", "m", 1),
        ("1e3", "m", 1000),
        ("1 200 mm", "m", 1.2),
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


@pytest.mark.parametrize(
    "written", ["11/2", "1/0", "6 in 5 ft", "5 ft 13 in", "3-4", "2 x 3", "1 cm 5"]
)
def test_what_is_not_one_distance_is_refused(written):
    with pytest.raises(BadInput):
        distance(written, "in")


@pytest.mark.parametrize(
    ("written", "kilograms"),
    [
        ("10000 kg", 10_000),
        ("10 000kg", 10_000),
        ("2,5 t", 2500),
        ("100 lbs.", 45.359237),
        (7, 7),
        ("1e3", 1000),
    ],
)
def test_weights(written, kilograms):
    assert weight(written) == kilograms


@pytest.mark.parametrize(("written", "cause"), [("2 tons", "ambiguous"), ("2 m", "unit of weight")])
def test_a_weight_in_no_certain_measure_is_refused(written, cause):
    with pytest.raises(BadInput, match=cause):
        weight(written)


def test_a_d66_is_read_as_tens_and_units():
    assert Sum.of("D66").outcomes() == {10 * t + u: 1 for t in range(1, 7) for u in range(1, 7)}
    assert Sum.of("d666+1").explain([3, 1, 6]) == "3d6 [3 1 6] read as 316 +1 = 317"
