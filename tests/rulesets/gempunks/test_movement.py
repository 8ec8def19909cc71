from math import hypot, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.paths import Leg, end_of, trace
from fullsteam.engine.prompts import Order
from fullsteam.testing import Rig
from tests.rulesets.gempunks.tabletop import SUBMARINE, blue, offered, red, scenario, table, wall

properties = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def test_initiative_is_a_die_a_player_plus_the_drivers_agility():
    nimble = 'crew = [{ post = "driver", type = "boarder" }]'
    rig = Rig(scenario(red("carriage"), blue("carriage"), blue("carriage", nimble, x=5, name="c")))
    rig.step(dice="3 3")
    assert rig.state.queue == ["c", "a", "b"]


def test_a_vehicle_moves_in_its_present_mode_and_then_changes_one_step():
    rig = table(red("ship"))
    with pytest.raises(Illegal, match="from 0 to 75 m"):
        rig.step({"move:a": "F76"})
    rig.step({"move:a": "F75"})
    assert offered(rig, "mode:a") == ["fast", "slow", "stopped"]
    with pytest.raises(Illegal, match="more than one step"):
        rig.step({"mode:a": "all-out"})
    rig.turn({"mode:a": "fast"})
    with pytest.raises(Illegal, match="from 75 to 150 m"):
        rig.step({"move:a": "F74"})
    assert (rig["a"].y, rig["a"].mode) == (925, "fast")


def test_it_ends_facing_the_way_it_was_going():
    rig = table(red("ship"))
    rig.step({"move:a": "F47.124R90 F10"})
    assert (rig["a"].x, rig["a"].y, rig["a"].heading) == pytest.approx((1040, 970, 90), abs=0.01)


@pytest.mark.parametrize(
    ("path", "error", "words"),
    [
        ("F46R90", Illegal, "radius of 29.3 m, and Ship needs 30"),
        ("R10 F20", Illegal, "needs 30"),
        ("B10", Illegal, "cannot reverse"),
        ("F20U1", BadInput, "cannot climb"),
    ],
)
def test_a_refusal_names_the_limit_and_changes_nothing(path, error, words):
    rig = table(red("ship"))
    before = copy_of(rig["a"])
    with pytest.raises(error, match=words):
        rig.step({"move:a": path})
    assert rig["a"] == before


def test_an_ornithopter_takes_off_climbs_and_lands():
    rig = table(red("ornithopter"))
    rig.turn({"move:a": "F100", "mode:a": "slow"})
    with pytest.raises(Illegal, match="limit is 30"):
        rig.step({"move:a": "F100U58"})
    rig.step({"move:a": "F100U57"})
    with pytest.raises(Illegal, match="must be on the ground"):
        rig.step({"mode:a": "land"})
    rig.turn()
    rig.turn({"move:a": "F100D57", "mode:a": "land"})
    assert (rig["a"].height, rig["a"].mode, rig["a"].wounds) == (0, "land", 0)


def test_a_skyship_keeps_its_height_over_land():
    rig = table(red("skyship"))
    with pytest.raises(BadInput, match="cannot climb or dive"):
        rig.step({"move:a": "F50D5"})
    rig.turn({"move:a": "F60"})
    assert (rig["a"].y, rig["a"].height) == (940, 500)


def test_a_submarine_from_a_data_file_dives_under_a_ship():
    rig = table(red("submarine"), blue("ship", y=935), extra=SUBMARINE)
    rig.turn({"move:a": "F40D14 F37"})
    assert (rig["a"].y, rig["a"].height) == (923, -14)
    assert not rig.cited("crash")
    with pytest.raises(Illegal, match="only 14 m to the surface"):
        rig.step({"move:a": "F70U15"})


def test_a_creature_that_runs_gives_up_its_attack():
    for path, shoots in (("F15", True), ("F16", False)):
        rig = table(red("human", 'weapon = "shortbow"'), blue("human"))
        rig.step({"move:a": path})
        assert ("fire-shortbow:a" in rig.prompts) == shoots


# The piece, and its least, most, radius and Climb.
MOVERS = {
    red("ship", 'mode = "all-out"'): (150, 225, 80, 0),
    red("boat"): (0, 100, 30, 0),
    red("carriage", 'mode = "fast"'): (40, 100, 12, 0),
    red("ornithopter", "height = 300"): (100, 200, 40, 30),
    red("ornithopter", 'height = 50, mode = "fast"'): (200, 400, 200, 30),
    red("zeppelin", "height = 300"): (0, 25, 40, 30),
}


RIGS = {mover: table(mover) for mover in MOVERS}


spans = st.floats(-500, 500)


def assert_within(path, least, most, radius, climb):
    runs = [hypot(leg.length, leg.climb) for leg in path]
    assert least - 0.1 <= sum(runs) <= most + 0.1
    for leg, run in zip(path, runs, strict=True):
        assert leg.length >= radius * radians(abs(leg.turn)) - 0.1
        assert abs(leg.climb) <= run * sin(radians(climb)) + 0.1


def accepted(rig, path):
    try:
        rig.rules.check(rig.state, Order(rig.prompts["move:a"], path), [])
    except (Illegal, BadInput):
        return False
    return True


def paths_about(most):
    """Scaled to the mover, so that many fall on each side of its limits."""
    turns, climbs = st.floats(-90, 90), st.floats(-most / 3, most / 3)
    legs = st.builds(Leg, st.floats(-most / 10, most), st.just(0.0) | turns, st.just(0.0) | climbs)
    return st.lists(legs, max_size=3).map(tuple)


@pytest.mark.parametrize("mover", MOVERS)
def test_no_accepted_path_breaks_speed_radius_or_climb(mover):
    least, most, _, _ = MOVERS[mover]
    assert accepted(RIGS[mover], (Leg((least + most) / 2),))
    assert not accepted(RIGS[mover], (Leg(most + 1),))

    @settings(properties, max_examples=100)
    @given(paths_about(most))
    def judge(path):
        if accepted(RIGS[mover], path):
            assert_within(path, *MOVERS[mover])

    judge()


@settings(properties, max_examples=400)
@given(st.sampled_from(list(MOVERS)), spans, spans, spans)
def test_every_proposed_path_is_legal_and_stays_above_ground(mover, dx, dy, climb):
    rig = RIGS[mover]
    path = rig.rules.route(rig.state, rig.prompts["move:a"], 1000 + dx, 1000 + dy, climb)
    assert accepted(rig, path)
    assert_within(path, *MOVERS[mover])
    assert rig["a"].height + sum(leg.climb for leg in path) > -1e-6


@pytest.mark.parametrize(
    "point", [(1000, 930), (1050, 950), (970, 1000), (1000, 975), (1020, 1030)]
)
def test_a_proposed_path_arrives_even_if_it_must_weave_to_keep_its_speed_up(point):
    rig = RIGS[red("carriage", 'mode = "fast"')]
    path = rig.rules.route(rig.state, rig.prompts["move:a"], *point, 0)
    assert end_of((1000, 1000, 0), path)[:2] == pytest.approx(point, abs=0.1)


@properties
@given(st.floats(200, 400), st.floats(-25, 25), st.floats(5, 170))
def test_no_fast_mover_passes_through_a_thin_wall(run, turn, distance):
    y = 1000 - distance
    flier = red("ornithopter", 'height = 5, mode = "fast"')
    rig = table(flier, extra=wall("peak", y), seed=1)
    path = (Leg(run, turn),)
    assert trace((1000, 1000, 0), path)[-1][1] < y
    rig.step({"move:a": path})
    assert rig.cited("crashes.crash")
    assert rig["a"].y > y


@properties
@given(st.floats(10, 190), st.floats(-2.4, 2.4))
def test_no_fast_mover_passes_through_a_small_piece(distance, aside):
    flier = red("ornithopter", 'height = 50, mode = "fast"')
    rig = table(flier, blue("palanquin", "height = 50", 1000 + aside, 1000 - distance), seed=1)
    rig.step({"move:a": "F400"})
    assert rig.cited("crashes.crash")


def test_an_overloaded_flier_cannot_climb_even_after_a_dive():
    rig = table(red("ornithopter", 'height = 500, mode = "slow", cargo = 1000'))
    with pytest.raises(Illegal, match="cannot rise"):
        rig.step({"move:a": "F60D20 F60U10"})


@pytest.mark.parametrize("leg", ["F0R0.25", "F0U0.01"])
def test_many_tiny_legs_do_not_add_up_to_what_one_could_not_do(leg):
    with pytest.raises(Illegal):
        table(red("rowboat" if "R" in leg else "zeppelin")).step({"move:a": f"{leg} " * 100})


@pytest.mark.parametrize(("creature", "y"), [("human", 989.75), ("horse", 990.25), ("howdar", 970)])
def test_a_creature_does_not_cross_water_at_its_land_speed(creature, y):
    lake = '[[terrain]]\ntype = "water"\npoints = [[0, 0], [2000, 0], [2000, 990], [0, 990]]'
    rig = table(red(creature), extra=lake)
    rig.step({"move:a": "F30"})
    assert rig["a"].y == pytest.approx(y)
