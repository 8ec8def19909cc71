import random

from fullsteam import Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.rulesets.steam.model.crowds import FEW, Crowd
from fullsteam.rulesets.steam.model.table import gap_between, near_to


def test_a_crowd_finds_what_looking_at_everyone_would():
    dice, kinds = random.Random(1), ["velociraptor", "apatosaurus", "triceratops"]
    placed = [
        {"type": dice.choice(kinds), "x": dice.uniform(0, 40), "y": dice.uniform(0, 30)}
        for _ in range(3 * FEW)
    ]
    content = {"ruleset": "steam", "sides": [{"id": "party"}], "units": placed}
    safari = Match.start(read_game(Document("herds", content))).state
    animals = list(safari.units.values())
    crowd = Crowd(safari, animals)
    for animal in animals:
        near = [other for other in animals if gap_between(safari, animal, other) <= 5]
        assert crowd.about(animal, 5) == near
        assert near_to(safari, animal, 5) == [other for other in near if other is not animal]
        assert len(few := crowd.nearest_few(animal)) == FEW
        assert animal in few
