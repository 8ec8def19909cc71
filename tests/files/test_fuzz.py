"""Whatever is typed, our parsers read it or refuse it; and what they write, they read back."""

import copy
import re
import tomllib
from contextlib import contextmanager
from functools import cache

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from msgspec import json, to_builtins

from fullsteam import BadInput, load_game
from fullsteam.engine.quantities import dice, distance
from fullsteam.engine.tables import OPEN, Table, label_of, ordered_rows, span
from fullsteam.files.document import Document
from fullsteam.files.maps import read_map
from fullsteam.files.options import stock_options
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.rosters import read_roster, roster_csv
from fullsteam.files.scenarios import mapless_game, read_game, stock_scenarios
from fullsteam.files.values import as_written
from fullsteam.files.writing import scenario_content, scenario_text
from fullsteam.printing.rulebook import rulebook
from fullsteam.rulesets.pulp.model.dials import read_code
from tests.files.samples import game_of, picture, vtt

DASHES = st.sampled_from("-–—−")
SPACE = st.sampled_from(["", " ", "\xa0"])


def jumble(*pieces):
    """Text made mostly of the pieces that a parser cares about."""
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=10).map("".join)


def accepting(examples):
    """Try until so many are accepted. Hypothesis fails a test whose every example is rejected."""
    return settings(max_examples=examples, suppress_health_check=[HealthCheck.filter_too_much])


@contextmanager
def unless_refused(name=""):
    """A refusal must begin with the file's name, and its example does not count."""
    try:
        yield
    except BadInput as error:
        assert all(message.startswith(name) for message in error.args)
        reject()


FIGURES = (*"0123456789", "00", "1000", " ", ",", ".", "-", "–", "+", "e", "²", "٣")


@accepting(50)
@given(jumble(*FIGURES, "d", "D", "%", "d6"))
def test_dice_are_refused_or_read_back_as_they_are_shown(text):
    with unless_refused():
        read = dice(text)
    assert 0 <= read.number <= 1000
    assert dice(str(read)) == read


@given(st.integers(1, 1000), st.integers(2, 1000), st.integers(0, 999), DASHES, SPACE)
def test_dice_with_any_dash_and_spacing(count, sides, less, dash, space):
    assert dice(f"{count}D{sides}{space}{dash}{space}{less}") == (count, sides, -less)


@accepting(50)
@given(jumble(*FIGURES, "cm", "m", "in", '"', "’", "ft"))
def test_a_distance_is_refused_or_the_same_in_both_measures(text):
    with unless_refused():
        inches = distance(text, "in")
    metres = distance(text, "m")
    assert inches == metres or inches * 0.0254 == pytest.approx(metres, abs=1e-8)


@given(st.integers(0, 99_999), st.sampled_from(",."), SPACE)
def test_hundredths_of_a_centimetre_with_point_or_comma(amount, point, space):
    written = f"{amount // 100}{point}{amount % 100:02}{space}cm"
    assert distance(written, "in") == pytest.approx(amount / 254, abs=1e-9)


@accepting(50)
@given(jumble(*FIGURES, "%", " to ", " or less", " or more"))
def test_a_row_is_refused_or_reads_back_from_its_tidy_label(text):
    with unless_refused():
        ends = span(text)
    assert -OPEN <= ends[0] <= ends[1] <= OPEN
    assert span(label_of(*ends)) == ends


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(0, 3)), max_size=4, unique=True), DASHES)
def test_a_table_is_accepted_just_when_it_has_no_gap_or_overlap(rows, dash):
    totals = {f"{low} {dash} {low + more}": range(low, low + more + 1) for low, more in rows}
    covered = sorted(total for row in totals.values() for total in row)
    if len(covered) >= 4 and covered == list(range(1, len(covered) + 1)):
        table = Table(ordered_rows(totals, 1, 4))
        assert all(total in totals[table.at(total)] for total in covered)
    else:
        with pytest.raises(BadInput):
            ordered_rows(totals, 1, 4)


@accepting(50)
@given(jumble(*"0125FBNTYKOfbkow ", "٣") | st.text("0125FBNTYKOfbkow ٣", min_size=2, max_size=3))
def test_a_dial_code_is_refused_or_tidy(text):
    with unless_refused():
        code = read_code(text)
    assert re.fullmatch("0[OBN]|[1-9][FBNTYK]", code)


@settings(max_examples=500)
@given(jumble(*"a=\"'“”‘’[]{},.#\\\n−1", '"""', "a = ", "[a]\n", "True", "\xa0"))
def test_valid_toml_is_never_mended_and_mended_toml_keeps_its_lines(text):
    try:
        document = Document.parse("a.toml", text)
    except BadInput as error:
        assert all(message.startswith("a.toml") for message in error.args)
        with pytest.raises(tomllib.TOMLDecodeError):
            tomllib.loads(text)
    else:
        assert document.content == tomllib.loads(document.text)
        assert document.text.count("\n") - text.count("\n") in (0, 1)


ODD_VALUES = st.sampled_from(
    [0, -1, 1e-9, 999, 10**9, 10**30, float("nan"), True, "", "none", "x", "1,500", "[]"]
) | st.sampled_from([[], [[]], [1, 2], [{}], {}, {"1": 1}, {"like": 1}, {"x": {"y": 1}}])


def places_in(value, place=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*place, key)
            yield from places_in(item, (*place, key))


def spoiled(content, data):
    """A copy with a value or two replaced by nonsense, or left out."""
    content = copy.deepcopy(content)
    for _ in range(data.draw(st.integers(1, 2))):
        *tables, key = data.draw(st.sampled_from(list(places_in(content))))
        holder = content
        for table in tables:
            holder = holder[table]
        if data.draw(st.integers(0, 4)):
            holder[key] = copy.deepcopy(data.draw(ODD_VALUES))
        else:
            del holder[key]
    return content


stock = cache(load_game)


@pytest.mark.sampled
@pytest.mark.parametrize("name", stock_scenarios())
@accepting(10)
@given(st.data())
def test_a_spoiled_scenario_is_refused_by_name_or_can_be_written_out(name, data):
    with unless_refused("mine"):
        game = read_game(Document("mine", spoiled(scenario_content(stock(name)), data)))
    assert game_of(scenario_text(game)) == game


@pytest.mark.parametrize("name", ruleset_names())
@accepting(15)
@given(st.data())
def test_spoiled_house_rules_are_refused_by_name_or_make_a_rulebook(name, data):
    everything = as_written(stock_options(find_ruleset(name)))
    with unless_refused("mine"):
        game = mapless_game(name, [Document("mine", spoiled(everything, data))])
    assert to_builtins(rulebook(game.rules, game.options))["chapters"]


def spliced(original, data):
    """Bytes with a stretch replaced."""
    start = data.draw(st.integers(0, len(original)))
    filling = data.draw(
        st.binary(max_size=3) | jumble(*',;"\n.#(1').map(lambda t: t.encode(errors="replace"))
    )
    return original[:start] + filling + original[start + data.draw(st.integers(0, 9)) :]


@accepting(100)
@given(st.data())
def test_a_spoiled_roster_is_refused_by_name_or_can_be_written_out(data):
    game = stock("pulp/dogfight")
    with unless_refused("mine"):
        units = read_roster(
            "mine", spliced(roster_csv(game.scenario.units[:2]).encode(), data), game
        )
    assert read_roster("again", roster_csv(units).encode(), game) == units


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
@accepting(20)
@given(st.data())
def test_a_spoiled_picture_is_refused_by_name_or_is_a_picture(form, data):
    with unless_refused("mine"):
        laid = read_map("mine", spliced(picture((6, 4), form), data), width=6)
    assert min(laid.picture.pixels) > 0


@accepting(50)
@given(st.data())
def test_a_spoiled_vtt_is_refused_by_name_or_has_its_walls_on_the_map(data):
    with unless_refused("mine.uvtt"):
        laid = read_map("mine.uvtt", json.encode(spoiled(json.decode(vtt(image="")), data)), cell=1)
    points = [point for outline in laid.outlines(0.2) for point in outline]
    assert all(0 <= x <= laid.width and 0 <= y <= laid.height for x, y in points)
