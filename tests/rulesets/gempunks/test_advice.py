"""Orders come with plain defaults, and only advice makes them wise."""

import pytest

from fullsteam.engine.paths import length_of
from tests.rulesets.gempunks.tabletop import armed, blue, ready, red, table


def plain(rig):
    return {prompt.id: prompt for prompt in rig.rules.prompts(rig.state)}


def test_a_gunner_holds_fire_until_advised_of_a_shot():
    rig = ready(armed("cannon"), blue("boat"))
    assert plain(rig)["fire-1:a"].default == "hold"
    assert rig.prompts["fire-1:a"].default.startswith("b:")


def test_a_move_is_the_least_until_advised_to_go_flat_out_after_changing_up():
    rig = table(red("ship", 'mode = "fast"'))
    bare, advised = plain(rig)["move:a"], rig.prompts["move:a"]
    assert (length_of(bare.default), bare.routine) == (75, False)
    assert (length_of(advised.default), advised.routine) == (150, True)


@pytest.mark.parametrize(("other", "who"), [("boat", "Boat tries"), ("steamship", "try")])
def test_a_driver_is_advised_to_ram_only_what_is_worth_it(other, who):
    rig = table(red("steamship"), blue(other, "heading = 180", y=950), seed=1)
    rig["b"].speed = 100
    rig.step({"move:a": "F100"})
    [line] = rig.cited("avoiding")
    assert f"{who} to avoid it" in line
