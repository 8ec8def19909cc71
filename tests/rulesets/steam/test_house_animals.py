from fractions import Fraction
from math import dist

import pytest

from fullsteam.engine.errors import BadInput
from fullsteam.rulesets.steam.model.herds import roaming
from tests.rulesets.steam.hunt import (
    Hunt,
    always,
    animal,
    chances,
    crewed,
    hunter,
    match,
    stampeding,
)

HOLD = {"fire:tank": "hold"}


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
    assert all(each.y < 20 for each in roaming(hunt.state))


def test_an_animal_that_ignores_vehicles_has_nothing_to_charge():
    hunt = Hunt(crewed(), animal("iguanodon", 30, 24), always("other", "charge"))
    hunt.play({"fire:tank": "eve:iguanodon"}, to_hit=90)
    assert (hunt["iguanodon"].mood, len(hunt.cited("animals.charge"))) == ("graze", 1)


def test_a_stampede_is_over_when_its_turns_are():
    hunt = stampeding("iguanodon", crewed(x=5))
    hunt.play()
    hunt.play()
    assert hunt["iguanodon"].mood == "graze"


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


def test_a_scattered_herd_starts_somewhere_new_each_time_and_keeps_together():
    def start(seed):
        herd = animal("stegosaurus", 10, 10, spotted=False, count=2, scatter=6)
        game = match(crewed(x=50, y=50), herd, seed=seed)
        game.step()
        assert not [entry for entry in game.journal("party") if "strayed" in entry.text]
        return [unit.at for unit in game.state.units.values() if unit.type == "stegosaurus"]

    starts = [start(seed) for seed in range(8)]
    assert len({leader for leader, _ in starts}) >= 6
    assert all(0 < dist(leader, (10, 10)) <= 6.001 for leader, _ in starts)
    assert len({round(dist(*herd), 6) for herd in starts}) == 1


@pytest.mark.parametrize(
    ("fault", "about", "comes"),
    [("low-steam", "", True), ("gun-jam", "", False), ("low-steam", "velociraptor", False)],
)
def test_a_breakdown_has_its_own_encounters_unless_a_predator_is_there(fault, about, comes):
    table = '[options.encounters.din]\n"1-100" = "ankylosaurus"\n'
    hunt = Hunt(crewed(), about and animal(about, 2, 2), table, top='breakdowns = "din"')
    hunt["tank"].fault, hunt["tank"].fault_turns = fault, 3
    hunt.play(chart=None)
    assert any(unit.type == "ankylosaurus" for unit in hunt.state.units.values()) == comes
