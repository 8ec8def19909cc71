import pytest

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.paths import read_path
from fullsteam.rulesets.steam.model.herds import is_dead
from tests.rulesets.steam.hunt import Hunt, always, animal, crewed, patch, vehicle


def refused(hunt, path):
    before = hunt.where("tank")
    with pytest.raises(Illegal) as refusal:
        hunt.step({"drive:tank": path})
    assert hunt.where("tank") == before
    return refusal.value.rule.slug


@pytest.mark.parametrize(("path", "y"), [("F4", 26), ("B4", 34), ("F1.5", 28.5)])
def test_it_goes_up_to_a_d6_either_way(path, y):
    hunt = Hunt(crewed())
    hunt.play({"drive:tank": path}, speed=4)
    assert hunt.where("tank") == (30, y, 0)
    assert hunt["eve"].y == pytest.approx(y)


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("F4.01", "speed"),
        ("R45 F3.5", "pivots"),
        ("R46 F3", "pivots"),
        ("R181", "pivots"),
        ("F1 B1", "halt"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_its_rule(path, rule):
    hunt = Hunt(crewed())
    hunt.to_drive(4)
    assert refused(hunt, path) == f"steam.driving.{rule}"


@pytest.mark.parametrize("path", ["F2R30", "F2U1", "F40", "F0 F99"])
def test_curves_climbs_and_leaving_the_table_make_no_sense(path):
    hunt = Hunt(crewed())
    hunt.to_drive(4)
    with pytest.raises(BadInput):
        hunt.step({"drive:tank": path})


def test_any_number_of_pivots_cost_an_inch_each():
    hunt = Hunt(crewed())
    hunt.play({"drive:tank": "R45 R45 F1 L10"}, speed=4)
    assert hunt.where("tank") == (31, 30, 80)


def test_by_the_switch_one_inch_pays_for_all_pivots():
    hunt = Hunt(crewed(), settings=["pivot_cost=once"])
    hunt.play({"drive:tank": "R180 F1 L90 F2"}, speed=4)
    assert hunt.where("tank") == (32, 31, 90)


def test_it_stops_for_a_turn_before_changing_direction_and_needs_no_roll_to_restart():
    hunt = Hunt(crewed())
    hunt.play({"drive:tank": "F2"}, speed=2)
    hunt.play({"drive:tank": "R45 L45"}, speed=2)  # Pivoting is not stopping.
    hunt.to_drive(3)
    assert refused(hunt, "B1") == "steam.driving.halt"
    hunt.turn()
    hunt.play({"drive:tank": "B3"}, speed=3)
    assert hunt.where("tank") == (30, 31, 0)
    assert [len(entry.rolls) for entry in hunt.journal if entry.turn == 4] == [1, 1, 0]


@pytest.mark.parametrize("ground", ["hill", "scrub", "forest", "jungle"])
def test_hills_and_vegetation_cost_nothing(ground):
    hunt = Hunt(crewed(), patch(ground, 20, 10, 40, 28))
    hunt.play({"drive:tank": "F6"}, speed=6)
    assert hunt.where("tank") == (30, 24, 0)


def test_a_steep_slope_is_a_wall_to_the_whole_width_of_the_vehicle():
    hunt = Hunt(crewed(), patch("steep", 31, 26, 40, 26.1))
    hunt.to_drive(6)
    assert refused(hunt, "F6") == "steam.driving.slopes"


def test_it_clears_a_lane_of_its_own_width_which_is_open_ground():
    hunt = Hunt(crewed(), patch("jungle", 20, 24, 40, 28))
    ground, through = hunt.state.scenario.ground, hunt.state.options.sight.through
    assert ground.screen((30, 30), (30, 20), hunt.state.lanes, through)
    hunt.play({"drive:tank": "F6"}, speed=6)
    hunt.play({"drive:tank": "F6"}, speed=6)
    lanes = hunt.state.lanes
    assert [ground.in_cover((x, 26), lanes) for x in (28.7, 28.8, 31.2, 31.3)] == [1, 0, 0, 1]
    assert not ground.screen((30, 30), (30, 20), lanes, through)
    assert ground.slow_spans((30, 30), (30, 20), lanes) == []
    assert "road" in [shape.style for shape in hunt.rules.scene(hunt.state).shapes]


@pytest.mark.parametrize("ground", ["swamp", "marsh", "river", "sand"])
def test_it_bogs_for_good_on_touching_even_a_sliver_of_soft_ground(ground):
    hunt = Hunt(crewed(), patch(ground, 20, 26.99, 40, 27), animal("stegosaurus", 30, 20))
    prompt = hunt.to_drive(6)
    assert "for good" in hunt.rules.preview(hunt.state, prompt, read_path("F6")).warning
    hunt.turn({"drive:tank": "F6", "fire:tank": "tank:stegosaurus"}, {"to-hit": "90"})
    assert (hunt["tank"].fate, hunt.where("tank")) == ("bogged", (30, 28.3, 0))
    hunt.play(chart=None)
    assert len(hunt.cited("driving.speed")) == 1


def test_it_crushes_pack_hunters_in_its_lane_and_no_others():
    raptors = animal("velociraptor", 31.7, 26) + animal("velociraptor", 31.8, 26)
    hunt = Hunt(crewed(), raptors, always("pack-hunter", "graze"))
    hunt.play({"drive:tank": "F6"}, speed=6)
    assert [is_dead(hunt.state, hunt[id]) for id in ("velociraptor", "velociraptor-2")] == [1, 0]
    assert hunt.where("tank") == (30, 24, 0)


@pytest.mark.parametrize("other", [animal("stegosaurus", 30, 24), vehicle("van", y=23.75)])
def test_anything_bigger_stops_it(other):
    hunt = Hunt(crewed(), other)
    hunt.play({"drive:tank": "F6"}, speed=6)
    assert hunt.where("tank") == (30, 26.3, 0)
    assert hunt.cited("in-the-way")


def test_it_keeps_to_its_destination_and_finds_the_ford():
    rivers = patch("river", 0, 20, 40, 22) + patch("river", 45, 20, 60, 22)
    hunt = Hunt(crewed(), rivers, vehicle("van", x=36, y=26.5))
    prompt = hunt.to_drive(3)
    hunt.turn({"drive:tank": hunt.rules.route(hunt.state, prompt, 30, 12, 0)})
    assert hunt["tank"].destination == pytest.approx((30, 12))
    for _ in range(13):
        hunt.play(speed=4)
    assert hunt["tank"].at == pytest.approx((30, 12), abs=0.3)
    assert (hunt["tank"].fate, hunt["tank"].destination) == (None, None)


def test_a_route_into_a_swamp_stops_at_its_edge():
    hunt = Hunt(crewed(), patch("swamp", 20, 10, 40, 27))
    prompt = hunt.to_drive(6)
    hunt.turn({"drive:tank": hunt.rules.route(hunt.state, prompt, 30, 25, 0)})
    assert (hunt["tank"].fate, hunt.where("tank")) == (None, (30, 28.4, 0))


def test_the_reach_shown_is_shorter_to_the_sides_by_the_pivots():
    hunt = Hunt(crewed())
    prompt = hunt.to_drive(5)
    (reach,) = hunt.rules.preview(hunt.state, prompt, None).shapes
    assert reach.style == "reach"
    assert {(30, 25), (33, 30), (30, 35)} <= {(round(x, 6), round(y, 6)) for x, y in reach.points}


def test_going_back_along_a_lane_clears_nothing_more():
    hunt = Hunt(crewed(), patch("jungle", 20, 10, 40, 28))
    for path in ("F6", "F0", "B3"):
        hunt.play({"drive:tank": path}, speed=6)
    assert (len(hunt.state.lanes), len(hunt.cited("driving.lanes"))) == (1, 1)
