"""Exact odds under triggers, against every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import fullsteam
from fullsteam.engine.contest import Contest, Pool
from fullsteam.engine.house_dice import Watched
from fullsteam.engine.tables import Table
from fullsteam.engine.throws import Hits, Lookups, Sum
from fullsteam.files.document import Document
from fullsteam.rulesets.gempunks.rules.attack_dice import Needs, Salvo
from fullsteam.rulesets.steam.model.options import Weapon
from fullsteam.rulesets.steam.rules.house.shooting import Volley

RIFLE = Weapon(title="", range=1, shots=2, misfire=5, penetration=1, damage=1)


def test_the_chance_of_a_jam():
    found = fullsteam.odds(
        "pulp", "shoot", {"weapon": "hmg", "target": "eagle"}, house_rules=["pulp/jams"]
    )
    assert found.chance(lambda shot: shot.conditions == ("jammed",)) == Fraction(523, 10000)
    assert found.chance(lambda shot: shot.hits) == Fraction(7599, 10000)


@pytest.mark.parametrize(
    "throw",
    [
        Hits(4, 10, 8),
        Sum(3, 6, 1),
        Sum.of("d66"),
        Lookups(3, Table({"1-4": "low", "5+": "high"}), 6),
        Contest([Pool("a", 2), Pool("b", 2)], 6),
        Salvo(4, Needs(1, 5, 8)),
        Volley(RIFLE, 40),
    ],
    ids=lambda throw: type(throw).__name__,
)
def test_a_watched_throw_falls_as_its_faces_do(throw):
    watched = Watched(throw, ["1", "5+"])
    falls = product(range(1, throw.sides + 1), repeat=throw.count)
    assert watched.outcomes() == Counter(watched.read(f) for f in falls if not throw.again(f))


def test_dice_that_odds_merge_are_still_watched():
    rules = Document.parse(
        "rules",
        'conditions.hot.title = "Hot"\n'
        '[[triggers]]\ntitle = "Heat"\non = "attacked"\nwhen = { natural = 1 }\ngive = "hot"',
    )
    keys = {"weapon": "arbalest", "target": "boat", "range": 20}
    found = fullsteam.odds("gempunks", "shoot", keys, house_rules=[rules])
    assert found.chance(lambda shot: shot.conditions) == Fraction(1, 6)


def test_a_triggers_own_die_and_wounds_are_in_the_odds():
    rules = Document.parse(
        "rules",
        '[[triggers]]\ntitle = "Tracer"\non = "attacked"\nto = "target"\nwounds = 2\n'
        'when = { results = { hits = "1+" }, roll = "1d6", on = "6" }',
    )
    found = fullsteam.odds(
        "pulp", "shoot", {"weapon": "pistol", "target": "eagle"}, house_rules=[rules]
    )
    assert found.chance(lambda shot: shot.extra_wounds == 2) == Fraction(3, 10) / 6


def test_without_triggers_a_result_is_as_it_was():
    shot = fullsteam.resolve("pulp", "shoot", {"weapon": "hmg", "target": "eagle"}, seed=1).result
    assert shot.__struct_fields__ == ("hits", "destroyed", "hull_damage")


@pytest.mark.parametrize("mark", ["lower-hull", "mast", "driver"])
def test_one_blow_is_felt_once_however_many_lines_tell_of_it(mark):
    rules = Document.parse("rules", '[[triggers]]\ntitle = "Ouch"\non = "hurt"\nscore = -1')
    keys = {"weapon": "ballista", "target": "boat", "at": mark}
    shot = fullsteam.resolve("gempunks", "shoot", keys, dice="4 3", house_rules=[rules]).result
    assert shot.extra_points == -1


def test_a_stand_in_can_be_the_culprit():
    keys = {"weapon": "hmg", "target": "rocketeer", "shooter": "stukasaur"}
    found = fullsteam.odds("pulp", "shoot", keys, house_rules=["pulp/aces"])
    kills = found.chance(lambda shot: shot.destroyed)
    assert found.chance(lambda shot: shot.conditions == ("blooded",)) == kills > 0


@pytest.mark.parametrize(("weapon", "heard"), [("hmg", True), ("lmg", False)])
def test_a_loss_is_by_the_weapon_that_was_fired(weapon, heard):
    text = (
        '[[triggers]]\ntitle = "Prize"\non = "lost"\nwhen.weapon = "hmg"\nto = "culprit"\nscore = 1'
    )
    keys = {"weapon": weapon, "target": "rocketeer"}
    found = fullsteam.odds("pulp", "shoot", keys, house_rules=[Document.parse("rules", text)])
    kills = found.chance(lambda shot: shot.destroyed)
    assert found.chance(lambda shot: shot.extra_points) == (kills if heard else 0)
