import pytest

from fullsteam.engine.errors import BadInput, Illegal
from tests.rulesets.gempunks.tabletop import armed, at_post, blue, hint, ready, red


def test_a_group_hits_each_target_at_most_once():
    rig = ready(armed("cannon", count=3), blue("boat"))
    rig.step({"fire-1:a": "b"}, dice="5 5 5  1")
    assert rig["b"].wounds == 2
    rig = ready(armed("cannon", count=3), blue("ship"))
    rig.step({"fire-1:a": "b:mast"}, dice="5 1 5  1 1")
    assert rig["b"].parts["mast"] == 2


def test_six_attacks_of_a_group_are_one_of_each_face():
    rig = ready(armed("ballista", count=7), blue("ship"))
    rig.step({"fire-1:a": "b:deckhand"}, dice="1  1 1  1 1 1 1")  # The seventh; a 6; 2, 3, 4 and 5.
    assert sum(figure.wounds for figure in at_post(rig["b"], "deckhand")) == 5


def test_a_fitted_out_vehicle_shows_its_price_weight_load_and_classes():
    rig = ready(armed("ballista", "cargo = 100", "boat", count=5, facing=90))
    lines = dict(rig.rules.scene(rig.state).cards[0].lines)
    assert lines["price"] == "6,000 copper"
    assert lines["weight"] == "6,000 kg, and 2,200 kg of weapons"
    assert lines["load"] == "380 of 4,000 kg, 100 of cargo"
    assert lines["mount 1"].startswith(
        "5 x ballista: Medium, Accuracy +1, 90° centred to starboard"
    )


def test_a_group_spreads_its_hits_over_several_pieces_at_the_odds_of_the_hardest():
    rig = ready(
        armed("cannon", count=3), blue("ship", y=940), blue("boat", x=1040, y=970, name="c")
    )
    assert hint(rig, "fire-1:a", "b:mast,c")["wounds"] == pytest.approx(1 - (2 / 6) ** 3)
    assert (rig["b"].parts["mast"], rig["c"].wounds) == (0, 0)
    rig.step({"fire-1:a": "c,b:driver,b:mast"}, dice="2 3 3  1  1")  # The mast needs a 3.
    assert rig["c"].wounds == 2
    assert (at_post(rig["b"], "driver")[0].wounds, rig["b"].parts["mast"]) == (1, 0)


def test_a_group_is_offered_a_spread():
    rig = ready(armed("cannon", count=3), blue("boat"))
    assert "," in rig.prompts["fire-1:a"].default


@pytest.mark.parametrize(
    ("count", "answer", "error", "words"),
    [
        (1, "b,b:mast", BadInput, "Only a group"),
        (3, "b,b:body", BadInput, "twice"),
        (3, "b:driver,b:driver", BadInput, "twice"),
        (3, "b,", BadInput, "not a shot"),
        (3, "b,c", Illegal, "outside the 270"),
    ],
)
def test_every_mark_of_a_spread_is_judged(count, answer, error, words):
    rig = ready(armed("cannon", count=count), blue("boat"), blue("boat", y=1100, name="c"))
    with pytest.raises(error, match=words):
        rig.step({"fire-1:a": answer})


MIXED = 'mounts = [{ weapon = "ballista", count = 2, plus = [{ weapon = "cannon" }] }]'


def test_a_mixed_group_is_weighed_and_priced_whole():
    rig = ready(red("boat", MIXED))
    lines = dict(rig.rules.scene(rig.state).cards[0].lines)
    assert lines["price"] == "6,200 copper, with house prices"
    assert lines["weight"] == "6,000 kg, and 2,920 kg of weapons"
    assert lines["mount 1"].startswith("2 x ballista and cannon: Medium")


def test_each_kind_in_a_group_does_its_own_damage_and_a_target_is_hit_once():
    rig = ready(red("ship", MIXED), blue("boat"))
    rig.step({"fire-1:a": "b,b:lower-hull"}, dice="5 1  5 5 2")  # The cannon; the ballistas.
    assert (rig["b"].wounds, rig["b"].parts["lower-hull"]) == (2, 1)


def test_every_kind_in_a_group_must_have_the_range():
    rig = ready(red("ship", MIXED), blue("boat", y=500), blue("boat", x=1100, name="c"))
    with pytest.raises(Illegal, match="reaches 380 m"):
        rig.step({"fire-1:a": "b"})
