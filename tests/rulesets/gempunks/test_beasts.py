"""The house bestiary."""

import pytest

from fullsteam import Match
from fullsteam.files.document import Document
from fullsteam.files.scenarios import read_game
from fullsteam.rulesets.gempunks.rules import movement
from fullsteam.testing import Rig
from tests.rulesets.gempunks.tabletop import blue, red, scenario

SURE = "[options.creatures.{}]\naccuracy = 20\n"


def at_sea(beast, kind="ship", y=980, extra=""):
    return scenario(red(kind), blue(beast, "heading = 180", y=y), extra=extra)


def lunging(beast, kind="ship", y=982, extra=""):
    """The beast `b` is about to act, and cannot miss."""
    rig = Rig(at_sea(beast, kind, y, SURE.format(beast) + extra), seed=1)
    rig.step(dice="1 6")
    rig.state.phase = "act"
    return rig


def attacks(rig):
    return {prompt.kind for prompt in rig.prompts.values()}


def test_a_kraken_has_its_attacks_and_no_way_aboard():
    assert attacks(lunging("kraken")) == {"fire-tentacle", "fire-beak"}


def test_nothing_out_of_reach_can_be_attacked():
    assert attacks(lunging("kraken", y=900)) == set()


def test_a_ram_needs_a_run_up():
    rig = lunging("sea-serpent", y=986)
    assert attacks(rig) == {"fire-bite", "fire-coil"}
    rig["b"].speed = 20
    assert "fire-ram" in attacks(rig)


def gripped(**more):
    rig = lunging("kraken", **more)
    rig.step({"fire-tentacle:b": "a:body", "fire-beak:b": "hold"})
    return rig


def test_a_grapple_holds_a_ship_until_the_beast_is_hurt():
    rig = gripped(extra="[options.vehicles.ship]\nhp = 50")
    assert (rig["a"].held_by, rig["a"].mode) == ("b", "stopped")
    assert "held by Kraken" in str(movement.bar_to_mode(rig.state, rig["a"], "slow"))
    rig["b"].crew[0].wounds += 1
    rig.step()
    assert rig["a"].held_by == "b"
    rig["b"].crew[0].wounds += 1
    rig.step()
    assert rig["a"].held_by is None


def test_what_is_too_heavy_cannot_be_held():
    assert gripped(extra="[options.beasts]\nholds = 0.01")["a"].held_by is None


@pytest.mark.parametrize("seed", range(5))
def test_a_bots_kraken_attacks_and_never_takes_the_helm(seed):
    match = Match.start(read_game(Document.parse("sea", at_sea("kraken", y=900))), seed)
    match.seat({"all": None})
    match.advance(8)
    assert any(e.kind == "attacked" and e.unit == "b" for e in match.journal())
    assert not any("hijack" in e.rule or "boarding" in e.rule for e in match.journal() if e.rule)
    assert match.state.units["a"].side == "red"
