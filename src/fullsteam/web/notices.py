"""Tells a player that it is their turn, at an address that the host has given."""

from typing import Any, NamedTuple

from fullsteam.engine.errors import BadInput
from fullsteam.play.players import seat_name


class Notice(NamedTuple):
    address: str
    title: str
    body: str

    @classmethod
    def of_turn(cls, address: str, game: str, seat: str, link: str, trial: bool) -> "Notice":
        """It has no key, and nothing of the game but its title."""
        game = game.replace("@", "\uff20")  # Or a chat service might summon everyone.
        title, body = (
            (f"A test for {game}", f"{seat_name(seat)}'s notices will come here.")
            if trial
            else (f"Your turn in {game}", f"The game is waiting for {seat_name(seat)}.")
        )
        return cls(address, title, f"{body} {link}".strip())

    def send(self) -> bool:
        return bool(_carrier(self.address).notify(self.body, self.title, body_format="text"))


def check_address(address: str) -> None:
    _carrier(address)


def _carrier(address: str) -> Any:
    try:
        from apprise import Apprise
    except ImportError:
        raise BadInput('Notices need Apprise: pip install "fullsteam[notices]".') from None
    carrier = Apprise()
    if not carrier.add(address):
        raise BadInput("That is not an address that Apprise knows, such as ntfys://ntfy.sh/TOPIC.")
    return carrier
