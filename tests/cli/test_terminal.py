"""People at the keyboard."""

import json
import re

import pytest

from fullsteam import Match
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.pulp.rules import hand_to_hand
from tests.cli.terminal_user import run
from tests.play.duel import DUEL, lines
from tests.rulesets.gempunks.test_characters import voyage


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(DUEL)

    def play(*typed, flags="--bots blue,green"):
        ran = run(f"play duel.toml --seed 1 --save g {flags}", *typed)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return play


def test_a_person_plays_a_seat_of_mibutt_island_to_the_end():
    ran = run(
        "play pulp/mibutt-island --seed 1 --bots navy,germans,monkeys --json",
        "1T",
        "2",
        *[""] * 300,
    )
    assert json.loads(ran.out)["finished"]
    assert "Rocket 1 flies 1T" in ran.err
    assert "Rocket 2 flies 1B" in ran.err
    assert set(re.findall(r"\((\S+)\): Set the dial", ran.err)) == {"rocket-corps"}


def test_a_game_with_a_person_is_saved_unasked_and_resumes_at_the_same_prompt():
    carry_on = re.search(
        r"To carry on: fullsteam (.*)", run("play pulp/dogfight --bots blue", "2B").out
    )
    assert re.findall(r"(Red \d) \(red\)", run(carry_on[1]).out) == ["Red 2"]


def test_the_table_and_numbered_choices_are_shown(play):
    out = play("", "")
    assert re.search(r"│ +R→ +B← +│", out)
    assert "  R    r   40.0, 50.0 →  90°   mount ●●●  pilot ●●" in out
    assert " * 6. 3F  speed 3, straight    to 46.3, 50.0 →" in out
    assert re.search(r'\* 1\. HMG at b, [\d.]+"  .*destroyed \d', out)


def test_a_refusal_gives_the_reason_and_a_game_master_can_overrule_it(play):
    out = play("1F", "99", "allow 1F", "")
    assert "Refused: r has no 1F on its dial" in out
    assert "Choose a number from 1 to 11." in out
    assert "r flies 1F" in out


def test_real_dice_can_be_typed_in_parts_and_taken_back(play):
    out = play(
        "skip", "1", "8 1", "77", "undo", "9 1 1", "1", "0", flags="--bots blue,green --real-dice"
    )
    assert "type 2 faces to follow 8 1" in out
    assert "A d10 cannot show 77" in out
    assert "4d10 [9 1 1 1] needing 8+, 1 hit" in out
    assert "d10 [10] +1 = 11, row 10+: killed" in out


def test_a_resumed_game_still_asks_for_real_dice(play):
    play("skip", "1", "8 1", flags="--bots blue,green --real-dice")
    assert "type 2 faces to follow 8 1" in run("play g").out


def test_a_crew_member_is_shown_and_set_by_id():
    typed = "set marigold-deckhand-2.wounds=1", "show marigold-deckhand-2", "show marigold"
    out = run("play gempunks/pirate-chase --seed 1", *typed).out
    assert re.search(r"\n  marigold-deckhand-2\.wounds +1\n", out)
    assert re.search(r"\n  marigold\.crew\.marigold-deckhand-2\.wounds +1\n", out)
    assert "\n  marigold-deckhand-1." not in out


def test_characters_are_listed_and_have_sheets(tmp_path):
    (tmp_path / "voyage.toml").write_text(voyage())
    out = run(f"play {tmp_path / 'voyage.toml'} --seed 1 --bots blue", "cards").out
    assert re.search(r"\n +Bo  Gunner.* aboard Ship  HP ●+\n", out)
    assert re.search(r"\nClee .*\n(  .*\n)* +arbalest: 1d6", out)


def test_with_miniatures_a_reinforcement_is_given_its_place_as_it_comes(tmp_path):
    (tmp_path / "late.toml").write_text(voyage().replace('id = "b"', 'id = "b", arrives = 2'))
    out = run(f"play {tmp_path / 'late.toml'} --miniatures --bots all --turns 2").out
    assert re.findall(r"(\w+): .* from the left|(arrives)", out) == [
        ("Ship", ""),
        ("", "arrives"),
        ("Boat", ""),
    ]


def test_in_a_hot_seat_each_seat_gives_all_its_orders_in_turn(play):
    assert re.findall(r"\n(\w+) \(\w+\): Set", play("", "", flags="")) == ["r", "r2", "b"]


def test_a_game_masters_commands(play):
    out = play(
        'set r.name="Red Baron"',
        "add type=eagle side=red x=5 y=5",
        "remove R2",
        "show red baron",
        "log",
    )
    assert re.search(r"r\.issued\.small_bombs +2", out)
    with Match.open("g") as match:
        assert [line.removeprefix("The game master ") for line in lines(match)] == [
            "changes r's name from r to Red Baron. [game master]",
            "adds Eagle. [game master]",
            "removes r2. [game master]",
        ]


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("help", "take back the last thing done"),
        ("cards b", 'LMG: 3 dice, 15", fixed ahead'),
        ("cards nobody", "unknown unit 'nobody'"),
        ("log", "Nothing has happened yet."),
        ("luck", "No dice have been thrown yet."),
        ("rule leap", "pulp.monkeys.leap [source]"),
        ("undo", "There is nothing to undo."),
        ("dice", "Type `dice on` or `dice off`."),
        ("bots", "Bots play blue and green."),
        ("bots all", "Game over"),
        ("set", "Say what to change"),
        ("set r.x=40", "That is so already."),
        ('set r.x=8"', "Write inches as 8in"),
        ("show", "Say which unit."),
        ("save g", "already exists"),
    ],
)
def test_every_command_answers(play, typed, reply):
    assert reply in play(typed)


def test_a_step_that_hits_a_limit_can_be_got_past(play, monkeypatch):
    def fight(ctx, sky, sides, within_limits=hand_to_hand.fight):
        Sum(2 * sky.options.figure_dice + 2, 10)  # As a rule set that does not cut its pools might.
        return within_limits(ctx, sky, sides)

    monkeypatch.setattr(hand_to_hand, "fight", fight)
    out = play(
        "set figure_dice=999 b.x=41 phase=declare",
        "b",
        "set figure_dice=1",
        flags="--bots blue,green --set to_hit=11",
    )
    assert "The game cannot go on as it stands: 2,000 dice are past the limit" in out
    assert "Melee: r 2d10" in out
