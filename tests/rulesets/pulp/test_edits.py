"""A game master's edits either take lasting effect or are refused with a reason."""

import pytest
from msgspec import to_builtins

import fullsteam
from fullsteam import BadInput, Match


@pytest.fixture
def match():
    with Match.start(fullsteam.load_game("pulp/carrier-strike"), 1) as match:
        match.seat({"all": "random"})
        yield match


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("liberty-belle.crew=4", "lists the wounds of each living figure"),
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
        assert lines[0] == "The game master changes Graf Orlok's damage from 0 to 4."
        assert any(line.startswith("Graf Orlok withdraws") for line in lines)
