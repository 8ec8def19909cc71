"""The aces, and the hints that they give."""

import pytest

from fullsteam import BadInput, Lab, Match, load_game
from fullsteam.engine.chance import Draws
from fullsteam.engine.search import Idea, Searcher
from fullsteam.play.hints import hint
from tests.cli.terminal_user import run
from tests.rulesets.steam import hunt


def hint_for(match, prompt):
    return hint(match.rules, match.view(prompt.seat), prompt, match.orders_besides(prompt))


@pytest.mark.parametrize(
    ("name", "turns"), [("pulp/mibutt-island", 3), ("steam/stampede", 8), ("gempunks/sky-raid", 3)]
)
def test_every_hint_is_legal_and_has_a_reason(name, turns, monkeypatch):
    match = Match.start(load_game(name), 1)
    if issubclass(ace := match.rules.bot("ace"), Searcher):
        monkeypatch.setattr(ace, "effort", 1)
    kinds = set()
    while match.turn <= turns and not match.outcome:
        for prompt in match.waiting():
            found = hint_for(match, prompt)
            assert found.reason.endswith(".")
            assert len(found.reason) < 160
            match.order(prompt.id, found.answer)
            kinds.add(prompt.kind)
        match.advance()
        while match.need:
            match.answer(match.need.default)
            match.advance()
    assert len(kinds) >= 3


def test_a_hint_owes_nothing_to_hidden_animals_or_the_games_dice():
    def first_hint(lurking, seed):
        parts = hunt.crewed(), hunt.patch("camp", 0, 0, 5, 5), lurking
        match = hunt.match(*parts, top="turns = 12", seed=seed)
        match.edit("tank.fault=gun-jam", "tank.fault_turns=3")  # So that its plans disagree.
        match.advance()
        return hint_for(match, match.waiting()[0])

    near, far = (hunt.animal("triceratops", x, 30, spotted=False) for x in (36, 58))
    assert first_hint(near, 1) == first_hint(far, 2)


def test_a_search_drops_its_first_idea_only_for_one_that_does_better():
    match = Match.start(load_game("pulp/dogfight"), 1)
    tactical, prompt = match.rules.bot("tactical"), match.waiting()[0]

    class Hasty(Searcher):
        """It wants only to be far to the right, at the end of this turn."""

        horizon = 0

        def ideas(self, prompt, pending, draws):
            return [Idea(code, tactical) for code in self.codes]

        def rivals(self):
            return tactical

        def prospects(self, state, side, outcome):
            return state.units[prompt.unit].x / state.scenario.width

    def choice(*codes):
        bot = Hasty(match.rules, match.view("red"))
        bot.codes = codes
        return bot.order(prompt, [], Draws(1, 1, prompt))

    assert choice("2F", "3F", "5F", "3B") == "5F"
    assert choice("4K", "4F") == "4K"
    assert match.state.units[prompt.unit].x == 5


def test_the_ace_beats_the_tactical_bot_which_beats_the_easy_one():
    def wins(bot):
        return Lab("pulp/dogfight", seed=1, bots={"red": bot}, workers=1).simulate(20).wins["red"]

    assert wins("ace") >= 14
    assert wins("easy") <= 8


def test_a_hint_in_the_terminal_leaves_the_order_to_the_player(tmp_path):
    out = run(f"play pulp/dogfight --bots blue --save {tmp_path / 'game'}", "hint").out
    with Match.open(tmp_path / "game") as match:
        found = hint_for(match, match.waiting()[0])
        assert not match.sealed("red")
    assert f"({found.label}). {found.reason[:20]}" in out
    assert len(found.rest) == 5


def test_there_are_none_with_miniatures():
    match = Match.start(load_game("pulp/dogfight"), miniatures=True)
    with pytest.raises(BadInput, match="no hints"):
        hint_for(match, match.waiting()[0])
