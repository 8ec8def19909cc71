from fractions import Fraction

import pytest

from fullsteam.engine.errors import Illegal
from fullsteam.rulesets.steam.model.herds import is_dead, roaming
from fullsteam.rulesets.steam.model.party import on_foot
from fullsteam.rulesets.steam.model.table import gap_between
from tests.rulesets.steam.hunt import CREW, SOUND, Hunt, always, animal, chances, crewed, stampeding

HOLD = {"fire:tank": "hold"}


@pytest.mark.parametrize("species", ["stegosaurus", "iguanodon", "apatosaurus"])
def test_most_animals_ignore_a_vehicle_but_not_a_hunter(species):
    hunt = Hunt(crewed(), animal(species, 30, 25))
    hunt.play()
    assert not hunt.cited("reaction")
    hunt.play({"crew:tank": "out:eve"}, reaction=1)


@pytest.mark.parametrize(
    ("species", "family", "count"),
    [("tyrannosaurus", "carnosaur", 1), ("velociraptor", "pack-hunter", 4)],
)
def test_predators_gnaw_harmlessly_and_give_up_after_one_d6(species, family, count):
    hunt = Hunt(crewed(), animal(species, 30, 24, count=count), always(family, "charge"))
    hunt.play(HOLD, patience=2)  # Those are the two turns after this one.
    hunt.play(HOLD)
    assert [each.mood for each in roaming(hunt.state)] == ["gnaw"] * count
    hunt.play(HOLD)
    hunt.play(HOLD)
    assert [each.mood for each in roaming(hunt.state)] == ["leave"] * count
    assert gap_between(hunt.state, hunt[species], hunt["tank"]) > 2
    assert (hunt["tank"].fate, [hunt[name].strength for name in CREW]) == (None, [7] * 5)
    assert len(hunt.cited("patience")) == 1


def test_a_pack_hunter_on_top_rides_along_and_can_be_shot_from_a_port():
    hunt = Hunt(crewed(), animal("velociraptor", 30, 24), always("pack-hunter", "charge"))
    hunt.play(HOLD, patience=3)
    hunt.until("fire:tank", {"drive:tank": "F6"}, {"chart": SOUND, "speed": "6"})
    assert (
        hunt["velociraptor"].damage,
        gap_between(hunt.state, hunt["velociraptor"], hunt["tank"]),
    ) == (
        0,
        0,
    )
    with pytest.raises(Illegal, match="on the roof"):
        hunt.step({"fire:tank": "tank:velociraptor"})
    hunt.turn({"fire:tank": "eve:velociraptor"}, {"to-hit": "1"})
    hunt.play()
    assert is_dead(hunt.state, hunt["velociraptor"])
    assert len(hunt.cited("gnawing")) == 1  # It never gave up.


def test_a_predator_leaves_the_vehicle_for_a_crew_driven_out_by_a_leak():
    hunt = Hunt(crewed(1), animal("velociraptor", 30, 24), always("pack-hunter", "charge"))
    hunt.play(HOLD, patience=5)
    hunt.play(chart=76, dodge="6 2", mauling=3)
    assert (hunt["ann"].strength, hunt["velociraptor"].gnawing) == (4, None)


@pytest.mark.parametrize(("roll", "fate"), [(50, "tipped"), (51, None)])
@pytest.mark.parametrize(
    ("species", "family"), [("triceratops", "ceratopsian"), ("ankylosaurus", "ankylosaur")]
)
def test_a_charge_tips_it_half_the_time_and_the_animal_wanders_off(species, family, roll, fate):
    hunt = Hunt(crewed(), animal(species, 30, 25, heading=180, count=2), always(family, "charge"))
    hunt.play(tipping=roll)
    assert (hunt["tank"].fate, hunt[species].mood) == (fate, "leave")
    assert len(hunt.cited("tipping")) == 1


def test_the_chart_decides_whether_it_charges():
    hunt = Hunt(crewed(), animal("triceratops", 30, 25))
    hunt.play(reaction=4)
    assert not hunt.cited("tipping")
    hunt.play(reaction=9, tipping=99)


def test_the_crew_of_a_tipped_vehicle_bales_out_unhurt_and_its_gun_is_lost():
    hunt = Hunt(crewed(), animal("triceratops", 30, 25), always("ceratopsian", "charge"))
    hunt.play(tipping=1)
    hunt.play(chart=None)
    assert [(hunt[name].aboard, hunt[name].strength) for name in CREW] == [(None, 7)] * 5
    assert hunt.where("triceratops")[1] < 26
    assert hunt.until("walk:ann")
    tank = next(token for token in hunt.rules.scene(hunt.state).tokens if token.unit == "tank")
    assert ("drive:tank" in hunt.prompts, tank.arcs) == (False, ())


def test_a_stuck_valve_keeps_counting_in_a_tipped_vehicle():
    hunt = Hunt(crewed(), animal("triceratops", 30, 25), always("ceratopsian", "charge"))
    hunt.play(chart=96, safety_valve=2, valve_attempts=1, tipping=1)
    hunt.play(chart=None)
    assert (hunt["tank"].fate, len(on_foot(hunt.state))) == ("wrecked", 5)


@pytest.mark.parametrize(("roll", "fate"), [(75, "tipped"), (76, None)])
def test_a_stampeding_sauropod_tips_it_three_times_in_four(roll, fate):
    hunt = stampeding("apatosaurus", crewed())
    hunt.play(HOLD, tipping=roll)
    assert hunt["tank"].fate == fate


def test_other_animals_bounce_off():
    hunt = stampeding("iguanodon", crewed())
    hunt.play(HOLD)
    assert (hunt["tank"].fate, len(hunt.cited("bouncing"))) == (None, 1)


@pytest.mark.parametrize(
    ("kind", "tipped"),
    [("ceratopsian", "1/2"), ("ankylosaur", "1/2"), ("sauropod", "3/4"), ("other", "0")],
)
def test_the_odds_of_a_collision(kind, tipped):
    assert chances(f"collision animal={kind}", "tipped").get(True, 0) == Fraction(tipped)


def test_one_that_has_given_up_is_not_crushed_before_it_can_climb_down():
    hunt = Hunt(crewed(), animal("velociraptor", 30, 24), always("pack-hunter", "charge"))
    hunt.play(HOLD, patience=1)
    hunt.play({"drive:tank": "F3"}, speed=3)
    assert hunt["velociraptor"].damage == 0


def test_one_that_comes_round_joins_its_packs_count_and_does_not_restart_it():
    hunt = Hunt(crewed(), animal("velociraptor", 30, 24, count=2), always("pack-hunter", "charge"))
    hunt["velociraptor-2"].damage, hunt["velociraptor-2"].stunned = 5, 1
    hunt.play(HOLD | {"crew:tank": "carry-on"}, patience=2)
    hunt.play(HOLD)
    hunt.play(HOLD)
    assert len(hunt.cited("patience")) == 1
    assert hunt.cited("gnawing")[-1] == "The Velociraptor pack gives up and wanders off."
