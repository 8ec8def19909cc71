"""A copy of a whole games folder, made while games are being played in it."""

import zipfile
from pathlib import Path
from typing import Final

from fullsteam.engine.errors import BadInput
from fullsteam.files.disk import creating
from fullsteam.play.database import SUFFIX, Database, SaveError

TRIES: Final = 5
_PASSING: Final = ("-journal", ".lock", ".part")  # What exists only during a write.


def back_up(folder: Path, target: Path) -> int:
    """Write a .zip that unpacks into a working games folder, and say how many files it has.

    Each file is as it was between two writes. Saves go in last, since a campaign works its results
    out from them; and if a file comes or goes meanwhile, it all begins again.
    """
    if not folder.is_dir():
        raise BadInput(f"{folder}: is not a folder of games.")
    if target.resolve().is_relative_to(folder.resolve()):
        raise BadInput(f"{target}: is inside the games folder. Keep a backup somewhere else.")
    with creating(target, mode=0o600) as file:  # It holds every key and every secret.
        for _ in range(TRIES):
            file.seek(0)
            file.truncate()
            paths = _files_in(folder)
            with zipfile.ZipFile(file, "w") as archive:
                whole = all(_add(archive, path, folder) for path in paths)
                if whole and paths == _files_in(folder):
                    return len(paths)
        raise BadInput(f"{folder}: files kept coming and going while it was copied. Try again.")


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_file())
    kept = (path for path in found if not path.name.endswith(_PASSING))
    return sorted(kept, key=lambda path: (path.suffix == SUFFIX, path))


def _add(archive: zipfile.ZipFile, path: Path, folder: Path) -> bool:
    """Say whether it was still there."""
    try:
        entry = zipfile.ZipInfo.from_file(path, path.relative_to(folder), strict_timestamps=False)
        archive.writestr(entry, _contents(path), zipfile.ZIP_DEFLATED)
    except FileNotFoundError:
        return False
    return True


def _contents(path: Path) -> bytes:
    if path.suffix != SUFFIX:
        return path.read_bytes()
    try:
        database = Database.open(path)
    except SaveError:  # One that is damaged is kept as it is.
        return path.read_bytes()
    try:
        return database.image()
    finally:
        database.connection.close()
