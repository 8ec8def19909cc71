import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import armed, blue, ready

BROADSIDE_ON = "heading = 90"


def test_a_guard_shoots_once_at_what_crosses_its_cone():
    passer = blue("boat", f'{BROADSIDE_ON}, mode = "fast"', x=900, y=970)
    rig = ready(armed("autogun"), passer)
    rig.step({"fire-1:a": "guard:0"})
    rig.step({"move:b": "F200"}, dice="1")
    assert len(rig.cited("guard-shot")) == len(rig.cited("rate-of-fire")) == 1
    assert (rig["b"].x, rig["a"].mounts[0].guard) == (pytest.approx(1100), None)


def test_a_guard_shoots_at_what_acts_in_its_cone_but_not_outside_it():
    for cone, shots in ((0, 1), (90, 0)):
        rig = ready(
            armed("autogun"),
            blue("boat", 'mounts = [{ weapon = "ballista", facing = 180 }]', y=800),
            seed=1,
        )
        rig.turn({"fire-1:a": f"guard:{cone}"})
        assert len(rig.cited("guard-shot")) == shots


def test_a_heavy_weapon_cannot_guard():
    with pytest.raises(Illegal, match="Heavy"):
        ready(armed("cannon"), blue("boat")).step({"fire-1:a": "guard"})
