"""What a server knows of a game's players that must not be in its save: links, addresses, waits."""

from collections.abc import Collection, Mapping
from hashlib import sha256
from pathlib import Path
from time import time
from typing import Final

from msgspec import MsgspecError, Struct, json

from fullsteam.engine.errors import BadInput
from fullsteam.files.disk import creating
from fullsteam.play.shelf import make_folder

HOUR: Final = 3600.0
GRACE: Final = 300.0  # Before a notice goes to somebody who has the game open.


class Wait(Struct):
    """A seat has been waited for `since` then. The `mark` is of what for, and its notice is due at
    `notice_at`, unless that has gone. That goes to any `friend` who is playing for it."""

    mark: str
    since: float
    notice_at: float | None
    friend: str = ""


class Post(Struct, kw_only=True):
    """By seat: how often its link was `reissued`, its Apprise address, and any wait.

    `hours` are allowed for each wait. `undelivered` are the seats whose last notice failed.
    Its rematch, or its campaign's next game, is its `sequel`, whose `heirs` each name this `game`.
    """

    post_format: int = 1
    game: str
    reissued: dict[str, int] = {}
    addresses: dict[str, str] = {}
    hours: float | None = None
    waits: dict[str, Wait] = {}
    undelivered: list[str] = []
    sequel: str = ""
    heirs: dict[str, str] = {}

    @property
    def is_kept(self) -> bool:
        """Whether anything hangs on how long a seat is waited for."""
        return bool(self.hours or self.addresses)

    def reissue(self, seat: str) -> None:
        self.reissued[seat] = self.reissued.get(seat, 0) + 1

    def take_over(self, before: "Post", seats: Collection[str]) -> None:
        self.hours, self.heirs = before.hours, dict.fromkeys(seats, before.game)
        self.addresses = {seat: to for seat, to in before.addresses.items() if seat in seats}

    def lead_to(self, sequel: str) -> None:
        self.sequel = sequel

    def set_hours(self, hours: float | None) -> None:
        """Every clock starts again, so that a new deadline catches nobody out."""
        self.hours = hours
        for wait in self.waits.values():
            wait.since = time()

    def set_address(self, seat: str, address: str) -> None:
        self.addresses = {each: to for each, to in (self.addresses | {seat: address}).items() if to}
        self.note_delivery(seat, True)

    def note_delivery(self, seat: str, sent: bool) -> None:
        self.undelivered = sorted(
            {*self.undelivered} - {seat} if sent else {*self.undelivered, seat}
        )

    def follow(
        self,
        marks: Mapping[str, str],
        friends: Mapping[str, str],
        online: Collection[str],
        now: float,
    ) -> None:
        """Take in who is being waited for. A wait that goes on keeps its clock."""
        known, self.waits = self.waits, {}
        for seat, mark in marks.items():
            fresh = Wait(mark, now, now + GRACE if seat in online else now, friends.get(seat, ""))
            old = known.get(seat, fresh)
            self.waits[seat] = old if (old.mark, old.friend) == (mark, fresh.friend) else fresh

    def take_notices(self, now: float) -> list[str]:
        """The seats whose players are due one. Each is given only once."""
        due = [seat for seat, at in self._notices().items() if at <= now]
        for seat in due:
            self.waits[seat].notice_at = None
        return list(dict.fromkeys(self.waits[seat].friend or seat for seat in due))

    def deadlines(self, serving_since: float) -> dict[str, float]:
        """Nobody's time runs out just because the server was away."""
        if not self.hours:
            return {}
        allowed = self.hours * HOUR
        earliest = serving_since + min(allowed, HOUR)
        return {seat: max(wait.since + allowed, earliest) for seat, wait in self.waits.items()}

    def next_due(self, serving_since: float) -> float | None:
        return min(
            [*self._notices().values(), *self.deadlines(serving_since).values()], default=None
        )

    def _notices(self) -> dict[str, float]:
        return {
            seat: wait.notice_at
            for seat, wait in self.waits.items()
            if (wait.friend or seat) in self.addresses and wait.notice_at is not None
        }


class PostBook:
    """A file for each game that has a Post, named as its save is."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self) -> list[str]:
        """The games that have a deadline or an address, and those of which that cannot be told."""
        return sorted(path.stem for path in self.folder.glob("*.json") if _may_be_kept(path))

    def read(self, name: str, seed: int) -> Post:
        """A new game under an old name starts afresh. A damaged file must not revive old links."""
        game, path = sha256(str(seed).encode()).hexdigest(), self.folder / f"{name}.json"
        try:
            post = json.decode(path.read_bytes(), type=Post)
        except FileNotFoundError:
            return Post(game=game)
        except (OSError, MsgspecError) as error:
            raise BadInput(
                f"{path}: cannot be read: {error}. Delete it, and reissue links."
            ) from None
        if post.post_format != 1:
            raise BadInput(f"{path}: was written by a later version. Update Full Steam.")
        return post if post.game == game else Post(game=game)

    def write(self, name: str, post: Post) -> None:
        make_folder(self.folder)
        with creating(self.folder / f"{name}.json", replace=True, mode=0o600) as file:
            file.write(json.encode(post))


def _may_be_kept(path: Path) -> bool:
    try:
        return json.decode(path.read_bytes(), type=Post).is_kept
    except (OSError, MsgspecError):
        return True
