"""The games between bots that the conformance checks look into."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine import playouts
from fullsteam.files.scenarios import load_game
from fullsteam.play.match import Match

TURNS: Final = 4  # The slower checks play no more.


class WithMiniatures(str):
    """A scenario's id or path, for checks to play it that way."""


def set_out(scenario: str, seed: int) -> Match:
    return Match.start(load_game(scenario), seed, miniatures=isinstance(scenario, WithMiniatures))


def start(scenario: str, seed: int, bot: str | None = None) -> Match:
    """With miniatures, only the random bot declares anything."""
    match = set_out(scenario, seed)
    bot = bot or ("random" if match.state.miniatures else None)
    match.seat({"all": bot})
    return match


def steps_of(match: Match, last_turn: int | None = None) -> Iterator[None]:
    """Pause before each step."""
    turn, steps = match.turn, 0
    while not match.outcome and (last_turn is None or match.turn <= last_turn):
        yield
        assert match.outcome or match.step(), "The game is stuck."
        turn, steps = match.turn, steps + 1 if match.turn == turn else 0
        assert steps < playouts.MOST_STEPS_A_TURN, f"Turn {turn} never ends."
