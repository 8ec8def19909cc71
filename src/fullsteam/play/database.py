"""A save as an SQLite file: made without overwriting, checked on opening, never half-written."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from msgspec import MsgspecError

from fullsteam.engine.errors import BadInput
from fullsteam.files.disk import create

FORMAT: Final = 1
SUFFIX: Final = ".fullsteam"

_APPLICATION_ID: Final = int.from_bytes(b"FStm", "big")
_SQLITE: Final = b"SQLite format 3\0"
_SCHEMA: Final = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (
    ruleset TEXT NOT NULL, seed TEXT NOT NULL, players BLOB NOT NULL,
    moment INTEGER NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE papers (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, body BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, status TEXT NOT NULL, turn INTEGER NOT NULL,
    papers INTEGER NOT NULL REFERENCES papers, orders BLOB NOT NULL, tape BLOB NOT NULL,
    entries BLOB NOT NULL, thrown BLOB NOT NULL, snapshot BLOB NOT NULL);
CREATE TABLE moments (
    id INTEGER PRIMARY KEY, step INTEGER NOT NULL REFERENCES steps, draft BLOB NOT NULL);
CREATE TABLE picture (jpeg BLOB NOT NULL, width REAL NOT NULL, height REAL NOT NULL);
CREATE TABLE typed (key TEXT PRIMARY KEY, sides INTEGER NOT NULL, faces BLOB NOT NULL);
"""


class SaveError(BadInput):
    """A save could not be read or written. The file is as it was."""


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save, sound or not."""
    return path.suffix.lower() == SUFFIX or is_database(path)


def is_database(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection = connection
        self.path = path

    @classmethod
    def in_memory(cls) -> "Database":
        connection = _connect(":memory:")
        connection.executescript(_SCHEMA)
        return cls(connection, None)

    @classmethod
    def open(cls, path: Path) -> "Database":
        if not path.is_file():
            raise SaveError(f"{path}: there is no such file.")
        if not is_database(path):
            raise SaveError(f"{path}: is not a Full Steam save.")
        database = cls(_connect(f"{path.resolve().as_uri()}?mode=rw"), path)
        with database.closing_on_error(), database.reading():
            if database.one("PRAGMA application_id")[0] != _APPLICATION_ID:
                raise SaveError(f"{path}: is a database, but not a Full Steam save.")
            if (version := database.one("PRAGMA user_version")[0]) > FORMAT:
                raise SaveError(
                    f"{path}: is a save of format {version}, and this version of Full Steam reads "
                    f"format {FORMAT}. Update Full Steam to open it."
                )
            if (verdict := database.one("PRAGMA quick_check(1)")[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        return database

    def copy_to(self, path: Path) -> "Database":
        """Write the whole game to a new file, and open that."""
        with self.reading():
            image = self.connection.serialize()
        try:
            create(path, image, "Resume it, or choose another name.")
        except BadInput as error:
            raise SaveError(*error.args) from None
        return Database.open(path)

    def one(self, query: str, *values: object) -> sqlite3.Row:
        with closing(self.connection.execute(query, values)) as cursor:
            row: sqlite3.Row | None = cursor.fetchone()
        if row is None:
            raise sqlite3.DatabaseError("part of the game is missing")
        return row

    def all(self, query: str, *values: object) -> list[sqlite3.Row]:
        return self.connection.execute(query, values).fetchall()

    def run(self, query: str, *values: object) -> int:
        """Change something, and return the id of any row that was added."""
        return self.connection.execute(query, values).lastrowid or 0

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise SaveError(f"{self.path}: cannot be read: {error}.") from None
        except (sqlite3.DatabaseError, MsgspecError, zlib.error, TypeError) as error:
            raise SaveError(f"{self.path}: is damaged or cut short: {error}.") from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: all of it reaches the file, or none."""
        try:
            with self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                yield
        except sqlite3.DatabaseError as error:
            raise SaveError(
                f"{self.path}: cannot be written: {error}. The game is safe up to its last step."
            ) from None

    @contextmanager
    def closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.connection.close()
            raise


def _connect(address: str) -> sqlite3.Connection:
    # The default rollback journal exists only during a write, so a save is one portable file.
    connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection
