"""Hunters with players of their own, and a keeper who runs the animals."""

from fullsteam.testing import Rig
from tests.rulesets.steam.hunt import SOUND, always, animal, hunter, scenario, vehicle

PARTY = [
    vehicle(seat="ann"),
    hunter("ash", aboard="tank"),
    hunter("bo", aboard="tank", seat="bob"),
    hunter("clee", aboard="tank", seat="cleo"),
]
QUIET = {"malfunctions.chart": SOUND}


def outing(*more, top=""):
    text = scenario(*PARTY, *more, always("other", "graze"), top=top)
    seats = 'id = "party"\nseats = ["ann", "bob", "cleo"]\n'
    return Rig(text.replace('id = "party"\n', seats), seed=1)


def test_each_guest_chooses_a_job_while_the_owner_orders_the_crew():
    rig = outing()
    rig.until("crew:tank", dice=QUIET)
    asked = {name: prompt.seat for name, prompt in rig.prompts.items()}
    assert asked == {"crew:tank": "ann", "job:bo": "bob", "job:clee": "cleo"}


def test_whoever_is_engineer_has_their_player_drive():
    rig = outing()
    assert rig.until("drive:tank", {"job:clee": "engineer"}, QUIET).seat == "cleo"
    assert [rig[name].job for name in ("ash", "bo", "clee")].count("engineer") == 1


def test_a_keeper_overrules_the_chart():
    rig = outing(animal("iguanodon", 30, 10), top='keeper = "cleo"')
    assert rig.until("herd:iguanodon", dice=QUIET).seat == "cleo"
    rig.turn({"herd:iguanodon": "stampede:90"})
    beast = rig["iguanodon"]
    assert (beast.mood, beast.x > 33) == ("stampede", True)


def test_a_keeper_can_leave_it_to_the_chart():
    rig = outing(animal("iguanodon", 30, 10), top='keeper = "cleo"')
    rig.turn({"herd:iguanodon": "chart"}, QUIET)
    assert rig["iguanodon"].mood == "graze"


def test_nobody_is_asked_about_animals_with_no_keeper():
    rig = outing(animal("iguanodon", 30, 10))
    while rig.state.turn == 1:
        assert "herd:iguanodon" not in rig.prompts
        rig.step()
