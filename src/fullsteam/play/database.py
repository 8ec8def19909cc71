"""A save as an SQLite file: made without overwriting, checked on opening, never half-written."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Final
from urllib.parse import quote

from msgspec import MsgspecError

from fullsteam.engine.errors import BadInput
from fullsteam.files.disk import create

FORMAT: Final = 2
SUFFIX: Final = ".fullsteam"

_APPLICATION_ID: Final = int.from_bytes(b"FStm", "big")
_SQLITE: Final = b"SQLite format 3\0"
_HEADER_BYTES: Final = 100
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
_DAMAGE: Final = (
    sqlite3.Error,
    MsgspecError,
    zlib.error,
    TypeError,
    ValueError,
    LookupError,
    RecursionError,
)


class SaveError(BadInput):
    """A save could not be read or written. The file is as it was."""


def is_save(path: Path) -> bool:
    """Whether a file is meant as a save, sound or not."""
    return path.suffix.lower() == SUFFIX or is_database(path)


def is_database(path: Path) -> bool:
    try:
        if not path.is_file() or path.stat().st_size < _HEADER_BYTES:
            return False
        _marks(path)
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
    except OSError:
        return False
    return True


def seed_of(path: Path) -> int:
    """With none of the checks of opening it."""
    try:
        with closing(_connect(_address(path, "mode=rw"))) as connection:
            return int(connection.execute("SELECT seed FROM game").fetchone()[0])
    except _DAMAGE as error:
        raise SaveError(f"{path}: cannot be read: {error}.") from None


def _marks(path: Path) -> tuple[int, int]:
    """The application id and the format, read from the header with no lock and no repairs.

    SQLite must do the reading: on POSIX, closing a file drops every lock that this process has on
    it, and only SQLite knows to wait until its other connections hold none.
    """
    with closing(_connect(_address(path, "mode=ro&immutable=1"))) as connection:
        connection.execute("PRAGMA writable_schema = ON")  # Or a file in mid-write seems damaged.
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    return application, version


def _refuse_unless_ours(path: Path) -> None:
    """Judged by the header alone, since SQLite would tidy up another program's file on opening."""
    try:
        if not path.is_file():
            cause = "is a folder" if path.is_dir() else "there is no such file"
            raise SaveError(f"{path}: {cause}. Name a saved game, such as ours{SUFFIX}.")
        if (size := path.stat().st_size) < _HEADER_BYTES:  # Too short for anyone to have it locked.
            if _SQLITE.startswith(path.read_bytes()[: len(_SQLITE)]):
                raise SaveError(f"{path}: is damaged or cut short: it has only {size} bytes.")
            raise SaveError(f"{path}: is not a Full Steam save.")
        application, version = _marks(path)
    except OSError as error:
        raise SaveError(f"{path}: cannot be read: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        raise SaveError(f"{path}: cannot be read: {error}.") from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise SaveError(f"{path}: is not a Full Steam save.") from None
        raise SaveError(f"{path}: is damaged or cut short: {error}.") from None
    if application != _APPLICATION_ID:
        raise SaveError(f"{path}: is a database, but not a Full Steam save.")
    if version > FORMAT:
        raise SaveError(
            f"{path}: is a save of format {version}, and this version of Full Steam reads "
            f"format {FORMAT}. Update Full Steam to open it."
        )


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection = connection
        self.path = path
        self._held = (path.resolve(), path.stat()) if path else None

    @classmethod
    def in_memory(cls) -> "Database":
        connection = _connect(":memory:")
        connection.executescript(_SCHEMA)
        return cls(connection, None)

    @classmethod
    def open(cls, path: Path) -> "Database":
        _refuse_unless_ours(path)
        try:
            database = cls(_connect(_address(path, "mode=rw")), path)
        except (sqlite3.Error, OSError) as error:
            raise SaveError(f"{path}: cannot be read: {error}.") from None
        with database.opening():
            size = database.one("PRAGMA page_count")[0] * database.one("PRAGMA page_size")[0]
            if path.stat().st_size < size:  # SQLite would read the rest of a page as zeros.
                raise sqlite3.DatabaseError("its end is missing")
            if database.one("SELECT count(*) FROM sqlite_master WHERE type IN ('view', 'trigger')")[
                0
            ]:
                raise sqlite3.DatabaseError("another program has added to it")
            if (verdict := database.one("PRAGMA quick_check(1)")[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        return database

    def image(self) -> bytes:
        """The bytes of the whole file, as it is between two writes."""
        with self.reading():
            return self.connection.serialize()

    def copy_to(self, path: Path) -> "Database":
        """Write the whole game to a new file, and open that."""
        try:
            create(path, self.image(), "Resume it, or choose another name.")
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
        except BadInput:
            raise
        except sqlite3.OperationalError as error:
            raise SaveError(f"{self.path}: cannot be read: {error}.") from None
        except _DAMAGE as error:
            raise SaveError(f"{self.path}: is damaged or cut short: {error}.") from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: all of it reaches the file, or none."""
        self._follow_replacement()
        try:
            with self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                # Format 2 only adds a way to store a step, which an earlier version could not read.
                if self.one("PRAGMA user_version")[0] < FORMAT:
                    self.run(f"PRAGMA user_version = {FORMAT}")
                yield
        except sqlite3.DatabaseError as error:
            raise SaveError(
                f"{self.path}: cannot be written: {error}. The game is safe up to its last step."
            ) from None

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Read the file as it is at one moment, whoever else is writing. If that fails, close it."""
        try:
            with self.reading(), self.connection:
                self.connection.execute("BEGIN")
                yield
        except BaseException:
            self.connection.close()
            raise

    def _follow_replacement(self) -> None:
        """A sync tool puts a new file under the old name, and leaves us holding the old file.

        An exact copy is played on. Otherwise what we hold may be the only copy, and is rescued.
        """
        if self._held is None:
            return
        place, held = self._held
        with suppress(OSError):
            if os.path.samestat(held, place.stat()):
                return
        ours = self.image()
        with suppress(SaveError):
            fresh = Database.open(place)
            if fresh.image() == ours:
                self.connection.close()
                self.connection, self._held = fresh.connection, fresh._held
                return
            fresh.connection.close()
        rescue = place.with_stem(f"{place.stem}-rescued-{zlib.crc32(ours):08x}")
        cause = f"{self.path}: was replaced or removed by another program, such as a sync tool."
        try:
            if not rescue.exists():
                create(rescue, ours)
        except BadInput as error:
            raise SaveError(cause, *error.args) from None
        raise SaveError(f"{cause} The game as it stood here is kept in {rescue.name}.")


def _address(path: Path, query: str) -> str:
    """The system's own path, quoted whole. `as_uri` makes a network drive a host, which is refused."""
    return f"file:{quote(os.fsencode(path.resolve()), safe='')}?{query}"


def _connect(address: str) -> sqlite3.Connection:
    # The default rollback journal exists only during a write, so a save is one portable file.
    connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection
