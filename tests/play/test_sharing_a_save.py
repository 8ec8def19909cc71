"""Other programs read, copy and replace a save while it is open."""

import shutil
import subprocess
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from fullsteam import BadInput, Match
from fullsteam.play.database import _address, is_database
from fullsteam.table import Table
from tests.play.duel import duel

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="An open file stays put there.")
WRITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.fullsteam"


@pytest.fixture
def match(path):
    with duel() as match:
        match.save_as(path)
        yield match


def download(path):
    with Match.open(path) as match:
        table = Table(match)
        assert table.ask(table.admit("gm"), {"ask": "save"}).startswith(b"SQLite")


@pytest.mark.parametrize("look", [is_database, lambda path: Match.open(path).close(), download])
def test_looking_at_a_save_keeps_this_process_s_lock_on_it(match, path, look):
    with match.save._database.writing():
        look(path)
        other = subprocess.run(
            [sys.executable, "-c", WRITE, path], capture_output=True, check=False
        )
    assert b"database is locked" in other.stderr


@posix_only
def test_play_goes_on_in_an_exact_copy(match, path):
    shutil.copy(path, path.with_name("synced")).replace(path)
    match.order("dial:r", "2F")
    with Match.open(path) as reopened:
        assert reopened.sealed("red") == {"dial:r": "2F"}
    assert list(path.parent.iterdir()) == [path]


@posix_only
@pytest.mark.parametrize("removed", [False, True])
def test_a_game_whose_file_is_swapped_for_an_older_or_removed_is_rescued(match, path, removed):
    older = shutil.copy(path, path.with_name("synced"))
    match.order("dial:r", "2F")
    older.replace(path)
    before = path.read_bytes()
    if removed:
        path.unlink()
    for _ in range(2):
        with pytest.raises(BadInput, match="replaced or removed by another program") as refusal:
            match.order("dial:r2", "2B")
    (rescue,) = path.parent.glob("game-rescued-*.fullsteam")
    assert rescue.name in str(refusal.value)
    with Match.open(rescue) as rescued:
        assert rescued.sealed("red") == {"dial:r": "2F"}
    assert not path.exists() if removed else path.read_bytes() == before


def test_a_network_drive_is_not_taken_for_a_host():
    share = PureWindowsPath(r"\\nas\club\Łukasz #1?.fullsteam")
    address = urlsplit(_address(SimpleNamespace(resolve=lambda: share), "mode=rw"))
    assert (address.netloc, unquote(address.path), address.query) == ("", str(share), "mode=rw")


def test_a_name_may_hold_what_an_address_would_not(tmp_path):
    path = tmp_path / "Łukasz #1 100%41 & co.fullsteam"
    with duel() as match:
        match.save_as(path)
        match.order("dial:r", "2F")
    with Match.open(path) as match:
        assert match.sealed("red") == {"dial:r": "2F"}
