"""A campaign as it is stored: one JSON file, replaced whole, beside the saves of its games.

Units, options and scenarios are held as users write them, so they need no upgrades of their own.
"""

from pathlib import Path
from typing import Any, Final

from msgspec import MsgspecError, Struct, json

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.engine.quartermaster import Item
from fullsteam.engine.surprises import Difficulty, Size
from fullsteam.files.disk import create, sole_use
from fullsteam.files.document import read_bytes

FORMAT: Final = 1
SUFFIX: Final = ".campaign"
END: Final = "end"

Content = dict[str, Any]


class Surprise(Struct, frozen=True):
    size: Size = "medium"
    difficulty: Difficulty = "even"


class Planned(Struct, frozen=True, kw_only=True):
    """A game to come: a `scenario` with any map's `picture`, or else a `surprise`."""

    id: str = ""  # One that was added by hand has none.
    title: str
    story: str = ""
    scenario: Content | None = None
    picture: bytes = b""
    surprise: Surprise | None = None
    side: str = ""
    keep: tuple[str, ...] = ()
    prize: int = 0
    won: str = ""
    lost: str = ""


class Camp(Struct, frozen=True):
    """The party and its purse, after what the `note` tells of."""

    party: list[Content]
    purse: int
    note: str = ""


class Result(Struct, kw_only=True):
    """How a game ended, at a `step` of its save; and each `camp` since, from the homecoming.

    If the ending is undone it no longer `stands`, but is kept in case that is redone.
    """

    step: int
    stands: bool = True
    won: bool
    reason: str
    highlights: list[str]
    spoils: list[Item]
    fallen: list[str]
    victories: dict[str, int]
    camps: list[Camp]


class Leg(Struct, kw_only=True):
    """A game that has been started. Its `save` is a file's name, and its `seed` proves which."""

    planned: Planned
    title: str
    save: str
    seed: str
    side: str
    party: list[str]
    result: Result | None = None


class Book(Struct, kw_only=True):
    """`saves` holds the games' files by name, but only in a download."""

    campaign_format: int = FORMAT
    ruleset: str
    title: str
    briefing: str = ""
    seed: str
    revision: int = 0
    seats: tuple[str, ...] = ()
    options: Content = {}
    pictures: dict[str, str] = {}
    recruits: list[Content] = []
    names: tuple[str, ...] = ()
    games: list[Planned] = []
    endings: dict[str, str] = {}
    outset: list[Camp]
    legs: list[Leg] = []
    by_hand: Planned | None = None
    saves: dict[str, bytes] = {}


class _Header(Struct):
    campaign_format: int


def decoded(name: str, data: bytes) -> Book:
    try:
        if (version := json.decode(data, type=_Header).campaign_format) > FORMAT:
            raise BadInput(
                f"{name}: is a campaign of format {version}, and this version of Full Steam reads "
                f"format {FORMAT}. Update Full Steam to open it."
            )
        book = json.decode(data, type=Book)
    except (MsgspecError, RecursionError, UnicodeError) as error:
        raise BadInput(f"{name}: is not a campaign, or is damaged or cut short: {error}.") from None
    if not book.outset or not all(leg.result.camps for leg in book.legs if leg.result):
        raise BadInput(f"{name}: is damaged: its party is missing.")
    for save in [*book.saves, *(leg.save for leg in book.legs)]:
        if Path(save).name != save or "\\" in save:
            raise BadInput(f"{name}: is damaged: {save!r} is not the name of a file beside it.")
    return book


def read(path: Path) -> Book:
    return decoded(str(path), read_bytes(path, limits.MAP_BYTES))


def write(path: Path, book: Book) -> None:
    """Replace the file that the book was read from, unless that has been changed meanwhile."""
    with sole_use(path):
        if read(path).revision != book.revision:
            raise BadInput(f"{path}: has been changed elsewhere since it was opened. Try again.")
        book.revision += 1
        create(path, json.encode(book), replace=True)
