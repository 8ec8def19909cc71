from fractions import Fraction

import pytest

from fullsteam.engine.errors import BadInput, Illegal
from tests.rulesets.steam.hunt import CREW, SOUND, Hunt, always, animal, chances, crewed, hunter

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
    hunt.play(HOLD, patience=3)
    hunt.play(HOLD)
    assert [each.mood for each in hunt.state.roaming()] == ["gnaw"] * count
    hunt.play(HOLD)
    hunt.play(HOLD)
    assert [each.mood for each in hunt.state.roaming()] == ["leave"] * count
    assert hunt.state.gap(hunt[species], hunt["tank"]) > 2
    assert (hunt["tank"].fate, [hunt[name].strength for name in CREW]) == (None, [7] * 5)
    assert len(hunt.cited("patience")) == 1


def test_a_pack_hunter_on_top_rides_along_and_can_be_shot_from_a_port():
    hunt = Hunt(crewed(), animal("velociraptor", 30, 24), always("pack-hunter", "charge"))
    hunt.play(HOLD, patience=3)
    hunt.until("fire:tank", {"drive:tank": "F6"}, {"chart": SOUND, "speed": "6"})
    assert (hunt["velociraptor"].damage, hunt.state.gap(hunt["velociraptor"], hunt["tank"])) == (
        0,
        0,
    )
    with pytest.raises(Illegal, match="on the roof"):
        hunt.step({"fire:tank": "tank:velociraptor"})
    hunt.turn({"fire:tank": "eve:velociraptor"}, {"to-hit": "1"})
    hunt.play()
    assert hunt.state.is_dead(hunt["velociraptor"])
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
    assert (hunt["tank"].fate, len(hunt.state.on_foot())) == ("wrecked", 5)


def stampeding(species, *parts):
    hunt = Hunt(*parts, animal(species, 30, 25, heading=180))
    hunt[species].mood, hunt[species].panic = "stampede", 2
    return hunt


@pytest.mark.parametrize(("roll", "fate"), [(75, "tipped"), (76, None)])
def test_a_stampeding_sauropod_tips_it_three_times_in_four(roll, fate):
    hunt = stampeding("apatosaurus", crewed())
    hunt.play(HOLD, tipping=roll)
    assert hunt["tank"].fate == fate


def test_other_animals_bounce_off():
    hunt = stampeding("iguanodon", crewed())
    hunt.play(HOLD)
    assert (hunt["tank"].fate, len(hunt.cited("bouncing"))) == (None, 1)


def test_a_stampede_tramples_only_those_in_its_path():
    hunt = stampeding("apatosaurus", hunter("ann", x=31, y=29), hunter("bob", x=33, y=29))
    orders = {"fire:ann": "hold", "fire:bob": "hold"}
    hunt.play(orders, chart=None, dodge="6 6", mauling="3 4")
    assert (hunt["ann"].gone, hunt["bob"].strength) == ("out of the hunt", 7)
    assert hunt.where("apatosaurus") == (30, 31, 180)


def test_gunfire_starts_a_stampede_which_veers_by_a_die():
    hunt = Hunt(crewed(1), animal("apatosaurus", 30, 18), always("sauropod", "stampede"))
    hunt.play({"fire:tank": "ann:apatosaurus"}, to_hit=90, veer=5, stampede=2)
    assert (hunt.where("apatosaurus"), hunt["apatosaurus"].panic) == ((30, 12, 0), 2)


def test_an_animal_that_flees_off_the_table_is_gone():
    hunt = Hunt(hunter("ann", x=30, y=8), animal("gallimimus", 30, 3), always("other", "flee"))
    hunt.play(chart=None)
    assert hunt["gallimimus"].gone == "got away"


def test_owners_of_the_book_are_asked_but_only_about_what_they_have_seen():
    herds = animal("triceratops", 30, 25) + animal("allosaurus", 42, 30, spotted=False)
    hunt = Hunt(crewed(), herds, settings=["reactions=ask"])
    hunt.play(answers=["charge"], spot=100, reaction=1, tipping=99)
    assert hunt.cited("your-own-charts") == ["Triceratops charges."]


@pytest.mark.parametrize(
    ("kind", "tipped"),
    [("ceratopsian", "1/2"), ("ankylosaur", "1/2"), ("sauropod", "3/4"), ("other", "0")],
)
def test_the_odds_of_a_collision(kind, tipped):
    assert chances(f"collision animal={kind}", "tipped").get(True, 0) == Fraction(tipped)


def test_the_odds_of_a_reaction():
    tenths = {"graze": 2, "wander": 4, "charge": 4}
    found = chances("reaction animal=triceratops distance=6 gunfire=true", "reaction")
    assert found == {reaction: Fraction(n, 10) for reaction, n in tenths.items()}


def shot_from_afar(species, family, reaction, **keys):
    party = hunter("ann", x=30, y=40, weapon="lee-enfield")
    hunt = Hunt(party, animal(species, 30, 24, heading=180, **keys), always(family, reaction))
    hunt.play({"fire:ann": f"ann:{species}"}, chart=None, to_hit="1 90 90 90 90")
    return hunt


@pytest.mark.parametrize(("reaction", "y"), [("charge", 31), ("stalk", 27.5)])
def test_a_pack_wounded_from_afar_comes_for_the_sniper(reaction, y):
    hunt = shot_from_afar("deinonychus", "pack-hunter", reaction, count=2)
    assert hunt.where("deinonychus")[1] == y
    assert hunt["deinonychus-2"].y > 26


def test_a_herd_wounded_from_afar_all_flees_the_same_way():
    hunt = shot_from_afar("parasaurolophus", "other", "flee", count=3)
    assert all(each.y < 20 for each in hunt.state.roaming())


def test_an_animal_that_ignores_vehicles_has_nothing_to_charge():
    hunt = Hunt(crewed(), animal("iguanodon", 30, 24), always("other", "charge"))
    hunt.play({"fire:tank": "eve:iguanodon"}, to_hit=90)
    assert (hunt["iguanodon"].mood, len(hunt.cited("animals.charge"))) == ("graze", 1)


def test_a_stampede_is_over_when_its_turns_are():
    hunt = stampeding("iguanodon", crewed(x=5))
    hunt.play()
    hunt.play()
    assert hunt["iguanodon"].mood == "graze"


def test_one_that_has_given_up_is_not_crushed_before_it_can_climb_down():
    hunt = Hunt(crewed(), animal("velociraptor", 30, 24), always("pack-hunter", "charge"))
    hunt.play(HOLD, patience=1)
    hunt.play({"drive:tank": "F3"}, speed=3)
    assert hunt["velociraptor"].damage == 0


def test_one_that_comes_round_joins_its_packs_count_and_does_not_restart_it():
    hunt = Hunt(crewed(), animal("velociraptor", 30, 24, count=2), always("pack-hunter", "charge"))
    hunt["velociraptor-2"].damage, hunt["velociraptor-2"].stunned = 5, 1
    hunt.play(HOLD | {"crew:tank": "carry-on"}, patience=3)
    hunt.play(HOLD)
    hunt.play(HOLD)
    assert len(hunt.cited("patience")) == 1
    assert hunt.cited("gnawing")[-1] == "The Velociraptor pack gives up and wanders off."


def test_packs_of_one_species_are_told_apart():
    packs = animal("velociraptor", 30, 22, count=2) + animal("velociraptor", 30, 38, count=2)
    hunt = Hunt(crewed(), packs, always("pack-hunter", "graze"))
    hunt.play(HOLD)
    assert hunt.cited("reaction")[1].startswith("Velociraptor 3's pack grazes")


def test_an_owners_chart_must_cover_the_owners_die_and_no_more():
    chart = '[options.reaction_charts.other]\n"1-3" = "graze"\n"4-6" = "flee"\n'
    assert Hunt(crewed(), "[options]\nreaction_die = 6\n", chart)
    with pytest.raises(BadInput, match="no row covers 7-10"):
        Hunt(crewed(), chart)
