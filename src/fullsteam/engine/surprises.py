"""What a rule set makes up a scenario from: a wish, and a hat to draw out of."""

import tomllib
from collections.abc import Sequence
from math import cos, dist, sin, tau
from pathlib import Path
from typing import Any, Final, Literal, TypeVar

from msgspec import Struct

from fullsteam.engine.chance import Draws
from fullsteam.engine.geometry import Point

__all__ = ["Hat", "Table", "Wish", "pieces_beside"]

T = TypeVar("T")

Table = dict[str, Any]
"""A scenario or a part of one, as a TOML file would have it."""

Size = Literal["small", "medium", "large"]
Difficulty = Literal["easy", "even", "hard"]

CORNERS: Final = 8


class Wish(Struct, frozen=True):
    """`size` runs from 1 to 3. `edge`, from -1 to 1, is how much to favour the first side.

    The same hat is tried with one edge after another, until bots win as often as is wanted. So an
    edge should change the odds smoothly, and nothing else: draw all that depends on it last.
    """

    size: int
    edge: float


class Hat:
    """The same seed and number give the same draws."""

    def __init__(self, seed: int, number: int) -> None:
        self._draws = Draws(seed, number, "surprise")

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self._draws.fraction()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self._draws.below(len(choices))]

    def shuffled(self, choices: Sequence[T]) -> list[T]:
        return sorted(choices, key=lambda _: self._draws.fraction())

    def patch(self, middle: Point, radius: float, width: float, height: float) -> list[list[float]]:
        """A rough outline within `radius` of a point, and on a table of this size."""
        squash, lean = self.between(0.6, 1.0), self.between(0, tau)
        points = []
        for corner in range(CORNERS):
            angle, reach = tau * corner / CORNERS, radius * self.between(0.75, 1.0)
            along, across = reach * cos(angle), reach * squash * sin(angle)
            x = middle[0] + along * cos(lean) - across * sin(lean)
            y = middle[1] + along * sin(lean) + across * cos(lean)
            points.append([round(min(max(x, 0), width), 1), round(min(max(y, 0), height), 1)])
        return points

    def place(
        self, corner: Point, far_corner: Point, radius: float, taken: list[tuple[Point, float]]
    ) -> Point | None:
        """Somewhere in a box for a circle that meets none of those `taken`, which it then joins."""
        for _ in range(30):
            x, y = self.between(corner[0], far_corner[0]), self.between(corner[1], far_corner[1])
            if all(dist((x, y), other) >= radius + size for other, size in taken):
                taken.append(((x, y), radius))
                return round(x, 1), round(y, 1)
        return None


def pieces_beside(module: str) -> Table:
    """The names and figures in the TOML file that is named as a module's `__file__` is."""
    return tomllib.loads(Path(module).with_suffix(".toml").read_text("utf-8"))
