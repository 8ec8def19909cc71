"""Scenarios and house rules as people really type, paste and save them."""

import re

import pytest

from fullsteam import Match, load_game
from fullsteam.files.cautions import listening
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.files.text import decode
from fullsteam.files.writing import scenario_text
from tests.files.samples import duel, game_of, problems

CLEAN = duel(
    '''title = "Zoë’s “last” stand"
briefing = """
Say "tally-ho" – and
dive."""
height = 48.5''',
    """
[options]
simultaneous_fire = false
zeppelin_die = "2d6+1"
weapons.ray = { title = "Ray", dice = 2, range = "20 cm", modifier = -1 }

[options.tables.unpiloted]
"1-5" = "no effect"
"6+" = "killed"

[[units]]
type = "wing-kong"
side = "red"
x = 8.5 # Near the edge.
y = "20 cm"
heading = -90
""",
)


def curled(text, opening, closing):
    """Every string but the briefing, in other quotes."""
    return re.sub(r'(?m)(^|= )"([^"\n]+)"', rf"\1{opening}\2{closing}", text)


FORMS = {
    **{
        code: CLEAN.encode(code)
        for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "two marks": ("\ufeff" + CLEAN).encode("utf-8-sig"),
    "crlf and end mark": CLEAN.replace("\n", "\r\n") + "\x1a",
    "cr": CLEAN.replace("\n", "\r"),
    "curly quotes": curled(CLEAN, "“", "”").replace('"""\n', "“““\n").replace('"""', "”””"),
    "german quotes": curled(CLEAN, "„", "“"),
    "single quotes": curled(CLEAN, "‘", "’"),
    "one curly quote": CLEAN.replace('"red"', '"red”'),
    "minus signs": CLEAN.replace("= -", "= −").replace("1-5", "1 – 5"),
    "en dashes": CLEAN.replace("= -", "= –").replace("wing-kong", "wing–kong"),
    "hard spaces": CLEAN.replace(" = ", "\xa0=\xa0").replace("\nx", "\n\u200bx"),
    "decimal commas": CLEAN.replace(".5", ",5"),
    "bare figures": CLEAN.replace('y = "20 cm"', "y = 20 cm").replace('"2d6+1"', "2D6 + 1"),
    "bare inches": CLEAN.replace("8.5 #", '8.5" #'),
    "bare rows": CLEAN.replace('"6+"', "6+").replace('"1-5"', "1 – 5"),
    "letter case": re.sub(r"(?m)^[\[\w.]+ ?[=\]]|false|pulp|red", lambda m: m[0].upper(), CLEAN),
    "spaces in keys": CLEAN.replace("simultaneous_fire", "Simultaneous fire"),
    "toml 1.1": CLEAN.replace("dice = 2, ", "\ndice = 2, # Each.\n").replace("-1 }", "-1,\n}"),
    "bare fractions": CLEAN.replace("8.5 #", '8 1/2" #').replace("48.5", "4' ½\""),
    "from a forum": f"```toml\n{CLEAN}```",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_game(form):
    data = FORMS[form]
    assert data != CLEAN
    document = Document.of_bytes("duel.toml", data.encode() if isinstance(data, str) else data)
    assert read_game(document) == game_of(CLEAN)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łucznik", "cp1250"),
        ("Żółć", "cp1250"),
        ("Иван", "cp1251"),
        ("Αετός", "cp1253"),
        ("翼の王", "shift_jis"),
        ("Müller", "mac_roman"),
        ("café", "cp850"),
    ],
)
def test_another_code_page_is_never_guessed_silently_and_can_be_named(name, encoding):
    data = f"name\n{name}\n".encode(encoding)
    with listening() as warnings:
        decode(data, "forces.csv")
    assert re.match(r"forces.csv: the encoding \w+ was assumed", warnings[0])
    with listening() as warnings:
        assert decode(data, "forces.csv", encoding) == f"name\n{name}\n"
    assert not warnings


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Şimşek Yıldırım Doğan Kılıç Ağrı Çağlayan", "cp1254"),
        ("Иван Сокол Молния Буревестник", "cp1251"),
        ("翼の王 はやぶさ いなずま 赤とんぼ", "cp932"),
        ("飞龙 雄鹰 闪电 红色中队", "gb18030"),
        ("독수리 번개 하늘의왕 붉은매", "cp949"),
    ],
)
def test_common_code_pages_are_recognised(names, encoding):
    text = "name,type\n" + "".join(f"{name},eagle\n" for name in names.split())
    assert decode(text.encode(encoding), "forces.csv") == text


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("klingon", "unknown encoding"),
        ("hex", "unknown encoding"),
        ("utf-8", "is not 'utf-8' text"),
    ],
)
def test_a_wrong_encoding_is_refused_by_name(encoding, message):
    assert problems(decode, b"Zo\xeb", "a.csv", encoding)[0].startswith(f"a.csv: {message}")


def test_western_text_is_never_taken_for_garbled():
    text = "Ångström, señor, ¿Qué? coração, Größe, Œuvre, Škoda, £5, 2½in, 3 m³, 90°, „so“, l’été…"
    assert decode(text.encode("cp1252"), "a") == text


def test_every_line_that_is_not_toml_is_listed_with_advice():
    text = 'Our rules\ntitle = Big Fight\nturns =\n[a b]\nid = "red\n'
    found = problems(Document.parse, "a.toml", text)
    assert [message.partition(":")[0] for message in found] == [
        f"a.toml, line {line}" for line in range(1, 6)
    ]
    advice = ["with #.", '"Big Fight".', "remove the line.", "[[units]].", "with commas."]
    assert all(map(str.endswith, found, advice))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a = "x" b = "y"', "line 1"),
        ("a = “x” b = “y”", "line 1"),
        ("a = 1 b = 2", "line 1"),
        ('\na = """never closed\nb = 1', "line 2"),
        ("a = 1\n\na = 2,5", "line 3"),
        ('roster = "C:\\Users\\me.csv"', "for a backslash."),
        (" \r\n", "is empty."),
    ],
)
def test_what_could_mean_two_things_is_not_mended(text, message):
    assert message in problems(Document.of_bytes, "a.toml", text.encode())[0]


@pytest.mark.parametrize("key", ["ruleset", "options", "roster", "map", "title"])
def test_a_key_in_two_spellings_is_never_ignored(key):
    text = duel(f'{key.upper()} = "pulp"\n{key.title()} = "pulp"')
    assert any("is given twice" in message for message in problems(game_of, text))


def test_one_error_lists_every_problem_and_nothing_that_only_follows():
    faulty = (
        CLEAN.replace("dice = 2", "dise = 2")
        .replace('"6+"', '"7+"')
        .replace('edge = "left"', 'edge = "port"')
        .replace("heading", "hedding")
        .replace("x = 8.5", "x = 85")
    )
    faulty += '[[units]]\nid = "ace"\ntype = "eagel"\nside = "blue"\n'
    faulty += '[[units]]\ntype = "stukasaur"\nside = "bleu"\ngun = "ray"\n'
    faulty += '[[objectives]]\nside = "red"\ngoal = "destroy"\nunit = "ace"\npoints = 1\n'
    found = problems(game_of, faulty, "melee_dye = 6")
    assert sorted(re.sub(r"line \d+, ", "", m).partition(":")[0] for m in found) == [
        "duel.toml, options.tables.unpiloted",
        "duel.toml, options.weapons.ray",
        "duel.toml, options.weapons.ray.dise",
        "duel.toml, sides.1.edge",
        "duel.toml, units.1.hedding",
        "duel.toml, units.1.x",
        "duel.toml, units.2.type",
        "duel.toml, units.3.side",
        "rules.toml, melee_dye",
    ]
    line = faulty.split("\n").index('side = "bleu"') + 1
    assert f"line {line}, units.3.side" in str(found)


def test_sides_in_single_brackets_are_one_problem():
    text = 'ruleset = "pulp"\n[sides]\nid = "red"\n[[units]]\ntype = "eagle"\nside = "red"'
    [message] = problems(game_of, text)
    assert message.startswith("duel.toml, line 2, sides: should be a list.")


def test_a_decimal_comma_holds_through_three_saves(tmp_path):
    game = game_of(CLEAN.replace('y = "20 cm"', 'y = "0,5 m"').replace("8.5 #", '"1,5 m" #'))
    for number in range(3):
        with Match.start(game, seed=1) as match:
            match.save_as(tmp_path / f"{number}.fullsteam")
        with Match.open(tmp_path / f"{number}.fullsteam") as match:
            (tmp_path / "duel.toml").write_text(scenario_text(match.game), "utf-8")
        game = load_game(tmp_path / "duel.toml")
        assert game.scenario.units[0].x * 0.0254 == pytest.approx(1.5, abs=1e-9)


@pytest.mark.parametrize("written", ['"1,500 m"', "1,500 m"])
def test_a_comma_that_may_mark_thousands_is_refused(written):
    [message] = problems(game_of, CLEAN.replace("8.5 #", f"{written} #"))
    assert message.endswith("the comma may mark thousands or decimals. Write 1500 or 1.5.")


def pasted(*rows):
    table = "\n".join(f'"{row}" = "killed"' for row in rows)
    return game_of(duel(), f"[tables.unpiloted]\n{table}").options.tables["unpiloted"]


def test_pasted_rows_are_read_as_meant():
    assert list(pasted("71+", "01 — 65%", "66 – 70 %")) == ["1-65", "66-70", "71+"]
    assert list(pasted("9 or less", "10+")) == ["9 or less", "10+"]


def test_a_gap_and_an_overlap_are_refused_by_row():
    assert problems(pasted, "1 – 3", "5 – 10", "10+") == [
        "rules.toml, line 1, tables.unpiloted: rows '1 – 3' and '5 – 10' leave a gap at 4.",
        "rules.toml, line 1, tables.unpiloted: rows '5 – 10' and '10+' overlap.",
    ]


@pytest.mark.parametrize(
    ("written", "inches"),
    [('"1’’"', 1), ("1’’", 1), ("'8\"'", 8), ("8”", 8), ('"20 cm"', 7.874016), ('"1.1E+01"', 11)],
)
def test_pasted_distances_are_read_as_meant(written, inches):
    options = game_of(duel(), f"weapons.bow.range = {written}").options
    assert options.weapons["bow"].range == pytest.approx(inches)
