"""Odds against icepool, and rulings that last on a roster."""

import icepool
import pytest
from icepool import d6

from fullsteam.engine.errors import BadInput
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.match import Match
from tests.rulesets.gempunks.tabletop import chances, resolve


def damage(accuracy, defense, modifier):
    """The damage of one attack, with criticals to a depth far below any tolerance here."""

    def lands(face):
        return (9 if face == 6 else face) + accuracy >= defense

    more = icepool.Die([0])
    for _ in range(11):
        more = icepool.Die([0 if not lands(f) else 1 + more if f == 6 else 1 for f in range(1, 7)])
    multiple = icepool.Die([0 if not lands(f) else 1 + more if f == 6 else 1 for f in range(1, 7)])
    return multiple @ (d6 + modifier)


def assert_close(ours, theirs):
    for value in {*ours, *theirs.outcomes()}:
        assert float(ours.get(value, 0)) == pytest.approx(
            float(theirs.probability(value)), abs=1e-8
        )


@pytest.mark.parametrize(
    ("accuracy", "defense", "modifier"), [(1, 5, -1), (-2, 7, 2), (5, 3, 0), (-2, 8, 1)]
)
def test_an_attack(accuracy, defense, modifier):
    line = f"attack accuracy={accuracy} defense={defense} damage=1d6{modifier:+} toughness=4 hp=3"
    wounds = damage(accuracy, defense, modifier).map(lambda n: min(3, max(0, n) // 4))
    assert_close(chances(line, "wounds"), wounds)


def test_a_chain_of_criticals_from_typed_faces():
    line = "attack accuracy=0 defense=4 damage=1d6-1 toughness=4 hp=9"
    assert resolve(line, "6 6 4  5 5 5").wounds == 3
    assert resolve(line, "6 6 3  5 5").wounds == 2


def test_a_burst_at_a_manifold():
    line = "shoot weapon=autogun target=zeppelin at=manifold mount=light extra=1 range=100"
    assert_close(chances(line, "wounds"), 3 @ (damage(0, 3, 1) // 6))


def test_a_cannon_at_a_body():
    wounds = damage(1, 4, 5).map(lambda n: n and min(7, (n + 6) // 9))
    assert_close(chances("shoot weapon=cannon target=ship range=200", "wounds"), wounds)


def test_a_group_lands_one_hit_if_any_of_its_weapons_would():
    hits = chances("shoot weapon=cannon count=3 shooter=ship target=boat range=600", "hits")
    assert float(hits[0]) == pytest.approx(1 / 8)


def test_a_crash_that_cannot_miss_may_still_be_critical():
    rolled = damage(0, 4, 5).map(lambda n: n or d6 + 5)
    wounds = rolled.map(lambda n: min(4, (n + 6) // 6))
    assert_close(chances("crash mover=ship other=boat speed=150", "other_wounds"), wounds)


def test_a_plain_human_seldom_forces_a_carriage():
    inside = chances("hijack vehicle=carriage", "inside")[True]
    assert float(inside) == pytest.approx(float((damage(0, 5, -1) >= 6).probability(True)))
    assert round(float(inside), 3) == 0.026


@pytest.mark.parametrize(("height", "bonus"), [(2, -1), (7.9, 1), (8, 3), (256, 13), (9000, 13)])
def test_a_fall(height, bonus):
    wounds = (d6 + bonus + 2).map(lambda n: min(2, n // 5))
    assert_close(chances(f"fall faller=horse height={height}", "wounds"), wounds)


def test_deckhands():
    assert_close(chances("deckhands missing=4", "steps_lost"), 4 @ (d6 == 1))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("shoot weapon=cannon target=ship at=mast side=bottom", "can be hit only from"),
        ("shoot weapon=cannon target=ship at=mats", "Did you mean 'mast'"),
        ("shoot weapon=ballista target=ship range=381", "reaches from 0 to 380"),
        ("leak vehicle=zeppelin", "no lower hull"),
    ],
)
def test_an_impossible_ruling_is_refused(line, words):
    with pytest.raises(BadInput, match=words):
        resolve(line)


def test_a_roster_keeps_its_leak_and_sinks_round_by_round():
    with Match.start(mapless_game("gempunks"), seed=1) as match:
        match.add_unit({"type": "boat", "id": "gig", "cargo": 3700})
        while not match.state.units["gig"].parts["lower-hull"]:
            match.rule("shoot", ["weapon=cannon", "target=gig", "at=lower-hull"])
        match.rule("end-round", [])
        assert "will sink in 3 rounds" in match.scene().due[0].text
        for _ in range(3):
            match.rule("end-round", [])
        assert (match.state.units["gig"].gone, match.turn) == ("sunk", 5)


@pytest.mark.parametrize(
    ("keys", "turn"),
    [
        ("vehicle=rowboat wounds=1 load=50 pumpers=0", 2),  # Exactly full is not overloaded.
        ("vehicle=rowboat wounds=1 load=70 pumpers=1", 4),
        ("vehicle=boat wounds=0 load=4000 pumpers=0", None),
        ("vehicle=ship wounds=1 load=40000 pumpers=10", None),
        ("vehicle=ship wounds=1 load=40001 pumpers=20", 1),  # Pumps clear only water.
        ("vehicle=ship wounds=3 load=36000 pumpers=10", 6),
        ("vehicle=steamship wounds=1 load=397000 pumpers=0", 3),
    ],
)
def test_the_edges_of_a_leak(keys, turn):
    assert resolve(f"leak {keys}").overloaded_on_turn == turn


@pytest.mark.parametrize(
    ("vehicle", "weight", "mount"),
    [("carriage", 194, "light"), ("carriage", 390, "medium"), ("palanquin", 33, "strong")],
)
def test_a_pulled_vehicles_mounts_go_by_its_team(vehicle, weight, mount):
    assert resolve(f"mount vehicle={vehicle} weight={weight}").mount == mount
