"""Units that come late, and games that stay open, in every rule set."""

import pytest

from fullsteam import BadInput, Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game

TABLES = {
    "pulp": """sides = [{ id = "us", edge = "left" }, { id = "them", edge = "right" }]
        units = [{ type = "cavemouth", side = "us", x = 10, y = 10 },
                 { type = "eagle", side = "them", x = 40, y = 40, %s }]""",
    "gempunks": """sides = [{ id = "us" }, { id = "them" }]
        units = [{ type = "carriage", side = "us", x = 100, y = 100 },
                 { type = "tusker", side = "them", x = 500, y = 500, %s }]""",
    "steam": """sides = [{ id = "us" }]
        units = [{ type = "hunter", side = "us", x = 3, y = 3 },
                 { type = "iguanodon", x = 20, y = 20, spotted = true, %s }]""",
}
everywhere = pytest.mark.parametrize("ruleset", TABLES)


def start(ruleset, keys, top=""):
    keys += ', id = "late", name = "Latecomer"'
    text = f'ruleset = "{ruleset}"\nturns = 6\n{top}\n{TABLES[ruleset] % keys}'
    return Match.start(read_game(Document.parse("late.toml", text)), seed=1)


def idle_until(match, turn):
    """Just into a turn, since a hunt's reinforcements come with its first step."""
    while (match.turn < turn or match.state.phase == "steam") and not match.outcome:
        match.orders({prompt.id: prompt.default for prompt in match.waiting()})
        match.step()


def is_on_the_table(match):
    return "late" in [token.unit for token in match.scene().tokens]


@everywhere
def test_it_comes_on_its_turn_and_is_a_secret_until_then(ruleset):
    match = start(ruleset, "arrives = 3")
    idle_until(match, 2)
    assert (match.outcome, is_on_the_table(match)) == (None, False)
    assert "Latecomer" not in repr((match.view("us"), match.scene("us"), match.journal("us")))
    idle_until(match, 3)
    assert is_on_the_table(match)


@everywhere
def test_it_comes_when_the_game_master_says_and_goes_again_with_undo(ruleset):
    match = start(ruleset, 'arrives = "called"')
    idle_until(match, 3)
    assert (match.outcome, is_on_the_table(match)) == (None, False)
    match.edit("late.gone=none")
    assert is_on_the_table(match)
    match.undo()
    assert not is_on_the_table(match)


@pytest.mark.parametrize("ruleset", ["pulp", "gempunks"])
@pytest.mark.parametrize(("top", "last_turn"), [("", 1), ("stays_open = true", 6)])
def test_a_game_with_no_enemy_left_can_stay_open(ruleset, top, last_turn):
    match = start(ruleset, 'gone = "killed"', top)
    idle_until(match, 99)
    assert match.turn == last_turn


@everywhere
@pytest.mark.parametrize("keys", ['arrives = "soon"', "arrives = 0", 'arrives = 2, gone = "dead"'])
def test_a_senseless_arrival_is_refused_by_its_place(ruleset, keys):
    with pytest.raises(BadInput, match=r"late\.toml, line \d, units\.2\.arrives"):
        start(ruleset, keys)
