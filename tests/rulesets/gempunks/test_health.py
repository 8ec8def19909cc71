from tests.rulesets.gempunks.tabletop import red, settle, table


def test_a_wreck_slows_by_a_mode_each_round_and_then_sinks():
    rig = table(red("ship", 'mode = "all-out"'))
    rig["a"].wounds = 7
    settle(rig)
    for y, gone in ((850, None), (775, None), (775, "sunk")):
        rig.turn()
        assert (rig["a"].y, rig["a"].gone) == (y, gone)
    assert [entry.text for entry in rig.journal if entry.counts] == ["Ship is destroyed."]


def test_wrecks_can_be_made_to_vanish():
    rig = table(red("ship"), settings=["wrecks=vanish"])
    rig["a"].wounds = 7
    settle(rig)
    assert rig["a"].gone == "destroyed"
