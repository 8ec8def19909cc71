from fractions import Fraction

from fullsteam.analysis.odds import odds
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import D6, Sum

ROLL = Rule("test.roll", "house", "Roll a die.")


def test_a_merged_throw_may_name_its_thrower_and_is_still_listed_once():
    runs = []

    def six(ctx, thrower):
        runs.append(thrower.id)
        return ctx.roll(Sum(1, D6), ROLL, thrower) == 6

    def two_tries(ctx):
        thrower = Unit(id="ace", name="Ace", type="pilot")
        return ctx.merged(six, thrower) + ctx.merged(six, thrower)

    assert odds(two_tries).chances[2] == Fraction(1, 36)
    assert runs == ["ace"] * 6
