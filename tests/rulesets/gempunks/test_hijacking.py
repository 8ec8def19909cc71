import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import at_post, blue, hint, offered, ready, red, table, wall

GANG = 'crew = [{ post = "fighter", type = "boarder", count = 2 }]'
GUARDED = 'crew = [{ post = "fighter", weapon = "arbalest" }]'


def alongside(more="", prize="large-carriage"):
    return ready(red("carriage", GANG), blue(prize, more, x=1005, y=1000))


def test_a_hijack_must_hit_gd_and_be_able_to_wound():
    rig = alongside()
    rig.step({"board:a": "climb:b"}, dice="2  3 2")
    assert [f.hold for f in rig["b"].crew if f.side] == ["riding", "riding"]
    rig.step()
    assert "raid-red:b" not in rig.prompts  # They have had their action this round.


def test_boarders_get_in_beat_the_driver_and_take_the_vehicle():
    rig = alongside()
    rig.turn({"board:a": "climb:b stay"}, dice="3 3")
    assert (rig["b"].side, rig["b"].wounds) == ("blue", 0)
    assert len(at_post(rig["a"], "fighter")) == 1
    rig.turn({"raid-red:b": "storm"}, dice="2 1")
    assert (rig["b"].side, rig["b"].seat) == ("red", "red")
    assert rig.outcome.scores == {"red": 1, "blue": 0}


def test_defenders_strike_first_and_fight_on_when_the_vehicle_is_taken():
    rig = alongside(GUARDED)
    rig.turn({"board:a": "climb:b stay"}, dice="3 3  1")
    rig.turn(dice="1  2 1")
    assert [f.side for f in at_post(rig["b"], "fighter")] == ["blue"]
    assert rig.outcome is None
    rig.turn({"raid-blue:b": "storm"}, dice="6 4 6 6")
    assert rig["b"].side == "blue"


def test_deckhands_called_to_arms_attack_together_and_leave_the_sails():
    rig = ready(red("boat", GANG), blue("boat", x=1008, y=1000))
    rig.step({"board:a": "climb:b stay"}, dice="1")
    rig.turn({"crew:b": "fight"}, dice="4 5  5 5  1 2")
    assert not [figure for figure in rig["b"].crew if figure.side]
    assert rig["b"].mode == "stopped"


def test_a_grappler_has_cover_and_can_force_a_way_in_later():
    rig = alongside(GUARDED)
    rig.turn({"board:a": "grapple:b"}, dice="3 3  1  4")  # The guard's 4 misses, at -1.
    assert [f.hold for f in rig["b"].crew if f.side] == ["grappling"]
    assert len(at_post(rig["a"], "fighter")) == 1
    rig.turn(dice="1  3 3")
    assert [f.hold for f in rig["b"].crew if f.side] == ["inside"]


def test_only_what_is_in_contact_can_be_boarded():
    rig = ready(red("carriage", GANG), blue("carriage", x=1005.1, y=1000))
    with pytest.raises(Illegal, match=r"3\.1 m away, and must be within 3"):
        rig.step({"board:a": "climb:b"})


def test_the_weight_of_boarders_can_break_a_carriage():
    rig = alongside("cargo = 100", "carriage")
    rig.step({"board:a": "climb:b"})
    assert rig["b"].wrecked


def test_a_creature_walks_up_climbs_on_and_steps_off_as_itself():
    rig = table(red("boarder", 'name = "The Hero"'), blue("carriage", y=987))
    rig.turn({"move:a": "F10", "board:a": "climb:b"})
    assert rig["a"].gone == "aboard Carriage"
    rig.turn({"raid-red:b": "dismount"})
    assert (rig["a"].gone, list(rig.state.units)) == (None, ["a", "b"])


def test_friends_can_shoot_boarders_off():
    archer = blue("human", 'weapon = "arbalest"', x=1030, name="c", y=1000)
    rig = ready(red("carriage", GANG), blue("carriage", x=1005, y=1000), archer)
    rig.until("fire-arbalest:c", {"board:a": "climb:b stay"}, dice="1")
    assert [o for o in offered(rig, "fire-arbalest:c") if o.startswith("b:")] == ["b:boarder"]


def test_the_preview_gives_a_partys_odds():
    alone = 3 / 6 * 4 / 6 + 1 / 6 * (4 / 6 + 2 / 6 * 4 / 6)
    assert hint(alongside(), "board:a", "climb:b")["kept out"] == pytest.approx((1 - alone) ** 2)


@pytest.mark.parametrize(("how", "dice", "aboard"), [("climb", "1", 0), ("grapple", "3 3", 1)])
def test_a_crash_throws_off_a_rider_but_not_a_grappler(how, dice, aboard):
    rig = ready(
        red("carriage", GANG), blue("large-carriage", x=1005, y=1000), extra=wall("rock", 990)
    )
    rig.step({"board:a": f"{how}:b stay"}, dice=dice)
    rig.step({"move:b": "F20"}, dice="1 1")
    assert len([figure for figure in rig["b"].crew if figure.side]) == aboard
    assert len(rig.state.in_play()) == 3 - aboard


@pytest.mark.parametrize(("blow", "wounds"), [("3", 0), ("4 1", 1)])
def test_a_defender_who_strikes_through_a_port_can_be_struck_back_in_total_cover(blow, wounds):
    rig = alongside(GUARDED)
    rig.turn({"board:a": "climb:b stay"}, dice="1  1")
    rig.turn({"raid-red:b": "fight"}, dice=f"1  {blow}")
    assert at_post(rig["b"], "fighter")[0].wounds == wounds


def test_a_creature_that_falls_aboard_a_vehicle_is_lost_and_scored():
    rig = table(red("human"), blue("carriage", GUARDED, y=987))
    rig.turn({"move:a": "F10", "board:a": "climb:b"}, dice="4 4")
    assert rig["a"].gone == "out of the fight"
    assert rig.outcome.scores == {"red": 0, "blue": 1}


def test_a_helm_on_deck_needs_no_forced_entry():
    rig = ready(red("boat", 'crew = [{ post = "fighter" }]'), blue("ship", x=1015, y=1000))
    rig.step({"board:a": "climb:b"}, dice="4 5")
    assert not rig.cited("boarding.hijack")
    assert rig["b"].side == "red"
