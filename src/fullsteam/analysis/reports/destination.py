"""The files that results go to, checked before a long run rather than after it."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fullsteam.engine.errors import BadInput
from fullsteam.files.disk import creating
from fullsteam.play.database import SUFFIX


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise BadInput(f"{path}: is a folder. Name a file in it.")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: cannot be written: there is no folder {path.parent}.")
    needed = [path] if path.exists() else [path.parent]
    if path.is_file():  # Its successor is drafted beside it.
        needed.append(path.resolve().parent)
    if not all(os.access(each, os.W_OK) for each in needed):
        raise BadInput(f"{path}: cannot be written: permission denied.")
    if path.suffix.lower() in (".toml", SUFFIX) and path.exists():
        raise BadInput(f"{path}: is a scenario or a save, and will not be overwritten.")


@contextmanager
def writing(path: Path, encoding: str = "utf-8") -> Iterator[codecs.StreamWriter]:
    """Whatever is at `path` stays there until the new text is whole."""
    check_writable(path)
    with creating(path, replace=True) as file:
        yield codecs.getwriter(encoding)(file, "replace")
