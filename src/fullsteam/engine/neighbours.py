"""Finds what is near a point without looking at everything on the table."""

from typing import Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

from fullsteam.engine.geometry import SLACK, length

__all__ = ["Neighbours", "Spot"]

FEW: Final = 24  # So few are quicker to look through than to sort out.
LEAF: Final = 8


@mypyc_attr(allow_interpreted_subclasses=True)
class Spot:
    """Something that lies wholly within `extent` of a point."""

    def __init__(self, x: float, y: float, extent: float) -> None:
        self.x = x
        self.y = y
        self.extent = extent

    def gap_from(self, x: float, y: float) -> float:
        """From a point to its edge. Override this for something that is not round."""
        return length(self.x - x, self.y - y) - self.extent


SpotT = TypeVar("SpotT", bound=Spot)


class Neighbours(Generic[SpotT]):
    """A k-d tree over spots that stay where they are. Each node is a box round all of its own."""

    def __init__(self, spots: list[SpotT], most: int = FEW) -> None:
        self.spots = spots
        left = top = 1e18
        right = bottom = -1e18
        for spot in spots:
            left, right = min(left, spot.x - spot.extent), max(right, spot.x + spot.extent)
            top, bottom = min(top, spot.y - spot.extent), max(bottom, spot.y + spot.extent)
        self._left, self._right, self._top, self._bottom = left, right, top, bottom
        self._halves: list[Neighbours[SpotT]] = []
        if len(spots) > most:
            ordered = sorted(spots, key=_x_of if right - left > bottom - top else _y_of)
            half = len(spots) // 2
            self._halves = [Neighbours(ordered[:half], LEAF), Neighbours(ordered[half:], LEAF)]

    def around(self, x: float, y: float, reach: float) -> list[SpotT]:
        """All that come within `reach` of a point. A few keep the order they came in."""
        found: list[SpotT] = []
        self._gather(x, y, reach + SLACK, found)
        return found

    def nearest(self, x: float, y: float, count: int) -> list[SpotT]:
        """The `count` that come nearest to a point; or all, if there are no more."""
        if len(self.spots) <= count:
            return self.spots
        found: list[SpotT] = []
        self._rank(x, y, count, found)
        return found

    def _gather(self, x: float, y: float, reach: float, found: list[SpotT]) -> None:
        if self._gap(x, y) > max(reach, 0.0):
            return
        for half in self._halves:
            half._gather(x, y, reach, found)
        if not self._halves:
            for spot in self.spots:
                if spot.gap_from(x, y) <= reach:
                    found.append(spot)

    def _rank(self, x: float, y: float, count: int, found: list[SpotT]) -> None:
        """Merge this node's spots into `found`, which is kept short and nearest first."""
        if self._halves:
            first, second = self._halves[0], self._halves[1]
            if second._gap(x, y) < first._gap(x, y):
                first, second = second, first
            first._rank(x, y, count, found)
            if len(found) < count or second._gap(x, y) <= max(0.0, found[-1].gap_from(x, y)):
                second._rank(x, y, count, found)
            return
        for spot in self.spots:
            gap, place = spot.gap_from(x, y), len(found)
            while place and gap < found[place - 1].gap_from(x, y):
                place -= 1
            if place < count:
                found.insert(place, spot)
                if len(found) > count:
                    found.pop()

    def _gap(self, x: float, y: float) -> float:
        """From a point to the box; 0 inside it."""
        dx = max(0.0, max(self._left - x, x - self._right))
        dy = max(0.0, max(self._top - y, y - self._bottom))
        return length(dx, dy)


def _x_of(spot: Spot) -> float:
    return spot.x


def _y_of(spot: Spot) -> float:
    return spot.y
