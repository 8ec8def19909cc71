"""The folder where games are kept when nobody has said where."""

import os
import re
from itertools import count
from pathlib import Path

from fullsteam.play.database import SUFFIX, SaveError


def games_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("fullsteam", appauthor=False) / "games"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"{folder}: cannot hold games: {error.strerror}.") from None


def file_stem(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", title.lower())[:40].strip("-") or "game"


def free_path(folder: Path, title: str, suffix: str = SUFFIX) -> Path:
    """A name for a new file, made from its title, that nothing in `folder` has."""
    make_folder(folder)
    paths = (folder / f"{file_stem(title)}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
