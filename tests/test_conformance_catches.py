"""Each conformance check fails on a rule set with the very fault that it is there for."""

import dataclasses
import itertools

import pytest
from msgspec import structs

from fullsteam.engine import playouts
from fullsteam.engine.rules import Rule
from fullsteam.rulesets import pulp, steam
from fullsteam.testing import CHECKS, conformance

SOUND, HUNT = pulp.RULES, steam.RULES
TICKS = itertools.count()


def never_ending(state, orders, ctx):
    return None


def citing_an_unwritten_rule(state, orders, ctx):
    ctx.emit(Rule("pulp.unwritten", "house", "", says="Something happens"))
    SOUND.apply(state, orders, ctx)


def remembering_outside_the_state(state, orders, ctx):
    state.units["red-1"].until = next(TICKS)
    SOUND.apply(state, orders, ctx)


def drawing_changes_the_state(view):
    view.units["red-1"].until += 1
    return SOUND.scene(view)


def asking_the_dead(state):
    units = {key: structs.replace(unit, gone=None) for key, unit in state.units.items()}
    return SOUND.prompts(structs.replace(state, units=units))


def checking_leaves_a_mark(view, order, pending):
    view.units[order.prompt.unit].until += 1
    SOUND.check(view, order, pending)


def ignoring_a_roll_that_matters():
    damage = Rule("pulp.damage.damage-table", "source", "")
    return [dataclasses.replace(SOUND.procedures[0], unread=(damage,))]


def advising_on_half(state, prompts):
    return prompts[::2]


def hiding_nothing(state, seat):
    return state


def leaving_the_scenario_whole(state, seat):
    return structs.replace(HUNT.view(state, seat), scenario=state.scenario)


def counting_the_hidden(state, seat):
    return structs.replace(HUNT.view(state, seat), pace=float(len(state.units)))


def guessing_in_plain_sight(view, draws):
    view.units["red-1"].wounds += 1


FAULTS = [
    (conformance.every_bot_plays_legally_to_the_end, {"advise": advising_on_half}, "Advice"),
    (conformance.any_position_can_be_played_on, {"guess": guessing_in_plain_sight}, "A guess"),
    (conformance.every_bot_plays_legally_to_the_end, {"apply": never_ending}, "never ends"),
    (conformance.every_bot_plays_legally_to_the_end, {"apply": citing_an_unwritten_rule}, "book"),
    (conformance.everything_can_be_shown, {"scene": drawing_changes_the_state}, "changed it"),
    (
        conformance.reopening_at_every_step_changes_nothing,
        {"apply": remembering_outside_the_state},
        None,
    ),
    (
        conformance.typed_faces_reproduce_a_seeded_game,
        {"apply": remembering_outside_the_state},
        None,
    ),
    (conformance.a_refused_order_changes_nothing, {"check": lambda *_: None}, "for an order"),
    (conformance.a_refused_order_changes_nothing, {"check": checking_leaves_a_mark}, None),
    (conformance.a_sealed_order_shows_to_no_other_seat, {"check": checking_leaves_a_mark}, None),
    (conformance.units_can_be_removed_at_any_step, {"prompts": asking_the_dead}, None),
    (
        conformance.procedures_roll_what_their_odds_list,
        {"procedures": ignoring_a_roll_that_matters()},
        None,
    ),
]


@pytest.mark.parametrize(("check", "fault", "message"), FAULTS)
def test_a_check_catches_its_fault(monkeypatch, check, fault, message):
    monkeypatch.setattr(pulp, "RULES", dataclasses.replace(SOUND, **fault))
    monkeypatch.setattr(playouts, "MOST_STEPS_A_TURN", 100)
    with pytest.raises(AssertionError, match=message):
        check("pulp/dogfight")


LEAKS = [
    (conformance.a_view_shows_no_secret_roll, hiding_nothing, "raptor-valley"),
    (conformance.a_view_shows_no_secret_roll, counting_the_hidden, "back-for-tea"),
    (conformance.a_view_shows_no_hidden_unit, counting_the_hidden, "stampede"),
    (conformance.a_view_shows_no_hidden_unit, leaving_the_scenario_whole, "raptor-valley"),
    (conformance.what_is_spotted_was_hidden, hiding_nothing, "stampede"),
]


@pytest.mark.parametrize(("check", "view", "hunt"), LEAKS)
def test_a_check_catches_its_leak(monkeypatch, check, view, hunt):
    monkeypatch.setattr(steam, "RULES", dataclasses.replace(HUNT, view=view))
    with pytest.raises(AssertionError, match="shows to"):
        check(f"steam/{hunt}")


IN_SET_ORDER = """
from fullsteam.engine.state import State
State.in_play = lambda s: [s.units[key] for key in set(s.units) if not s.units[key].gone]
"""


def test_the_hash_seed_check_catches_set_order(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(IN_SET_ORDER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(AssertionError):
        conformance.the_hash_seed_does_not_matter("pulp/dogfight")


def test_every_check_has_a_fault_here():
    tried = {check for check, *_ in [*FAULTS, *LEAKS]} | {conformance.the_hash_seed_does_not_matter}
    assert tried == set(CHECKS) - {conformance.all_that_holds_with_miniatures}
