import pytest

from fullsteam.engine.errors import BadInput, Illegal
from tests.rulesets.gempunks.tabletop import at_post, blue, hint, offered, ready, red, resolve

BROADSIDE_ON = "heading = 90"


def armed(weapon, more="", kind="ship", count=1, facing=0):
    mounts = f'mounts = [{{ weapon = "{weapon}", count = {count}, facing = {facing} }}]'
    return red(kind, ", ".join(filter(None, [mounts, more])))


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


@pytest.mark.parametrize(
    ("weight", "count", "mount", "accuracy"),
    [
        (1999, 1, "light", 2),
        (2000, 1, "medium", 1),
        (4000, 1, "medium", 1),
        (4001, 1, "strong", 0),
        (959, 2, "light", 2),
        (960, 2, "medium", 1),
    ],
)
def test_mount_classes(weight, count, mount, accuracy):
    mounted = resolve(f"mount vehicle=boat weight={weight} count={count}")
    assert (mounted.mount, mounted.accuracy) == (mount, accuracy)


@pytest.mark.parametrize(
    ("weapon", "count", "facing", "bears"),
    [
        ("ballista", 1, 135, True),
        ("ballista", 1, 135.1, False),
        ("cannon", 1, 315, True),
        ("cannon", 1, 314.9, False),
        ("cannon", 2, 1.7, True),
        ("cannon", 2, 1.8, False),
        ("cannon", 2, 180, False),
    ],
)
def test_light_medium_and_strong_arcs(weapon, count, facing, bears):
    rig = ready(armed(weapon, "", "boat", count, facing), blue("boat"))
    assert ("fire-1:a" in rig.prompts) == bears


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        (1000, 586.9, "400.1 m away"),
        (1000, 960, "from 35 to 400"),
        (1000, 1100, "outside the 270° arc"),
        (1100, 700, "hidden by the hill"),
    ],
)
def test_an_impossible_shot_is_refused_with_its_limit(x, y, words):
    far = blue("boat", x=x, y=y, name="c")
    rig = ready(
        armed("catapult"),
        blue("boat", x=900, y=1000),
        far,
        extra='[[terrain]]\ntype = "hill"\npoints = [[1040, 800], [1100, 800]]',
    )
    with pytest.raises(Illegal, match=words):
        rig.step({"fire-1:a": "c"})


@pytest.mark.parametrize(("own", "terms"), [(3, "mount +2"), (5, "Accuracy +4")])
def test_a_characters_own_accuracy_replaces_the_mounts_when_better(own, terms):
    hero = f'[options.creatures.hero]\nlike = "human"\naccuracy = {own}'
    crew = 'crew = [{ post = "gunner", type = "hero", name = "The Hero" }]'
    rig = ready(armed("cannon", crew), blue("boat", y=950), extra=hero)
    rig.step({"fire-1:a": "b"}, dice="2 1")
    assert f"(37 m, {terms})" in rig.cited("rate-of-fire")[0]


@pytest.mark.parametrize(
    ("weapon", "extra", "shots"),
    [("cannon", "", 1), ("shortbow", "", 2), ("assault-rifle", "+1", 3), ("autogun", "+3", 5)],
)
def test_rates_of_fire(weapon, extra, shots):
    rig = ready(armed(weapon), blue("ship", y=950))
    with pytest.raises(Illegal, match="extra shots"):
        rig.step({"fire-1:a": f"b:mast+{int(extra or 0) + 1}"})
    rig.step({"fire-1:a": f"b:mast{extra}"}, dice="1 " * shots)
    assert len(rig.cited("rate-of-fire")) == shots
    assert (f"extra shots -{extra[1:]}" in rig.cited("rate-of-fire")[0]) == bool(extra)


def test_a_weapon_with_a_reload_stays_silent():
    rig = ready(armed("cannon"), blue("ship"), settings=["weapons.cannon.reload=1"])
    rig.turn({"fire-1:a": "b"}, dice="1")
    rig.turn()
    rig.step()
    assert "fire-1:a" in rig.prompts


@pytest.mark.parametrize(("y", "terms"), [(746, "range -1)"), (745, "range -2, Instability -5)")])
def test_instability_counts_beyond_the_second_range(y, terms):
    flier = armed("autogun", 'height = 100, mode = "fast"', "ornithopter")
    rig = ready(flier, blue("ornithopter", "height = 100", y=y))
    rig.step({"fire-1:a": "b:left-wing"}, dice="1 1")
    assert terms in rig.cited("rate-of-fire")[0]


def test_a_group_hits_each_target_at_most_once():
    rig = ready(armed("cannon", count=3), blue("boat"))
    rig.step({"fire-1:a": "b"}, dice="5 5 5  1")
    assert rig["b"].wounds == 2
    rig = ready(armed("cannon", count=3), blue("ship"))
    rig.step({"fire-1:a": "b:mast"}, dice="5 1 5  1 1")
    assert rig["b"].parts["mast"] == 2


def test_six_attacks_of_a_group_are_one_of_each_face():
    rig = ready(armed("ballista", count=7), blue("ship"))
    rig.step({"fire-1:a": "b:deckhand"}, dice="1  1 1  1 1 1 1")  # The seventh; a 6; 2, 3, 4 and 5.
    assert sum(figure.wounds for figure in at_post(rig["b"], "deckhand")) == 5


def test_a_guard_shoots_once_at_what_crosses_its_cone():
    passer = blue("boat", f'{BROADSIDE_ON}, mode = "fast"', x=900, y=970)
    rig = ready(armed("autogun"), passer)
    rig.step({"fire-1:a": "guard:0"})
    rig.step({"move:b": "F200"}, dice="1")
    assert len(rig.cited("guard-shot")) == len(rig.cited("rate-of-fire")) == 1
    assert (rig["b"].x, rig["a"].mounts[0].guard) == (pytest.approx(1100), None)


def test_a_guard_shoots_at_what_acts_in_its_cone_but_not_outside_it():
    for cone, shots in ((0, 1), (90, 0)):
        rig = ready(
            armed("autogun"),
            blue("boat", 'mounts = [{ weapon = "ballista", facing = 180 }]', y=800),
            seed=1,
        )
        rig.turn({"fire-1:a": f"guard:{cone}"})
        assert len(rig.cited("guard-shot")) == shots


def test_a_vehicle_in_the_way_blocks_all_but_a_piercing_shot():
    line = blue("boat"), blue("boat", y=930, name="c")
    with pytest.raises(Illegal, match="Boat is in the way"):
        ready(armed("cannon"), *line).step({"fire-1:a": "b:mast"})
    for face, masts in ((3, 0), (4, 1)):
        rig = ready(armed("ballista"), *line)
        rig["c"].wounds = 2  # Two HP left, at Toughness 6 less Demolition 4.
        rig.step({"fire-1:a": "b:mast"}, dice=f"4 {face}")
        assert (rig["b"].parts["mast"], rig["c"].wounds) == (masts, 2)


def test_a_heavy_weapon_cannot_guard():
    with pytest.raises(Illegal, match="Heavy"):
        ready(armed("cannon"), blue("boat")).step({"fire-1:a": "guard"})


def test_a_fitted_out_vehicle_shows_its_price_weight_load_and_classes():
    rig = ready(armed("ballista", "cargo = 100", "boat", count=5, facing=90))
    lines = dict(rig.rules.scene(rig.state).cards[0].lines)
    assert lines["price"] == "6,000 copper"
    assert lines["weight"] == "6,000 kg, and 2,200 kg of weapons"
    assert lines["load"] == "380 of 4,000 kg, 100 of cargo"
    assert lines["mount 1"].startswith(
        "5 x ballista: Medium, Accuracy +1, 90° centred to starboard"
    )


def test_a_group_spreads_its_hits_over_several_pieces_at_the_odds_of_the_hardest():
    rig = ready(
        armed("cannon", count=3), blue("ship", y=940), blue("boat", x=1040, y=970, name="c")
    )
    assert hint(rig, "fire-1:a", "b:mast,c")["wounds"] == pytest.approx(1 - (2 / 6) ** 3)
    assert (rig["b"].parts["mast"], rig["c"].wounds) == (0, 0)
    rig.step({"fire-1:a": "c,b:driver,b:mast"}, dice="2 3 3  1  1")  # The mast needs a 3.
    assert rig["c"].wounds == 2
    assert (at_post(rig["b"], "driver")[0].wounds, rig["b"].parts["mast"]) == (1, 0)


def test_a_group_is_offered_a_spread():
    rig = ready(armed("cannon", count=3), blue("boat"))
    assert "," in rig.prompts["fire-1:a"].default


@pytest.mark.parametrize(
    ("count", "answer", "error", "words"),
    [
        (1, "b,b:mast", BadInput, "Only a group"),
        (3, "b,b:body", BadInput, "twice"),
        (3, "b:driver,b:driver", BadInput, "twice"),
        (3, "b,", BadInput, "not a shot"),
        (3, "b,c", Illegal, "outside the 270"),
    ],
)
def test_every_mark_of_a_spread_is_judged(count, answer, error, words):
    rig = ready(armed("cannon", count=count), blue("boat"), blue("boat", y=1100, name="c"))
    with pytest.raises(error, match=words):
        rig.step({"fire-1:a": answer})


def test_a_shot_is_made_at_the_odds_shown_whatever_mode_is_chosen_with_it():
    rig = ready(armed("autogun", "height = 50", "ornithopter"), blue("zeppelin", y=600))
    rig.step({"mode:a": "fast", "fire-1:a": "b:manifold"}, dice="1 1")
    assert "Instability -3" in rig.cited("rate-of-fire")[0]
    assert rig["a"].mode == "fast"


@pytest.mark.parametrize("post", ["fighter", "passenger"])
def test_the_armed_shoot_unless_they_are_sent_to_the_pumps(post):
    rig = ready(red("boat", f'crew = [{{ post = "{post}", weapon = "arbalest" }}]'), blue("boat"))
    assert "fire-arbalest:a" in rig.prompts
    rig["a"].orders = "pump"
    assert "fire-arbalest:a" not in rig.prompts
