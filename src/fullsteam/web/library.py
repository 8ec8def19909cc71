"""The scenarios that a server offers: the stock ones, and the host's own, called `mine/NAME`."""

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Final

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.files import pictures
from fullsteam.files.disk import create
from fullsteam.files.document import Document
from fullsteam.files.drafts import Content
from fullsteam.files.options import HouseRules
from fullsteam.files.scenarios import Game, guided_games, load_game, read_game, stock_scenarios
from fullsteam.files.writing import scenario_content, scenario_text
from fullsteam.play.shelf import free_path, make_folder
from fullsteam.web.http import legible

MINE: Final = "mine/"


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def paths(self) -> dict[str, Path]:
        files = filter(
            os.path.isfile, sorted(self.folder.glob("*.toml"))
        )  # A pipe would never end.
        return guided_games() | stock_scenarios() | {_id(path): path for path in files}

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

    def draft_of(self, game: Game) -> Content:
        """A game as plain values for the editor. Its picture stays here, under the name they give."""
        return scenario_content(game, self._shelve_picture(game))

    def read(self, draft: Content) -> Game:
        document = Document("The scenario", draft)
        document.folder = self.folder
        return read_game(document)

    def keep(self, game: Game, replacing: str = "") -> str:
        """Save a scenario, and return its id. One that it replaces is moved to the bin."""
        text = scenario_text(game, self._shelve_picture(game)).encode()
        path = free_path(self.folder, game.scenario.title, ".toml")
        create(path, text)
        if replacing.startswith(MINE) and replacing in self.paths():
            old = self.path(replacing)
            self.discard(replacing)
            path = path.rename(old)
        return _id(path)

    def discard(self, scenario: str) -> None:
        path = self.path(scenario)
        if not scenario.startswith(MINE):
            raise BadInput(f"{scenario} comes with Full Steam, and cannot be thrown away.")
        path.rename(free_path(self.folder.parent / "bin", path.stem, ".toml"))

    def _shelve_picture(self, game: Game) -> str:
        if game.picture is None:
            return ""
        name = f"maps/{sha256(game.picture.data).hexdigest()[:16]}{pictures.SUFFIX}"
        if not (self.folder / name).exists():
            make_folder(self.folder / "maps")
            create(self.folder / name, game.picture.data)
        return name


def _id(path: Path) -> str:
    return MINE + legible(path.stem)
