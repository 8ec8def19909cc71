"""In every rule set, house rules reach the odds, the game and the rulebook, marked as the user's."""

import json
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest
from pypdf import PdfReader

import fullsteam
from fullsteam.files.options import stock_options
from fullsteam.files.reader import Reader
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import mapless_game
from fullsteam.files.values import as_written
from fullsteam.printing.rulebook import rulebook
from tests.cli.terminal_user import run


class Club(NamedTuple):
    """House rules, a scenario that needs them, and what each should come to."""

    rules: str
    scenario: str
    odds: list[tuple[str, dict, str, object, Fraction]]
    played: list[str]
    printed: list[str]


CLUBS = {
    "pulp": Club(
        """
        to_hit = 6
        melee_die = 6
        weapons.ray = { title = "death ray", dice = 2, range = "5 ft" }
        tables.brittle = { "1-5" = "no effect", "6+" = "killed" }
        dials.roc = ["1F"]
        [units.roc]
        like = "stukasaur"
        title = "Roc"
        dial = "roc"
        guns = ["ray"]
        ridden_table = "brittle"
        """,
        """
        sides = [{ id = "red", edge = "left" }, { id = "blue", edge = "right" }]
        units = [
            { type = "roc", side = "red", x = 10, y = 20, heading = 90 },
            { type = "roc", side = "blue", x = 60, y = 20, heading = 270 },
        ]
        """,
        [
            ("shoot", {"weapon": "ray", "target": "roc"}, "destroyed", True, Fraction(7, 16)),
            ("shoot", {"weapon": "hmg", "target": "eagle"}, "hits", 0, Fraction(1, 16)),
        ],
        ["death ray"],
        ["death ray", "Roc", "1F"],
    ),
    "steam": Club(
        """
        malfunctions = { "01 – 50 %" = "low-steam", "51 – 00 %" = "reverse" }
        tipping.sauropod = 25
        guns.harpoon = { like = "light-cannon", title = "harpoon gun", range = "3 ft" }
        vehicles.omnibus = { like = "ironclad", title = "Omnibus", gun = "harpoon" }
        species.brontosaurus = { like = "apatosaurus", title = "Brontosaurus" }
        """,
        """
        sides = [{ id = "party" }]
        units = [
            { id = "bus", type = "omnibus", side = "party", x = 5, y = 15, heading = 90 },
            { type = "hunter", side = "party", aboard = "bus" },
            { type = "hunter", side = "party", aboard = "bus" },
            { type = "hunter", side = "party", aboard = "bus" },
            { type = "brontosaurus", x = 18, y = 15, spotted = true },
        ]
        """,
        [
            ("malfunction", {"vehicle": "omnibus"}, "fault", "reverse", Fraction(1, 2)),
            ("collision", {"animal": "brontosaurus"}, "tipped", True, Fraction(1, 4)),
        ],
        ["Omnibus", "harpoon gun"],
        ["harpoon gun", "Omnibus", "Brontosaurus", "51-100"],
    ),
    "gempunks": Club(
        """
        deckhand_drops = "one"
        crashes.weights.2.damage = -3
        weapons.railgun = { like = "arbalest", title = "railgun", damage = "1d6+40", ranges = ["1 km"] }
        creatures.ogre = { like = "human", title = "ogre", hp = 5 }
        vehicles.gunboat = { like = "boat", title = "Gunboat", hp = 9 }
        """,
        """
        surface = "water"
        sides = [{ id = "red" }, { id = "blue" }]
        [[units]]
        type = "gunboat"
        side = "red"
        x = 400
        y = 300
        heading = 90
        crew = [{ type = "ogre", weapon = "railgun" }]
        [[units]]
        type = "gunboat"
        side = "blue"
        x = 600
        y = 300
        heading = 270
        """,
        [
            ("deckhands", {"missing": 2}, "steps_lost", 1, Fraction(11, 36)),
            ("shoot", {"weapon": "railgun", "target": "ogre"}, "destroyed", 0, Fraction(1, 2)),
        ],
        ["railgun"],
        ["railgun", "Gunboat", "1d6+40"],
    ),
}


@pytest.fixture(params=CLUBS)
def name(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club, header = CLUBS[request.param], f'ruleset = "{request.param}"\n'
    Path("club.toml").write_text(header + club.rules, "utf-8")
    Path("game.toml").write_text(header + club.scenario, "utf-8")
    return request.param


def test_odds_obey(name):
    for procedure, keys, field, value, chance in CLUBS[name].odds:
        chances = fullsteam.odds(name, procedure, keys, house_rules=["club.toml"]).chances
        assert sum(p for result, p in chances.items() if getattr(result, field) == value) == chance


def test_play_obeys_and_a_save_keeps_them(name):
    assert run("check game.toml").status == 2
    assert (
        run("play game.toml --rules club.toml --bots all --seed 1 --turns 0 --save a").status == 0
    )
    Path("club.toml").unlink()
    assert run("play a --turns 4").status == 0
    marked = [line for line in run("log a").out.splitlines() if ", with changes:" in line]
    for words in CLUBS[name].played:
        assert any(words in line for line in marked), words


def test_simulation_obeys(name):
    ran = run("sim game.toml --rules club.toml --games 2 --workers 1 --seed 1 --json")
    assert (json.loads(ran.out)["games"], json.loads(ran.out)["errors"]) == (2, 0)


def test_paper_obeys(name):
    assert run("print game.toml --rules club.toml -o kit.pdf").status == 0
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("kit.pdf").pages).split())
    assert all(words.lower() in text.lower() for words in CLUBS[name].played)
    assert "changed" in text.lower()


def test_the_rulebook_marks_what_was_changed_and_no_more(name):
    stock, book = (
        json.loads(run(f"rules {name} {f} --json").out) for f in ("", "--rules club.toml")
    )
    assert '"changed": true' not in json.dumps(stock)
    *charts, summary = book["charts"]
    marked = json.dumps([chart for chart in charts if chart["changed"]], ensure_ascii=False)
    for words in CLUBS[name].printed:
        assert words in marked
    assert all(chart in stock["charts"] for chart in charts if not chart["changed"])
    rules = [rule for chapter in book["chapters"] for rule in chapter["rules"]]
    stock_rules = [rule for chapter in stock["chapters"] for rule in chapter["rules"]]
    assert all(rule in stock_rules for rule in rules if not rule["changed"])
    assert 0 < sum(rule["changed"] for rule in rules) < len(rules)
    assert summary["title"] == "Changes in this game"
    assert "added" in [yours for _, _, yours in summary["rows"]]


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_every_stock_figure_can_be_written_in_house_rules(ruleset):
    stock = stock_options(find_ruleset(ruleset))
    reader = Reader()
    rewritten = reader.read(as_written(stock), type(stock))
    assert (reader.problems(stock), rewritten) == ([], stock)


def numbers_in(table, path=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from numbers_in(value, f"{path}{key}.")
        elif type(value) in (int, float):
            yield path + key, value


def entries(game):
    book = rulebook(game.rules, game.options)
    return [*(rule for chapter in book.chapters for rule in chapter.rules), *book.charts]


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_no_figure_alters_the_rulebook_without_a_mark(ruleset):
    game = mapless_game(ruleset)
    stock, unmarked, tried = entries(game), [], 0
    kinds = {
        (path.split(".")[0], path.split(".")[-1]): (path, value)
        for path, value in numbers_in(as_written(game.options))
    }
    for path, value in kinds.values():
        with suppress(fullsteam.BadInput):
            altered = entries(mapless_game(ruleset, settings=[f"{path}={value + 1}"]))
            unmarked += [(path, e.title) for e in altered if not e.changed and e not in stock]
            tried += 1
    assert (unmarked, tried > 20) == ([], True)


def test_a_change_that_no_rule_quotes_is_still_listed():
    ran = run("rules pulp --set in_flight.large-bomb.melee_dice=3 --json")
    assert json.loads(ran.out)["charts"][-1]["rows"] == [
        ["in_flight.large-bomb.melee_dice", "2", "3"]
    ]
