import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import (
    armed,
    at_post,
    blue,
    hint,
    offered,
    ready,
    red,
    resolve,
)


@pytest.mark.parametrize(("switch", "wounds"), [("adds-damage", 2), ("off", 1)])
def test_demolition_tells_on_a_main_body(switch, wounds):
    rig = ready(armed("cannon"), blue("boat"), settings=[f"demolition={switch}"])
    rig.step({"fire-1:a": "b:body"}, dice="3 1")
    assert rig["b"].wounds == wounds


def test_piercing_cannot_harm_a_body():
    rig = ready(armed("ballista"), blue("boat"))
    assert "b:body" not in offered(rig, "fire-1:a")
    with pytest.raises(Illegal, match="Piercing"):
        rig.step({"fire-1:a": "b"})
    assert resolve("shoot weapon=ballista target=boat", "5 6").wounds == 0


@pytest.mark.parametrize(("face", "wounds"), [(4, 0), (5, 1)])
def test_leftover_damage_hits_everyone_inside(face, wounds):
    rig = ready(armed("cannon"), blue("boat"))
    rig["b"].wounds = 2
    rig.step({"fire-1:a": "b"}, dice=f"3 {face}")  # The face + 11, less two wounds of 6.
    assert rig["b"].wrecked
    assert [figure.wounds for figure in rig["b"].crew] == [wounds] * 3


def test_leftover_damage_is_never_more_than_was_rolled():
    rig = ready(armed("cannon"), blue("rowboat"))
    rig["b"].wounds = 2
    rig.step({"fire-1:a": "b"}, dice="3 1")  # 12 less 4 is 8, but only 6 was rolled.
    assert rig["b"].crew[0].wounds == 1


@pytest.mark.parametrize(
    ("heading", "cover"), [(270, False), (225, False), (224, True), (181, True)]
)
def test_a_glancing_shot_at_a_component_has_cover(heading, cover):
    archer = red("human", 'weapon = "arbalest"')
    rig = ready(archer, blue("carriage", f"heading = {heading}", y=950))
    with pytest.raises(Illegal, match="only from the right"):
        rig.step({"fire-arbalest:a": "b:right-wheel"})
    rig.step({"fire-arbalest:a": "b:left-wheel"}, dice="5" if cover else "5 3")
    assert (rig["b"].parts["left-wheel"], rig["b"].wounds) == (int(not cover), 0)


@pytest.mark.parametrize(
    ("target", "more", "seen", "unseen"),
    [
        ("skyship", "", {"generator", "generator-through", "driver-through"}, {"mast", "driver"}),
        ("zeppelin", "height = 100", {"manifold"}, {"furnace", "driver"}),
        ("palanquin", "height = 100", {"driver-through", "puller"}, {"driver"}),
    ],
)
def test_what_is_seen_from_straight_above_or_below(target, more, seen, unseen):
    gunship = armed("cannon", "height = 200", "zeppelin")
    rig = ready(gunship, blue(target, more, y=1000))
    marks = {option.partition(":")[2] for option in offered(rig, "fire-1:a")}
    assert seen <= marks
    assert not unseen & marks


def test_a_ships_deck_is_exposed_and_its_pumpers_are_not():
    marks = offered(ready(armed("cannon"), blue("ship")), "fire-1:a")
    assert {"b:driver", "b:deckhand", "b:pumper-through"} <= set(marks)


@pytest.mark.parametrize(
    ("weapon", "face", "pumper", "body"),
    [("cannon", 2, 1, 1), ("cannon", 1, 0, 1), ("ballista", 5, 1, 0), ("ballista", 4, 0, 0)],
)
def test_shooting_through_the_hull(weapon, face, pumper, body):
    rig = ready(armed(weapon), blue("ship"))
    rig.step({"fire-1:a": "b:pumper"}, dice=f"4 {face}")
    assert (at_post(rig["b"], "pumper")[0].wounds, rig["b"].wounds) == (pumper, body)


def test_one_who_shoots_from_inside_can_be_shot_at_in_total_cover():
    guard = 'crew = [{ post = "fighter", weapon = "arbalest" }]'
    rig = ready(red("carriage", guard), blue("human", 'weapon = "arbalest"', y=950))
    rig.until("fire-arbalest:b", {"fire-arbalest:a": "b"}, dice="1")
    assert "a:driver-port" not in offered(rig, "fire-arbalest:b")
    assert hint(rig, "fire-arbalest:b", "a:fighter-port")["no effect"] > 5 / 6
    rig.step({"fire-arbalest:b": "a:fighter-port"}, dice="6 1 3")
    assert (at_post(rig["a"], "fighter")[0].wounds, rig["a"].wounds) == (1, 0)


def test_a_vehicle_in_the_way_blocks_all_but_a_piercing_shot():
    line = blue("boat"), blue("boat", y=930, name="c")
    with pytest.raises(Illegal, match="Boat 2 is in the way of Boat"):
        ready(armed("cannon"), *line).step({"fire-1:a": "b:mast"})
    for face, masts in ((3, 0), (4, 1)):
        rig = ready(armed("ballista"), *line)
        rig["c"].wounds = 2  # Two HP left, at Toughness 6 less Demolition 4.
        rig.step({"fire-1:a": "b:mast"}, dice=f"4 {face}")
        assert (rig["b"].parts["mast"], rig["c"].wounds) == (masts, 2)


@pytest.mark.parametrize(
    ("where", "mark", "allowed"),
    [
        ((1001, 900, 0), "right-paddle", False),
        ((1099, 900, 0), "right-paddle", False),
        ((1100, 900, 0), "right-paddle", True),
        ((1001, 1000, 100), "lower-hull", False),
        ((1100, 1000, 99), "lower-hull", True),
    ],
)
def test_a_shot_mainly_from_an_excluded_side_cannot_hit(where, mark, allowed):
    x, y, height = where
    archer = red("howdar", f'weapon = "arbalest", height = {height}', x, y)
    sea = '[[terrain]]\ntype = "water"\npoints = [[0, 0], [2000, 0], [2000, 2000], [0, 2000]]'
    rig = ready(archer, blue("steamship", y=1000), extra=sea)
    assert (f"b:{mark}" in offered(rig, "fire-arbalest:a")) == allowed
    if not allowed:
        with pytest.raises(Illegal, match="mainly from the"):
            rig.step({"fire-arbalest:a": f"b:{mark}"})


@pytest.mark.parametrize(("dice", "wounds"), [("4 6", 0), ("6 4 6 6", 2)])
def test_a_piercing_shot_through_ones_own_hull_opens_no_port(dice, wounds):
    guard = 'crew = [{ post = "fighter", weapon = "arbalest" }]'
    rig = ready(red("carriage", guard), blue("boarder", y=950))
    rig.step({"fire-arbalest:a": "b@hull"}, dice=dice)  # The hull takes 5 of 7, or of 14.
    assert (rig["b"].crew[0].wounds, rig["a"].wounds) == (wounds, 0)
    assert not at_post(rig["a"], "fighter")[0].port


@pytest.mark.parametrize(("dice", "wounds"), [("1", 0), ("4 6", 2)])
def test_any_other_shot_through_ones_own_hull_wounds_it(dice, wounds):
    rig = ready(armed("catapult", kind="zeppelin"), blue("carriage"))
    assert any(option.endswith("@hull") for option in offered(rig, "fire-1:a"))
    assert not rig.prompts["fire-1:a"].default.endswith("@hull")
    hint(rig, "fire-1:a", "b@hull")
    rig.step({"fire-1:a": "b@hull"}, dice=dice)  # 12, less 1 for the hull, and 5 Demolition.
    assert (rig["b"].wounds, rig["a"].wounds) == (wounds, 1)


def test_those_on_deck_have_no_hull_to_shoot_through():
    with pytest.raises(Illegal, match="from inside"):
        ready(armed("cannon"), blue("boat")).step({"fire-1:a": "b@hull"})
