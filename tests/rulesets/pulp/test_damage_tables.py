"""Every row of every damage table, on the table and in a procedure, and the wounds that follow."""

import pytest

import fullsteam
from fullsteam.engine.copies import copy_of
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.match import Match
from tests.rulesets.pulp.sky import citation, table, unit

# For each type, the totals of each row and what it changes in an unhurt unit.
UNPILOTED = [(1, 5, {}), (6, 9, {"wounds": 1}), (10, 13, {"gone": "killed"})]
PILOTED = [
    (1, 3, {}),
    (4, 5, {"small_bombs": 0}),
    (6, 8, {"wounds": 1}),
    (9, 9, {"crew": [1]}),
    (10, 13, {"gone": "killed"}),
]
ZEPPELIN = [
    (1, 4, {}),
    (5, 5, {"guns": 1}),
    (6, 7, {"crew": [1, 0, 0, 0, 0, 0]}),
    (8, 9, {"crew": [0] * 5}),
    (10, 10, {"damage": 1}),
    (11, 13, {"damage": 2}),
]
ROWS = {
    "small-carpet": [
        (1, 3, {}),
        (4, 4, {"errand": "returning"}),
        (5, 8, {"crew": [0, 0]}),
        (9, 9, {"crew": [0]}),
        (10, 13, {"gone": "destroyed", "crew": []}),
    ],
    "large-carpet": [
        (1, 3, {}),
        (4, 7, {"crew": [0] * 5}),
        (8, 9, {"crew": [0] * 4}),
        (10, 10, {"crew": [0] * 3}),
        (11, 13, {"gone": "destroyed", "crew": []}),
    ],
    "rocketeer": [
        (1, 3, {}),
        (4, 5, {"errand": "returning"}),
        (6, 7, {"guns": 0}),
        (8, 9, {"crew": [1]}),
        (10, 13, {"gone": "killed", "crew": []}),
    ],
    "stukasaur": PILOTED,
    **dict.fromkeys(
        ["wild-stukasaur", "eagle", "wing-kong", "pteranodon", "ornithocheirus"], UNPILOTED
    ),
    "american-carrier": ZEPPELIN,
    "german-carrier": ZEPPELIN,
    "carpet-carrier": [(1, 5, {}), (6, 9, {"crew": [0] * 7}), *ZEPPELIN[-2:]],
}
CASES = [
    pytest.param(kind, total, change, id=f"{kind}-{total}")
    for kind, rows in ROWS.items()
    for low, high, change in rows
    for total in range(low, high + 1)
]
CONDITION = ("gone", "crew", "wounds", "damage", "guns", "small_bombs", "errand")


def condition(model):
    return {field: getattr(copy_of(model), field) for field in CONDITION}


def one_hit(total):
    """A weapon, and faces for one hit whose damage roll comes to `total`."""
    return ("lmg", f"8 7 1 {total}") if total <= 10 else ("autocannon", f"8 {total - 3}")


def shoot(kind, weapon, dice, *settings, **keys):
    gun = {} if weapon == "pistol" else {"gun": weapon}
    rig = table(
        unit("r", "stukasaur", 50, 66 if gun else 58, **gun),
        unit("b", kind, **keys),
        phase="aim",
        settings=settings,
    )
    before = condition(rig["b"])
    silence = {"fire:b": "hold"} if "fire:b" in rig.prompts else {}
    rig.step({"fire:r": f"{weapon}:b", **silence})
    rig.step(dice=dice)
    return rig, before


@pytest.mark.parametrize(("kind", "total", "change"), CASES)
def test_each_row_on_the_table(kind, total, change):
    rig, before = shoot(kind, *one_hit(total), "zeppelin_bonus=off")
    assert condition(rig["b"]) == before | change


@pytest.mark.parametrize(("kind", "total", "change"), CASES)
def test_each_row_in_a_procedure(kind, total, change):
    weapon, dice = one_hit(total)
    if kind == "large-carpet" and total > 10:
        change = {"gone": "destroyed"}  # With no map, where the crew flies is left to the players.
    with Match.start(mapless_game("pulp", settings=["zeppelin_bonus=off"]), 1) as roster:
        roster.seat(real_dice=["all"])
        roster.add_unit({"type": kind, "id": "b"})
        before = condition(roster.state.units["b"])
        roster.rule("shoot", [f"weapon={weapon}", "target=b"])
        for face in dice.split():
            roster.roll(face)
            roster.advance()
        assert condition(roster.state.units["b"]) == before | change
    keys = {"weapon": weapon, "target": kind}
    shot = fullsteam.resolve(
        "pulp", "shoot", keys, dice=dice, settings=["zeppelin_bonus=off"]
    ).result
    assert (shot.hits, shot.destroyed) == (1, "gone" in change)
    assert shot.hull_damage == change.get("damage", 0)


@pytest.mark.parametrize("kind", ["pteranodon", "ornithocheirus"])
def test_a_ridden_pterosaur_borrows_the_piloted_table(kind):
    rig, _ = shoot(kind, *one_hit(9), crew=1)
    assert (rig["b"].crew, rig["b"].wounds) == ([1], 0)
    assert citation(rig, "on the piloted table") == "ruling: pulp.damage.missing-tables"


@pytest.mark.parametrize(
    ("kind", "faces", "words", "cited"),
    [
        ("rocketeer", "8 1 1 10", "b is killed", "source: pulp.damage.damage-table"),
        ("rocketeer", "8 8 1 8 9", "b is killed", "source: pulp.wounds.humans"),
        ("rocketeer", "8 1 1 4", "b must return", "source: pulp.damage.sent-home"),
        ("rocketeer", "8 1 1 6", "loses the SMG", "source: pulp.damage.lost-weapon"),
        ("rocketeer", "8 8 1 6 7", "cannot apply", "ruling: pulp.damage.each-hit"),
        ("small-carpet", "8 1 1 9", "loses 2 monkeys", "source: pulp.damage.damage-table"),
        ("small-carpet", "8 8 1 9 5", "no monkeys left", "ruling: pulp.wounds.empty-carpet"),
        ("carpet-carrier", "8 1 1 6", "loses 1 monkey", "ruling: pulp.wounds.other-creatures"),
        ("stukasaur", "8 8 1 6 6", "must return to base", "source: pulp.wounds.dinosaurs"),
        ("stukasaur", "8 8 8 6 6 6", "dies of its wounds", "source: pulp.wounds.dinosaurs"),
        ("stukasaur", "8 8 1 9 9", "lost its pilot", "ruling: pulp.wounds.dead-pilot"),
        ("stukasaur", "8 1 1 4", "jettisons", "source: pulp.damage.jettison"),
        ("eagle", "8 1 1 6", "(1 of 3)", "ruling: pulp.wounds.other-creatures"),
        ("wing-kong", "8 8 8 6 6 6", "dies of its wounds", "ruling: pulp.wounds.other-creatures"),
        ("german-carrier", "8 1 1 5", "loses an AA gun", "ruling: pulp.damage.aa-guns"),
        ("german-carrier", "8 1 1 10 2", "The gas", "source: pulp.damage.zeppelins"),
    ],
)
def test_a_line_cites_the_rule_that_applies(kind, faces, words, cited):
    assert citation(shoot(kind, "lmg", faces)[0], words) == cited


def test_pilot_and_mount_are_wounded_apart():
    rig, _ = shoot("stukasaur", "lmg", "8 8 1 9 6")
    assert (rig["b"].crew, rig["b"].wounds, rig["b"].gone) == ([1], 1, None)


def test_by_the_switch_a_mount_runs_wild():
    wild = shoot("stukasaur", "lmg", "8 8 1 9 9", "dead_pilot=runs-wild")[0]["b"]
    assert (wild.gone, wild.type, wild.guns, wild.small_bombs) == (None, "wild-stukasaur", 0, 0)


def test_a_volley_earns_one_zeppelin_die_however_many_hits_cost_hull():
    rig, _ = shoot("german-carrier", "hmg", "8 8 1 1 9 10 2")
    assert rig["b"].damage == 1 + 2 + 2
    assert rig.cited("hull") == ["b has taken 5 of 10 damage, and must withdraw."]


@pytest.mark.parametrize(
    ("switch", "gun", "bomb"), [("all", 4, 5), ("explosives", 1, 5), ("off", 1, 2)]
)
def test_the_zeppelin_switch(switch, gun, bomb):
    settings, target = [f"zeppelin_bonus={switch}"], {"target": "american-carrier"}
    dice = "8 10" + " 3" * (gun > 1), "5 2" + " 3" * (bomb > 2)
    shot = fullsteam.resolve(
        "pulp", "shoot", {"weapon": "bow", **target}, dice=dice[0], settings=settings
    )
    blast = fullsteam.resolve(
        "pulp", "bomb", {"bomb": "large", **target}, dice=dice[1], settings=settings
    )
    assert (shot.result.hull_damage, blast.result.damage) == (gun, bomb)
    assert ("pulp.damage.zeppelin-die" in [entry.rule for entry in shot.log]) == (switch != "all")


def test_only_explosives_hurt_the_cavemouth():
    keys = {"weapon": "autocannon", "target": "cavemouth"}
    resolved = fullsteam.resolve("pulp", "shoot", keys, dice="10")
    assert (resolved.result.hull_damage, resolved.log[-1].text) == (
        0,
        "Gunfire cannot hurt Cavemouth.",
    )
