import pytest

from fullsteam import BadInput, Illegal
from fullsteam.files.scenarios import mapless_game
from fullsteam.rulesets.pulp.model.dials import read_code
from fullsteam.rulesets.pulp.model.flights import Manoeuvre
from fullsteam.rulesets.pulp.show.aids import templates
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
        ("3L", -66.863, 161.421, -225),
        ("3P", 66.863, 161.421, 225),
        ("3E", -110, 110, -180),
        ("3R", 110, 110, 180),
        ("1S", 0, -80, 0),
        ("1A", -37.574, -90.711, 45),
        ("1D", 37.574, -90.711, -45),
        ("0B", 0, 0, -45),
        ("0N", 0, 0, 45),
    ],
)
def test_dial_figures_in_millimetres_for_a_40_mm_base(code, right, forward, turn):
    move = Manoeuvre(code, mapless_game("pulp").options.templates, 40 * MM)
    assert (move.right / MM, move.forward / MM, move.turn) == pytest.approx(
        (right, forward, turn), abs=1e-3
    )


def test_a_code_may_have_a_colour():
    assert [read_code(code) for code in ("2bw", "4KR", "0O", "3RR")] == ["2B", "4K", "0O", "3R"]


@pytest.mark.parametrize("code", ["0F", "0T", "0S", "1O", "F", "2X", "12F"])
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


def test_every_bearing_has_its_own_place_on_a_dial_and_a_template_on_paper():
    codes = "0O,0B,0N,1F,1S,1B,1A,1N,1D,3K,3L,3P,3E,3R"
    rig = table(unit("r", "eagle"), phase="dials", settings=[f"dials.eagle={codes}"])
    assert len(set(rig.prompts["dial:r"].input.layout)) == 14
    pieces = [piece.name for piece in templates(rig.state).pieces]
    assert pieces == ["1 straight", "1 bank", "3 straight", "3 bank", "3 turn"]
    rig.step({"dial:r": "1S"})
    assert (rig["r"].y, rig["r"].speed) == pytest.approx((50 + 80 * MM, 80 * MM))


def test_a_unit_that_starts_aboard_needs_no_place_of_its_own():
    rig = table(unit("rc", "american-carrier"), unit("r", "rocketeer", 0, 0, aboard="rc"))
    assert rig["r"].host == "rc"
    assert abs(rig["r"].x - 50) < 2
    assert abs(rig["r"].y - 50) < 6
