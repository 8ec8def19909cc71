import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from fullsteam import load_game
from fullsteam.files.rosters import read_roster, roster_csv
from fullsteam.files.scenarios import mapless_game, stock_scenarios
from tests.files.samples import NAMES, duel, encoded_book, game_of, ods, problems, xlsx

DUEL = game_of(duel())
ROWS = [
    ["name", "type", "side", "x", "y", "gun"],
    ["Zoë", "stukasaur", "red", 8.5, 9, "hmg"],
    ["7", "wing-kong", "blue", 60, 12, ""],
]
CLEAN = "name,type,side,x,y,gun\nZoë,stukasaur,red,8.5,9,hmg\n7,wing-kong,blue,60,12,\n"
UNITS = [
    DUEL.rules.placement(name="Zoë", type="stukasaur", side="red", x=8.5, y=9, gun="hmg"),
    DUEL.rules.placement(name="7", type="wing-kong", side="blue", x=60, y=12),
]


def read(data, game=DUEL):
    return read_roster("forces.csv", data.encode() if isinstance(data, str) else data, game)


FORMS = {
    "clean": CLEAN,
    **{code: CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("8.5", "8,5"),
    "tabs": CLEAN.replace(",", "\t"),
    "quoted decimal comma": CLEAN.replace("8.5", '"8,5"'),
    "padded": CLEAN.replace(",", " , "),
    "letter case": CLEAN.title(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,\n"),
    "title": "Forces, by type; draft 2\n\nName\n" + CLEAN,
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "header again": CLEAN.replace("\n7", "\nname,type,side,x,y,gun\n# Second wave\n7"),
    "typography": CLEAN.replace("wing-kong", "Wing–Kong").replace(",9,", ",9”,"),
    "metric": CLEAN.replace("8.5", "21.59 cm").replace(",12,", ",304.8mm,"),
    "measure in heading": CLEAN.replace(",x,", ",X (cm),")
    .replace("8.5", "2.159E+01")
    .replace("60", "5 ft"),
    "totals": CLEAN.replace("\n7", "\nSubtotal:,1,,,,\n7") + ",Total,,68.5,21,\nTotal,,,,,\n",
    "fraction under a measure": CLEAN.replace(",y,", ",y (ft),")
    .replace(",9,", ",¾,")
    .replace(",12,", ",1,"),
    "title that begins as a picture does": "BM Squadron\n" + CLEAN,
    "note": CLEAN.replace("gun\n", "gun,Note\n").replace("hmg\n", "hmg,secret\n"),
    "notes": CLEAN.replace("gun\n", "gun,# painted,Notes\n").replace("hmg\n", "hmg,yes,a\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_csv_however_it_is_saved(form):
    assert read(FORMS[form]) == UNITS


def test_workbooks():
    titled = [["Our forces"], [], *ROWS[:2], [7, *ROWS[2][1:]]]
    assert read(xlsx([["Read me"]], titled, ROWS[:2], hidden=[3])) == UNITS
    assert read(ods(titled)) == UNITS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "forces.csv: is empty."),
        (CLEAN.partition("\n")[2], "forces.csv: has no header."),
        (CLEAN.replace("gun", "gunn"), "row 1: unknown column 'gunn'. Did you mean 'gun'?"),
        (CLEAN.replace("gun", "X"), "row 1: the column 'x' is given twice."),
        (CLEAN.replace(",gun", ","), "row 2: 'hmg' is in a column that has no heading."),
        (CLEAN.replace("60", "60,5"), "row 3: has 7 cells under 6 headings."),
        (CLEAN.replace("60", '"1,500"'), "row 3, x: '1,500' is ambiguous"),
        (CLEAN.replace(",", ";").replace("8.5", "1.500"), "row 2: '1.500' is ambiguous"),
        (CLEAN.replace("Zoë", '"Zoë'), "row 2: a quotation mark is left open"),
        (CLEAN + "Ace,,,,,\n", "row 4: needs a value for type."),
        (CLEAN + "a,eagle,red,1,1,\n" * 1999, "past the limit of 2,000 units."),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_unclear_is_refused_by_row(data, message):
    assert message in problems(read, data)[0]


def test_every_problem_is_listed_at_once():
    faulty = CLEAN.replace("stukasaur", "stukasor").replace("60", "600") + "a,eagle,bleu,1,z,\n"
    faulty = faulty.replace("gun", "gunn") + "b,eagle,red,1,5,1,hmg\n"
    assert sorted(message.split(". ")[0] for message in problems(read, faulty)) == [
        "forces.csv, row 1: unknown column 'gunn'",
        "forces.csv, row 2, type: unknown name among the units: 'stukasor'",
        "forces.csv, row 3, x: 600 is off the table, which runs from 0 to 72.",
        "forces.csv, row 4, side: unknown side 'bleu'",
        "forces.csv, row 4, y: 'z' is not a distance, such as 8\", 20 cm or 1.5 m.",
        "forces.csv, row 5: has 7 cells under 6 headings",
    ]


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("A2", datetime.date(2001, 1, 2), "row 2: the spreadsheet has made a date of name."),
        ("D2", "#REF!", "the formula in cell D2 has no value."),
        ("D2", "=4+4", "the formula in cell D2 has no value."),
        ("ZZ100000", "stray", "past the limit of a million cells"),
        ("XFD1048576", "stray", "past the limit of a million cells"),
    ],
)
def test_cells_that_would_be_misread(cell, value, message):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(ROWS)))
    book.active[cell] = value
    assert message in problems(read, encoded_book(book))[0]


def test_two_rosters_in_a_workbook_and_half_a_workbook():
    assert "'Sheet1', 'Sheet2' each hold a roster" in problems(read, xlsx(ROWS, ROWS))[0]
    assert "is damaged" in problems(read, xlsx(ROWS)[:900])[0]


@pytest.mark.parametrize("name", stock_scenarios())
def test_every_stock_force_goes_out_and_comes_back(name):
    game = load_game(name)
    assert read(roster_csv(game), game) == list(game.scenario.units)


def test_numbered_columns_make_lists_and_blame_their_own_number():
    text = "type,mounts.1.weapon,Mounts.2.Weapon,mounts.2.facing,crew.1.count\n"
    text += "ship,cannon,ballista,90°,3\nboat,,catapult,,\n"
    ship, boat = read(text, mapless_game("gempunks"))
    assert [(each.weapon, each.facing) for each in ship.mounts] == [("cannon", 0), ("ballista", 90)]
    assert (ship.crew[0].count, [each.weapon for each in boat.mounts]) == (3, ["catapult"])
    [message] = problems(read, text.replace("catapult", "catapolt"), mapless_game("gempunks"))
    assert message.startswith("forces.csv, row 3, mounts.2.weapon: unknown name")


def test_names_are_unchanged_and_inert():
    units = [structs.replace(UNITS[0], name=name, heading=-90) for name in NAMES]
    rows = list(csv.DictReader(io.StringIO(roster_csv(units))))
    assert [(row["name"], row["heading"]) for row in rows] == [(NAMES[0], "-90"), ("'=1+1", "-90")]
    assert read(roster_csv(units)) == units


@given(st.text("'=+-@#\",;|\t a1").map(str.rstrip))
def test_any_name_comes_back_and_none_is_a_formula(name):
    units = [structs.replace(UNITS[0], name=name)]
    text = roster_csv(units)
    assert not list(csv.reader(io.StringIO(text)))[1][0].startswith(tuple("=+-@\t "))
    assert read(text) == units


def test_a_roster_needs_no_table():
    assert [unit.type for unit in read("Type\neagle\n", mapless_game("pulp"))] == ["eagle"]


def test_a_roster_with_no_table_is_still_judged_by_the_rules():
    faulty = "id,type,side,x,gun\na,eagle,any,900,hmg\na,eagle,any,900,\n"
    twice, armed = problems(read, faulty, mapless_game("pulp"))
    assert twice == "forces.csv, row 3, id: two units have the id 'a'."
    assert armed.startswith("forces.csv, row 2, gun: unknown gun")


def test_a_scenario_takes_more_units_from_a_roster_beside_it(tmp_path):
    own = '[[units]]\ntype = "eagle"\nside = "red"'
    (tmp_path / "duel.toml").write_text(duel("roster = 'lists\\Forces.CSV'", own))
    (tmp_path / "lists").mkdir()
    (roster := tmp_path / "lists/forces.csv").write_bytes(CLEAN.encode())
    assert list(load_game(tmp_path / "duel.toml").scenario.units[1:]) == UNITS
    roster.write_bytes(CLEAN.replace("blue", "bleu").encode())
    [message] = problems(load_game, tmp_path / "duel.toml")
    assert message.startswith(f"{roster}, row 3, side: unknown side 'bleu'. Did you mean 'blue'?")


def test_an_upload_reads_only_what_came_with_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "forces.csv").write_bytes(CLEAN.encode())
    for name in ("forces.csv", tmp_path / "forces.csv"):
        [message] = problems(game_of, duel(f"roster = '{name}'"))
        assert "did not come with the scenario" in message
    game = game_of(duel('roster = "forces.csv"'), attachments={"Forces.csv": CLEAN.encode()})
    assert list(game.scenario.units) == UNITS


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("../forces.csv", "is outside the scenario's folder."),
        ("/forces.csv", "is outside the scenario's folder."),
        ("dual.toml", "unknown file 'dual.toml'. Did you mean 'duel.toml'?"),
        (".", "is not a file."),
    ],
)
def test_a_named_file_must_be_beside_the_scenario(tmp_path, name, message):
    (tmp_path / "duel.toml").write_text(duel(f'roster = "{name}"'))
    [found] = problems(load_game, tmp_path / "duel.toml")
    assert "line 2, roster: " in found
    assert message in found
