"""Goes on past each fault, so that one error can list every problem in a set of files.

Checks between fields need sound values. So what is faulty is left out and the rest is read again,
and problems that only follow from leaving something out are kept quiet.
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
from fullsteam.files.reader import Reader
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
        """The sound part of `raw`, if `judge` finds nothing wrong between its fields.

        Names are looked up in `options`, or in the value itself if that is what is being read.
        """
        remains, found = _Remains(raw), list[Problem]()
        value: T | None = None
        while True:
            reader = Reader()
            read = reader.read(remains.content, kind, base)
            own = read if isinstance(read, Options) and read is not base else None
            problems = reader.problems(options or own)
            if sound := not problems:
                judged = () if remains.lacks(_FRAME) else judge(read)
                problems = list(islice(judged, 2 * MOST_PROBLEMS))
                value = None if problems else read
            problems = [(remains.origin(where), cause) for where, cause in problems]
            found += [
                (where, cause)
                for where, cause in problems
                if not remains.touches(where) and not self._excused(cause)
            ]
            if sound or len(found) > MOST_PROBLEMS:
                break
            if not remains.leave_out(where for where, _ in problems):
                break
            self._lost |= remains.lost
        with self.going_on():
            document.refuse(((*place, *where), cause) for where, cause in found)
        return value

    def _excused(self, cause: str) -> bool:
        name = re.match("unknown [^']*'([^']*)'", cause)
        return name is not None and name[1] in self._lost


class _Remains:
    """Plain values with their faulty parts left out. Places are those of the whole."""

    def __init__(self, whole: Any) -> None:
        self.content = self._whole = whole
        self.lost: set[str] = set()
        self._out: set[Place] = set()
        self._above: set[Place] = set()
        self._kept: dict[Place, list[int]] = {}

    def leave_out(self, places: Iterable[Place]) -> bool:
        """Drop the key, or the table in a list, that holds each place. False if one has none."""
        holders = {self._holder(place) for place in places}
        if () in holders or holders <= self._out:
            return False
        self._out |= holders
        self._above |= {holder[:end] for holder in holders for end in range(len(holder))}
        self.content = self._without(self._whole, ())
        return True

    def origin(self, place: Place) -> Place:
        """Where a place in `content` was before lists were shortened."""
        origin: Place = ()
        for part in place:
            kept = self._kept.get(_compared(origin))
            origin += (kept[part] if kept and isinstance(part, int) else part,)
        return origin

    def touches(self, place: Place) -> bool:
        """Whether a place is, holds or lies within something that was left out."""
        place = _compared(place)
        return place in self._above or self.lacks(place[: end + 1] for end in range(len(place)))

    def lacks(self, places: Iterable[Place]) -> bool:
        return not self._out.isdisjoint(places)

    def _holder(self, place: Place) -> Place:
        value, length = self._whole, 0
        for end, part in enumerate(place, 1):
            keyed = isinstance(value, dict) and part in value
            if not keyed and not (isinstance(value, list) and isinstance(part, int)):
                break
            value = value[part]
            if keyed or isinstance(value, dict):
                length = end
        return _compared(place[:length])

    def _without(self, value: Any, place: Place) -> Any:
        if place not in self._above or not isinstance(value, dict | list):
            return value
        kept = {}
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if (inner := (*place, *_compared((key,)))) not in self._out:
                kept[key] = self._without(item, inner)
            elif isinstance(item, dict):
                self.lost |= set(_names(key, item))
        if isinstance(value, dict):
            return kept
        self._kept[place] = list(kept)
        return list(kept.values())


def _compared(place: Place) -> Place:
    return tuple(key_name(part) if isinstance(part, str) else part for part in place)


def _names(key: object, entry: dict[str, Any]) -> Iterator[str]:
    """What else may call an entry: its key, its id or, if it is a side, its seats."""
    for name, value in {"id": key if isinstance(key, str) else None, **entry}.items():
        if key_name(name) in ("id", "seats"):
            for each in value if isinstance(value, list) else [value]:
                with suppress(BadInput):
                    yield slug(each)
