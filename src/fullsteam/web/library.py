"""The scenarios that a server offers: the stock ones, and the host's own, called `mine/NAME`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.files.options import HouseRules
from fullsteam.files.scenarios import Game, load_game, stock_scenarios

MINE: Final = "mine/"


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def paths(self) -> dict[str, Path]:
        own = {f"{MINE}{path.stem}": path for path in sorted(self.folder.glob("*.toml"))}
        return stock_scenarios() | own

    def path(self, scenario: str) -> Path:
        """Only ever one that is listed, so that no request can name a file of its own choosing."""
        paths = self.paths()
        if scenario not in paths:
            raise BadInput(unknown("scenario", scenario, paths))
        return paths[scenario]

    def game(
        self, scenario: str, house_rules: HouseRules = (), settings: Iterable[str] = ()
    ) -> Game:
        return load_game(self.path(scenario), house_rules, settings)
