"""What every question from a screen has in common."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import Struct

from fullsteam.play.match import Match
from fullsteam.table.viewer import Viewer

Work = Callable[[], object]


class Question(Struct, tag_field="ask", tag=str.lower, forbid_unknown_fields=True):
    for_master: ClassVar[bool] = False

    def put(self, match: Match, viewer: Viewer) -> Work:
        """Take what is needed from the match, and return the work, which must not touch it."""
        raise NotImplementedError
