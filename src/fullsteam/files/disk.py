"""Makes a new file whole or not at all, and never in place of another unasked."""

import os
from contextlib import suppress
from pathlib import Path

from fullsteam.engine.errors import BadInput


def create(
    path: Path, data: bytes, advice: str = "Choose another name.", *, replace: bool = False
) -> None:
    """`advice` is for whoever finds that `path` is taken."""
    draft = path.parent / f".fullsteam-{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(path)
        else:
            _name(draft, path)
    except FileExistsError:
        raise BadInput(f"{path}: already exists. {advice}") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _name(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:  # Memory sticks have no links. Claiming the name fails too if it is taken.
        path.touch(exist_ok=False)
        draft.replace(path)
