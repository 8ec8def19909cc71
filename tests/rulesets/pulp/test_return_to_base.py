from tests.rulesets.pulp.sky import offered, table, unit


def homeward(kind, *settings):
    rig = table(
        unit("rc", "american-carrier"),
        unit("r", kind, 58, 50, 270),
        phase="dials",
        settings=settings,
    )
    rig["r"].errand, rig["r"].guns = "returning", 0
    return rig


def test_a_turn_at_home_restores_gear_but_not_wounds():
    rig = homeward("rocketeer")
    rig["r"].crew = [1]
    assert "dial:r" not in rig.prompts
    rig.turn({"dial:rc": "0O"})
    assert (rig["r"].host, rig["r"].guns, "dial:r" in rig.prompts) == ("rc", 0, False)
    rig.turn()
    assert (rig["r"].guns, rig["r"].crew, offered(rig, "dial:r")[0]) == (1, [1], "stay")
    assert rig.cited("refit") == ["r is refitted, and may launch."]


def test_a_twice_wounded_beast_stays_home():
    rig = homeward("eagle")
    rig["r"].wounds = 2
    rig.turn({"dial:rc": "0O"})
    rig.turn()
    assert "r lands on rc, and is too hurt to fly again." in rig.cited("return")
    assert "dial:r" not in rig.prompts


def test_by_the_switch_a_returning_unit_is_removed():
    rig = homeward("rocketeer", "return_to_base=remove")
    rig.state.phase = "aim"
    rig.turn()
    assert rig["r"].gone == "withdrawn"


def test_with_no_home_a_unit_leaves_by_its_own_edge_and_can_be_shot_but_not_shoot():
    rig = table(unit("r", "rocketeer", 4, 50, 270), unit("b", "rocketeer", 12, 50))
    rig["r"].errand = "returning"
    assert (offered(rig, "fire:b"), "fire:r" in rig.prompts) == (["smg:r", "hold"], False)
    rig.turn({"fire:b": "hold"})
    rig.step()
    assert (rig["r"].gone, rig["r"].x < 0) == ("withdrawn", True)


def test_a_withdrawing_carrier_fires_but_launches_nothing_and_takes_its_riders_along():
    rig = table(
        unit("rc", "german-carrier", 4, 50, 270),
        unit("r", "eagle", 4, 50, aboard="rc"),
        unit("b", "wing-kong", 4, 60),
        phase="dials",
    )
    rig["rc"].damage = 5
    assert {"dial:rc", "dial:r"}.isdisjoint(rig.prompts)
    rig.until("fire:rc", {"dial:b": "0O"})
    rig.turn({"fire:rc": "hold"})
    rig.step()
    assert (rig["rc"].gone, rig["r"].gone) == ("withdrawn", "withdrawn")
    assert rig.cited("withdraw") == ["rc withdraws (2F)."] * 2
