import pytest

from fullsteam.engine.errors import Illegal
from tests.rulesets.gempunks.tabletop import armed, blue, ready, red


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        (1000, 586.9, "400.1 m away"),
        (1000, 960, "from 35 to 400"),
        (1000, 1100, "outside the 270° arc"),
        (1100, 700, "hidden by the hill"),
    ],
)
def test_an_impossible_shot_is_refused_with_its_limit(x, y, words):
    far = blue("boat", x=x, y=y, name="c")
    rig = ready(
        armed("catapult"),
        blue("boat", x=900, y=1000),
        far,
        extra='[[terrain]]\ntype = "hill"\npoints = [[1040, 800], [1100, 800]]',
    )
    with pytest.raises(Illegal, match=words):
        rig.step({"fire-1:a": "c"})


def test_a_weapon_with_a_reload_stays_silent():
    rig = ready(armed("cannon"), blue("ship"), settings=["weapons.cannon.reload=1"])
    rig.turn({"fire-1:a": "b"}, dice="1")
    rig.turn()
    rig.step()
    assert "fire-1:a" in rig.prompts


@pytest.mark.parametrize(("y", "terms"), [(746, "range -1)"), (745, "range -2, Instability -5)")])
def test_instability_counts_beyond_the_second_range(y, terms):
    flier = armed("autogun", 'height = 100, mode = "fast"', "ornithopter")
    rig = ready(flier, blue("ornithopter", "height = 100", y=y))
    rig.step({"fire-1:a": "b:left-wing"}, dice="1 1")
    assert terms in rig.cited("to-hit")[0]


def test_a_shot_is_made_at_the_odds_shown_whatever_mode_is_chosen_with_it():
    rig = ready(armed("autogun", "height = 50", "ornithopter"), blue("zeppelin", y=600))
    rig.step({"mode:a": "fast", "fire-1:a": "b:manifold"}, dice="1 1")
    assert "Instability -3" in rig.cited("to-hit")[0]
    assert rig["a"].mode == "fast"


@pytest.mark.parametrize("post", ["fighter", "passenger"])
def test_the_armed_shoot_unless_they_are_sent_to_the_pumps(post):
    rig = ready(red("boat", f'crew = [{{ post = "{post}", weapon = "arbalest" }}]'), blue("boat"))
    assert "fire-arbalest:a" in rig.prompts
    rig["a"].orders = "pump"
    assert "fire-arbalest:a" not in rig.prompts
