import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from fullsteam import load_game
from fullsteam.engine.schema import printable
from fullsteam.files.document import Document
from fullsteam.files.options import stock_options
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import mapless_game, read_game, stock_scenarios
from fullsteam.files.writing import MAP_FILE, house_rules_text, scenario_content, scenario_text
from tests.files.samples import NAMES, duel, game_of, picture

HOUSE_RULES = """
melee_die = 6
weapons.hmg.range = "40 cm"
weapons.laser = { like = "hmg", title = "Death ray", modifier = 0 }
tables.unpiloted = { "1-5" = "no effect", "6+" = "killed" }
templates.banks.2 = "5 in"
units.stukasaur = { guns = ["laser"], sidearms = [], riderless = "none" }
"""


@pytest.mark.parametrize("name", stock_scenarios())
def test_every_stock_scenario_reads_back_equal(name):
    game = load_game(name)
    through_json = json.decode(json.encode(scenario_content(game)))
    assert read_game(Document("editor", through_json)) == game
    assert game_of(scenario_text(game)) == game


def test_house_rules_are_written_as_just_what_changed():
    game = game_of(duel(), HOUSE_RULES)
    options = scenario_content(game)["options"]
    assert list(options) == ["melee_die", "weapons", "tables", "templates", "units"]
    assert options["weapons"] == {
        "hmg": {"range": 15.748031496},
        "laser": {"title": "Death ray", "dice": 4, "range": 15.748031496},
    }
    assert options["tables"] == {"unpiloted": {"1-5": "no effect", "6+": "killed"}}
    assert game_of(scenario_text(game)) == game


def test_an_option_put_back_to_stock_is_no_change():
    game = game_of(duel("options.melee_die = 6"), "melee_die = 10")
    assert game.options.changed == ()
    assert "options" not in scenario_content(game)


def test_a_commented_switch_works_once_its_mark_is_removed():
    text = scenario_text(load_game("pulp/first-game")).replace("# melee_die = 10", "melee_die = 6")
    assert game_of(text).options.changed == ("melee_die",)


def test_a_picture_reads_back_byte_for_byte():
    top = 'map = { file = "sea.png", width = "3 ft" }'
    game = game_of(duel(top), attachments={"sea.png": picture()})
    assert game_of(scenario_text(game), attachments={MAP_FILE: game.picture.data}) == game


@settings(max_examples=60)
@given(st.lists(st.text().map(printable) | st.sampled_from([*NAMES, '"""', "\\", " " * 90])))
def test_any_briefing_survives(words):
    content = Document.parse("duel", duel()).content | {"briefing": " ".join(words)}
    game = read_game(Document("duel", content))
    assert game_of(scenario_text(game)) == game


@pytest.mark.parametrize("name", ruleset_names())
def test_blank_house_rules_change_nothing_commented_or_not(name):
    text = house_rules_text(find_ruleset(name))
    advice, header, stock = text.partition(f'ruleset = "{name}"')
    live = advice + header + re.sub("(?m)^# ", "", stock)
    assert len(Document.parse("live", live).content) > 10
    for each in (text, live):
        options = mapless_game(name, [Document.parse("rules", each)]).options
        assert options == stock_options(find_ruleset(name))
