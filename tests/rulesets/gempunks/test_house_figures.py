"""Whatever figures are accepted can be played."""

import pytest

from fullsteam import Match, load_game
from fullsteam.engine.quantities import dice
from fullsteam.rulesets.gempunks.rules.attack_dice import Damage, Resistance
from tests.rulesets.gempunks.tabletop import armed, blue, ready

EXTREMES = [
    ("carriage-heist", "vehicles.carriage.modes.2.radius=1"),
    ("carriage-heist", "vehicles.carriage.modes.2.radius=0.000001"),
    ("carriage-heist", "vehicles.carriage.modes.2.radius=0"),
    (
        "carriage-heist",
        "creatures.horse.land=100000 vehicles.carriage.modes.2.most=100000 "
        "vehicles.carriage.modes.2.least=100000",
    ),
    ("pirate-chase", "weapons.arbalest.damage=101d6 crashes.damage=1000d1000"),
    ("sky-raid", "weapons.autogun.damage=1000d1000 extra_shots.automatic=20 mounts.shots=10"),
]


@pytest.mark.parametrize(("scenario", "settings"), EXTREMES)
def test_every_default_is_accepted(scenario, settings):
    game = load_game(f"gempunks/{scenario}", settings=settings.split())
    with Match.start(game, seed=1) as match:
        if scenario == "carriage-heist":
            match.edit("ferret.parts.left-wheel=1")
        match.advance()
        while not match.outcome and match.turn <= 3:
            if match.need:
                match.answer(match.need.default)
            for prompt in match.waiting():
                default = prompt.default
                typed = default if isinstance(default, str) else " ".join(map(str, default))
                match.order(prompt.id, typed)
            match.advance()
        assert match.outcome or match.turn == 4


def test_a_critical_stops_growing_at_the_limit_on_dice():
    rig = ready(armed("cannon"), blue("boat"), settings=["weapons.cannon.damage=400d6"])
    rig.step({"fire-1:a": "b:mast"}, dice="6 6 " + "1 " * 800)
    assert rig["b"].parts["mast"] == 1


def test_damage_of_d66_is_read_as_digits_and_a_critical_doubles_it():
    against = Resistance(toughness=1)
    assert Damage(dice("d66"), 1, against).read([3, 5]).wounds == 35
    assert Damage(dice("d66"), 2, against).read([3, 5, 1, 1]).wounds == 46
