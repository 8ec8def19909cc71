"""What must hold of every rule set. Each check takes a scenario's id or path, and a seed."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec import json

from fullsteam.analysis.odds import odds, odds_of
from fullsteam.analysis.previews import trial_odds
from fullsteam.engine import limits, playouts
from fullsteam.engine.bot_orders import bot_orders
from fullsteam.engine.chance import Draws
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.paths import Leg
from fullsteam.engine.prompts import Answer, Choice, Order
from fullsteam.engine.referee import no_guess
from fullsteam.engine.scenario import GM, ONLOOKER
from fullsteam.engine.search import Searcher
from fullsteam.engine.state import Outcome
from fullsteam.files.scenarios import load_game, mapless_game
from fullsteam.play.draft import Roll
from fullsteam.play.match import Match
from fullsteam.play.orders import seal
from fullsteam.play.playout import Playout
from fullsteam.play.rulings import Case
from fullsteam.play.snapshots import as_stored
from fullsteam.printing.rulebook import rulebook
from fullsteam.testing.bot_games import TURNS, WithMiniatures, set_out, start, steps_of
from fullsteam.testing.secrecy import (
    a_sealed_order_shows_to_no_other_seat,
    a_view_shows_no_hidden_unit,
    a_view_shows_no_secret_roll,
    what_is_spotted_was_hidden,
)

NONSENSE: tuple[Answer, ...] = ("nonsense", "a:b:c", ":", "? " * 1001, -1e8, (Leg(1e8),))


def _assert_same(one: Match, other: Match) -> None:
    assert [str(entry) for entry in one.journal()] == [str(entry) for entry in other.journal()]
    assert one.state == other.state


def every_bot_plays_legally_to_the_end(scenario: str, seed: int = 1) -> None:
    """Random play included, a game ends and never sticks; the simulator plays the very same game.

    A bot that searches is slow, so it plays only the first turn, and with the least effort.
    """
    game = load_game(scenario)
    for name in game.rules.bot_names():
        if issubclass(bot := game.rules.bot(name), Searcher):
            with patch.object(bot, "effort", 1):
                _plays_legally(scenario, name, seed, last_turn=1)
        else:
            _plays_legally(scenario, name, seed, limits.TURNS)


def _plays_legally(scenario: str, name: str, seed: int, last_turn: int) -> None:
    game = load_game(scenario)
    rules, seats = game.rules, game.scenario.seats()
    book = {
        rule.slug for chapter in rulebook(rules, game.options).chapters for rule in chapter.rules
    }
    with start(scenario, seed, name) as match:
        rules = match.rules
        for _ in steps_of(match, last_turn):
            before, prompts = copy_of(match.state), match.prompts()
            assert len({prompt.id for prompt in prompts}) == len(prompts), "Prompts share an id."
            plain = rules.prompts(match.state)
            assert not isinstance(plain, Outcome)
            assert [p.id for p in plain] == [p.id for p in prompts], "Advice changed a prompt."
            given: list[Order] = []
            bots = dict.fromkeys(seats, rules.bot(name))
            orders = bot_orders(rules, match.state, prompts, bots, seed)
            for order, unadvised in zip(orders, plain, strict=True):
                for answer in (unadvised.default, order.prompt.default, order.answer):
                    assert seal(rules, match.state, order.prompt, answer, given).answer == answer
                given.append(order)
            assert match.state == before, "Looking at the state changed it."
        assert {entry.rule for entry in match.journal()} <= book, "A rule is not in the book."
        if not match.state.miniatures:
            playout = Playout(game, dict.fromkeys(seats, name), seed)
            assert playout.play(last_turn) == match.outcome
            assert playout.state == match.state


def everything_can_be_shown(scenario: str, seed: int = 1) -> None:
    """Every seat's scene can be drawn, and every offered answer previewed, without changing a thing."""
    with start(scenario, seed) as match:
        for _ in steps_of(match, TURNS):
            before = copy_of(match.state)
            for seat in (GM, ONLOOKER, *match.state.scenario.seats()):
                scene = match.scene(seat)
                assert {token.unit for token in scene.tokens} <= {card.unit for card in scene.cards}
                assert json.encode(scene)
            for prompt in match.prompts()[:3]:
                offered = prompt.input.options[:3] if isinstance(prompt.input, Choice) else ()
                for answer in (None, prompt.default, *(option.value for option in offered)):
                    chances = trial_odds(
                        match.rules.preview(match.view(prompt.seat), prompt, answer)
                    )
                    assert not chances or abs(sum(chance for _, chance in chances) - 1) < 1e-5
            assert match.state == before, "Looking at the state changed it."


def reopening_at_every_step_changes_nothing(scenario: str, seed: int = 1) -> None:
    with TemporaryDirectory() as folder, start(scenario, seed) as straight:
        path = Path(folder, "game.fullsteam")
        with start(scenario, seed) as match:
            match.save_as(path)
        for _ in steps_of(straight, TURNS):
            with Match.open(path) as match:
                assert match.state == straight.state
                match.step()
        with Match.open(path) as match:
            _assert_same(match, straight)


def typed_faces_reproduce_a_seeded_game(scenario: str, seed: int = 1) -> None:
    """People give the bots' orders and type their dice, undoing and redoing as they go."""
    with start(scenario, seed) as seeded:
        seeded.advance(TURNS)
        # Secret rolls are the machine's, so only a game with none can do without its seed.
        secret = any(entry.rolls and entry.seen_by is not None for entry in seeded.journal())
        with set_out(scenario, seed if secret else seed + 1) as typed:
            typed.seat(real_dice=["all"])
            for step, _ in seeded.save.history(after=1):
                orders, tape = seeded.save.inputs(step)
                for prompt_id, sealed in orders.items():
                    typed.order(prompt_id, sealed.answer)
                while not typed.step():
                    need = typed.need
                    assert need is not None, "The game is stuck."
                    taped = next(each for each in tape if each.key == need.key)
                    if isinstance(need, Roll):
                        typed.roll(" ".join(map(str, taped.faces)))
                    else:
                        typed.answer(taped.choice or "")
                    typed.undo()
                    typed.redo()
            _assert_same(typed, seeded)


def a_refused_order_changes_nothing(scenario: str, seed: int = 1) -> None:
    with start(scenario, seed) as match:
        for _ in steps_of(match, TURNS):
            before = match.save.revision, copy_of(match.state)
            for prompt in match.prompts():
                for answer in NONSENSE:
                    with suppress(BadInput, Illegal):
                        match.order(prompt.id, answer)
                        raise AssertionError(f"{prompt.id} took {answer!r} for an order.")
            assert (match.save.revision, match.state) == before


def any_position_can_be_played_on(scenario: str, seed: int = 1) -> None:
    """Bots finish the game from each turn's start: as one seat or another imagines it."""
    with start(scenario, seed) as match:
        rules, seats = match.rules, list(match.state.scenario.seats())
        bots = dict.fromkeys(seats, rules.bot(rules.bot_names()[0]))
        for turn in range(1, TURNS + 1):
            match.advance(turn - 1)
            seat, before = seats[turn % len(seats)], as_stored(match.state)
            if rules.guess is no_guess and match.view(seat) != match.state:
                seat = GM  # A rule set with secrets need not be able to guess at them.
            imagined = rules.imagine(match.view(seat), Draws(seed, turn, "guess"))
            if seat != GM:
                assert rules.view(imagined, seat) == match.view(seat), (
                    "A guess changed what is seen."
                )
            assert playouts.Playout(rules, imagined, bots, seed + turn).play()
            assert match.state == before, "Playing on a copy changed the state."


def units_can_be_removed_at_any_step(scenario: str, seed: int = 1) -> None:
    """A game master takes off a unit every few steps, often one with its prompt open."""
    with start(scenario, seed) as match:
        for step, _ in enumerate(steps_of(match)):
            asked = [prompt.unit for prompt in match.prompts()]
            choices = asked or [unit.id for unit in match.state.in_play()]
            if step % 5 == 4 and choices:
                unit = choices[Draws(seed, step, "remove").below(len(choices))]
                match.remove_unit(unit)
                assert all(prompt.unit != unit for prompt in match.prompts())
                assert all(token.unit != unit for token in match.scene().tokens)


def the_hash_seed_does_not_matter(scenario: str, seed: int = 1) -> None:
    command = [sys.executable, "-m", "fullsteam", "play", scenario, "--bots=all", f"--seed={seed}"]
    games = [
        subprocess.run(
            command, env=os.environ | {"PYTHONHASHSEED": salt}, capture_output=True, check=True
        )
        for salt in ("1", "2")
    ]
    assert games[0].stdout == games[1].stdout != b""


def procedures_roll_what_their_odds_list(scenario: str, seed: int = 1) -> None:
    """Each procedure's example has whole odds, which its `unread` rolls do not bend."""
    game = mapless_game(load_game(scenario).rules.name)
    for procedure in game.rules.procedures:
        case = Case.of(game, procedure.name, shlex.split(procedure.example))
        listed = odds_of(case)
        assert sum(listed.chances.values(), listed.remainder) == Fraction(1)
        if procedure.unread:
            assert odds(case.run).chances == listed.chances
        for each in range(seed, seed + 20):
            resolved = case.resolve(seed=each)
            assert resolved.result in listed.chances
            assert resolved.log, f"{procedure.name} explains nothing."


def all_that_holds_with_miniatures(scenario: str, seed: int = 1) -> None:
    """If the rule set offers that way to play."""
    if load_game(scenario).rules.miniatures:
        with start(WithMiniatures(scenario), seed) as match:
            assert match.scene().cards and not match.scene().tokens
        for check in (
            every_bot_plays_legally_to_the_end,
            everything_can_be_shown,
            reopening_at_every_step_changes_nothing,
            typed_faces_reproduce_a_seeded_game,
            a_refused_order_changes_nothing,
            a_sealed_order_shows_to_no_other_seat,
            a_view_shows_no_secret_roll,
            what_is_spotted_was_hidden,
            units_can_be_removed_at_any_step,
        ):
            check(WithMiniatures(scenario), seed)


CHECKS: tuple[Callable[..., None], ...] = (
    every_bot_plays_legally_to_the_end,
    everything_can_be_shown,
    reopening_at_every_step_changes_nothing,
    typed_faces_reproduce_a_seeded_game,
    a_refused_order_changes_nothing,
    a_sealed_order_shows_to_no_other_seat,
    a_view_shows_no_secret_roll,
    a_view_shows_no_hidden_unit,
    what_is_spotted_was_hidden,
    any_position_can_be_played_on,
    units_can_be_removed_at_any_step,
    the_hash_seed_does_not_matter,
    procedures_roll_what_their_odds_list,
    all_that_holds_with_miniatures,
)
