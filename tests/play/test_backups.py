import stat
import sys
import threading
import zipfile

import pytest

from fullsteam import BadInput, Match, load_game
from fullsteam.play.backups import back_up
from fullsteam.web.keys import Keys


def test_a_backup_made_in_mid_play_is_a_working_games_folder(tmp_path):
    folder = tmp_path / "games"
    keys = Keys(folder)
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "翼.toml").write_text("mine")
    (folder / "damaged.fullsteam").write_text("no game")
    playing = threading.Event()

    def play():
        with Match.start(load_game("pulp/mibutt-island"), 1) as match:
            match.seat({"all": None})
            match.save_as(folder / "game.fullsteam")
            playing.set()
            match.advance()

    player = threading.Thread(target=play)
    player.start()
    assert playing.wait(30)
    counts = [back_up(folder, tmp_path / f"{number}.zip") for number in range(5)]
    player.join()
    assert counts == [4] * 5
    for number in range(5):
        restored = tmp_path / str(number)
        with zipfile.ZipFile(tmp_path / f"{number}.zip") as archive:
            archive.extractall(restored)
        with Match.open(restored / "game.fullsteam") as match:
            assert match.save.verify() > 0
        assert Keys(restored).host == keys.host
        assert (restored / "scenarios" / "翼.toml").read_text() == "mine"
        assert (restored / "damaged.fullsteam").read_text() == "no game"
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "0.zip").stat().st_mode) == 0o600


def test_a_backup_overwrites_nothing_and_is_kept_elsewhere(tmp_path):
    folder, older = tmp_path / "games", tmp_path / "older.zip"
    older.write_text("older")
    with pytest.raises(BadInput, match="not a folder"):
        back_up(folder, tmp_path / "new.zip")
    folder.mkdir()
    with pytest.raises(BadInput, match="inside the games folder"):
        back_up(folder, folder / "new.zip")
    with pytest.raises(BadInput, match="older"):
        back_up(folder, older)
    assert older.read_text() == "older"
