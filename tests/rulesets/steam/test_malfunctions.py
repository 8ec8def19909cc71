from fractions import Fraction

import icepool
import pytest

from fullsteam.engine.errors import Illegal
from fullsteam.rulesets.steam.model.courses import this_turn
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.model.table import gap_between
from tests.rulesets.steam.hunt import CREW, Hunt, animal, case, chances, crewed, patch, vehicle

IDLE = {"crew:tank": "carry-on"}


def broken(chart, rule, turns, *parts, settings=(), **dice):
    """A hunt in which the fault has just struck, and the crew is waiting for orders."""
    hunt = Hunt(*(parts or [crewed()]), settings=settings)
    faces = {"chart": str(chart), f"malfunctions.{rule}": str(turns or "")}
    hunt.step(dice=faces | {key.replace("_", "-"): face for key, face in dice.items()})
    return hunt


@pytest.mark.parametrize(
    ("low", "high", "fault", "more"),
    [
        ("01", "60", "none", ""),
        ("61", "65", "steering", "4"),
        ("66", "70", "reverse", "4"),
        ("71", "75", "low-steam", "4"),
        ("76", "80", "boiler-leak", "4"),
        ("81", "85", "gun-jam", "4"),
        ("86", "90", "track", "4 6"),
        ("91", "95", "piston", "4"),
        ("96", "98", "safety-valve", "4"),
        ("99", "00", "boom", ""),
    ],
)
def test_both_ends_of_each_row_of_the_chart(low, high, fault, more):
    for face in (low, high):
        result = case("malfunction").resolve(f"{face} {more}").result
        assert (result.fault, result.turns) == (fault, 4 if more else 0)


def test_low_steam_stops_it_and_nothing_is_rolled_until_the_turn_after():
    hunt = broken(71, "low-steam", 2)
    hunt.play(chart=None)
    hunt.play(chart=None)
    assert (hunt["tank"].fault, hunt.cited("driving.speed")) == (None, [])
    hunt.play({"drive:tank": "F1"})


def test_an_empty_vehicle_does_not_roll_and_by_the_switch_nor_does_a_parked_one():
    hunt = Hunt(crewed(), vehicle("van", x=10), settings=["roll_when_parked=false"])
    hunt.play({"drive:tank": "F1"}, chart=None)
    hunt.play()
    hunt.play(chart=None)


@pytest.mark.parametrize(("on", "back"), [("F1", "B1"), ("B1", "F1")])
def test_jammed_steering_keeps_a_vehicle_going_the_same_way_even_after_a_halt(on, back):
    hunt = Hunt(crewed())
    hunt.play({"drive:tank": on}, speed=3)
    hunt.play(chart=61, steering=2)
    prompt = hunt.until("drive:tank", dice={"speed": "3"})
    with pytest.raises(Illegal, match="locked-heading"):
        hunt.step({"drive:tank": back})
    behind = 40 if on == "F1" else 20
    assert this_turn(hunt.rules.route(hunt.state, prompt, 30, behind, 0)) == ()
    hunt.turn({"drive:tank": on})
    hunt.play()
    hunt.play({"drive:tank": back}, speed=3)
    assert hunt.where("tank") == (30, 29 if on == "F1" else 31, 0)


def test_jammed_steering_forbids_pivots_but_lets_it_set_off_either_way():
    hunt = broken(61, "steering", 1)
    hunt.until("drive:tank", dice={"speed": "3"})
    with pytest.raises(Illegal, match=r"malfunctions\.steering"):
        hunt.step({"drive:tank": "L5 F1"})
    hunt.turn({"drive:tank": "B3"})
    assert (hunt.where("tank"), hunt["tank"].fault) == ((30, 33, 0), None)


def test_jammed_gears_reverse_at_once_by_the_whole_roll_and_need_a_halt_after():
    hunt = Hunt(crewed())
    hunt.play({"drive:tank": "F2"}, speed=2)
    hunt.play(chart=66, speed=5, reverse=2)
    assert hunt.where("tank") == (30, 33, 0)
    hunt.until("drive:tank", dice={"speed": "4"})
    for path in ("B3", "F4", "F0", "R135 B1", "R1 L1 R1 L1"):
        with pytest.raises(Illegal, match="runaway"):
            hunt.step({"drive:tank": path})
    hunt.turn({"drive:tank": "R90 B2"})
    assert hunt.where("tank") == (28, 33, 90)
    hunt.to_drive(3)
    with pytest.raises(Illegal, match="halt"):
        hunt.step({"drive:tank": "F1"})


def test_a_runaway_steers_clear_by_default_but_bogs_with_nobody_at_the_controls():
    swamp = patch("swamp", 29, 34, 31, 36)
    steered, abandoned = (broken(66, "reverse", 3, crewed(), swamp) for _ in range(2))
    steered.play(chart=None, speed=5)
    abandoned.play({"crew:tank": "all-out"}, chart=None, speed=5)
    assert (steered["tank"].fate, abandoned["tank"].fate) == (None, "bogged")


def test_a_runaway_is_stopped_by_a_steep_slope():
    hunt = broken(66, "reverse", 3, crewed(), patch("steep", 20, 34, 40, 36))
    hunt.play({"drive:tank": "B6"}, chart=None, speed=6)
    assert hunt.where("tank") == (30, 32.7, 0)


def test_a_leak_puts_the_crew_out_until_a_move_after_it_clears():
    hunt = broken(76, "boiler-leak", 2)
    for _ in range(2):
        assert not crew_of(hunt.state, hunt["tank"])
        assert "crew:tank" not in hunt.prompts
        hunt.play(chart=None)
    hunt.play(chart=None)
    assert [(h.id, h.job) for h in crew_of(hunt.state, hunt["tank"])][:3] == [
        ("ann", "engineer"),
        ("bob", "gunner"),
        ("cat", "loader"),
    ]
    assert not hunt.cited("driving.speed")
    hunt.play({"drive:tank": "F1"})


@pytest.mark.parametrize("order", ["tank:stegosaurus", "traverse:90"])
def test_a_jammed_gun_neither_fires_nor_traverses_but_ports_do(order):
    hunt = broken(81, "gun-jam", 2, crewed(), animal("stegosaurus", 30, 22))
    hunt.until("fire:tank")
    with pytest.raises(Illegal, match="gun-jam"):
        hunt.step({"fire:tank": order})
    hunt.step({"fire:tank": "eve:stegosaurus"})
    assert len(hunt.cited("to-hit")) == 1


def test_a_vehicle_with_no_gun_ignores_a_jam():
    hunt = broken(81, "gun-jam", None, crewed(type="charabanc"))
    assert (hunt["tank"].fault, hunt.cited("nothing-to-jam")) == (None, ["Tank has no gun to jam."])


@pytest.mark.parametrize(("chart", "rule"), [(81, "gun-jam"), (91, "piston")])
def test_only_turns_of_work_count_towards_a_repair(chart, rule):
    hunt = broken(chart, rule, 2)
    for _ in range(3):
        hunt.play(IDLE, chart=None)
    assert hunt["tank"].fault_turns == 2
    assert bool(hunt.cited("driving.speed")) == (rule == "gun-jam")
    hunt.play(chart=None)
    hunt.play(chart=None)
    assert (hunt["tank"].fault, hunt["tank"].repairer) == (None, None)


def test_by_the_switch_every_turn_counts():
    hunt = broken(91, "piston", 1, settings=["repair_timers=elapsed"])
    hunt.play(IDLE, chart=None)
    assert hunt["tank"].fault is None


def test_a_repairer_neither_drives_nor_shoots():
    hunt = broken(81, "gun-jam", 3, crewed(), animal("stegosaurus", 30, 22))
    hunt.until("fire:tank", {"crew:tank": "repair:ann"})
    assert not hunt.cited("driving.speed")
    with pytest.raises(Illegal, match=r"malfunctions\.repairs"):
        hunt.step({"fire:tank": "ann:stegosaurus"})


def test_a_thrown_track_allows_one_pivot_to_one_side_until_mended():
    hunt = broken(86, "mending-tracks", 2, track_side="4")
    hunt.until("drive:tank")
    for path in ("F1", "L45", "R46", "R10 R10"):
        with pytest.raises(Illegal, match=r"malfunctions\.track"):
            hunt.step({"drive:tank": path})
    hunt.turn({"drive:tank": "R45"})
    hunt.play({"drive:tank": "R45"}, chart=None)
    assert (hunt.where("tank"), hunt["tank"].fault) == ((30, 30, 90), None)


def test_by_the_switch_a_thrown_track_is_for_good():
    hunt = broken(86, "track", None, settings=["thrown_track=permanent"], track_side="3")
    for _ in range(8):
        hunt.play({"drive:tank": "L45"}, chart=None)
    assert (hunt["tank"].fault, hunt["tank"].repairer) == ("track", None)


def test_a_valve_is_tried_each_turn_while_the_vehicle_drives_on():
    hunt = broken(96, "safety-valve", 2)
    hunt.play({"drive:tank": "F1"}, chart=None, valve_attempts=4)
    hunt.play(chart=None, valve_attempts=5)
    assert (hunt["tank"].fault, hunt["tank"].fate, hunt["tank"].y) == (None, None, 29)


def test_it_blows_up_after_the_last_failure_and_spares_those_who_stood_clear():
    hunt = broken(96, "safety-valve", 2)
    hunt.play({"crew:tank": "repair:eve"}, chart=None, valve_attempts=1)
    hunt.play({"crew:tank": "stand-clear"}, chart=None, valve_attempts=4, boom=2)
    assert hunt["tank"].fate == "wrecked"
    assert [hunt[name].gone for name in CREW] == [None, None, None, None, "dead"]


def test_boom_kills_wounds_or_throws_clear_each_of_the_crew():
    hunt = Hunt(crewed())
    hunt["dan"].strength = 2
    hunt.play(chart="00", boom="6 1 3 4 2", blast_wound="5 2")
    assert [(hunt[name].gone, hunt[name].strength) for name in CREW] == [
        (None, 7),
        ("dead", 7),
        (None, 2),
        ("out of the hunt", 0),
        ("dead", 7),
    ]
    assert gap_between(hunt.state, hunt["ann"], hunt["tank"]) == pytest.approx(0)
    hunt.play(chart=None)


def test_the_odds_of_a_valve():
    assert chances("valve repair=true", "explodes")[True] == Fraction(665, 2187)
    assert chances("valve", "explodes", "valve_attempts=once")[True] == Fraction(2, 3)
    assert chances("valve repair=false", "explodes") == {True: 1}


def test_the_odds_of_boom_agree_with_icepool():
    dead = 8 @ (icepool.d6 <= 2)
    assert chances("boom crew=8", "dead") == {n: dead.probability(n) for n in range(9)}


def test_a_runaway_that_only_pivoted_against_a_wall_still_needs_a_halt():
    hunt = Hunt(crewed(), patch("steep", 20, 20, 28.74, 40))
    hunt.play({"drive:tank": "F2"}, speed=2)
    hunt.play({"drive:tank": "R90 B2"}, chart=66, speed=4, reverse=1)
    assert (hunt.where("tank"), hunt["tank"].way) == ((30, 28, 90), "backwards")


def test_our_cure_for_a_track_is_not_put_in_the_authors_mouth():
    log = case("malfunction").resolve("86 2 5").log
    assert [(entry.origin, entry.text.partition(" (")[0]) for entry in log[1:]] == [
        ("source", "Ironclad throws a track."),
        ("ruling", "The track needs 2 turns of repairs"),
        ("ruling", "Ironclad can only pivot right"),
    ]
