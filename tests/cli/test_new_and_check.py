import json
from pathlib import Path

import pytest

from fullsteam import load_game
from fullsteam.files.scenarios import stock_scenarios
from tests.cli.terminal_user import run
from tests.files.samples import NAMES, duel, picture, vtt, xlsx


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def understood(arguments):
    ran = run(f"check {arguments} --json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


def refused(command):
    ran = run(command)
    assert (ran.status, ran.out) == (2, "")
    return ran.err.splitlines()


@pytest.mark.parametrize("name", stock_scenarios())
def test_a_new_copy_and_its_roster_are_understood_as_the_original(name):
    assert run(f"new {name} -o mine.toml").out == "Wrote mine.toml.\n"
    assert run(f"new {name} -o mine.csv").status == 0
    original = understood(name)
    assert understood("mine.toml") == original
    units = original["scenario"]["units"]
    assert understood(f"mine.csv --for {name}") == {
        "kind": "roster",
        "ruleset": original["ruleset"],
        "units": units,
    }
    assert Path("mine.csv").read_bytes().startswith(b"\xef\xbb\xbfname,type,")


@pytest.mark.parametrize("name", ["pulp/dogfight", "steam/stampede", "gempunks/pirate-chase"])
def test_a_roster_shows_which_rule_set_it_is_for(name):
    run(f"new {name} -o mine.csv")
    assert understood("mine.csv")["ruleset"] == name.partition("/")[0]


def test_new_keeps_house_rules_in_the_copy():
    Path("club.toml").write_text("[options]\nto_hit = 7")
    run("new pulp/first-game -o mine.toml --rules club.toml --set melee_die=6")
    assert understood("mine.toml")["options"] == {"melee_die": 6, "to_hit": 7}
    assert run("check mine.toml").out.splitlines()[1:] == [
        "  melee_die is 6, not 10",
        "  to_hit is 7, not 8",
    ]


@pytest.mark.parametrize("taken", ["mine.toml", "mine-map.jpg"])
def test_new_never_overwrites_nor_leaves_half(taken):
    Path("sea.png").write_bytes(picture())
    Path("duel.toml").write_text(duel('map = { file = "sea.png", width = 60 }'))
    Path(taken).write_text("precious")
    assert refused("new duel.toml -o mine.toml") == [
        f"{taken}: already exists. Choose another name."
    ]
    assert Path(taken).read_text() == "precious"
    assert {path.name for path in Path().iterdir()} == {"sea.png", "duel.toml", taken}
    assert run("new duel.toml -o other.toml").status == 0
    assert load_game("other.toml") == load_game("duel.toml")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pulp/dogfite -o a.toml", "Did you mean 'pulp/dogfight'?"),
        ("pulp/dogfight -o a.xlsx", "should end in .toml, or in .csv"),
        ("pulp/dogfight -o nowhere/a.toml", "cannot be written: No such file"),
        ("pulp -o a.csv", "name a scenario"),
    ],
)
def test_new_refuses(arguments, message):
    assert message in refused(f"new {arguments}")[0]
    assert not list(Path().iterdir())


def test_blank_house_rules():
    run("new pulp -o club.toml")
    assert understood("club.toml") == {"kind": "house-rules", "ruleset": "pulp", "options": {}}


def test_house_rules_that_name_no_rule_set_are_read_under_the_best_fit():
    Path("club.toml").write_text("melee_die = 6\nzeppelin_bonus = 'off'")
    assert understood("club.toml")["ruleset"] == "pulp"
    Path("club.toml").write_text("melee_die = 7\nzeppelin_bonus = 'of'")
    assert refused("check club.toml") == [
        "club.toml: was read as pulp. If it is not, use --for.",
        "club.toml, line 1, melee_die: unknown value '7'. Choose from: 6, 10.",
        "club.toml, line 2, zeppelin_bonus: unknown value 'of'. Did you mean 'off'? "
        "Choose from: all, explosives, off.",
    ]


def test_a_roster_is_checked_for_a_scenario_and_under_house_rules():
    Path("forces.xlsx").write_bytes(xlsx([["type", "side"], ["roc", "rde"]]))
    Path("club.toml").write_text('units.roc.like = "eagle"')
    assert "row 2, type: unknown name" in refused("check forces.xlsx --for pulp")[0]
    assert understood("forces.xlsx --for pulp --rules club.toml")["units"][0]["type"] == "roc"
    [message] = refused("check forces.xlsx --for pulp/dogfight --rules club.toml")
    assert message.startswith("forces.xlsx, row 2, side: unknown side 'rde'. Did you mean 'red'?")


def test_a_scenario_its_roster_its_map_and_its_house_rules_are_checked_together():
    Path("duel.toml").write_text(duel('turns = 0\nroster = "forces.csv"\nmap.file = "sea.png"'))
    Path("forces.csv").write_text("type,side,x\neagle,red,99\n")
    Path("club.toml").write_text("to_hti = 7")
    assert [line.partition(":")[0] for line in refused("check duel.toml --rules club.toml")] == [
        "club.toml, line 1, to_hti",
        "duel.toml, line 4, map.file",
        "duel.toml, line 2, turns",
        "forces.csv, row 2, x",
    ]


def test_maps():
    Path("keep.dd2vtt").write_bytes(vtt())
    Path("sea.PNG").write_bytes(picture())
    assert understood("keep.dd2vtt")["walls"][0][0] == [5, 1]
    assert (
        "12 by 8 cells, with 3 walls, 1 door, 1 window and a picture"
        in run("check keep.dd2vtt").out
    )
    assert understood("sea.PNG") == {"kind": "map", "pixels": [300, 200]}


def test_a_save_is_read_through_and_left_as_it_was():
    run("play pulp/dogfight --bots all --seed 424242 --turns 2 --save a.fullsteam")
    before = Path("a.fullsteam").read_bytes()
    save = understood("a.fullsteam")
    assert (save["kind"], save["turn"], save["finished"]) == ("save", 3, False)
    assert "424242" not in json.dumps(save)
    assert Path("a.fullsteam").read_bytes() == before
    Path("a.fullsteam").write_bytes(before[:-1])
    assert "is damaged or cut short" in refused("check a.fullsteam")[0]


@pytest.mark.parametrize("name", ["a.toml", "a.csv", "a.png", "a.fullsteam", "."])
def test_a_missing_file(name):
    [message] = refused(f"check {name}")
    assert name in message


def test_names_are_unchanged_and_inert_from_roster_to_save_to_journal():
    Path("forces.csv").write_text(
        "name;type;side;x;y;heading\n"
        f"{NAMES[0]};stukasaur;red;20;20;90\n{NAMES[1]};stukasaur;blue;44;20;270\n",
        "utf-16",
    )
    Path("duel.toml").write_text(duel('roster = "forces.csv"'))
    run("play duel.toml --bots all --seed 1 --turns 2 --save a.fullsteam")
    assert [unit["name"] for unit in understood("a.fullsteam")["scenario"]["units"]] == NAMES
    assert all(name in run("log a.fullsteam").out for name in NAMES)
    page = run("log a.fullsteam --format html").out
    assert "Zoë &quot;Łucznik&quot; O&#x27;Hara &amp; &lt;翼&gt;" in page
    assert "<翼>" not in page
    run("new duel.toml -o out.csv")
    assert "\n'=1+1,stukasaur" in Path("out.csv").read_text("utf-8")
    assert [unit["name"] for unit in understood("out.csv")["units"]] == NAMES
