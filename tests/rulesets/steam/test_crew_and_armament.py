import pytest

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import bearing, offset, turn_to
from fullsteam.rulesets.steam.model.herds import in_view
from fullsteam.rulesets.steam.rules.crew_and_armament import CAPACITY
from tests.rulesets.steam.hunt import SOUND, Hunt, always, animal, crewed, hunter, patch

AHEAD = animal("stegosaurus", 30, 22) + always("other", "graze")
ABEAM = animal("stegosaurus", 38, 30) + always("other", "graze")
MISS = {"to-hit": "90"}


def asked(prompt, *parts, orders=None):
    hunt = Hunt(*parts)
    hunt.until(prompt, orders, {"chart": SOUND})
    return hunt


def test_a_sixth_cannot_get_in_or_start_aboard():
    hunt = asked("crew:tank", crewed(), hunter("fay", x=32, y=30))
    for order in ("passenger:fay", "all-aboard"):
        with pytest.raises(Illegal, match=r"crew\.capacity"):
            hunt.step({"crew:tank": order})
    assert hunt["fay"].aboard is None
    with pytest.raises(BadInput, match=f"no room for Fay.*{CAPACITY.slug}"):
        Hunt(crewed(), hunter("fay", aboard="tank"))


def test_a_hunter_starts_aboard_a_vehicle_wherever_that_is_listed():
    assert Hunt(hunter("fay", aboard="tank"), crewed(4))["fay"].aboard == "tank"
    with pytest.raises(BadInput, match=r"unknown vehicle 'tnak'\. Did you mean 'tank'"):
        Hunt(hunter("fay", aboard="tnak"), crewed(4))


@pytest.mark.parametrize(
    ("orders", "rule"),
    [
        ({"job:fay": "passenger", "job:gus": "passenger"}, "capacity"),
        ({"job:bob": "engineer", "job:cat": "engineer"}, "jobs"),
    ],
)
def test_orders_given_together_cannot_share_a_place(orders, rule):
    outside = hunter("fay", x=32, y=30) + hunter("gus", x=28, y=30)
    hunt = asked("job:ann", crewed(4), outside, orders={"crew:tank": "jobs"})
    with pytest.raises(Illegal, match=f"crew.{rule}"):
        hunt.step(orders)


def test_jobs_can_be_swapped():
    hunt = Hunt(crewed())
    hunt.play({"crew:tank": "jobs", "job:ann": "gunner", "job:bob": "engineer"})
    assert (hunt["ann"].job, hunt["bob"].job) == ("gunner", "engineer")


def test_it_does_not_travel_without_an_engineer():
    hunt = Hunt(crewed())
    hunt.play({"crew:tank": "passenger:ann"})
    assert not hunt.cited("driving.speed")
    hunt.play({"drive:tank": "F1"})  # By default, somebody takes over.


def test_the_engineer_shoots_only_while_it_is_stationary():
    moved = asked("fire:tank", crewed(), AHEAD, orders={"drive:tank": "R1"})
    with pytest.raises(Illegal, match=r"crew\.engineer"):
        moved.step({"fire:tank": "ann:stegosaurus"})
    still = asked("fire:tank", crewed(), AHEAD)
    still.step({"fire:tank": "ann:stegosaurus"}, MISS)
    assert still.cited("to-hit")[0].startswith("Ann fires the Martini-Henry")


def test_getting_out_and_in_each_take_a_move():
    hunt = asked("drive:tank", crewed(), AHEAD, orders={"crew:tank": "out:eve"})
    assert list(hunt.prompts) == ["drive:tank"]
    hunt.step()
    assert hunt.until("fire:tank")
    assert "fire:eve" not in hunt.prompts
    hunt.turn()
    hunt.until("fire:tank", {"crew:tank": "passenger:eve"}, {"chart": SOUND})
    assert hunt["eve"].aboard == "tank"
    with pytest.raises(Illegal, match="getting in or out"):
        hunt.step({"fire:tank": "eve:stegosaurus"})


def test_nobody_gets_in_from_afar():
    hunt = asked("crew:tank", crewed(4), hunter("fay", x=32.8, y=30))
    with pytest.raises(Illegal, match="alongside"):
        hunt.step({"crew:tank": "passenger:fay"})


def test_the_gun_needs_a_gunner_and_a_loader_who_do_nothing_else():
    hunt = asked("fire:tank", crewed(2), AHEAD)
    with pytest.raises(Illegal, match="mounted-gun"):
        hunt.step({"fire:tank": "tank:stegosaurus"})
    with pytest.raises(Illegal, match=r"crew\.jobs"):
        hunt.step({"fire:tank": "bob:stegosaurus"})


def test_the_gun_cannot_be_taken_off():
    with pytest.raises(BadInput, match="machine-gun"):
        Hunt(hunter("ann", weapon="machine-gun"))


def test_a_turret_takes_a_move_to_traverse_and_can_then_fire_any_way():
    hunt = asked("fire:tank", crewed(), animal("stegosaurus", 30, 38), always("other", "graze"))
    for order in ("traverse:stegosaurus", "hold"):
        with pytest.raises(Illegal, match="arcs"):
            hunt.step({"fire:tank": "tank:stegosaurus"})
        hunt.step({"fire:tank": order})
    hunt.turn()
    hunt.play({"fire:tank": "tank:stegosaurus"}, to_hit=90)
    assert hunt.cited("to-hit")[0].startswith("Bob fires the light cannon")


def test_a_turret_traverses_with_nothing_to_shoot_at():
    hunt = asked("fire:tank", crewed(heading=90))
    prompt = hunt.prompts["fire:tank"]
    assert (prompt.default, prompt.routine) == ("hold", True)
    assert "traverse:180" in [option.value for option in prompt.input.options]
    hunt.turn({"fire:tank": "traverse:100"})
    assert hunt["tank"].traverse == 10


def test_a_turret_traverses_onto_an_animal_that_is_out_of_range():
    hunt = asked("fire:tank", crewed(), animal("allosaurus", 59, 30))
    assert hunt.prompts["fire:tank"].input.options[0].value == "traverse:allosaurus"
    hunt.step({"fire:tank": "traverse:allosaurus"})
    assert hunt["tank"].traverse == 90


@pytest.mark.parametrize(
    ("sight", "x", "y", "seen"),
    [
        ("all-round", 36, 24, True),
        ("arcs", 36, 24, False),
        ("arcs", 32.5, 27.5, False),
        ("arcs", 38, 28, True),
    ],
)
def test_by_the_switch_those_inside_spot_only_through_their_ports(sight, x, y, seen):
    lurker = animal("stegosaurus", x, y, spotted=False) + always("other", "graze")
    hunt = Hunt(crewed(), lurker, settings=[f"port_sight={sight}", "spotting_aboard=100"])
    hunt.play()
    assert bool(in_view(hunt.state)) == seen


def test_a_fixed_gun_fires_only_ahead():
    hunt = asked("fire:tank", crewed(type="gun-carriage"), ABEAM)
    with pytest.raises(Illegal, match="does not bear"):
        hunt.step({"fire:tank": "tank:stegosaurus"})
    with pytest.raises(BadInput, match="no turret"):
        hunt.step({"fire:tank": "traverse:90"})


def test_a_port_takes_one_figure_a_turn():
    hunt = asked("fire:tank", crewed(), ABEAM)
    hunt.step({"fire:tank": "dan:stegosaurus"}, MISS)
    with pytest.raises(Illegal, match=r"armament\.ports"):
        hunt.step({"fire:tank": "eve:stegosaurus"})


def test_a_port_needs_a_line_of_sight():
    hidden = animal("stegosaurus", 30, 22) + patch("hill", 20, 25, 40, 26)
    hunt = asked("fire:tank", crewed(), hidden, ABEAM)
    with pytest.raises(Illegal, match="line-of-sight"):
        hunt.step({"fire:tank": "eve:stegosaurus"})


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("off", "inside"), [(22.4, True), (22.5, True), (22.6, False)])
def test_the_arc_drawn_is_the_arc_judged(side, off, inside):
    x, y = offset(30, 30, 350 + side * off, 8)
    hunt = asked("fire:tank", crewed(heading=350), animal("stegosaurus", x, y))
    offered = [option.value for option in hunt.prompts["fire:tank"].input.options]
    assert ("eve:stegosaurus" in offered) == ("tank:stegosaurus" in offered) == inside
    token = next(token for token in hunt.rules.scene(hunt.state).tokens if token.unit == "tank")
    for arc in token.arcs[:2]:
        rim = [turn_to(350, bearing(30, 30, *point)) for point in arc.points[1:]]
        assert (min(rim) - 1e-6 <= side * off <= max(rim) + 1e-6) == inside
