import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import armed, at_post, blue, ready

BROADSIDE_ON = "heading = 90"


def test_a_guard_shoots_once_at_what_crosses_its_cone():
    passer = blue("boat", f'{BROADSIDE_ON}, mode = "fast"', x=900, y=970)
    rig = ready(armed("autogun"), passer)
    rig.step({"fire-1:a": "guard:0"})
    rig.step({"move:b": "F200"}, dice="1")
    assert len(rig.cited("guard-shot")) == len(rig.cited("to-hit")) == 1
    assert (rig["b"].x, rig["a"].mounts[0].guard) == (pytest.approx(1100), None)


def test_a_guard_shoots_at_what_acts_in_its_cone_but_not_outside_it():
    for cone, shots in ((0, 1), (90, 0)):
        rig = ready(
            armed("autogun"),
            blue("boat", 'mounts = [{ weapon = "ballista", facing = 180 }]', y=800),
            seed=1,
        )
        rig.turn({"fire-1:a": f"guard:{cone}"})
        assert len(rig.cited("guard-shot")) == shots


def test_a_heavy_weapon_cannot_guard():
    with pytest.raises(Illegal, match="Heavy"):
        ready(armed("cannon"), blue("boat")).step({"fire-1:a": "guard"})


def on_guard(weapon, passer, **more):
    """`b` is about to move in the cone that `a` is watching."""
    rig = ready(armed(weapon), blue(passer, BROADSIDE_ON, x=990, y=970), **more)
    rig.step({"fire-1:a": "guard:0"})
    return rig


@pytest.mark.parametrize(("mark", "masts", "driver"), [("mast", 1, 0), ("driver", 0, 1)])
def test_the_gunners_player_chooses_the_mark(mark, masts, driver):
    rig = on_guard("autogun", "boat")
    rig.step({"move:b": "F60"}, dice="5 6", answers=[mark])
    assert (rig["b"].parts["mast"], at_post(rig["b"], "driver")[0].wounds) == (masts, driver)


def test_only_marks_that_an_ordinary_hit_could_wound_are_offered_and_the_bot_suggests_one():
    rig, asked = on_guard("autogun", "ship", seed=1), []

    def ask(rule, unit, options, default):
        asked.append((unit.id, list(options), default))
        return default

    rig._script.ask = ask
    rig.step({"move:b": "F60"})
    # At most 7 damage: not the lower hull, at Toughness 9, nor the pumpers behind that.
    assert asked == [("a", ["mast", "driver", "deckhand"], "driver")]


@pytest.mark.parametrize(("toughness", "shots"), [(4, 1), (5, 0)])
def test_a_guard_waits_for_an_enemy_that_it_could_wound(toughness, shots):
    rig = on_guard("shortbow", "human", settings=[f"creatures.human.toughness={toughness}"], seed=1)
    rig.step({"move:b": "F6"})
    assert len(rig.cited("guard-shot")) == shots
    assert (rig["a"].mounts[0].guard is not None) == (not shots)


@pytest.mark.parametrize(("ad", "shots"), [(11, 1), (12, 0)])
def test_a_guard_waits_for_an_enemy_that_it_could_hit(ad, shots):
    rig = on_guard("autogun", "human", settings=[f"creatures.human.ad={ad}"], seed=1)
    rig.step({"move:b": "F6"})
    assert len(rig.cited("guard-shot")) == shots


def test_a_guard_fires_with_no_bot_to_advise_it_and_at_what_a_bot_thinks_worthless():
    for advised in (True, False):
        plain_part = 'components = [{ name = "figurehead", hp = 1, toughness = 2 }]\non_deck = []'
        rig = on_guard("autogun", "boat", extra=f"[options.vehicles.boat]\n{plain_part}", seed=1)
        if not advised:
            rig._script.suggest = None
        rig.step({"move:b": "F60"})
        assert "Boat's figurehead" in rig.cited("to-hit")[0]
