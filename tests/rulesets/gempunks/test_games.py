"""Whole games: the bot, a game master's edits, and the documents."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from re import DOTALL, findall

import pytest
from msgspec import to_builtins

from fullsteam.engine.chance import Draws
from fullsteam.engine.errors import BadInput
from fullsteam.files.document import Document
from fullsteam.files.scenarios import load_game, mapless_game, read_game
from fullsteam.play.match import Match
from fullsteam.play.playout import Playout
from fullsteam.printing.rulebook import as_markdown, rulebook
from fullsteam.rulesets.gempunks.rules.hijacking import TAKEN
from tests.rulesets.gempunks.tabletop import blue, red, scenario, table, wall

SCENARIOS = ("pirate-chase", "sky-raid", "carriage-heist")
DOCS = Path(__file__).parents[3] / "docs"


class Watched(Playout):
    def __init__(self, game, seed, seen):
        self.seen = seen
        super().__init__(game, dict.fromkeys(game.scenario.seats(), "tactical"), seed)

    def emit(self, rule, unit=None, seen_by=None, **facts):
        self.seen[rule.says if rule.counts == "loss" else rule.title] += 1

    def ask(self, rule, unit, options, default):
        self.seen[default] += 1
        return default


def test_every_side_wins_some_and_everything_happens_somewhere():
    seen = Counter()
    for name in SCENARIOS:
        game = load_game(f"gempunks/{name}")
        winners = {Watched(game, seed, seen).play().winners for seed in range(30)}
        assert winners >= {(side.id,) for side in game.scenario.sides}
    for event in ("ram", "{unit} sinks", "Fall", TAKEN.says, "Pumps", "Bailing", "Slowdown"):
        assert seen[event], event


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_tactical_bot_beats_the_random_one_from_either_side(name):
    game = load_game(f"gempunks/{name}")
    seats = list(game.scenario.seats())
    for ours, theirs in (seats, seats[::-1]):
        bots = {ours: "tactical", theirs: "random"}
        assert sum(Playout(game, bots, seed).play().winners == (ours,) for seed in range(8)) >= 6


def bot_order(rig, prompt):
    bot = rig.rules.bot("tactical")(rig.rules, rig.state)
    return bot.order(rig.prompts[prompt], [], Draws(1, rig.state.turn, prompt))


def test_the_bot_steers_round_a_reef_to_its_goal():
    goal = '[[objectives]]\nside = "red"\ngoal = "escape"\nunit = "a"\npoints = 1\n'
    text = scenario(
        red("ship", 'mode = "fast"'), extra=wall("rock", 780) + wall("goal", 300) + goal
    )
    playout = Watched(read_game(Document.parse("reef", text)), 1, Counter())
    playout.play()
    assert (playout.state.units["a"].gone, playout.seen["Crash"]) == ("escaped", 0)


def test_the_bot_rams_a_boat_with_a_steamship_but_not_the_other_way_round():
    for ours, theirs, rams in (("steamship", "boat", True), ("boat", "steamship", False)):
        rig = table(red(ours), blue(theirs, y=930), seed=1)
        rig.step({"move:a": bot_order(rig, "move:a")})
        assert bool(rig.cited("crashes.crash")) == rams


def test_the_bot_turns_to_bring_a_broadside_to_bear():
    rig = table(red("boat", 'mounts = [{ weapon = "cannon", facing = 90 }]'), blue("ship"))
    rig.step({"move:a": bot_order(rig, "move:a")})
    assert "fire-1:a" in rig.prompts


@pytest.mark.parametrize(("cargo", "orders"), [(0, "posts"), (38000, "pump")])
def test_the_bot_mans_the_pumps_when_it_must(cargo, orders):
    rig = table(red("ship", f"cargo = {cargo}"))
    rig["a"].parts["lower-hull"] = 2
    assert bot_order(rig, "crew:a") == orders


def paths(value, path):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from paths(each, f"{path}.{key}")
    elif isinstance(value, list) and value:
        yield from paths(value[0], f"{path}.1")
    else:
        yield path


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_edit_can_crash_a_game(name):
    values = [
        "0",
        "1",
        "3",
        "-40",
        "900",
        "true",
        "none",
        "stopped",
        "fast",
        "boat",
        "human",
        "riding",
    ]
    for seed in range(6):
        with Match.start(load_game(f"gempunks/{name}"), seed) as match:
            match.seat({"all": None})
            draws, words = Draws(seed, 0, name), [*values, *match.state.scenario.seats()]
            while not match.outcome and match.turn < 5:
                keys = [p for u in match.state.units.values() for p in paths(to_builtins(u), u.id)]
                for _ in range(4):
                    with suppress(BadInput):
                        match.edit(
                            f"{keys[draws.below(len(keys))]}={words[draws.below(len(words))]}"
                        )
                assert match.scene().cards
                assert match.outcome or match.step()


def test_an_edit_has_its_consequences_and_lasts():
    with Match.start(load_game("gempunks/pirate-chase"), 1) as match:
        match.edit("marigold.parts.mast=2", "marigold.water=100")
        assert match.state.units["marigold"].mode == "slow"
        with pytest.raises(BadInput, match="Did you mean 'mast'"):
            match.edit("marigold.parts.masts=1")
        match.advance()
        assert match.state.units["marigold"].parts["mast"] == 2


def test_a_boat_cannot_be_set_out_on_land():
    with pytest.raises(BadInput, match="on land, and must be on the water"):
        table(red("carriage"), blue("boat"))


def test_the_printed_rulebook_is_up_to_date():
    game = mapless_game("gempunks")
    printed = (DOCS / "rules/gempunks.md").read_text(encoding="utf-8")
    assert printed.strip() == as_markdown(rulebook(game.rules, game.options)).strip()


def test_the_example_in_the_scenario_reference_plays():
    text = (DOCS / "scenarios/gempunks.md").read_text(encoding="utf-8")
    example = "\n".join(findall(r"```toml\n(.*?)```", text, DOTALL))
    assert Watched(read_game(Document.parse("example", example)), 1, Counter()).play()


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_stock_scenario_has_no_house_rules(name):
    assert load_game(f"gempunks/{name}").options == mapless_game("gempunks").options
