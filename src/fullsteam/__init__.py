"""Full Steam: the referee for tabletop vehicle battles. `docs/api.md` says what is public."""

from fullsteam.api import odds, resolve, scenarios
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.files.scenarios import load_game
from fullsteam.play.match import Match

__all__ = ["BadInput", "Illegal", "Match", "load_game", "odds", "resolve", "scenarios"]
