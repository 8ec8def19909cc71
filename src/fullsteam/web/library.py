"""The scenarios and house rules that a server offers: the stock ones, and the host's own."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Final

from msgspec import structs

from fullsteam.engine.errors import BadInput, look_up
from fullsteam.engine.schema import LONGEST_NAME
from fullsteam.files import pictures
from fullsteam.files.disk import create
from fullsteam.files.document import Document
from fullsteam.files.drafts import Content
from fullsteam.files.options import HouseRules, stock_house_rules
from fullsteam.files.registry import find_ruleset, ruleset_names
from fullsteam.files.scenarios import Game, guided_games, load_game, read_game, stock_scenarios
from fullsteam.files.writing import own_rules_text, scenario_content, scenario_text
from fullsteam.play.shelf import free_path, make_folder
from fullsteam.web.http import legible

MINE: Final = "mine/"
TRIAL: Final = "trial/"
MOST_TRIALS: Final = 20


class Shelf:
    """A folder of TOML files, called `mine/NAME`, beside some stock ones. None is ever destroyed."""

    noun = "file"

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def stock(self) -> dict[str, Path]:
        raise NotImplementedError

    def paths(self) -> dict[str, Path]:
        return self.stock() | {MINE + legible(path.stem): path for path in self._files("*.toml")}

    def path(self, name: str) -> Path:
        """Only ever one that is listed, so that no request can name a file of its own choosing."""
        return look_up(self.noun, name, self.paths())

    def title(self, name: str) -> str:
        path = self.path(name)
        return str(Document.open(path).get("title") or legible(path.stem))

    def versions(self, name: str) -> dict[str, Path]:
        """What each save over it has replaced, the latest first."""
        files = self._files("*.toml", self.folder / "versions" / self.path(name).stem)
        ordered = sorted(files, key=lambda path: (path.stat().st_mtime, path.name), reverse=True)
        return {legible(path.stem): path for path in ordered} if name.startswith(MINE) else {}

    def discard(self, name: str) -> None:
        path = self.path(name)
        if not name.startswith(MINE):
            raise BadInput(f"{name} comes with Full Steam, and cannot be thrown away.")
        binned = path.rename(free_path(self.folder.parent / "bin", path.stem, ".toml"))
        with suppress(FileNotFoundError):  # Or the next of that name would seem to have had them.
            (self.folder / "versions" / path.stem).rename(binned.with_suffix(".versions"))

    def _own_title(self, ruleset: str, title: str, replacing: str) -> str:
        """`title`, or else the first of `title (copy)`, `title (copy 2)`... that no other has."""
        titles, paths = {}, self.paths()
        for name, path in paths.items():
            with suppress(BadInput):
                if (document := Document.open(path)).get("ruleset") == ruleset:
                    titles[name] = document.get("title")
        if replacing.startswith(MINE) and titles.pop(replacing, None) == title:
            return title
        stem = title.partition(" (copy")[0][: LONGEST_NAME - 12]
        copies = (f"{stem} (copy {n})".replace("copy 1)", "copy)") for n in count(1))
        taken = list(titles.values())
        return title if title not in taken else next(each for each in copies if each not in taken)

    def _put(self, title: str, text: str, replacing: str) -> str:
        if replacing.startswith(MINE) and replacing in self.paths():
            path = self.path(replacing)
            if (old := path.read_bytes()) != text.encode():
                version = free_path(self.folder / "versions" / path.stem, "version", ".toml")
                create(version, old)
                os.utime(version, (path.stat().st_mtime,) * 2)
                create(path, text.encode(), replace=True)
        else:
            create(path := free_path(self.folder, title, ".toml"), text.encode())
        return MINE + legible(path.stem)

    def _files(self, pattern: str, folder: Path | None = None) -> list[Path]:
        """Not a pipe, which would never end."""
        return list(filter(os.path.isfile, sorted((folder or self.folder).glob(pattern))))


class Library(Shelf):
    """A scenario that is being tried out unsaved is called `trial/NAME`, and is not listed."""

    noun = "scenario"

    def stock(self) -> dict[str, Path]:
        return guided_games() | stock_scenarios()

    def path(self, name: str) -> Path:
        trials = {TRIAL + path.stem: path for path in self._files("*.trial")}
        return trials.get(name) or super().path(name)

    def game(
        self, scenario: str, house_rules: HouseRules = (), settings: Iterable[str] = ()
    ) -> Game:
        return load_game(self.path(scenario), house_rules, settings)

    def earlier(self, scenario: str, version: str) -> Game:
        document = Document.open(look_up("version", version, self.versions(scenario)))
        document.folder = self.folder
        return read_game(document)

    def draft_of(self, game: Game) -> Content:
        """A game as plain values for the editor. Its picture stays here, under the name they give."""
        return scenario_content(game, self._shelve_picture(game))

    def read(self, draft: Content) -> Game:
        document = Document("The scenario", draft)
        document.folder = self.folder
        return read_game(document)

    def keep(self, game: Game, replacing: str = "") -> str:
        """Save a scenario under a title that no other has, and return its id."""
        title = self._own_title(game.rules.name, game.scenario.title, replacing)
        game = replace(game, scenario=structs.replace(game.scenario, title=title))
        return self._put(title, scenario_text(game, self._shelve_picture(game)), replacing)

    def lend(self, game: Game) -> str:
        """Give a scenario an id to be played, printed or simulated by, without keeping it."""
        text = scenario_text(game, self._shelve_picture(game)).encode()
        path = self.folder / f"{sha256(text).hexdigest()[:12]}.trial"
        make_folder(self.folder)
        create(path, text, replace=True)
        for old in sorted(self._files("*.trial"), key=os.path.getmtime)[:-MOST_TRIALS]:
            old.unlink(missing_ok=True)
        return TRIAL + path.stem

    def _shelve_picture(self, game: Game) -> str:
        if game.picture is None:
            return ""
        name = f"maps/{sha256(game.picture.data).hexdigest()[:16]}{pictures.SUFFIX}"
        if not (self.folder / name).exists():
            make_folder(self.folder / "maps")
            create(self.folder / name, game.picture.data)
        return name


class Rulebooks(Shelf):
    noun = "set of house rules"

    def stock(self) -> dict[str, Path]:
        every = (stock_house_rules(find_ruleset(name)) for name in ruleset_names())
        return {name: path for each in every for name, path in each.items()}

    def document(self, name: str) -> Document:
        return Document.open(self.path(name))

    def keep(self, content: Content, replacing: str = "") -> str:
        title = self._own_title(content["ruleset"], content["title"], replacing)
        return self._put(title, own_rules_text(content | {"title": title}), replacing)
