"""Makes a new file whole or not at all, and never in place of another unasked."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from fullsteam.engine.errors import BadInput


def create(
    path: Path, data: bytes, advice: str = "Choose another name.", *, replace: bool = False
) -> None:
    """`advice` is for whoever finds that `path` is taken."""
    with creating(path, advice, replace=replace) as file:
        file.write(data)


@contextmanager
def creating(
    path: Path, advice: str = "Choose another name.", *, replace: bool = False, mode: int = 0o666
) -> Iterator[BinaryIO]:
    """A draft to write in, which takes the name `path` only once it is whole and on the disk."""
    target = Path(os.path.realpath(path)) if replace else path  # A link goes on leading to it.
    draft = target.parent / f".fullsteam-{os.urandom(6).hex()}.part"
    try:
        if replace and path.exists():
            if not path.is_file():  # A pipe or a device holds nothing to lose, and must stay one.
                with path.open("wb") as stream:
                    yield stream
                return
            mode &= path.stat().st_mode
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(target)
        else:
            _name(draft, target)
    except FileExistsError:
        raise BadInput(f"{path}: already exists. {advice}") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep other programs that ask for the same waiting. SQLite's lock ends with its process."""
    lock = path.with_name(f".{path.name}.lock")
    try:
        with closing(sqlite3.connect(lock, isolation_level=None)) as held:
            held.execute("PRAGMA journal_mode = OFF")
            held.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        raise BadInput(f"{path}: cannot be written: {error}.") from None


def _name(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:  # Memory sticks have no links. Claiming the name fails too if it is taken.
        path.touch(exist_ok=False)
        draft.replace(path)
