"""Files of triggers: what is refused, how they add up, and that whatever is accepted can be played."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from fullsteam import BadInput, Lab, Match, load_game, scenarios
from fullsteam.engine.house_wording import MOMENTS
from fullsteam.files.document import Document
from fullsteam.files.options import stock_house_rules
from fullsteam.files.registry import find_ruleset
from fullsteam.files.scenarios import mapless_game, read_game
from fullsteam.files.writing import house_rules_content, own_rules_text, scenario_text
from fullsteam.printing.rulebook import rulebook
from tests.cli.terminal_user import run

EXAMPLES = [
    name for each in ("pulp", "steam", "gempunks") for name in stock_house_rules(find_ruleset(each))
]
HOMES = {
    "pulp": "pulp/dogfight",
    "steam": "steam/raptor-valley",
    "gempunks": "gempunks/pirate-chase",
}
JAMS = (Path(__file__).parents[1] / "fixtures/triggers-1/jams.toml").read_text("utf-8")


def read(*texts):
    return mapless_game("pulp", [Document.parse("club.toml", text) for text in texts])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("shooting.to-hit", "shooting.tohit", r"line 11, triggers.1.on: .*'pulp.shooting.to-hit'"),
        ('give = "jammed"', 'give = "jamed"', r"line 13, triggers.1.give.1: .*'jammed'"),
        ('give = "jammed"', "", r"line 8, triggers.1: does nothing"),
        ('"Gun jammed"', '" "', r"line 4, conditions.jammed.title: is empty"),
        ('["fire"]', '["shoot"]', r"line 5, conditions.jammed.forbids: unknown order 'shoot'"),
        ('forbids = ["fire"]', "figures.acuracy = 1", "Did you mean 'accuracy'"),
        (', on = "4+"', "", r"line 6, conditions.jammed.clears: a roll needs both"),
        ('"4+"', '"7+"', "1d6 can never come to 7"),
        ("natural = 1,", "results = { hit = 1 },", "Did you mean 'hits'"),
        ("natural = 1,", 'natural = 1, weapon = "hmgg",', "Did you mean 'hmg'"),
        ("natural = 1,", 'natural = "ones",', r"line 12, triggers.1.when.natural"),
        ("pulp.shooting.to-hit", "turn-end", "has no dice"),
        ("pulp.shooting.to-hit", "user.jam", "would never stop: 'Jam', which sets off 'Jam'"),
        ('"pulp.shooting.to-hit"', '"hurt"\nwounds = 1', "would never stop"),
    ],
)
def test_a_fault_is_named_by_its_place(old, new, message):
    with pytest.raises(BadInput, match=message):
        read(JAMS.replace(old, new))


def test_triggers_that_feed_each_other_across_files_are_refused():
    one = '[[triggers]]\ntitle = "{}"\non = "{}"\nsay = "Again"\n'
    first = one.format("Ping", "lost") + one.format("Pong", "user.ping")
    with pytest.raises(BadInput, match=r"club.toml, line 3, triggers.1.on: would never stop"):
        read(first, one.format("Ping", "user.pong"))


def test_a_later_file_adds_triggers_and_replaces_one_of_the_same_title():
    later = '[[triggers]]\ntitle = "Chivalry"\ntext = "Salute."\n' + JAMS[JAMS.index("[[") :]
    triggers = read(JAMS, later.replace("at_least = 2", "at_least = 3")).options.triggers
    assert [(each.title, each.when.at_least) for each in triggers] == [("Jam", 3), ("Chivalry", 1)]


def test_a_misspelt_entry_suggests_the_real_one():
    with pytest.raises(BadInput, match=r"unknown entry 'smgg'\. Did you mean 'smg'"):
        read("weapons.smgg.dice = 3")


def test_the_rulebook_opens_with_them_marked_as_the_users():
    game = read(JAMS + '[[triggers]]\ntitle = "Chivalry"\ntext = "Salute {first}."')
    jam, words, jammed = rulebook(game.rules, game.options).chapters[0].rules
    assert {jam.origin, words.origin, jammed.origin} == {"user"}
    assert "if at least 2 dice show a natural 1: the unit is marked “Gun jammed”" in jam.text
    assert words.text == "Salute {first}. The players apply this rule themselves."
    assert jammed.text.startswith("The unit cannot fire or bomb. It clears")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_written_back_as_it_was_read_and_comes_up_in_play(name):
    game = load_game(HOMES[name.partition("/")[0]], [name])
    assert read_game(Document.parse("again", scenario_text(game))).options == game.options
    alone = mapless_game(game.rules.name, [name])
    text = own_rules_text(house_rules_content(alone, "Ours"))
    assert mapless_game(game.rules.name, [Document.parse("again", text)]).options == alone.options
    found = Lab(game, seed=1, workers=1).simulate(8)
    assert not found.errors + found.timeouts
    assert found.triggers[0].times >= found.triggers[0].games > 0


def test_a_sweep_measures_them():
    lab = Lab("pulp/dogfight", seed=1, workers=1)
    found = lab.sweep(games=20, against=["pulp/jams"])
    assert found.variants[0].altered > 0
    assert ("pulp/jams: Jam",) in [r[:1] for part in lab.report(found).sections for r in part.rows]


def wild_rules(random, game):
    rules, latitude = game.rules, game.rules.latitude
    events = [*MOMENTS] * 4 + [r.slug for each in rules.chapters for r in each.rules if r.says]
    conditions = {
        name: {
            "title": name,
            "forbids": random.sample([*latitude.orders], random.randrange(3)),
            "figures": {each: random.choice([-100, -2, 2, 100]) for each in latitude.figures},
            "clears": random.choice(
                [{}, {"turns": 1}, {"action": "Mend", "costs": [*latitude.orders]}]
            ),
        }
        for name in "ab"
    }
    effects = [
        {"give": "a"},
        {"give": "b", "clear": "a"},
        {"wounds": 1},
        {"wounds": 30},
        {"score": -3},
    ]
    triggers = [
        {
            "title": f"Rule {number}",
            "on": random.choice(events),
            "to": random.choice(["unit", "unit", "target", "culprit", "friends"]),
            "when": random.choice([{}, {"natural": "1-3"}, {"roll": "1d6", "on": "5+"}]),
            **random.choice(effects),
        }
        for number in range(4)
    ]
    return Document("wild", {"conditions": conditions, "triggers": triggers})


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_triggers_that_are_accepted_can_be_played(scenario, request):
    stock = load_game(scenario)
    for seed in range(request.config.getoption("fuzz")):
        random, game = Random(seed), None
        while game is None:
            with suppress(BadInput):
                game = load_game(scenario, [wild_rules(random, stock)])
        with Match.start(game, seed, miniatures=seed % 4 == 3) as match:
            match.seat({"all": random.choice(["tactical", "random"])})
            match.advance(5)
            assert match.outcome or match.turn == 6, f"seed {seed}"
            assert match.scene().cards


def test_an_example_is_copied_by_name_and_checked_with_its_title(tmp_path):
    copy = tmp_path / "ours.toml"
    assert run(f"new pulp/aces -o {copy}").status == 0
    assert "\ntitle = " in copy.read_text().partition("[")[0]
    by_name, of_copy = run("check pulp/aces").out, run(f"check {copy}").out
    assert "It is house rules for Pulp Flying" in of_copy
    assert "\n  Ace: " in of_copy
    assert by_name.partition(": ")[2] == of_copy.partition(": ")[2]
