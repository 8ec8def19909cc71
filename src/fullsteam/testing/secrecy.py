"""The conformance checks on secrets: what a seat is shown depends on nothing kept from it."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import json, structs

from fullsteam.engine.bots import RandomBot
from fullsteam.engine.chance import Draws, RollKeys, seeded_faces
from fullsteam.engine.context import Context, SeenBy
from fullsteam.engine.copies import copy_of
from fullsteam.engine.errors import BadInput
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.rules import Rule
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.engine.state import AnyState, Outcome, Unit
from fullsteam.engine.throws import Throw
from fullsteam.engine.triggers import take_step
from fullsteam.files.scenarios import Game, load_game
from fullsteam.play.journal import Entry, visible
from fullsteam.play.match import Match
from fullsteam.play.orders import opened
from fullsteam.play.save import Moment
from fullsteam.play.scribe import Scribe
from fullsteam.testing.bot_games import TURNS, start, steps_of

RETHROWS: Final = 3


def a_sealed_order_shows_to_no_other_seat(scenario: str, seed: int = 1) -> None:
    with start(scenario, seed) as match:
        seats = list(match.state.scenario.seats())
        for _ in steps_of(match, TURNS):
            for prompt in match.prompts()[:1]:
                others = [seat for seat in (*seats, ONLOOKER) if seat != prompt.seat]
                before = [_known_to(match, seat) for seat in others]
                match.order(prompt.id, _any_answer(match, prompt, seed))
                assert [_known_to(match, seat) for seat in others] == before
                match.undo()


def _any_answer(match: Match, prompt: Prompt, seed: int) -> Answer:
    bot = RandomBot(match.rules, match.view(prompt.seat))
    return bot.order(prompt, [], Draws(seed, match.turn, prompt.id))


def _known_to(match: Match, seat: str) -> bytes:
    return json.encode(
        [_shown(match.rules, match.state, seat), match.journal(seat), match.sealed(seat)]
    )


def _shown(rules: AnyRuleSet, state: AnyState, seat: str) -> list[object]:
    """All that a seat is shown of a state: its view, its scene, its prompts and their previews."""
    view, asked = rules.seen_by(state, seat), rules.asked(state)
    own = [] if isinstance(asked, Outcome) else [p for p in asked if p.seat == seat]
    previews = [structs.replace(rules.preview(view, p, p.default), trial=None) for p in own]
    return [view, rules.scene(view), own, previews]


def a_view_shows_no_secret_roll(scenario: str, seed: int = 1) -> None:
    """Each step is taken again, with other faces for the rolls that a seat does not see.

    If it is told the same, and of nothing that is `spotted`, then it must be shown the same.
    """
    with start(scenario, seed) as match:
        before, prompts = match.save.now, match.prompts()
        for _ in steps_of(match):
            for step, entries in match.save.history(after=before.step):
                orders = opened(prompts, match.save.inputs(step)[0])
                for seat in _kept_in_the_dark(match.state, entries):
                    _rethrow(match.rules, before, orders, seat, seed)
            before, prompts = match.save.now, match.prompts()


def _kept_in_the_dark(state: AnyState, entries: Sequence[Entry]) -> list[str]:
    audiences = [e.seen_by for e in entries if e.rolls and e.seen_by is not None]
    seats = [*state.scenario.seats(), ONLOOKER]
    return [seat for seat in seats if any(seat not in audience for audience in audiences)]


class _OtherSecrets(Scribe):
    """Rolls as the game did, except where a seat cannot see."""

    def __init__(self, seed: int, keys: RollKeys, seat: str, secret_seed: int) -> None:
        super().__init__(seed, keys)
        self._seat = seat
        self._secret_seed = secret_seed

    def draw(
        self, key: str, throw: Throw[Any], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> list[int]:
        seen = seen_by is None or self._seat in seen_by
        return seeded_faces(self.seed if seen else self._secret_seed, key, throw.count, throw.sides)


def _rethrow(
    rules: AnyRuleSet, before: Moment, orders: Sequence[Order], seat: str, seed: int
) -> None:
    shown: dict[bytes, list[object]] = {}
    for secret_seed in range(seed, seed + 1 + RETHROWS):
        state = copy_of(before.state)
        scribe = _OtherSecrets(seed, RollKeys(state.turn, dict(before.thrown)), seat, secret_seed)
        scribe.suggest = rules.suggest
        take_step(rules, state, orders, scribe)
        told = visible(scribe.entries(), seat)
        if not _spots(told):
            now = _shown(rules, state, seat)
            assert shown.setdefault(json.encode(told), now) == now, (
                f"In turn {before.state.turn}, a secret roll shows to {seat or 'an onlooker'}."
            )


def a_view_shows_no_hidden_unit(scenario: str, seed: int = 1) -> None:
    """Where the view leaves a placement's units out, it is the same as if they were never placed."""
    game = load_game(scenario)
    rules, whole = game.rules, game.setup(Context())
    for seat in (*game.scenario.seats(), ONLOOKER):
        seen = rules.seen_by(whole, seat).units
        if seen.keys() == whole.units.keys():
            continue
        for index, placed in enumerate(game.scenario.units):
            without = _set_up_without(game, index)
            if without and rules.seen_by(without, seat).units.keys() == seen.keys():
                assert _shown(rules, without, seat) == _shown(rules, whole, seat), (
                    f"A hidden {placed.type} shows to {seat or 'an onlooker'}."
                )


def _set_up_without(game: Game, index: int) -> AnyState | None:
    """None if the scenario cannot do without that placement."""
    units = game.scenario.units
    scenario = structs.replace(game.scenario, units=(*units[:index], *units[index + 1 :]))
    try:
        state: AnyState = game.rules.setup(scenario, game.options, Context())
    except BadInput:
        return None
    return state


def what_is_spotted_was_hidden(scenario: str, seed: int = 1) -> None:
    """A seat that is told of something `spotted`, and not new to the game, had less than the truth."""
    with start(scenario, seed) as match:
        before, seats = match.save.now, [*match.state.scenario.seats(), ONLOOKER]
        for _ in steps_of(match):
            arrivals = len(match.state.units) > len(before.state.units)
            for _, entries in match.save.history(after=before.step):
                for seat in seats:
                    if not arrivals and _spots(visible(entries, seat)):
                        assert match.rules.view(before.state, seat) != before.state, (
                            f"What is yet to be spotted shows to {seat or 'an onlooker'}."
                        )
            before = match.save.now


def _spots(told: Sequence[Entry]) -> bool:
    return any(entry.kind == "spotted" for entry in told)
