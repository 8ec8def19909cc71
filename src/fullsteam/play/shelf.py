"""The folder where games are kept when nobody has said where."""

import re
from itertools import count
from pathlib import Path

from fullsteam.play.database import SUFFIX, SaveError


def games_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("fullsteam", appauthor=False) / "games"


def free_path(folder: Path, title: str) -> Path:
    """A name for a new save, made from its title, that nothing in `folder` has."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"{folder}: cannot hold games: {error.strerror}.") from None
    stem = re.sub(r"[^a-z0-9]+", "-", title.lower())[:40].strip("-") or "game"
    paths = (folder / f"{stem}-{number}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())
