import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import armed, blue, ready, resolve, table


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


@pytest.mark.parametrize(("own", "terms"), [(3, "mount +2"), (5, "Accuracy +4")])
def test_a_characters_own_accuracy_replaces_the_mounts_when_better(own, terms):
    hero = f'[options.creatures.hero]\nlike = "human"\naccuracy = {own}'
    crew = 'crew = [{ post = "gunner", type = "hero", name = "The Hero" }]'
    rig = ready(armed("cannon", crew), blue("boat", y=950), extra=hero)
    rig.step({"fire-1:a": "b"}, dice="2 1")
    assert f"(37 m, {terms})" in rig.cited("to-hit")[0]


@pytest.mark.parametrize(
    ("weapon", "extra", "shots"),
    [("cannon", "", 1), ("shortbow", "", 2), ("assault-rifle", "+1", 3), ("autogun", "+3", 5)],
)
def test_rates_of_fire(weapon, extra, shots):
    rig = ready(armed(weapon), blue("ship", y=950))
    with pytest.raises(Illegal, match="extra shots"):
        rig.step({"fire-1:a": f"b:mast+{int(extra or 0) + 1}"})
    rig.step({"fire-1:a": f"b:mast{extra}"}, dice="1 " * shots)
    assert (len(rig.cited("to-hit")), len(rig.cited("rate-of-fire"))) == (1, shots - 1)
    assert (f"extra shots -{extra[1:]}" in rig.cited("to-hit")[0]) == bool(extra)


@pytest.mark.parametrize(
    ("move", "target", "bears"),
    [
        ("F100", blue("zeppelin", "height = 100", y=800), True),
        ("F100", blue("zeppelin", y=900), False),
        ("F100", blue("zeppelin", y=909), False),
        ("F100", blue("zeppelin", y=700), False),
        ("F100 F1D0.4", blue("zeppelin", y=700), True),
        ("F100 F1D0.4", blue("zeppelin", "height = 100", y=800), False),
    ],
)
def test_a_strong_weapons_line_must_cross_the_target_in_three_dimensions(move, target, bears):
    rig = table(armed("ballista", 'height = 100, mode = "slow"', "ornithopter"), target)
    rig.step({"move:a": move})
    assert ("fire-1:a" in rig.prompts) == bears
