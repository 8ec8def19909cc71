"""The tactical bot, and the stock scenarios as it plays them."""

from collections import Counter
from functools import cache
from statistics import median

import pytest

import fullsteam
from fullsteam.engine.chance import Draws
from fullsteam.play.playout import Playout
from tests.rulesets.pulp.sky import table, unit

GAMES = {"dogfight": 70, "mibutt-island": 65, "carrier-strike": 65}
# These seldom or never make a journal line in a bot game, so each has a scripted game of its own.
SCRIPTED = {
    "pulp.turn.reinforcements",  # test_it_comes_on_its_turn_and_is_a_secret_until_then
    "pulp.turn.phases",  # test_a_turn_asks_in_the_authors_order
    "pulp.shooting.range",  # test_a_bad_shot_is_refused_with_the_reason
    "pulp.shooting.arcs",  # likewise
    "pulp.bombing.targets",  # likewise
    "pulp.damage.zeppelin-die",  # test_the_zeppelin_switch
    "pulp.melee.bomb-die",  # test_a_beaten_bomb_veers_off_or_explodes
    "pulp.melee.beaten-bomb",  # likewise
    "pulp.melee.huge-pools",  # test_pools_past_the_limit_are_cut_in_proportion
    "pulp.melee.one-wound",  # test_the_cap_on_a_beasts_wounds_is_a_house_rule
    "pulp.movement.in-secret",  # The conformance suite checks that sealed orders stay secret.
    "pulp.bombing.who-carries",  # test_only_a_rocketeer_with_a_satchel_sets_a_charge
    "pulp.monkeys.refuge",  # test_with_nothing_in_reach_they_are_lost
}


class Watched(Playout):
    def __init__(self, game, seed):
        self.events = []
        super().__init__(game, dict.fromkeys(game.scenario.seats(), "tactical"), seed)
        self.outcome = self.play()

    def emit(self, rule, unit=None, seen_by=None, **facts):
        self.events.append((self.state.turn, rule))


@cache
def played(name):
    game = fullsteam.load_game(f"pulp/{name}")
    return [Watched(game, seed) for seed in range(GAMES[name])]


def test_two_hundred_bot_games_cite_every_rule_that_has_no_scripted_game():
    cited = {rule.slug for name in GAMES for game in played(name) for _, rule in game.events}
    chapters = fullsteam.load_game("pulp/dogfight").rules.chapters
    slugs = {rule.slug for chapter in chapters for rule in chapter.rules}
    assert {slug for slug in slugs if ".campaign." not in slug} - cited <= SCRIPTED
    for name in GAMES:
        games = played(name)
        wins = Counter(side for game in games for side in game.outcome.winners)
        sides = [side.id for side in games[0].state.scenario.sides]
        assert min(wins[side] for side in sides) >= len(games) / len(sides) / 2, (name, wins)
        first_loss = [min(t for t, rule in game.events if rule.kind == "lost") for game in games]
        assert median(first_loss) <= 3, name


def test_the_dogfight_is_a_mirror_image():
    scenario = fullsteam.load_game("pulp/dogfight").scenario
    red, blue = ([u for u in scenario.units if u.side == side] for side in ("red", "blue"))
    assert (scenario.width, scenario.height, scenario.turns, len(red)) == (72, 48, 12, 6)
    assert [(72 - u.x, u.y, 360 - u.heading, u.gun) for u in red] == [
        (u.x, u.y, u.heading, u.gun) for u in blue
    ]


def test_mibutt_island_has_six_seats_and_all_thirteen_types():
    scenario = fullsteam.load_game("pulp/mibutt-island").scenario
    assert len({u.seat for u in scenario.units}) == len(scenario.seats()) == 6
    assert len({u.type for u in scenario.units}) == 13


def test_a_turn_asks_in_the_authors_order():
    rig = table(unit("r", "wing-kong"), unit("b", "rocketeer", 50, 52.8), phase="dials")
    rig.turn({"dial:r": "0O", "dial:b": "1F", "melee:r": "b"}, "1 1 9 9 9 9 9 9 1")
    steps = list(dict.fromkeys(entry.rule.split(".")[1] for entry in rig.journal))
    assert steps == ["movement", "boarding", "shooting", "melee"]


def test_it_beats_the_random_bot_and_stays_on_the_table():
    game, wins = fullsteam.load_game("pulp/dogfight"), 0
    for seed in range(20):
        playout = Playout(game, {"red": "tactical", "blue": "random"}, seed)
        wins += playout.play().winners == ("red",)
        red = [model for model in playout.state.units.values() if model.side == "red"]
        assert all(model.wounds == 2 for model in red if model.gone == "withdrawn")
    assert wins >= 18


def choice(rig, prompt_id):
    prompt = rig.until(prompt_id)
    return rig.rules.bot("tactical")(rig.rules, rig.state).order(prompt, [], Draws(1, 1, prompt_id))


@pytest.mark.parametrize(("x", "bearings"), [(20, "BT"), (80, "NY")])
def test_it_turns_towards_the_enemy(x, bearings):
    rig = table(unit("r", "stukasaur"), unit("b", "eagle", x, 45), phase="dials", reserves=False)
    assert choice(rig, "dial:r")[1] in bearings


def test_it_boards_the_weak_and_not_the_strong():
    carpet = table(unit("r", "large-carpet"), unit("b", "stukasaur", 57))
    assert choice(carpet, "melee:r") == "b b b b b hold"  # An empty carpet would be lost.
    carrier = table(unit("r", "carpet-carrier"), unit("b", "rocketeer", 57))
    assert choice(carrier, "melee:r") == "b b b b hold hold hold hold"
    assert choice(table(unit("r", "rocketeer"), unit("b", "eagle", 51)), "melee:r") == "hold"


def test_it_mines_a_carrier_rather_than_fight_its_crew():
    rig = table(unit("r", "rocketeer", 52), unit("b", "german-carrier"))
    assert (choice(rig, "melee:r"), choice(rig, "fire:r")) == ("hold", "satchel:b")


def test_it_does_not_land_beside_a_charge_that_is_about_to_wreck_the_target():
    rig = table(unit("r", "rocketeer", 52), unit("r2", "rocketeer", 48), unit("b", "cavemouth"))
    rig["b"].damage, rig["r2"].errand, rig["r2"].host = 7, "setting", "b"
    assert choice(rig, "fire:r") == "hold"


@pytest.mark.parametrize(("heading", "order"), [(0, "large-bomb:2"), (90, "hold")])
def test_it_releases_a_large_bomb_only_on_target(heading, order):
    rig = table(unit("r", "stukasaur", 50, 63, heading, bombs="large"), unit("b", "cavemouth"))
    rig["r"].speed = 6
    assert choice(rig, "fire:r") == order


def test_it_flies_to_meet_a_bomb_and_fights_it():
    rig = table(
        unit("r", "stukasaur", 50, 64, bombs="large"),
        unit("b", "cavemouth"),
        unit("b2", "eagle", 43, 58, 90),
    )
    rig["r"].speed = 6
    rig.turn({"fire:r": "large-bomb:2"})
    rig.step({"dial:b2": choice(rig, "dial:b2"), "dial:r": "3Y"})
    assert choice(rig, "melee:b2") == "r-bomb"
