"""Bases can overhang a narrow ridge, but nothing makes contact through what it cannot cross."""

import pytest

from fullsteam.engine.errors import Illegal
from fullsteam.rulesets.steam.model.herds import roaming
from fullsteam.rulesets.steam.model.party import on_foot
from tests.rulesets.steam.hunt import Hunt, always, animal, crewed, hunter, patch, stampeding

RIDGE = patch("steep", 0, 28.5, 60, 28.6)  # Just ahead of a vehicle in the middle of the table.
EITHER = pytest.mark.parametrize("ridge", [RIDGE, ""], ids=["ridge", "open"])


@EITHER
@pytest.mark.parametrize(
    ("species", "family", "rule"),
    [
        ("triceratops", "ceratopsian", "tipping"),
        ("allosaurus", "carnosaur", "gnawing"),
        ("velociraptor", "pack-hunter", "gnawing"),
    ],
)
def test_a_charge_at_a_vehicle(ridge, species, family, rule):
    hunt = Hunt(crewed(), ridge, animal(species, 30, 25), always(family, "charge"))
    hunt.play()
    assert bool(hunt.cited(rule)) == (not ridge)


@EITHER
def test_a_mauling(ridge):
    beast = animal("allosaurus", 30, 25) + always("carnosaur", "charge")
    hunt = Hunt(hunter("ann", x=30, y=29), ridge, beast)
    hunt.play(chart=None)
    assert bool(hunt.cited("dodge")) == (not ridge)


def test_a_pack_does_not_spread_over_a_ridge_to_surround_its_quarry():
    pack = animal("velociraptor", 30, 25, count=6, heading=180) + always("pack-hunter", "charge")
    hunt = Hunt(hunter("ann", x=30, y=28.3, strength=900), RIDGE, pack)
    hunt.play(chart=None)
    assert len(hunt.cited("dodge")) == 6
    assert all(each.y < 28.5 for each in roaming(hunt.state))


def test_a_hunter_is_not_mauled_through_a_vehicle():
    beast = animal("allosaurus", 30, 27) + always("carnosaur", "charge")
    hunt = Hunt(crewed(), hunter("fay", x=30, y=31.8), beast)
    hunt.play()
    assert not hunt.cited("dodge")


@EITHER
@pytest.mark.parametrize(
    ("victim", "rule"), [(crewed(), "tipping"), (hunter("ann", x=30, y=29), "dodge")]
)
def test_a_stampede(ridge, victim, rule):
    hunt = stampeding("diplodocus", victim, ridge)
    hunt.turn(dice={"chart": "1"} if rule == "tipping" else "")
    assert bool(hunt.cited(rule)) == (not ridge)


@pytest.mark.parametrize("ground", ["steep", "river", "scrub"])
def test_crushing(ground):
    strip = patch(ground, 31.3, 0, 31.4, 60)
    raptor = animal("velociraptor", 31.5, 27) + always("pack-hunter", "graze")
    hunt = Hunt(crewed(), strip, raptor)
    hunt.play({"drive:tank": "F5"}, speed=5)
    assert bool(hunt.cited("crushing")) == (ground == "scrub")


@EITHER
def test_being_in_the_way(ridge):
    hunt = Hunt(crewed(x=25, heading=90), ridge, animal("stegosaurus", 29, 28.3))
    hunt.play({"drive:tank": "F6"}, speed=6)
    assert bool(hunt.cited("in-the-way")) == (not ridge)


def test_boarding():
    hunt = Hunt(crewed(4), RIDGE, hunter("fay", x=30, y=28))
    with pytest.raises(Illegal, match="alongside"):
        hunt.play({"crew:tank": "passenger:fay"})


def test_getting_out():
    hunt = Hunt(crewed(heading=180), RIDGE)
    hunt.play({"crew:tank": "all-out"})
    assert [each.y > 28.6 for each in on_foot(hunt.state)] == [True] * 5


@EITHER
@pytest.mark.parametrize(("species", "y"), [("gallimimus", 29), ("stegosaurus", 26)])
def test_taking_a_trophy_by_hand_or_by_chain(ridge, species, y):
    hunt = Hunt(crewed(), ridge, hunter("fay", x=32, y=y), animal(species, 32, 27.5))
    hunt[species].damage = 999
    hunt.play()
    assert (hunt[species].gone == "in the bag") == (not ridge)
