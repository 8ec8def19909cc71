from dataclasses import replace
from itertools import combinations
from math import dist
from threading import Event

import pytest
from msgspec import structs

from fullsteam import BadInput, Lab, scenarios
from fullsteam.analysis.simulation.balance import balance
from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.analysis.simulation.run import Run
from fullsteam.analysis.simulation.variants import Axis, Variant, forces_in
from fullsteam.analysis.simulation.workers import Workers
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Outcome
from fullsteam.engine.throws import Hits
from tests.analysis.lab.tables import DUEL, flight, game_of, scenario, untimed


def variant(game, *vary):
    (only,) = Lab(game).variants(vary).values()
    return only


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("a=2-4", "2 3 4"),
        ("a = 2–4", "2 3 4"),
        ("a=2..3, 8,3", "2 3 8"),
        ("a=30-90/30", "30 60 90"),
        ("a=-1-1", "-1 0 1"),
        ("a=next-highest,1d6-1", "next-highest 1d6-1"),
    ],
)
def test_values_and_ranges(written, values):
    assert Axis.read(written) == Axis("a", values.split())


def test_options_scenario_keys_and_forces_vary_together():
    game = variant(
        "pulp/dogfight",
        "weapons.hmg.range=20 cm",
        "scenario.turns=7",
        "Red.Stukasaur=4",
        "red.eagle=2",
    )
    assert game.options.weapons["hmg"].range == pytest.approx(7.874, abs=1e-3)
    assert game.scenario.turns == 7
    assert forces_in(game) == {"red.stukasaur": 4, "red.eagle": 2, "blue.stukasaur": 6}


def test_new_units_copy_the_old_and_stand_clear_of_them():
    units = variant("pulp/dogfight", "red.stukasaur=40").scenario.units
    red = [unit for unit in units if unit.side == "red"]
    assert [unit.gun for unit in red[:12]] == [unit.gun for unit in red[:6]] * 2
    assert all(dist((a.x, a.y), (b.x, b.y)) > 1.5 for a, b in combinations(units, 2))
    assert all(0 <= unit.x < 24 and 0 <= unit.y <= 48 for unit in red)


@pytest.mark.parametrize("name", scenarios())
def test_every_stock_force_can_grow(name):
    game = Lab(name).game
    for key, count in forces_in(game).items():
        assert forces_in(variant(game, f"{key}={count + 1}"))[key] == count + 1


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        (["melee_die"], "should look like"),
        (["melee_dice=6"], "Did you mean 'melee_die'"),
        (["melee_die=7"], "--vary melee_die=7: melee_die: "),
        (["red.stukasuar=2"], "Did you mean 'stukasaur'"),
        (["stukasaur=2"], "Say whose, as in red.stukasaur"),
        (["red.stukasaur=8-2"], "runs backwards"),
        (["red.stukasaur=-1"], "below 0"),
        (["red.stukasaur=many"], "not a number"),
        (["red.stukasaur=5000"], "limit of 2,000 units"),
        (["red.stukasaur=1-999999999"], "limit of 500"),
        (["red.stukasaur=1-30", "blue.stukasaur=1-30"], "900 variants"),
        (["melee_die=6", "melee_die=10"], "given twice"),
        (["scenario.width=10"], "off the table"),
        (["scenario.sides.1.seats=a"], "seats must stay"),
        ([], "Say what may vary"),
    ],
)
def test_bad_variants_are_refused_before_any_game(vary, message):
    with pytest.raises(BadInput, match=message):
        Lab("pulp/dogfight").balance(vary)


def test_a_sweep_tells_real_differences_from_none():
    lab = Lab(game_of(DUEL), seed=1, workers=1)
    found = lab.sweep(["zeppelin_bonus=off,all", "red.stukasaur=5"], 60)
    idle, stronger = found.variants  # `all` is the game as written.
    assert (idle.altered, idle.standing.wins) == (0, found.written.wins)
    assert not any(change.real for change in (*idle.wins.values(), idle.turns))
    assert stronger.wins["red"].real
    gained = stronger.standing.wins["red"] - found.written.wins["red"]
    assert stronger.wins["red"].by.value == gained / 60 > 0
    assert found.written.wins == lab.simulate(60).wins
    assert "1 made a real difference: red.stukasaur=5" in lab.report(found).finding


def test_a_sweep_tries_every_switch_unless_told():
    found = Lab(game_of(DUEL), workers=1).sweep(games=1)
    labels = {each.label for each in found.variants}
    assert {"melee_die=6", "simultaneous_fire=false", "zeppelin_bonus=off"} <= labels
    assert "melee_die=10" not in labels


def test_a_sweep_compares_files(tmp_path):
    (rules := tmp_path / "deadly.toml").write_text("to_hit = 1")
    (other := tmp_path / "other.toml").write_text(scenario(*flight("red", 1), *flight("blue", 5)))
    labs = [Lab(game_of(DUEL), seed=1, workers=workers) for workers in (1, 2)]
    found, again = (lab.sweep(games=40, against=[rules, other]) for lab in labs)
    deadly, outnumbered = found.variants
    assert deadly.turns.by.high < 0
    assert outnumbered.wins["blue"].by.low > 0
    assert untimed(found) == untimed(again)
    with pytest.raises(BadInput, match="other sides"):
        labs[0].sweep(against=["pulp/mibutt-island"])


def test_balance_finds_the_even_game_and_confirms_it_on_fresh_seeds():
    uneven = game_of(scenario(*flight("red", 1), *flight("blue", 3)))
    seen = []
    lab = Lab(uneven, seed=1, workers=1, progress=lambda *counts: seen.append(counts))
    found = lab.balance(["red.stukasaur=1,3,7"], 100)
    assert found.best.label == found.search[0].label == "red.stukasaur=3"
    assert found.written.off > 0.3 > found.best.off
    assert found.search[-1].standing.games < found.search[0].standing.games
    fresh = Lab(variant(uneven, found.best.label), seed=2, workers=1).simulate(100)
    assert found.best.standing.wins == fresh.wins
    assert seen[-1][0] == seen[-1][1] == seen[0][1]


def test_balance_admits_when_nothing_allowed_is_even():
    lab = Lab(game_of(DUEL), seed=1, workers=1)
    found = lab.balance(["red.stukasaur=6,7"], 40)
    assert found.verdict == "uneven"
    assert "allow more to vary" in lab.report(found).finding


def test_a_game_of_draws_is_not_taken_for_an_even_one():
    found = Lab(game_of(DUEL), seed=1, workers=1).balance(["to_hit=8,11"], 40)
    assert found.best.label == "to_hit=8"


def test_a_lone_side_is_balanced_to_a_target():
    def prompts(sky):
        won = sky.turn > 1
        return Outcome(("red",) * won, {}, "", lost=not won) if sky.phase == "over" else ()

    def apply(sky, orders, ctx):
        hit = ctx.roll(Hits(1, 10, sky.options.to_hit), Rule("test", "house", ""))
        sky.turn, sky.phase = 1 + hit, "over"

    game = game_of(scenario(*flight("red", 1)), prompts=prompts, apply=apply)
    alone = replace(game, scenario=structs.replace(game.scenario, sides=game.scenario.sides[:1]))
    variants = [Variant(str(n), variant(game, f"to_hit={n}")) for n in range(1, 11)]
    variants = [replace(v, game=replace(v.game, scenario=alone.scenario)) for v in variants]
    run = Run(Workers(), None, Event())
    found = balance(run, Fixture(alone, {"red": "random"}), variants, 1, 1000, target=0.7)
    assert (found.best.label, found.verdict) == ("4", "even")  # 4 or more, on a d10.
    assert found.best.standing.losses == 1000 - found.best.standing.wins["red"]


def test_a_stopped_search_claims_nothing():
    lab = Lab(game_of(DUEL), workers=1, progress=lambda *_: lab.stop())
    found = lab.balance(["red.stukasaur=1-4"])
    assert (found.best, found.verdict) == (None, "unsure")
    assert "stopped before" in lab.html(found)
