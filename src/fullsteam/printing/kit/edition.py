"""Which pages a kit has."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, Self

from msgspec import Struct

from fullsteam.engine.errors import BadInput, unknown

PAGES: Final = ("how-to-play", "reference", "briefings", "cards", "aids", "counters", "rules")


class Edition(Struct, frozen=True):
    """The pages to go `without`; and each seat's QR code, as rows of 0s and 1s, if it has one."""

    without: Sequence[str] = ()
    codes: Mapping[str, Sequence[str]] = {}

    @classmethod
    def of(cls, without: Iterable[str], codes: Mapping[str, Sequence[str]] | None = None) -> Self:
        """Each of `without` may name several, parted by commas."""
        names = [name.strip().lower() for words in without for name in words.split(",")]
        for name in names:
            if name not in PAGES:
                raise BadInput(unknown("page", name, PAGES))
        return cls(names, codes or {})


WHOLE: Final = Edition()
