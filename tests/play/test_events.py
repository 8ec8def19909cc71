"""Events are data: each has a kind, and belongs to an action."""

import json
import shutil
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from fullsteam import Match, load_game, scenarios
from fullsteam.engine.chance import RollKeys
from fullsteam.engine.context import SECRET
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import Sum
from fullsteam.play.scribe import Scribe
from tests.cli.terminal_user import run

OLD_SAVES = Path(__file__).parents[1] / "fixtures" / "format-1" / "stock"


def played(scenario, last_turn=None):
    match = Match.start(load_game(scenario), seed=1)
    match.seat({"all": None})
    match.advance(last_turn)
    return match


def logged(path, flags=""):
    return json.loads(run(f"log {path} --format json {flags}").out)["entries"]


def numbers(entries):
    return [action for action, _ in groupby(entry["action"] for entry in entries)]


def test_a_shot_and_all_that_it_causes_are_one_action():
    journal = played("pulp/dogfight").journal()
    loss = next(e for e in journal if e.kind == "lost" and e.rule == "pulp.damage.damage-table")
    shot, *rest = [entry for entry in journal if entry.action == loss.action]
    assert (shot.kind, shot.target, shot.unit) == ("attacked", loss.unit, loss.by)
    assert shot.figures["hits"] == sum(face >= 8 for face in shot.rolls[0].faces) > 0
    assert "attacked" not in [entry.kind for entry in rest]


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_the_log_gives_every_entry_a_kind_and_an_action(scenario, tmp_path):
    with played(scenario) as match:
        match.save_as(path := tmp_path / "game.fullsteam")
    entries = logged(path)
    assert {"moved", "attacked", "hurt", "lost"} <= {entry["kind"] for entry in entries}
    assert numbers(entries) == list(range(1, entries[-1]["action"] + 1))
    for _, action in groupby(entries, lambda entry: entry["action"]):
        assert len({entry["turn"] for entry in action}) == 1


def test_neither_a_gap_nor_a_culprit_betrays_a_secret(tmp_path):
    with played("steam/raptor-valley") as match:
        match.save_as(path := tmp_path / "game.fullsteam")
        seat = next(iter(match.state.scenario.seats()))
    whole, seen = logged(path), logged(path, f"--seat {seat}")
    assert numbers(seen) == list(range(1, seen[-1]["action"] + 1))
    assert seen[-1]["action"] < whole[-1]["action"]
    assert any("by" in entry for entry in whole)
    assert not any("by" in entry for entry in seen)


def test_the_end_of_each_turn_is_stored_but_has_no_line():
    match = played("pulp/dogfight", last_turn=3)
    stored = [entry for _, entries in match.save.history() for entry in entries]
    assert [entry.turn for entry in stored if entry.kind == "turn-ended"] == [1, 2, 3]
    assert len(match.journal()) == len(stored) - 3


def harm(unit):
    """Every rule set's tallies of it."""
    tallies = [getattr(unit, name, 0) for name in ("wounds", "damage")]
    return sum([*tallies, *getattr(unit, "parts", {}).values()])


def is_carried(unit):
    return any(getattr(unit, name, None) for name in ("host", "aboard", "gnawing", "carrier"))


@pytest.mark.sampled
@pytest.mark.parametrize("scenario", scenarios())
def test_no_unit_moves_or_is_hurt_without_an_event(scenario):
    save = played(scenario).save
    for (last, _), (step, events) in pairwise(save.history()):
        before, after = save.state_after(last).units, save.state_after(step).units
        for key in before.keys() & after.keys():
            was, now = before[key], after[key]
            kinds = {event.kind for event in events if event.unit == key}
            if (was.x, was.y) != (now.x, now.y) and not (is_carried(was) or is_carried(now)):
                assert "moved" in kinds, (step, key)
            if harm(now) > harm(was):
                assert kinds & {"hurt", "lost"}, (step, key)


def test_a_hidden_animals_move_is_stored_as_a_secret():
    history = played("steam/raptor-valley").save.history()
    hidden = [e for _, events in history for e in events if str(e.unit).startswith("hidden-")]
    assert "moved" in {event.kind for event in hidden}
    assert {event.seen_by for event in hidden} == {SECRET}


def test_an_event_with_no_line_leaves_the_dice_to_the_next():
    scribe, cart = Scribe(1, RollKeys(1, {})), Unit(id="cart", name="Cart", type="cart")
    rolls = Rule("own", "house", "", kind="moved")
    scribe.roll(Sum(1, 6), rolls, cart)
    scribe.emit(rolls, cart)
    scribe.emit(rolls.saying("{unit} stops"), cart)
    (line,) = scribe.entries()
    silent, stored = scribe.finish(1)
    assert (silent.kind, silent.unit, silent.text, silent.rolls) == ("moved", "cart", "", ())
    assert (stored, len(line.rolls)) == (line, 1)


def test_an_edit_is_an_action_of_its_own():
    match = played("pulp/dogfight", last_turn=1)
    match.edit("red-1.x=30")
    *_, before, edit = match.journal()
    assert (edit.kind, edit.action) == ("edited", before.action + 1)


def test_an_old_line_is_an_event_by_itself(tmp_path):
    entries = logged(shutil.copy(OLD_SAVES / "pulp-dogfight.fullsteam", tmp_path))
    assert [entry["action"] for entry in entries] == list(range(1, len(entries) + 1))
    shots = [entry["kind"] for entry in entries if entry.get("counts") == "shot"]
    assert set(shots) == {"attacked"}
    assert entries[0]["kind"] == "noted"


def test_a_rule_with_no_kind_is_rolled_or_noted_and_keeps_only_the_figures_it_quotes():
    scribe, cart = Scribe(1, RollKeys(1, {})), Unit(id="cart", name="Cart", type="cart")
    rule = Rule("own", "house", "", says="{unit} goes {far:.1f}, {how}")
    scribe.emit(rule, cart, far=2.5, how="fast", secret=7)
    scribe.begin_action()
    scribe.begin_action()
    scribe.roll(Sum(1, 6), rule, cart)
    scribe.emit(rule, cart, far=1, how="slowly")
    assert [(e.kind, e.action, e.figures) for e in scribe.entries()] == [
        ("noted", 1, {"far": 2.5}),
        ("rolled", 2, {"far": 1}),
    ]


def test_counts_and_kind_are_two_spellings_of_one_thing():
    shot = Rule("own", "house", "", counts="shot")
    assert (shot.kind, shot.saying("", "loss").kind, shot.saying("").kind) == (
        "attacked",
        "lost",
        "",
    )
    assert shot.saying("", kind="lost").counts == "loss"
    assert shot.saying("", kind="hurt").counts == ""
