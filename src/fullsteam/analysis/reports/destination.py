"""The files that results go to, checked before a long run rather than after it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from fullsteam.engine.errors import BadInput
from fullsteam.play.database import SUFFIX


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise BadInput(f"{path}: is a folder. Name a file in it.")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: cannot be written: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise BadInput(f"{path}: cannot be written: permission denied.")
    if path.suffix.lower() in (".toml", SUFFIX) and path.exists():
        raise BadInput(f"{path}: is a scenario or a save, and will not be overwritten.")


@contextmanager
def writing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    check_writable(path)
    try:
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            yield file
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
