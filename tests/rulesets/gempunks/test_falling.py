import pytest

from tests.rulesets.gempunks.tabletop import damaged, red, settle, table


def test_a_long_fall_takes_more_than_a_round():
    rig = damaged("skyship", "height = 1000", seed=1, generator=2)
    rig.turn()
    assert rig["a"].gone == "fallen"
    assert rig.cited("falling.fall")[:2] == ["Skyship falls 900 m.", "Skyship falls 100 m."]


@pytest.mark.parametrize(("cargo", "generator", "counted"), [(0, 2, 20), (40000, 0, 10)])
def test_a_fall_ends_on_the_peak_beneath(cargo, generator, counted):
    peak = '[[terrain]]\ntype = "peak"\nheight = 480\npoints = [[0, 0], [2000, 0], [1000, 2000]]'
    rig = table(red("skyship", f"cargo = {cargo}"), extra=peak, seed=1)
    rig["a"].parts["generator"] = generator
    settle(rig)
    while not rig["a"].gone:
        rig.step()
    assert rig["a"].height == 480
    assert any(f"counts as {counted} m" in line for line in rig.cited("falling.fall"))
