"""Every figure of the nine vehicles, against the Vehicles page."""

import pytest

from fullsteam.files.scenarios import load_game, mapless_game
from fullsteam.rulesets.gempunks import RULES

OPTIONS = mapless_game("gempunks").options
ALL = {"front", "back", "left", "right", "top", "bottom"}

# price, AD, GD, Will, HP, Toughness, Stealth, size, capacity, weight, collapse limit
BLOCKS = {
    "carriage": (200, 4, 5, 0, 3, 6, -1, 2, 0, 90, 300),
    "small-carriage": (150, 4, 5, 0, 3, 6, -1, 1.5, 0, 40, 100),
    "large-carriage": (1000, 4, 5, 0, 3, 6, -1, 3, 0, 300, 1000),
    "huge-carriage": (2000, 4, 5, 0, 3, 6, -1, 8, 0, 5000, 6000),
    "rowboat": (300, 4, 4, 0, 3, 4, 0, 2, 100, 50, None),
    "boat": (1000, 4, 5, 0, 4, 6, 0, 6, 4000, 6000, None),
    "ship": (8000, 4, 6, 0, 7, 9, -1, 20, 40000, 120000, None),
    "steamship": (10000, 4, 6, 0, 7, 11, -2, 20, 400000, 2000000, None),
    "palanquin": (150, 5, 5, 0, 2, 4, 0, 1, 0, 8, 200),
    "quad-palanquin": (600, 5, 5, 0, 2, 4, 0, 2, 0, 30, 600),
    "ornithopter": (10000, 5, 5, 3, 3, 6, -1, 4, 300, 3500, None),
    "zeppelin": (20000, 3, 6, 0, 8, 6, -2, 30, 10000, 12000, None),
    "skyship": (35000, 4, 5, 0, 7, 11, -1, 20, 40000, 160000, None),
}
# name, medium, least, most, radius, Climb, Instability
MODES = {
    "carriage": ["slow ground 0 2 6 None 0", "fast ground 2 5 12 None 0"],
    "rowboat": ["slow aquatic 0 1 2 None 0", "fast aquatic 1 2 10 None 0"],
    "boat": ["slow aquatic 0 100 30 None 0", "fast aquatic 100 225 40 None 0"],
    "ship": [
        "slow aquatic 0 75 30 None 0",
        "fast aquatic 75 150 40 None 0",
        "all-out aquatic 150 225 80 None 0",
    ],
    "steamship": ["slow aquatic 0 110 30 None 0"],
    "palanquin": ["slow aerial 0 2 10 None 0", "fast aerial 2 5 20 None 0"],
    "ornithopter": [
        "land ground 0 100 40 None 0",
        "slow aerial 100 200 40 30.0 3",
        "fast aerial 200 400 200 30.0 4",
    ],
    "zeppelin": ["slow aerial 0 25 40 None 0", "fast aerial 25 50 60 None 0"],
    "skyship": [
        "slow aeroquatic 0 60 30 None 0",
        "fast aeroquatic 60 120 40 None 0",
        "all-out aeroquatic 120 200 80 None 0",
    ],
}
# count, HP, Toughness, AD, sides, total cover, kilograms
NOT_TOP, NOT_BOTTOM = ALL - {"top"}, ALL - {"bottom"}
COMPONENTS = {
    "carriage": {
        "left-wheel": (2, 1, 4, 5, {"left"}, False, 0),
        "right-wheel": (2, 1, 4, 5, {"right"}, False, 0),
    },
    "rowboat": {"lower-hull": (1, None, 3, None, NOT_TOP, False, 50)},
    "boat": {
        "mast": (1, 1, 4, 4, NOT_BOTTOM, False, 0),
        "lower-hull": (1, None, 6, None, NOT_TOP, False, 400),
    },
    "ship": {
        "mast": (3, 1, 6, 5, NOT_BOTTOM, False, 0),
        "lower-hull": (1, None, 9, None, NOT_TOP, False, 400),
    },
    "steamship": {
        "left-paddle": (1, 2, 6, 5, ALL - {"front"}, False, 0),
        "right-paddle": (1, 2, 6, 5, ALL - {"front"}, False, 0),
        "lower-hull": (1, None, 11, None, NOT_TOP, False, 1500),
    },
    "palanquin": {},
    "ornithopter": {
        "left-wing": (1, 2, 4, 5, ALL - {"right"}, False, 0),
        "right-wing": (1, 2, 4, 5, ALL - {"left"}, False, 0),
    },
    "zeppelin": {
        "manifold": (1, None, 6, None, ALL, False, 3000),
        "furnace": (1, 2, 8, 5, NOT_TOP, True, 500),
    },
    "skyship": {
        "mast": (3, 1, 6, 5, NOT_BOTTOM, False, 0),
        "generator": (1, 2, 8, 6, NOT_TOP, True, 0),
    },
}
# deckhands, pumpers, exposed sides, rounds to sink, metres sunk a round, descriptors
CREWS = {
    "carriage": (0, 0, set(), None, None, ("Machine",)),
    "rowboat": (0, 0, NOT_BOTTOM, None, None, ("Machine",)),
    "boat": (2, 0, NOT_BOTTOM, 3, None, ("Machine",)),
    "ship": (10, 10, NOT_BOTTOM, 3, None, ("Machine",)),
    "steamship": (6, 10, NOT_BOTTOM, 3, None, ("Machine",)),
    "palanquin": (0, 0, NOT_BOTTOM - {"top"}, None, None, ("Machine",)),
    "ornithopter": (0, 0, set(), None, None, ("Machine",)),
    "zeppelin": (6, 0, set(), None, 30, ("Machine", "Orange")),
    "skyship": (10, 0, NOT_BOTTOM, None, 10, ("Machine", "Blue")),
}


def test_there_are_nine_vehicles_and_four_options():
    assert list(OPTIONS.vehicles) == list(BLOCKS)


@pytest.mark.parametrize("name", BLOCKS)
def test_every_figure_of_a_stat_block(name):
    v, base = OPTIONS.vehicles[name], name.rpartition("-")[2]
    block = (
        v.price,
        v.ad,
        v.gd,
        v.will,
        v.hp,
        v.toughness,
        v.stealth,
        v.size,
        v.capacity,
        v.weight,
        v.collapses_over,
    )
    assert (block, v.reach, v.step) == (BLOCKS[name], 0, 0.25)
    assert [
        f"{m.name} {m.medium} {m.least:g} {m.most:g} {m.radius:g} {m.climb} {m.instability}"
        for m in v.modes
    ] == MODES[base]
    assert {
        c.name: (c.count, c.hp, c.toughness, c.ad, set(c.sides), c.inside, c.kg)
        for c in v.components
    } == COMPONENTS[base]
    assert (v.deckhands, v.pumpers, set(v.open_to), v.sinks_in, v.sinks_by, v.descriptors) == CREWS[
        base
    ]


def test_pullers_and_the_height_of_a_skyship():
    v = OPTIONS.vehicles
    assert (v["carriage"].pull, v["palanquin"].pull, v["skyship"].floats_at) == (3, 1, 500)
    assert (v["palanquin"].pullers, v["quad-palanquin"].pullers) == (2, 4)


def test_the_weapons():
    assert {
        name: (
            w.damage,
            w.demolition,
            w.ranges,
            w.weight,
            w.price,
            w.heavy,
            w.piercing,
            w.action[:4],
        )
        for name, w in OPTIONS.weapons.items()
    } == {
        "unarmed": ("1d6-1", 0, (), 0, None, False, False, "sing"),
        "ballista": ("1d6+4", 4, (120, 380), 400, 800, True, True, "sing"),
        "catapult": ("1d6+6", 5, (100, 400), 1000, 500, True, False, "sing"),
        "cannon": ("1d6+5", 6, (60, 500, 15000), 2000, None, True, False, "sing"),
        "arbalest": ("1d6+1", 1, (85, 250), 4, 50, True, True, "sing"),
        "shortbow": ("1d6-2", 0, (40, 120), 1, 15, False, True, "sing"),
        "autogun": ("1d6+1", 0, (40, 250, 2500), 200, None, False, True, "auto"),
        "assault-rifle": ("1d6", 0, (60, 200, 1000), 3, None, False, True, "semi"),
    }


def test_the_scenarios_use_all_nine_vehicles():
    games = [load_game(f"gempunks/{n}") for n in ("pirate-chase", "sky-raid", "carriage-heist")]
    assert {unit.type.rpartition("-")[2] for game in games for unit in game.scenario.units} >= set(
        MODES
    )


def test_everything_has_its_picture():
    pictures = {path.stem for path in (RULES.folder / "art").glob("*.svg")}
    assert {kind.art for kind in OPTIONS.kinds.values()} == pictures
