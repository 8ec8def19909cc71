import pytest

from fullsteam import BadInput, load_game

SCENARIO = """ruleset = "pulp"
title = "Zoë"
sides = [
    { id = "red", edge = "left" },
    { id = "blue", edge = "right" },
]
[options]
melee_die = 6
to_hit = 7
[[units]]
type = "Wing Kong"
side = "red"
x = "254 cm"
y = "1,5"
"""
GOOD = SCENARIO.replace("254 cm", "25.4 cm")


@pytest.fixture
def write(tmp_path):
    def write(content, name="game.toml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_as_people_save_it(write, encoding):
    scenario = load_game(write(GOOD.replace("\n", "\r\n").encode(encoding))).scenario
    (kong,) = scenario.units
    assert (scenario.title, kong.type, kong.x, kong.y) == ("Zoë", "wing-kong", 10, 1.5)


def test_options_come_from_stock_then_scenario_then_house_rules_then_settings(write):
    house = write("to_hit = 6\nfixed_arc = 60\n[weapons.hmg]\ndice = 5", "house.toml")
    options = load_game(write(GOOD), [house], ["fixed_arc=45"]).options
    assert (options.melee_ties, options.melee_die, options.to_hit, options.fixed_arc) == (
        "rethrow",
        6,
        6,
        45,
    )
    assert (options.weapons["hmg"].dice, options.weapons["hmg"].range) == (5, 15)
    assert set(options.changed) == {"melee_die", "to_hit", "fixed_arc", "weapons.hmg.dice"}
    assert load_game("pulp/dogfight").options.to_hit == 8


def test_a_new_type_can_be_like_a_stock_one(write):
    house = write('[units.roc]\nlike = "eagle"\nmelee_dice = 4', "house.toml")
    roc = load_game(write(GOOD.replace("Wing Kong", "roc")), [house]).options.units["roc"]
    assert (roc.melee_dice, roc.dial) == (4, "eagle")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SCENARIO, r"game.toml, line 13, units.1.x: 100 is off the table"),
        (
            GOOD.replace("Wing Kong", "wing-king"),
            r"line 11, units.1.type: .*Did you mean 'wing-kong'",
        ),
        (GOOD.replace("to_hit", "too_hit"), r"line 9, options.too_hit: .*Did you mean 'to_hit'"),
        (GOOD.replace('"blue"', '"gm"'), "'gm' is reserved"),
        (
            GOOD + '[options.tables.piloted]\n"1-4" = "no effect"\n"6+" = "killed"',
            "leave a gap at 5",
        ),
        (GOOD + '[options.tables.piloted]\n"1+" = "kiled"', "Did you mean 'killed'"),
        (GOOD + '[options.dials]\nkong = ["4B"]', "4B has no template"),
        ("turns = 10001\n" + GOOD, "limit of 10,000"),
        ("format = 2\n" + GOOD, "reads format 1"),
        ("turns = 3", "ruleset: is missing"),
        ("ruleset = ", "not valid TOML"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("a = " + "[" * 60 + "]" * 60, "limit of 50 levels"),
        ("#" * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_place_and_cause(write, content, message):
    with pytest.raises(BadInput, match=message):
        load_game(write(content))


def test_every_problem_is_reported_at_once(write):
    with pytest.raises(BadInput) as refusal:
        load_game(write(GOOD.replace('"left"', '"port"').replace("1,5", "1,500")))
    assert [problem.split(", ")[1] for problem in refusal.value.args] == ["line 3", "line 14"]


def test_two_thousand_units_is_the_limit(write):
    more = "".join(f'[[units]]\ntype = "eagle"\nside = "blue"\nid = "e{n}"\n' for n in range(1999))
    assert len(load_game(write(GOOD + more)).scenario.units) == 2000
    with pytest.raises(BadInput, match="2,001 entries are past the limit of 2,000"):
        load_game(write(GOOD + more + '[[units]]\ntype = "eagle"'))
