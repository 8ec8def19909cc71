import json
import subprocess
import sys
from fractions import Fraction

import pytest

from tests.cli.terminal_user import run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def document(command):
    ran = run(f"{command} --json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


def test_scenarios():
    assert {"id": "pulp/dogfight", "title": "Dogfight"} in document("scenarios")
    assert "pulp/mibutt-island" in run("scenarios").out


def test_a_whole_game_between_bots():
    result = document("play pulp/mibutt-island --bots all --seed 1")
    assert list(result) == ["finished", "turn", "winners", "scores"]
    assert (result["finished"], list(result["scores"])) == (
        True,
        ["americans", "germans", "monkeys"],
    )
    assert result["winners"] == [max(result["scores"], key=result["scores"].get)]


def test_stopping_and_resuming_gives_the_same_log():
    stopped = document("play pulp/dogfight --bots all --seed 2 --turns 3 --save a.fullsteam")
    assert (stopped["finished"], stopped["turn"], stopped["winners"]) == (False, 3, [])
    assert document("play a.fullsteam") == document(
        "play pulp/dogfight --bots all --seed 2 --save b"
    )
    assert run("log a.fullsteam") == run("log b")


def test_log_formats():
    run("play pulp/dogfight --bots all --seed 1 --turns 1 --save g")
    assert run("log g").out.startswith("Dogfight\n\nTurn 1\n  Red 1 flies")
    assert run("log g --format markdown").out.startswith("# Dogfight\n\n## Turn 1\n\n- Red 1 flies")
    assert "<h2>Turn 1</h2><ul>\n<li>Red 1 flies" in run("log g --format html").out
    first = json.loads(run("log g --format json --seat blue").out)["entries"][0]
    assert (first["turn"], first["rule"], first["origin"]) == (1, "pulp.movement.dials", "source")


def test_resolve_explains_dice_modifier_row_effect_and_origin():
    assert document(
        'resolve pulp shoot weapon=autocannon target=german-carrier --dice "0 8 4"'
    ) == {
        "result": {"hits": 1, "destroyed": False, "hull_damage": 6},
        "log": [
            "The attacker fires autocannon at German Carrier: d10 [10] needing 8+, 1 hit."
            " [source: pulp.shooting.to-hit]",
            "Damage to German Carrier: d10 [8] +3 = 11, row 11+: 2 damage."
            " [source: pulp.damage.damage-table]",
            "The gas in German Carrier catches: d6 [4], for 4 more damage."
            " [source: pulp.damage.zeppelins]",
            "German Carrier has taken 6 of 10 damage, and must withdraw. [source: pulp.damage.hull]",
        ],
    }
    assert run("resolve pulp roll 2d6+1 --dice 3,4").out.endswith("Result: total: 8\n")


def test_odds():
    found = document("odds pulp bomb bomb=small target=cavemouth")
    assert found["remainder"] == "0"
    assert {(o["result"]["damage"], Fraction(o["chance"]) * 10) for o in found["outcomes"]} == {
        (0, 7),
        (1, 3),
    }
    assert (
        f"  yes     30%  {'█' * 12:<40}  3/10\n"
        in run("odds pulp bomb bomb=small target=cavemouth").out
    )


@pytest.mark.parametrize("command", ["resolve", "odds"])
def test_with_no_procedure_they_are_listed(command):
    assert [each["name"] for each in document(f"{command} pulp")] == [
        "shoot",
        "melee",
        "bomb",
        "roll",
    ]
    assert "weapon: autocannon, hmg" in run(f"{command} pulp").out


def test_rules_show_origins_and_switches():
    book = document("rules pulp --set melee_die=6")
    assert {switch["name"]: switch["value"] for switch in book["switches"]} == {
        "fixed_arc": "90",
        "simultaneous_fire": "true",
        "melee_die": "6",
        "melee_ties": "rethrow",
        "beast_casualties": "wound-per-die",
        "dead_pilot": "remove",
        "return_to_base": "fly-home",
        "zeppelin_bonus": "all",
    }
    rules = [rule for chapter in book["chapters"] for rule in chapter["rules"]]
    ours = [
        r["slug"] for r in rules if r["origin"] == "source" and " we " in f" {r['text'].lower()}"
    ]
    assert ours == []
    assert "pulp.melee.pools [ruling, with changes]" in run("rules pulp --set melee_die=6").out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("play pulp/dogfihgt", "Did you mean 'pulp/dogfight'?"),
        ("play missing.toml", "missing.toml: cannot be read"),
        ("play missing.fullsteam", "no such file"),
        ("play pulp/dogfight --bots blu", "Did you mean 'blue'?"),
        ("play pulp/dogfight --bot red=clever", "unknown bot"),
        ("play pulp/dogfight --set melee_dice=6", "Did you mean 'melee_die'?"),
        ("play pulp/dogfight --set melee_die", "key=value"),
        ("play pulp/dogfight --turns -1", "--turns"),
        ("play pulp/dogfight --bots all --save taken", "already exists"),
        ("play pulp/dogfight --bots all --save no/folder", "cannot be written"),
        ("play taken --seed 2", "keeps its own dice"),
        ("log taken --seat green", "unknown seat"),
        ("log taken --format pdf", "pdf"),
        ("rules plup", "Did you mean 'pulp'?"),
        ("resolve pulp shot", "Did you mean 'shoot'?"),
        ("resolve pulp shoot weapon=hmg", "needs a value for target"),
        ("resolve pulp shoot weapon=pistol target=eagle --dice 8", "Too few faces"),
        ("resolve pulp shoot weapon=pistol target=eagle --dice '7 1'", "Too many faces"),
        ("resolve pulp bomb bomb=small target=eagle", "only large objects"),
        ("resolve pulp roll 1001d6", "1,000 dice"),
        ("odds pulp melee attackers=101 defenders=1", "100 dice a side"),
    ],
)
def test_bad_input_exits_2_and_says_why(command, message):
    run("play pulp/dogfight --bots all --seed 1 --turns 0 --save taken")
    ran = run(command)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True), ran.err


def test_a_real_process_prints_no_traceback():
    command = [sys.executable, "-m", "fullsteam", "play", "nope", "--json"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout, len(ran.stderr.splitlines())) == (2, "", 1)
