"""What each event is, whom it befalls, and which action it belongs to."""

from itertools import groupby

import pytest

import fullsteam
from tests.rulesets.pulp.sky import table, unit


def actions(rig):
    """The kinds and units of each action's events."""
    return [
        [(entry.kind, entry.unit) for entry in entries]
        for _, entries in groupby(rig.journal, key=lambda entry: entry.action)
    ]


def test_each_move_is_an_action_with_all_that_it_causes():
    rig = table(unit("r", "eagle", 50, 1), unit("b", "eagle"), phase="dials", reserves=False)
    rig.step({"dial:r": "1F", "dial:b": "1F"})
    assert actions(rig) == [[("moved", "r"), ("lost", "r")], [("moved", "b")]]


@pytest.mark.parametrize(
    ("target", "faces", "kind", "figures"),
    [
        ("rocketeer", "4", "fault", {}),
        ("rocketeer", "6", "fault", {}),
        ("rocketeer", "8", "hurt", {}),
        ("rocketeer", "10", "lost", {}),
        ("stukasaur", "4", "fault", {}),
        ("stukasaur", "6", "hurt", {"wounds": 1, "fatal": 3, "home": False}),
        ("stukasaur", "9", "hurt", {"pilot": True}),
        ("eagle", "6", "hurt", {"wounds": 1, "fatal": 3, "home": False}),
        ("large-carpet", "8", "hurt", {"lost": 2, "left": 4}),
        ("german-carrier", "5", "fault", {"guns": 1}),
        ("carpet-carrier", "10", "hurt", {"damage": 1, "fatal": 3, "withdraws": False}),
    ],
)
def test_a_hit_befalls_its_target_and_names_the_culprit(target, faces, kind, figures):
    rig = table(unit("r", "stukasaur", 50, 65), unit("b", target), phase="aim")
    rig.step(dict.fromkeys(rig.prompts, "hold") | {"fire:r": "lmg:b"})
    rig.step(dice=f"8 1 1 {faces}")
    assert actions(rig) == [[("attacked", "r"), ("rolled", "r"), (kind, "b")]]
    assert (rig.journal[-1].by, rig.journal[-1].figures) == ("r", figures)


def test_each_melee_is_an_action_and_a_carpet_answers_for_its_monkeys():
    rig = table(unit("r", "small-carpet"), unit("b", "eagle", 56))
    rig.turn({"melee:r": "b"}, "9 9 1 5 5 5")
    assert actions(rig) == [
        [("noted", "r")],
        [("attacked", "r-troop"), ("lost", "b"), ("noted", "r-troop"), ("hurt", "r-troop")],
        [("moved", "r-troop")],
    ]
    assert [entry.by for entry in rig.journal if entry.by] == ["r", "b"]


def test_charges_that_go_off_together_are_separate_actions():
    rig = table(unit("r", "rocketeer", 52), unit("r2", "rocketeer", 48), unit("b", "cavemouth"))
    rig.turn({"fire:r": "satchel:b", "fire:r2": "satchel:b"})
    assert actions(rig) == [[("moved", "r")], [("moved", "r2")]]
    rig.turn(dice="4 6")
    assert actions(rig)[-2:] == [
        [("attacked", "r"), ("rolled", "r"), ("hurt", "b")],
        [("attacked", "r2"), ("rolled", "r2"), ("lost", "b")],
    ]


def test_a_refit_mends():
    rig = table(unit("rc", "german-carrier"), unit("r", "rocketeer", aboard="rc"), phase="end")
    rig["r"].errand = "refitting"
    rig.step()
    assert actions(rig) == [[("mended", "r")]]


def harm(model):
    """Wounds and damage, and the wounds that its crew can still take: a death counts as many."""
    return model.wounds + model.damage + sum(model.crew) - 2 * len(model.crew)


@pytest.mark.parametrize("scenario", ["mibutt-island", "carrier-strike"])
def test_no_model_is_hurt_in_a_fight_without_an_event(scenario):
    hurts = 0
    with fullsteam.Match.start(fullsteam.load_game(f"pulp/{scenario}"), 1) as match:
        match.seat({"all": "tactical"})
        while not match.outcome:
            before, lines = match.state, len(match.journal())
            match.step()
            if before.phase in ("bombs", "fire", "melee"):
                told = {e.unit for e in match.journal()[lines:] if e.kind in ("hurt", "lost")}
                hurt = {m.id for m in before.in_play() if harm(match.state.units[m.id]) > harm(m)}
                assert hurt <= told
                hurts += len(hurt)
        scored = [entry for entry in match.journal() if entry.kind == "scored"]
        assert [entry.figures["score"] for entry in scored] == list(match.outcome.scores.values())
    assert hurts > 5
