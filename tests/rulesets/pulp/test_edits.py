"""A game master's edits either take lasting effect or are refused with a reason."""

import pytest
from msgspec import to_builtins

import fullsteam
from fullsteam import BadInput, Match
from fullsteam.engine.paths import pose_of


@pytest.fixture
def match():
    with Match.start(fullsteam.load_game("pulp/carrier-strike"), 1) as match:
        match.seat({"all": "random"})
        yield match


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("liberty-belle.crew=4", "lists the wounds of each living figure"),
        ("stuka-1.crew=0,0", "cannot have a crew of 2"),
        ("rocket-1.wounds=1", "cannot be hurt in that way"),
        ("stuka-1.damage=1", "cannot be hurt in that way"),
        ("rocket-1.errand=setting", "without a `host`"),
        ("liberty-belle.host=rocket-6", "cannot ride on what it carries"),
        ("rocket-1.foe=nobody", "unknown unit"),
        ("rocket-1.flag=swiss", "rocket-1.flag: unknown side"),
        ("rocket-1.side=germans", "side and its seat together"),
        ("rocket-1.speed=-1", "at least 0"),
        ("rocket-1.type=rocketer", "Did you mean 'rocketeer'"),
        ("scenario.objectives.1.side=swiss", "unknown side"),
        ("scenario.objectives.1.unit=nobody", "unknown unit"),
    ],
)
def test_a_senseless_edit_is_refused(match, edit, reason):
    before = match.state
    with pytest.raises(BadInput, match=reason):
        match.edit(edit)
    assert match.state is before


@pytest.mark.parametrize(
    ("edit", "fate", "rule"),
    [
        ("stuka-1.wounds=3", "killed", "pulp.wounds.dinosaurs"),
        ("stuka-1.crew=", "killed", "pulp.wounds.dead-pilot"),
        ("stuka-1.x=500", "withdrawn", "pulp.movement.table-edge"),
    ],
)
def test_an_edit_has_its_consequences_at_once(match, edit, fate, rule):
    match.edit(edit)
    assert (match.state.units["stuka-1"].gone, match.journal()[-1].rule) == (fate, rule)


@pytest.mark.parametrize("name", ["rocket-6", "stuka-2", "graf-orlok"])
def test_no_edit_of_any_field_crashes_or_wedges_the_game(match, name):
    for field, old in to_builtins(match.state.units[name]).items():
        figures = isinstance(old, int | float)
        for value in ("0", "3", "999") if figures else ("", "fafnir", "cavemouth", "large-bomb"):
            try:
                match.edit(f"{name}.{field}={value}")
            except BadInput:
                continue
            if match.can_undo:
                match.advance(1)
                assert (match.turn, bool(match.scene().tokens)) == (2, True), (field, value)
                match.undo()


def test_an_edit_outlasts_a_move_and_a_reopening(tmp_path):
    path = tmp_path / "game.fullsteam"
    with Match.start(
        fullsteam.load_game("pulp/carrier-strike", (), ["zeppelin_bonus=off"]), 1
    ) as match:
        match.seat({"all": "tactical"})
        match.save_as(path)
        match.edit("graf-orlok.damage=4")
        match.advance(1)
    with Match.open(path) as match:
        match.seat(real_dice=["all"])
        match.rule("bomb", ["bomb=small", "target=graf-orlok"])
        match.roll("8")
        match.step()
        match.step()
        lines = [entry.text for entry in match.journal()]
        assert match.state.units["graf-orlok"].damage == 5
        assert lines[0] == "The game master changes Graf Orlok's hull damage from 0 to 4."
        assert any(line.startswith("Graf Orlok withdraws") for line in lines)


def scores(match):
    return set(match.scene().scores.values())


def test_a_heading_is_kept_within_a_circle(match):
    match.edit("stuka-1.heading=450", "stuka-2.heading=-90")
    assert [match.state.units[name].heading for name in ("stuka-1", "stuka-2")] == [90, 270]


def test_riders_move_and_turn_with_their_carrier(match):
    carrier = match.state.units["liberty-belle"]
    match.edit(f"rocket-6.x={carrier.x}", f"rocket-6.y={carrier.y - 3}")  # On its bow.
    match.edit("liberty-belle.x=40", "liberty-belle.y=30", "liberty-belle.heading=180")
    assert pose_of(match.state.units["rocket-6"]) == pytest.approx((40, 33, 270))
    match.edit("liberty-belle.x=20", "rocket-6.heading=0")
    assert pose_of(match.state.units["rocket-6"]) == pytest.approx((20, 33, 0))


def test_a_rider_moved_off_the_deck_has_left_it_and_one_put_aboard_is_on_it(match):
    match.edit("rocket-6.x=40")
    assert (match.state.units["rocket-6"].x, match.state.units["rocket-6"].host) == (40, None)
    match.edit("rocket-6.host=liberty-belle")
    assert abs(match.state.units["rocket-6"].x - match.state.units["liberty-belle"].x) < 6


@pytest.mark.parametrize(
    ("mistake", "correction"),
    [
        ("stuka-1.wounds=3", "stuka-1.wounds=1"),
        ("stuka-1.crew=", "stuka-1.crew=1"),
        ("rocket-1.crew=", "rocket-1.crew=0"),
        ("rocket-1.crew=", "rocket-1.gone="),
        ("liberty-belle.damage=10", "liberty-belle.damage=0"),
        ("liberty-belle.x=500", "liberty-belle.x=20"),
    ],
)
def test_correcting_what_lost_a_unit_brings_it_back_with_all_aboard(match, mistake, correction):
    def crews():
        return {model.id: len(model.crew) for model in match.state.in_play()}

    before, level = crews(), scores(match)
    match.edit(mistake)
    assert mistake.partition(".")[0] not in crews()
    match.edit(correction)
    assert (crews(), scores(match)) == (before, level)
    assert match.state.units["rocket-6"].host == "liberty-belle"


def test_an_edit_that_leaves_wounds_fatal_revives_nobody(match):
    match.edit("stuka-1.wounds=5")
    match.edit("stuka-1.wounds=3", "stuka-1.name=Late")
    assert match.state.units["stuka-1"].gone == "killed"
    assert sum("dies" in entry.text for entry in match.journal()) == 1


def test_a_flyer_that_changes_sides_is_no_captive(match):
    level = scores(match)
    match.edit("rocket-1.side=germans", "rocket-1.seat=germans")
    assert (match.state.units["rocket-1"].captured, scores(match)) == (False, level)


def test_more_turns_reopen_a_finished_game(match):
    match.edit("scenario.turns=1")
    match.advance()
    assert match.outcome.reason.startswith("Time is up")
    match.edit("scenario.turns=3")
    assert (match.outcome, match.turn) == (None, 2)
