"""Prompts are plain and legal until the bot advises on them."""

import pytest

from fullsteam.engine.prompts import Order
from tests.rulesets.steam.hunt import SOUND, Hunt, animal, crewed, hunter, patch


def plain(hunt):
    (prompt,) = hunt.rules.prompts(hunt.state)
    hunt.rules.check(hunt.state, Order(prompt, prompt.default), [])
    assert not prompt.routine
    return prompt


def test_it_is_advice_that_sets_someone_to_repair():
    hunt = Hunt(crewed())
    advised = hunt.until("crew:tank", dice={"chart": "91"})
    assert (plain(hunt).default, advised.default, advised.routine) == (
        "carry-on",
        "repair:dan",
        True,
    )


def test_it_is_advice_that_steers_a_runaway_clear_of_a_swamp():
    hunt = Hunt(crewed(), patch("swamp", 28, 34, 32, 40))
    advised = hunt.until("drive:tank", dice={"chart": "66", "speed": "6"})
    assert [str(leg) for leg in plain(hunt).default] == ["B6"]
    assert advised.default[0].turn


def test_it_is_advice_that_ranks_the_shots_and_finishes_a_wounded_animal():
    quarry = animal("stegosaurus", 30, 25) + animal("iguanodon", 37, 30)
    hunt = Hunt(hunter("ann", x=30, y=30), quarry)
    hunt["iguanodon"].damage = 20
    advised = hunt.until("fire:ann")
    nearest_first = [option.value for option in plain(hunt).input.options]
    assert (nearest_first, plain(hunt).default) == (
        ["ann:stegosaurus", "ann:iguanodon", "hold"],
        "hold",
    )
    assert advised.default == advised.input.options[0].value == "ann:iguanodon"


@pytest.mark.parametrize(("fate", "gives_up"), [(None, False), ("bogged", True)])
def test_a_party_that_is_home_short_gives_up_by_default_only_with_no_vehicle(fate, gives_up):
    hunt = Hunt(crewed(), patch("camp", 25, 25, 35, 35))
    hunt["tank"].fate, hunt.state.abroad = fate, True
    hunt.play(chart=None if fate else SOUND)
    assert bool(hunt.outcome) == gives_up
