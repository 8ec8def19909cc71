import pytest

from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.engine.state import Outcome
from fullsteam.play.edits import remove_unit, set_values
from fullsteam.rulesets.gempunks.rules.victory import scores
from tests.rulesets.gempunks.tabletop import armed, blue, ready, red, table


def changed(rig, change, *arguments):
    before = copy_of(rig.state)
    change(rig.state, *arguments)
    rig.rules.follow_edit(before, rig.state, rig._script)


def edit(rig, *settings):
    changed(rig, set_values, settings)


def test_angles_are_brought_within_a_circle():
    rig = table(armed("cannon"))
    edit(rig, "a.heading=-90", "a.mounts.1.facing=450", "a.pitch=350")
    assert (rig["a"].heading, rig["a"].mounts[0].facing, rig["a"].pitch) == (270, 90, -10)


def test_a_gunner_needs_a_mount_that_exists():
    with pytest.raises(BadInput, match="no mount 2"):
        edit(table(armed("cannon")), "a.crew.1.mount=2")


def test_a_creature_whose_wounds_are_corrected_is_alive_again():
    rig = table(red("human"), blue("human"))
    edit(rig, "b.crew.1.wounds=3")
    edit(rig, "b.crew.1.wounds=2")
    assert (rig["b"].is_lost, scores(rig.state)["red"]) == (True, 1)
    edit(rig, "b.crew.1.wounds=0")
    assert (rig["b"].gone, scores(rig.state)["red"]) == (None, 0)


@pytest.mark.parametrize("wrecks", ["coast", "vanish"])
def test_correcting_the_last_wreck_reopens_the_game(wrecks):
    rig = table(red("boat"), blue("boat"), settings=[f"wrecks={wrecks}"])
    edit(rig, "b.wounds=4")
    while not rig.outcome:
        rig.step()
    edit(rig, "b.wounds=1")
    assert (rig["b"].gone, rig["b"].wrecked) == (None, False)
    assert not isinstance(rig.rules.prompts(rig.state), Outcome)


def test_a_rowboat_whose_leak_is_corrected_is_afloat_again():
    rig = table(red("rowboat"), blue("boat"))
    edit(rig, "a.parts.lower-hull=1")
    rig.turn()
    assert (rig["a"].gone, rig["a"].height) == ("sunk", -5)
    edit(rig, "a.parts.lower-hull=0", "a.water=0")
    assert (rig["a"].gone, rig["a"].height) == (None, 0)


def test_correcting_a_piece_that_left_the_table_does_not_bring_it_back():
    rig = table(red("ship", y=20), blue("ship"))
    edit(rig, "a.wounds=1")
    rig.step({"move:a": "F30"})
    edit(rig, "a.wounds=0")
    assert rig["a"].gone == "left the table"


def test_a_creature_lost_aboard_comes_back_with_its_figure():
    rig = ready(red("boarder"), blue("carriage", y=997))
    rig.step({"board:a": "climb:b"}, dice="3 3")
    edit(rig, "b.crew.3.wounds=2")
    rig.step()
    edit(rig, "b.cargo=1")
    assert rig["a"].is_lost
    edit(rig, "b.crew.3.wounds=0")
    assert rig["a"].gone == "aboard Carriage"


def test_a_removed_prize_scores_for_nobody_and_ends_nothing():
    objective = '[[objectives]]\nside = "red"\ngoal = "capture"\nunit = "b"\npoints = 5\n'
    rig = table(red("boat"), blue("boat"), blue("boat", x=10, name="c"), extra=objective)
    edit(rig, "b.side=red", "b.seat=red")
    assert scores(rig.state) == {"red": 6, "blue": 0}
    changed(rig, remove_unit, "b")
    assert scores(rig.state) == {"red": 0, "blue": 0}
    rig.turn()
    assert rig.outcome is None


def test_a_creature_aboard_a_removed_vehicle_scores_for_nobody():
    rig = ready(red("human"), blue("carriage", y=997), blue("carriage", x=10, name="c"))
    rig.step({"board:a": "climb:b"}, dice="1")
    changed(rig, remove_unit, "b")
    rig.step()
    assert scores(rig.state) == {"red": 0, "blue": 0}
