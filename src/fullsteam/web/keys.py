"""Unguessable keys: one for the host, and one for each seat of each game.

They are derived from a secret kept beside the games, so they outlive a restart but are in no save.
"""

import hmac
import os
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from fullsteam.engine.errors import BadInput
from fullsteam.engine.scenario import GM
from fullsteam.files.disk import creating
from fullsteam.play.shelf import make_folder

SECRET_BYTES: Final = 32


class Keys:
    def __init__(self, folder: Path) -> None:
        path = folder / ".secret"
        make_folder(folder)
        try:
            if not path.exists() or path.stat().st_size < SECRET_BYTES:
                with creating(path, replace=True, mode=0o600) as file:
                    file.write(os.urandom(SECRET_BYTES))
            self._secret = path.read_bytes()
        except OSError as error:
            raise BadInput(f"{path}: cannot be used: {error.strerror}.") from None
        self.host = self._sign("host")

    def is_host(self, key: str) -> bool:
        return _same(key, self.host)

    def for_seat(self, game: str, seed: int, seat: str, reissued: Mapping[str, int]) -> str:
        """The seed is signed too, so a new game under an old name has new keys."""
        issue = f"/{reissued[seat]}" if seat in reissued else ""
        return f"{seat.encode().hex()}.{self._sign(f'{game}/{seed}/{seat}{issue}')}"

    def seat_of(self, game: str, seed: int, key: str, reissued: Mapping[str, int]) -> str | None:
        """The seat that a key opens in a game. The host is every game's master."""
        if self.is_host(key):
            return GM
        try:
            seat = bytes.fromhex(key.partition(".")[0]).decode()
        except ValueError:
            return None
        return seat if _same(key, self.for_seat(game, seed, seat, reissued)) else None

    def _sign(self, text: str) -> str:
        return urlsafe_b64encode(hmac.digest(self._secret, text.encode(), "sha256")[:18]).decode()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
