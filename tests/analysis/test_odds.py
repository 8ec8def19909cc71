from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

import fullsteam
from fullsteam import BadInput
from fullsteam.analysis.odds import odds
from fullsteam.analysis.previews import percent
from fullsteam.engine.context import Context
from fullsteam.engine.rules import Rule
from fullsteam.engine.throws import Sum
from fullsteam.files.scenarios import mapless_game
from fullsteam.play.rulings import Case

RULE = Rule("test.roll", "house", "A roll.")
IDLE = Rule("test.idle", "house", "A roll that changes nothing.")
d6, d10 = icepool.d6, icepool.d10


def exact(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def field(found, name):
    values = {getattr(result, name) for result in found.chances}
    return {v: found.chance(lambda result, v=v: getattr(result, name) == v) for v in values}


class Unthrown(Exception):
    pass


class EveryFace(Context):
    """Runs a rule on actual faces, and so knows nothing of any throw's `outcomes`."""

    def __init__(self, thrown):
        self.thrown = list(thrown)

    def faces(self, throw, rule, unit, seen_by):
        if not self.thrown:
            raise Unthrown(throw)
        return self.thrown.pop(0)


def brute_force(rule, thrown=()):
    try:
        return {rule(EveryFace(thrown)): Fraction(1)}
    except Unthrown as stop:
        (throw,) = stop.args
    falls = [
        f for f in product(range(1, throw.sides + 1), repeat=throw.count) if not throw.again(f)
    ]
    chances = Counter()
    for faces in falls:
        for result, chance in brute_force(rule, (*thrown, faces)).items():
            chances[result] += chance / len(falls)
    return chances


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("shoot weapon=smg target=rocketeer", []),
        ("shoot weapon=smg target=small-carpet", []),
        ("shoot weapon=smg target=stukasaur", ["return_to_base=remove"]),
        ("shoot weapon=autocannon target=german-carrier", []),
        ("bomb bomb=large target=american-carrier", []),
        ("melee attackers=2 defenders=1", []),
        ("melee attackers=eagle defenders=stukasaur", ["melee_die=6", "melee_ties=next-highest"]),
        ("melee attackers=2 defenders=bomb", ["melee_die=6"]),
    ],
)
def test_procedures_agree_with_brute_force(words, settings):
    name, *keys = words.split()
    case = Case.of(mapless_game("pulp", (), settings), name, keys)
    assert odds(case.run).chances == brute_force(case.run)


def test_an_hmg_at_a_beast_agrees_with_icepool():
    wounds = (d10 >= 8).if_else((d10 + 1).map(lambda n: 3 if n >= 10 else int(n >= 6)), 0)
    found = fullsteam.odds("pulp", "shoot", {"weapon": "hmg", "target": "wing-kong"})
    assert field(found, "destroyed") == exact(4 @ wounds >= 3)


def test_an_hmg_at_a_zeppelin_agrees_with_icepool():
    hull = 4 @ (d10 >= 8).if_else((d10 + 1).map(lambda n: max(0, n - 9)), 0)
    found = fullsteam.odds("pulp", "shoot", {"weapon": "hmg", "target": "german-carrier"})
    assert field(found, "hull_damage") == exact(hull.map(lambda n: d6 + n if n else 0))


def test_a_hundred_a_side_agrees_with_icepool():
    lead = (d10.highest(100) - d10.highest(60)).reroll([0], depth="inf")
    found = fullsteam.odds("pulp", "melee", {"attackers": 100, "defenders": 60})
    assert found.chance(lambda fought: fought.winner == "attackers") == exact(lead > 0)[True]


def best_of_three(ctx):
    return max(ctx.roll(Sum(1, 6), RULE) for _ in range(3))


def test_merging_gives_the_same_odds_in_far_fewer_runs():
    merged = odds(lambda ctx: sum(ctx.merged(best_of_three) for _ in range(3)), most_runs=500)
    assert merged.chances == exact(3 @ d6.highest(3))
    with pytest.raises(BadInput, match="too large to list"):
        odds(lambda ctx: sum(best_of_three(ctx) for _ in range(3)), most_runs=500)


def test_an_unread_roll_is_not_branched():
    def rule(ctx):
        ctx.roll(Sum(10, 100), IDLE)
        return ctx.roll(Sum(1, 6), RULE)

    assert odds(rule, [IDLE], most_runs=6).chances == exact(d6)


def exploding(ctx):
    total = 0
    while (face := ctx.roll(Sum(1, 6), RULE)) == 6:
        total += face
    return total + face


@pytest.mark.parametrize("rule", [exploding, lambda ctx: ctx.merged(exploding)])
def test_an_endless_chain_is_cut_off_and_the_remainder_reported(rule):
    found = odds(rule)
    assert 0 < found.remainder < Fraction(1, 10**6)
    assert sum(found.chances.values()) + found.remainder == 1
    assert found.chances.items() <= exact(d6.explode(depth=30)).items()


def test_a_percentage_never_rounds_a_possibility_away():
    assert [percent(p) for p in (0, 1e-9, 0.3, 0.9999, 1)] == [
        "0%",
        "<0.1%",
        "30%",
        ">99.9%",
        "100%",
    ]
