"""Full Steam: the referee for tabletop vehicle battles. `docs/api.md` says what is public."""

from typing import TYPE_CHECKING

from fullsteam.api import odds, resolve, scenarios
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.files.scenarios import load_game
from fullsteam.play.match import Match

if TYPE_CHECKING:
    from fullsteam.analysis.lab import Lab

__all__ = ["BadInput", "Illegal", "Lab", "Match", "load_game", "odds", "resolve", "scenarios"]


def __getattr__(name: str) -> object:
    """The lab is imported when it is first wanted, so that quick commands start quickly."""
    if name == "Lab":
        from fullsteam.analysis.lab import Lab

        return Lab
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
