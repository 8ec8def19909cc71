"""The kind of each event, whom it names, and which events make one action."""

from itertools import groupby

from tests.rulesets.steam.hunt import Hunt, always, animal, crewed, hunter, patch


def actions(hunt):
    """The kinds, units and culprits in each action, leaving out mere rolls and notes."""
    told = [entry for entry in hunt.journal if entry.kind not in ("rolled", "noted")]
    return [
        [(entry.kind, entry.unit, entry.by) for entry in action]
        for _, action in groupby(told, key=lambda entry: entry.action)
    ]


def test_each_move_is_an_action_with_what_it_causes():
    raptor = animal("velociraptor", 30, 27)
    hunt = Hunt(crewed(), raptor, patch("swamp", 20, 20, 40, 24), hunter("fay", x=50, y=50))
    hunt.play({"drive:tank": "F6", "walk:fay": "F1"}, speed=6)
    assert actions(hunt) == [
        [("moved", "tank", None), ("lost", "velociraptor", "tank"), ("lost", "tank", None)],
        [("moved", "fay", None)],
    ]


def test_each_shot_is_an_action_and_its_wound_is_the_animals():
    party = hunter("ann", x=28, y=30) + hunter("bob", x=32, y=30)
    hunt = Hunt(
        party, animal("gallimimus", 30, 25), animal("iguanodon", 35, 25), always("other", "graze")
    )
    orders = {"fire:ann": "ann:gallimimus", "fire:bob": "bob:iguanodon"}
    hunt.play(orders, chart=None, to_hit="1 1", hide=6)
    assert actions(hunt) == [
        [("attacked", "ann", None), ("hurt", "gallimimus", "ann")],
        [("attacked", "bob", None), ("hurt", "iguanodon", "bob")],
    ]
    wound = next(entry for entry in hunt.journal if entry.kind == "hurt")
    assert wound.figures == {"penetration": 5, "hide": 4, "damage": 8, "in_all": 8, "stamina": 6}


def test_each_herds_turn_is_an_action():
    party = hunter("ann", x=10, y=30) + hunter("bob", x=50, y=30, strength=1)
    beasts = animal("allosaurus", 10, 25) + animal("allosaurus", 50, 25)
    hunt = Hunt(party, beasts, always("carnosaur", "charge"))
    hunt.play({"fire:ann": "hold", "fire:bob": "hold"}, chart=None, dodge="1 1 6 6")
    assert actions(hunt) == [
        [
            ("hurt", "bob", "allosaurus-2"),
            ("attacked", "allosaurus-2", None),
            ("lost", "bob", "allosaurus-2"),
        ]
    ]
    assert len({entry.action for entry in hunt.journal if entry.rule.endswith("reaction")}) == 2


def test_a_fault_and_its_end():
    hunt = Hunt(crewed())
    hunt.play(chart=71, low_steam=1)
    hunt.play(chart=96, safety_valve=3, valve_attempts=4)
    hunt.play(chart=None, valve_attempts=5)
    assert actions(hunt) == [[("fault", "tank", None)], [("mended", "tank", None)]] * 2


def test_an_explosion_is_to_blame_for_its_casualties():
    hunt = Hunt(crewed(3))
    hunt.play(chart=99, boom="1 3 5", blast_wound=2)
    assert actions(hunt) == [
        [("lost", "tank", None), ("lost", "ann", "tank"), ("hurt", "bob", "tank")]
    ]


def test_sightings_name_the_animal_as_their_target():
    herds = animal("stegosaurus", 30, 20, spotted=False) + animal(
        "iguanodon", 33, 30, spotted=False
    )
    hunt = Hunt(crewed(1), herds)
    hunt.play(spot=1)
    assert actions(hunt) == [[("spotted", "ann", None)], [("spotted", None, None)]]
    assert [e.target for e in hunt.journal if e.kind == "spotted"] == ["stegosaurus", "iguanodon"]


def test_a_trophy_scores():
    hunt = Hunt(hunter("ann", x=30, y=30), animal("iguanodon", 30, 28))
    hunt["iguanodon"].damage = 22
    hunt.play(chart=None)
    assert actions(hunt) == [[("lost", "iguanodon", "ann")], [("scored", "ann", None)]]
    assert hunt.journal[-1].figures == {"points": 3}
