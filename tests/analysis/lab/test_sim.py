import csv
import dataclasses
import tracemalloc
from collections import Counter

import pytest

from fullsteam import BadInput, Lab, Match, load_game, odds, scenarios
from fullsteam.analysis.simulation.batches import Fixture
from fullsteam.engine.state import Outcome
from fullsteam.play import playout
from tests.analysis.lab.tables import (
    DUEL,
    STALEMATE,
    accounted_for,
    flight,
    game_of,
    scenario,
    untimed,
)

PULP = game_of(DUEL).rules


def replayed(game, seed, bots=None) -> Match:
    match = Match.start(game, seed)
    match.seat({"all": None, **(bots or {})})
    match.advance()
    return match


@pytest.mark.parametrize("name", scenarios())
def test_a_simulated_game_is_the_match_of_the_same_seed(name):
    lab = Lab(name, seed=3, workers=1)
    found = lab.simulate(1)
    played = found.examples["Longest"]
    with replayed(load_game(name), played.seed) as match:
        assert (played.winners, played.scores) == (match.outcome.winners, match.outcome.scores)
        shots = [entry.turn for entry in match.journal() if entry.counts == "shot" and entry.unit]
    assert played.first_shot == min(shots, default=None)
    assert sum(units.attacks for units in found.units) == len(shots)
    assert "from bots" in lab.report(found).method


def test_figures_agree_with_the_journals():
    game, bots = game_of(DUEL), {"blue": "random"}
    found = Lab(game, seed=0, bots=bots, workers=1).simulate(12)
    winners, lengths, lost, quiet = Counter(), Counter(), Counter(), 0
    for seed in range(12):
        with replayed(game, seed, bots) as match:
            winners.update(match.outcome.winners)
            lengths[match.turn] += 1
            lost.update((u.side, u.gone) for u in match.state.units.values() if u.gone)
            quiet += match.turn - len({e.turn for e in match.journal() if e.counts == "shot"})
    assert +Counter(found.wins) == winners
    assert found.lengths == lengths
    assert found.seats["red"].quiet_turns == quiet / 12
    reported = Counter()
    for units in found.units:
        assert units.fielded == 24
        for loss in units.losses:
            reported[units.side, loss.how] += loss.count
    assert reported == lost
    assert sum(map(sum, found.heat.falls)) == lost.total()
    red, blue = found.units
    assert red.kills == sum(loss.count for loss in blue.losses if loss.by) > 0


def test_results_do_not_depend_on_the_workers():
    one, three = (Lab("pulp/carrier-strike", seed=5, workers=n).simulate(14) for n in (1, 3))
    assert untimed(one) == untimed(three)
    assert accounted_for(one) == one.games == 14


def test_workers_play_under_the_same_house_rules():
    labs = [Lab("pulp/dogfight", settings=["to_hit=2"], seed=5, workers=n) for n in (1, 2)]
    one, two = (untimed(lab.simulate(6)) for lab in labs)
    assert one == two != untimed(Lab("pulp/dogfight", seed=5, workers=1).simulate(6))


def test_runs_of_neighbouring_seeds_share_no_game(tmp_path):
    seeds = []
    for seed in (1, 2):
        Lab(game_of(STALEMATE), seed=seed, workers=1).simulate(50, csv=tmp_path / "games.csv")
        with (tmp_path / "games.csv").open(encoding="utf-8-sig") as file:
            seeds += [row["seed"] for row in csv.DictReader(file)]
    assert len(set(seeds)) == 100


def test_lost_runs_100_games_in_which_nothing_can_happen():
    lab = Lab(game_of(STALEMATE), seed=1, workers=1)
    found = lab.simulate(100)
    assert found.draws == accounted_for(found) == found.games == 100
    assert found.first_shots == {}
    assert found.seats["red"].idle_turns == found.mean_turns
    assert "Nobody attacked in 100% of games" in lab.html(found)


def test_a_game_that_raises_is_counted_with_its_seed():
    def apply(sky, orders, ctx):
        if sky.turn == 2 and ctx.seed % 3 == 0:
            raise ZeroDivisionError("no\x1b[2J luck")
        PULP.apply(sky, orders, ctx)

    lab = Lab(game_of(DUEL, apply=apply), seed=0, workers=2)
    found = lab.simulate(9)
    assert (found.errors, accounted_for(found)) == (3, 9)
    assert [(game.seed, game.turns) for game in found.faults] == [(0, 2), (3, 2), (6, 2)]
    assert found.faults[0].error == "ZeroDivisionError: no\ufffd[2J luck"
    assert found.units[0].fielded == 2 * 6
    assert "3 games raised an error" in lab.report(found).warnings[0]


@pytest.mark.parametrize("turns_a_step", [0, 1], ids=["endless turn", "endless game"])
def test_a_game_that_never_ends_is_a_timeout(turns_a_step):
    def apply(sky, orders, ctx):
        sky.turn += turns_a_step

    lab = Lab(game_of(DUEL, prompts=lambda sky: (), apply=apply), seed=0, workers=1)
    found = lab.simulate(1)
    assert (found.timeouts, accounted_for(found), found.mean_turns) == (1, 1, None)
    assert "The game did not end." in lab.html(found)


def test_defeats_and_shared_wins_add_up():
    endings = iter([("red", "blue"), ("red",), (), ("blue", "red")])

    def prompts(sky):
        winners = next(endings)
        return Outcome(winners, {}, "", lost=not winners)

    found = Lab(game_of(DUEL, prompts=prompts), workers=1).simulate(4)
    assert (found.wins, found.losses) == ({"red": 1, "blue": 0, "blue+red": 2}, 1)
    assert (found.rates["red"].value, found.rates["blue"].value) == (0.75, 0.5)


def test_a_seat_whose_only_unit_flies_off_is_out_early():
    leaver = 'type = "stukasaur", seat = "tourist", x = 0, y = 24, heading = 270'
    text = scenario(leaver, *flight("red", 2), *flight("blue", 2), turns=3)
    text = text.replace('edge = "left"', 'edge = "left", seats = ["ace", "tourist"]')
    found = Lab(game_of(text), seed=1, workers=1).simulate(5)
    tourist = found.seats["tourist"]
    assert (tourist.out_early.value, tourist.idle_turns) == (1, found.mean_turns - 1)
    assert found.seats["ace"].out_early.value < 1


def test_the_heat_map_is_the_right_way_up():
    heat = Lab(game_of(STALEMATE), seed=1, workers=1).simulate(3).heat
    for side, row, column in (("red", 5, 5), ("blue", 20, 30)):
        assert heat.visits[side][row][column] == sum(map(sum, heat.visits[side])) > 0


def test_a_stopped_run_is_the_start_of_the_whole():
    game = game_of(DUEL)
    lab = Lab(game, seed=4, workers=2, progress=lambda played, _: played >= 5 and lab.stop())
    part = lab.simulate(1_000_000)
    assert part.stopped
    assert 5 <= part.games < 10_000
    whole = Lab(game, seed=4, workers=1).simulate(part.games)
    assert (part.wins, part.units, part.heat) == (whole.wins, whole.units, whole.heat)


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr("fullsteam.analysis.simulation.run.BATCH_SECONDS", 1e-9)
    lab, peaks = Lab(game_of(STALEMATE), seed=1, workers=1), []
    for games in (100, 100, 1000):
        tracemalloc.start()
        lab.simulate(games)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 100_000  # Keeping each game would take 500 bytes of it.


@pytest.mark.parametrize(
    ("weapon", "exact"), [("hmg", 0.7599), ("lmg", 0.657), ("autocannon", 0.3)]
)
def test_odds_and_play_agree(weapon, exact):
    found = odds("pulp", "shoot", {"weapon": weapon, "target": "stukasaur"})
    assert float(found.chance(lambda result: result.hits)) == exact
    volleys = []

    class Gunnery(playout.Playout):
        def emit(self, rule, unit=None, seen_by=None, **facts):
            if facts.get("weapon") == weapon and "hits" in facts:
                volleys.append(facts["hits"] > 0)

    game = load_game("pulp/dogfight")
    for seed in range(120):
        Gunnery(game, {"red": "tactical", "blue": "tactical"}, seed).play()
    assert len(volleys) > 700
    error = (exact * (1 - exact) / len(volleys)) ** 0.5
    assert abs(sum(volleys) / len(volleys) - exact) < 3.5 * error


@pytest.mark.parametrize("side", ["red", "blue"])
def test_tactical_beats_random(side):
    found = Lab("pulp/dogfight", seed=1, bots={side: "random"}, workers=1).simulate(100)
    assert found.shares[side].value <= 0.1


@pytest.mark.parametrize(
    ("keys", "games", "message"),
    [
        ({}, 0, "--games: give from 1"),
        ({}, 10**8, "limit of 10,000,000"),
        ({"workers": 0}, 1, "--workers: give from 1"),
        ({"workers": 2, "scheduler": "not an address"}, 1, "not both"),
        ({"bots": {"rde": "random"}}, 1, "Did you mean 'red'"),
        ({"bots": {"red": "tactcal"}}, 1, "Did you mean 'tactical'"),
    ],
)
def test_bad_input(keys, games, message):
    with pytest.raises(BadInput, match=message):
        Lab("pulp/dogfight", **keys).simulate(games)


@pytest.mark.parametrize(
    "name", ["pulp/mibutt-island", "steam/stampede", "gempunks/carriage-heist"]
)
def test_skimming_changes_no_game_and_no_statistic(name):
    game = load_game(name)
    thorough = dataclasses.replace(game, rules=dataclasses.replace(game.rules, skim=None))
    bots = dict.fromkeys(game.scenario.seats(), "tactical")
    skimmed, read = (Fixture(each, bots).play(range(4)) for each in (game, thorough))
    assert skimmed.games == read.games
    assert not [played.error for played in read.games if played.error]
