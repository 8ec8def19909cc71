"""A game as a story: headlines, and what is left out of them."""

import re
import subprocess
import sys

import pytest
from msgspec import structs

import fullsteam
from fullsteam.play.journal import Entry, Rolled
from fullsteam.play.story import actions

DICE_OR_IDS = re.compile(r"\[|\bd\d+\b|\brow \d|low-steam|gun-jam|safety-valve|boiler-leak|[{}]")


def played(scenario, seed=3, last_turn=None):
    match = fullsteam.Match.start(fullsteam.load_game(scenario), seed)
    match.seat({"all": "tactical"})
    match.advance(last_turn)
    return match


@pytest.mark.parametrize("scenario", fullsteam.scenarios())
def test_headlines_have_no_dice_or_ids_and_name_whoever_is_lost_first(scenario):
    with played(scenario) as match:
        story, names = match.story(), {unit.id: unit.name for unit in match.state.units.values()}
        assert [action.headline for action in story if DICE_OR_IDS.search(action.headline)] == []
        assert match.outcome.reason in story[-1].headline
        for action in story:
            if lost := [event.unit for event in action.events if event.kind == "lost"]:
                assert action.weight == "decisive"
                assert names.get(lost[0], "") in action.headline


def test_a_hit_is_told_as_the_doing_of_whoever_fired():
    with played("gempunks/pirate-chase") as match:
        shot = next(a for a in match.story() if "shoots away" in a.headline)
    assert shot.headline == "Marigold shoots away Cutlass's mast."
    first = shot.events[0]
    assert [first.rule, first.rolls[0].rule, first.rolls[-1].rule] == [
        "gempunks.attacks.to-hit",
        "gempunks.attacks.to-hit",
        "gempunks.attacks.damage",
    ]


def test_rules_with_no_headlines_and_old_saves_are_told_by_their_lines():
    roll = Rolled("d6 [1]", 6, [1], ["red"])
    shot = Entry(1, "Ann fires at Bob: d6 [1], 0 hits.", "r", "house", rolls=(roll,), action=1)
    miss = structs.replace(shot, kind="attacked", figures={"hits": 0})
    death = Entry(1, "Bob is killed.", "r", "house", kind="lost", action=1)
    assert [(a.headline, a.weight) for a in actions(2, [miss], "gm")] == [
        ("Ann fires at Bob, and misses.", "fruitless")
    ]
    assert actions(2, [miss, death], "gm")[0].headline == "Ann fires at Bob. Bob is killed."


def test_a_players_story_names_no_animal_before_it_is_seen():
    with played("steam/raptor-valley", last_turn=4) as match:
        told = [event for action in match.story("party") for event in action.events]
        hidden = {unit.id for unit in match.state.units.values() if not getattr(unit, "spotted", 1)}
    assert hidden
    assert not hidden & {unit for event in told for unit in (event.unit, event.target)}


def test_the_brief_log_prints_just_what_mattered(tmp_path):
    with played("pulp/dogfight") as match:
        match.save_as(tmp_path / "game.fullsteam")
        mattered = [action.headline for action in match.story() if action.mattered]
    command = [sys.executable, "-m", "fullsteam", "log", tmp_path / "game.fullsteam", "--brief"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert [line.strip() for line in lines if line.startswith("  ")] == mattered
    assert any("shoots down" in line for line in lines)
    assert not any("misses" in line or "flies" in line for line in lines)


@pytest.mark.parametrize(
    ("scenario", "setting", "line"),
    [
        ("pulp/dogfight", "red-1.crew=1", "changes Red 1's pilot's wounds from 0 to 1"),
        ("pulp/dogfight", "red-1.x=20", "moves Red 1 to 20, 9"),
        ("pulp/dogfight", "red-1.heading=45", "turns Red 1 to face 45°"),
        ("steam/back-for-tea", "boadicea.fault=gun-jam", "fault from none to jammed gun"),
        ("gempunks/pirate-chase", "marigold.water=900", "water from 0 kg to 900 kg"),
        ("gempunks/pirate-chase", "marigold.parts.mast=1", "wounds to the masts from 0 to 1"),
    ],
)
def test_an_edit_is_told_in_the_players_words(scenario, setting, line):
    with fullsteam.Match.start(fullsteam.load_game(scenario), 1) as match:
        match.edit(setting)
        assert line in next(e.text for e in match.journal() if e.kind == "edited")
