"""What the quick referee keeps on its roster, and what it refuses."""

import pytest

from fullsteam import BadInput, Match
from fullsteam.files.scenarios import mapless_game


def roster(ruleset, *units):
    match = Match.start(mapless_game(ruleset), 1)
    for keys in units:
        match.add_unit(keys)
    return match


def said(match):
    return " ".join(entry.text for entry in match.journal())


def test_a_crash_stops_the_mover_and_says_who_is_flung():
    ship = {"type": "ship", "mode": "all-out"}
    match = roster("gempunks", ship | {"id": "ram"}, ship | {"id": "hulk"})
    match.rule("crash", ["mover=ram", "other=hulk", "speed=225", "other_speed=0"])
    assert match.state.units["ram"].mode == "slow"
    assert "is brought up short" in said(match)
    assert "is flung" in said(match)


def test_a_leak_says_that_it_is_only_a_forecast():
    match = roster("gempunks", {"type": "ship", "id": "hulk"})
    match.rule("leak", ["vehicle=hulk", "wounds=2"])
    assert "A forecast, which changes nothing." in said(match)
    assert not any(match.state.units["hulk"].parts.values())


def test_a_dropped_bomb_leaves_its_card():
    match = roster("pulp", {"type": "stukasaur", "id": "max", "bombs": "large"})
    for _ in range(2):
        match.rule("bomb", ["bomb=large", "bomber=max", "target=american-carrier"])
        assert match.state.units["max"].large_bombs == 0
    assert said(match).count("has no large bomb on its card") == 1


def test_an_empty_vehicle_has_nobody_to_repair_it_or_to_die_in_it():
    match = roster("steam", {"type": "ironclad", "id": "tin"})
    match.edit("tin.fault=piston", "tin.fault_turns=1")
    match.rule("end-turn", [])
    assert match.state.units["tin"].fault == "piston"
    assert "Nobody is aboard" in said(match)
    match.rule("boom", ["vehicle=tin"])
    assert match.state.units["tin"].fate == "wrecked"
    assert "Hunter" not in said(match)


@pytest.mark.parametrize(
    ("ruleset", "kind", "weapon"), [("pulp", "eagle", "hmg"), ("gempunks", "boat", "cannon")]
)
def test_a_unit_cannot_shoot_itself_and_is_told_of_a_weapon_that_it_lacks(ruleset, kind, weapon):
    match = roster(ruleset, {"type": kind, "id": "sam"})
    with pytest.raises(BadInput, match="cannot shoot itself"):
        match.rule("shoot", [f"weapon={weapon}", "shooter=sam", "target=sam"])
    match.rule("shoot", [f"weapon={weapon}", "shooter=sam", f"target={kind}"])
    assert "on its card" in said(match)
