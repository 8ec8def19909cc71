from fractions import Fraction
from itertools import product

import icepool
import pytest

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.throws import Throw
from fullsteam.rulesets.steam.model.herds import in_view, is_down, roaming
from fullsteam.rulesets.steam.model.options import Weapon
from fullsteam.rulesets.steam.model.party import crew_of, on_foot
from fullsteam.rulesets.steam.rules.house.shooting import Volley
from tests.rulesets.steam.hunt import (
    Hunt,
    always,
    animal,
    case,
    chances,
    crewed,
    entry,
    hunter,
    patch,
)

STILL = always("other", "graze")
CAMP = patch("camp", 20, 33, 40, 40)


@pytest.mark.parametrize(
    ("party", "chart", "needs"), [(hunter("ann", x=30, y=30), None, 70), (crewed(), 1, 60)]
)
def test_spotting_from_inside_is_ten_points_harder(party, chart, needs):
    hunt = Hunt(party, animal("parasaurolophus", 30, 20, spotted=False, count=2), STILL)
    hunt.play(chart=chart, spot=needs + 1)
    assert in_view(hunt.state) == []
    hunt.play(chart=chart, spot=needs)
    assert [each.name for each in in_view(hunt.state)] == ["Parasaurolophus", "Parasaurolophus 2"]


@pytest.mark.parametrize(
    ("ground", "in_sight"),
    [
        (patch("hill", 20, 24, 40, 25), False),
        (patch("hill", 20, 24, 40, 31), True),
        (patch("jungle", 20, 24, 40, 26), True),
        (patch("jungle", 20, 24, 40, 26.1), False),
        (patch("jungle", 20, 24, 40, 25) + patch("forest", 20, 25, 40, 27.1), False),
        (patch("swamp", 20, 22, 40, 28), True),
    ],
)
def test_hills_and_deep_vegetation_block_sight(ground, in_sight):
    hunt = Hunt(
        hunter("ann", x=30, y=30), animal("iguanodon", 30, 20, spotted=False), ground, STILL
    )
    hunt.play(chart=None)
    assert bool(hunt.cited("spotting.spot")) == in_sight


def test_an_encounter_comes_on_unseen_by_the_clock():
    hunt = Hunt(hunter("ann", x=30, y=30), STILL, top='encounters = "riverbank"')
    hunt.play(chart=None, encounter=89, arrival="2 3 3 3", spot=100)
    assert hunt.where("hidden-iguanodon") == (42, 30, 270)
    assert (len(roaming(hunt.state)), in_view(hunt.state)) == (2, [])


def test_nothing_is_met_or_provoked_from_camp():
    rex = animal("tyrannosaurus", 30, 28)
    hunt = Hunt(hunter("ann", x=30, y=35), CAMP, rex, top='encounters = "valley"')
    hunt.play(chart=None)
    assert hunt.cited("encounter") == hunt.cited("reaction") == []


def test_unstated_scores_are_rolled_before_play():
    hunt = Hunt(entry("units", id="ann", type="hunter", side="party", agility=9))
    hunt.step(dice="1 6 3")
    ann = hunt["ann"]
    assert (ann.shooting, ann.awareness, ann.agility, ann.strength) == (50, 100, 9, 7)


@pytest.mark.parametrize(
    ("keys", "dice", "result"),
    [
        ("weapon=martini-henry target=parasaurolophus", "70 3", (1, 8, "standing")),
        ("weapon=martini-henry target=parasaurolophus", "70 2", (1, 0, "standing")),
        ("weapon=martini-henry target=parasaurolophus", "71", (0, 0, "standing")),
        ("weapon=martini-henry target=parasaurolophus distance=10.1", "51", (0, 0, "standing")),
        ("weapon=martini-henry target=ankylosaurus", "1", (1, 0, "standing")),
        ("weapon=nitro-express target=deinonychus", "65 1", (2, 16, "dead")),
        ("weapon=nitro-express target=deinonychus", "99 1", (0, 0, "standing")),
        ("weapon=lee-enfield target=velociraptor", "1 1 1 00 1 4", (3, 6, "knocked-out")),
    ],
)
def test_a_shot_with_scripted_dice(keys, dice, result):
    shot = case(f"shoot {keys}").resolve(dice).result
    assert (shot.hits, shot.damage, shot.animal) == result


def test_a_volleys_odds_are_those_of_trying_every_face():
    volley = Volley(Weapon(title="", range=1, shots=2, misfire=7, penetration=1, damage=1), 55)
    assert volley.outcomes() == Throw.outcomes(volley)


def test_a_machine_guns_odds_agree_with_icepool():
    wounds = 8 @ ((icepool.d100 <= 70) & (icepool.d6 + 8 > 10))
    words, reliable = "shoot weapon=machine-gun target=tyrannosaurus", "guns.machine-gun.misfire=0"
    assert chances(words, "damage", reliable) == {3 * n: wounds.probability(n) for n in range(9)}


def test_the_odds_of_spotting_and_of_being_mauled():
    words = "spot animal=velociraptor aboard=true cover=true"
    assert chances(words, "spotted")[True] == Fraction(30, 100)
    out = sum(a + b > 7 and c + 2 >= 7 for a, b, c in product(range(1, 7), repeat=3))
    assert chances("attack animal=allosaurus", "out")[True] == Fraction(out, 216)


def test_range_is_between_bases_and_includes_its_limit():
    near, far = animal("stegosaurus", 30, 16.5), animal("stegosaurus", 43.51, 30)
    hunt = Hunt(hunter("ann", x=30, y=30, weapon="nitro-express"), near, far, STILL)
    prompt = hunt.until("fire:ann")
    assert [option.target for option in prompt.input.options] == ["stegosaurus", None]
    with pytest.raises(Illegal, match=r'12\.01" away'):
        hunt.step({"fire:ann": "ann:stegosaurus-2"})
    with pytest.raises(BadInput, match="unknown target"):
        hunt.step({"fire:ann": "ann:ann"})


def test_nobody_wastes_a_shot_on_what_another_has_just_killed():
    party = hunter("ann", x=30, y=30) + hunter("bob", x=32, y=30)
    hunt = Hunt(party, animal("velociraptor", 30, 25))
    hunt.until("fire:ann")
    hunt.step({"fire:ann": "ann:velociraptor", "fire:bob": "bob:velociraptor"}, {"to-hit": "1"})
    assert (len(hunt.cited("to-hit")), hunt["bob"].fired) == (1, False)


def test_a_knocked_out_animal_comes_round():
    hunt = Hunt(hunter("ann", x=30, y=30), animal("gallimimus", 30, 25), STILL)
    hunt.play({"fire:ann": "ann:gallimimus"}, chart=None, to_hit=1, knock_out=1)
    hunt.play(chart=None)
    assert is_down(hunt.state, hunt["gallimimus"])
    hunt.play(chart=None)
    assert hunt["gallimimus"].damage == 5


def fallen(species, *parts, top=""):
    hunt = Hunt(*parts, CAMP, animal(species, 30, 27), top=top)
    hunt[species].damage = 99
    return hunt


def test_a_heavy_trophy_is_fetched_by_default_hauled_home_and_wins():
    hunt = fallen("stegosaurus", crewed(), top="bag = 4")
    hunt.play()
    hunt.play()
    assert (hunt["stegosaurus"].carrier, len(crew_of(hunt.state, hunt["tank"]))) == ("tank", 5)
    hunt.play({"drive:tank": "B5"}, speed=5)
    assert (hunt.outcome.winners, hunt.outcome.scores) == (("party",), {"party": 4})


@pytest.mark.parametrize(("species", "carrier"), [("iguanodon", "ann"), ("stegosaurus", None)])
def test_a_hunter_alone_can_take_only_a_light_trophy(species, carrier):
    hunt = fallen(species, hunter("ann", x=30, y=29))
    hunt.play(chart=None)
    assert hunt[species].carrier == carrier


def test_a_wreck_drops_its_load():
    hunt = fallen("stegosaurus", crewed())
    hunt.play()
    hunt.play(chart=99, boom="5 5 5 5")
    assert (hunt["stegosaurus"].carrier, hunt["stegosaurus"].at) == (None, (30, 30))


def test_latecomers_cost_points_and_can_lose_the_hunt():
    party = hunter("ann", x=30, y=35) + hunter("bob", x=5, y=5)
    hunt = fallen("iguanodon", party, top="bag = 3\nturns = 1")
    hunt["iguanodon"].carrier = "ann"
    hunt.play(chart=None)
    assert (hunt.outcome.lost, hunt.outcome.winners, hunt.outcome.scores) == (
        True,
        (),
        {"party": 1},
    )


@pytest.mark.parametrize(
    ("part", "complaint"),
    [
        (animal("triceratops", 1, 1, side="party"), "side: is for vehicles and hunters"),
        (entry("units", type="hunter"), "need a side"),
        (hunter("fay", aboard="tnak"), "Did you mean 'tank'"),
        (hunter("fay", count=2), "is for animals"),
        (hunter("fay", aboard="tank", job="engineer"), "Ann is already"),
        (patch("swamp", 31, 29, 35, 31), "against the swamp"),
        (entry("terrain", type="hill", points=[[0, 0], [5, 5], [5, 0], [0, 5]]), "crosses itself"),
        (entry("sides", id="rivals"), "one side"),
        ('[options.encounters.mine]\n"1-100" = "tricerotops"\n', "Did you mean 'triceratops'"),
        ('[options.reaction_charts.birds]\n"1-10" = "flee"\n', "unknown family"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_refused(part, complaint):
    with pytest.raises(BadInput, match=complaint):
        Hunt(crewed(2), part)


@pytest.mark.parametrize(("answer", "over"), [("again", False), ("tea", True)])
def test_a_party_that_comes_home_short_may_give_up(answer, over):
    hunt = Hunt(hunter("ann", x=30, y=32), CAMP)
    hunt.play(chart=None)
    hunt.play({"walk:ann": "B2"}, chart=None, pace=2, answers=[answer])
    assert bool(hunt.outcome and hunt.outcome.lost) == over


def test_with_no_map_too_nothing_is_rolled_to_spot_what_is_close():
    assert chances("spot animal=velociraptor distance=3", "spotted") == {True: 1}


def test_nobody_is_sent_for_a_trophy_by_default_while_a_predator_lurks():
    hunt = fallen(
        "stegosaurus", crewed(), animal("allosaurus", 36, 30), always("carnosaur", "graze")
    )
    hunt.play()
    assert on_foot(hunt.state) == []


def test_walking_is_halved_in_vegetation_and_barred_by_steep_slopes():
    ground = patch("forest", 20, 10, 40, 28) + patch("steep", 32, 29, 33, 31)
    hunt = Hunt(hunter("ann", x=30, y=30), ground)
    prompt = hunt.until("walk:ann", dice={"pace": "6"})
    for path in ("F4.1", "R90 F4"):
        with pytest.raises(Illegal, match="walking"):
            hunt.step({"walk:ann": path})
    hunt.turn({"walk:ann": hunt.rules.route(hunt.state, prompt, 30, 20, 0)})
    assert hunt.where("ann") == (30, 26, 0)
    hunt.play(chart=None, pace=6)
    assert hunt.where("ann") == (30, 23, 0)
