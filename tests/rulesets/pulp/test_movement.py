import pytest

import fullsteam
from fullsteam import BadInput, Illegal
from fullsteam.rulesets.pulp.dials import read_code
from fullsteam.rulesets.pulp.flights import Manoeuvre
from tests.rulesets.pulp.sky import MM, offered, table, unit


@pytest.mark.parametrize(
    ("code", "right", "forward", "turn"),
    [
        ("0O", 0, 0, 0),
        ("1F", 0, 80, 0),
        ("5F", 0, 240, 0),
        ("4K", 0, 200, 180),
        ("1N", 37.574, 90.711, 45),
        ("1B", -37.574, 90.711, -45),
        ("2N", 52.218, 126.066, 45),
        ("3N", 66.863, 161.421, 45),
        ("1Y", 55, 55, 90),
        ("2Y", 82.5, 82.5, 90),
        ("3T", -110, 110, -90),
    ],
)
def test_dial_figures_in_millimetres_for_a_40_mm_base(code, right, forward, turn):
    move = Manoeuvre(code, fullsteam.load_game("pulp/dogfight").options.templates, 40 * MM)
    assert (move.right / MM, move.forward / MM, move.turn) == pytest.approx(
        (right, forward, turn), abs=1e-3
    )


def test_a_code_may_have_a_colour():
    assert [read_code(code) for code in ("2bw", "4KR", "0O")] == ["2B", "4K", "0O"]


@pytest.mark.parametrize("code", ["0F", "1O", "F", "2X", "12F"])
def test_nonsense_is_not_a_code(code):
    with pytest.raises(BadInput, match="not a dial code"):
        read_code(code)


def test_all_move_together_and_overlap_is_only_contact():
    rig = table(unit("r", "eagle", 50, 50, 90), unit("b", "eagle", 56, 50, 270), phase="dials")
    rig.step({"dial:r": "1F", "dial:b": "1F"})
    assert (rig["r"].x, rig["b"].x) == pytest.approx((50 + 80 * MM, 56 - 80 * MM))
    assert offered(rig, "melee:r") == ["hold", "b"]


def test_a_carrier_moves_from_centre_to_centre_and_carries_its_riders():
    rig = table(
        unit("rc", "american-carrier"), unit("r", "rocketeer", y=47, aboard="rc"), phase="dials"
    )
    rig.step({"dial:rc": "2F", "dial:r": "stay"})
    assert (rig["rc"].y, rig["r"].y) == pytest.approx((50 - 80 * MM, 47 - 80 * MM))
    rig.turn()
    rig.step({"dial:r": "1F"})
    assert (rig["r"].host, rig.cited("templates")) == (None, ["r launches from rc."])


def test_only_what_is_on_the_dial_may_be_flown():
    with pytest.raises(Illegal, match=r"r has no 1F on its dial.*house: pulp.movement.templates"):
        table(unit("r", "stukasaur"), phase="dials").step({"dial:r": "1F"})


def test_a_unit_off_the_table_neither_fires_nor_is_a_target():
    rig = table(unit("r", "rocketeer", 50, 1), unit("b", "rocketeer", 52, 8), phase="dials")
    rig.turn({"dial:r": "1F", "dial:b": "1F"})
    assert (rig["r"].gone, rig.state.turn, rig.cited("to-hit")) == ("withdrawn", 2, [])
    assert rig.cited("table-edge") == ["r leaves the table."]


def test_taking_the_default_dial_keeps_a_unit_on_the_table():
    rig = table(unit("r", "stukasaur", 50, 20), phase="dials")
    assert rig.prompts["dial:r"].default == "3F"
    while not rig.outcome:
        rig.turn()
    assert rig["r"].gone is None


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
