"""Goes on past each fault, so that one error can list every problem in a set of files.

What is faulty is sifted out, and problems that only follow from leaving it out are kept quiet.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from fullsteam.engine.errors import BadInput
from fullsteam.engine.quantities import slug
from fullsteam.engine.scenario import Options
from fullsteam.engine.schema import Place, Problem
from fullsteam.files.document import Document, key_name
from fullsteam.files.sieve import Sieve
from fullsteam.files.syntax import MOST_PROBLEMS

T = TypeVar("T", bound=Struct)

_FRAME = {("width",), ("height",), ("sides",)}  # Without these, every unit would seem misplaced.


class Review:
    """The problems found so far, as messages."""

    def __init__(self) -> None:
        self.messages: list[str] = []
        self._lost: set[str] = set()  # Names that are unknown only because their entry is faulty.

    @classmethod
    @contextmanager
    def within(cls, wider: "Review | None") -> Iterator["Review"]:
        """Add to a wider review; or, with none, begin one that raises its problems at the end."""
        review = wider or cls()
        with review.going_on():
            yield review
        if review.messages and not wider:
            raise BadInput(*dict.fromkeys(review.messages))

    @contextmanager
    def going_on(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.messages += error.args

    def read(
        self,
        document: Document,
        raw: object,
        kind: type[T],
        judge: Callable[[T], Iterable[Problem]],
        *,
        base: T | None = None,
        options: Options | None = None,
        place: Place = (),
    ) -> T | None:
        """The sound part of `raw`, if `judge` finds nothing wrong between its fields."""
        sieve, found = Sieve(raw), list[Problem]()

        def judge_if_framed(value: T) -> Iterable[Problem]:
            return () if _FRAME & sieve.left_out else islice(judge(value), 2 * MOST_PROBLEMS)

        for reading in sieve.readings(kind, judge_if_framed, base, options):
            for where, table in sieve.lost_tables.items():
                self._lost.update(_names(where[-1], table))
            found += [
                (where, cause)
                for where, cause in reading.problems
                if not sieve.touches(where) and not self._excused(cause)
            ]
            if reading.judged or len(found) > MOST_PROBLEMS:
                break
        with self.going_on():
            document.refuse(((*place, *where), cause) for where, cause in found)
        return None if reading.problems else reading.value

    def _excused(self, cause: str) -> bool:
        name = re.match("unknown [^']*'([^']*)'", cause)
        return name is not None and name[1] in self._lost


def _names(key: object, entry: dict[str, Any]) -> Iterator[str]:
    """What else may call an entry: its key, its id or, if it is a side, its seats."""
    for name, value in {"id": key if isinstance(key, str) else None, **entry}.items():
        if key_name(name) in ("id", "seats"):
            for each in value if isinstance(value, list) else [value]:
                with suppress(BadInput):
                    yield slug(each)
