"""A whole game between bots, from its set-up."""

from collections.abc import Mapping

from mypy_extensions import mypyc_attr

from fullsteam.engine import playouts
from fullsteam.engine.context import Context
from fullsteam.files.scenarios import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Playout(playouts.Playout):
    """`bots` names the bot in each seat."""

    def __init__(self, game: Game, bots: Mapping[str, str], seed: int) -> None:
        players = {seat: game.rules.bot(name) for seat, name in bots.items()}
        super().__init__(game.rules, game.setup(Context()), players, seed)
