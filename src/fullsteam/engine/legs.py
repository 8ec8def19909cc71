"""One leg of a path. It is apart from `paths`, which is compiled."""

from msgspec import Struct


class Leg(Struct, frozen=True, gc=False):
    """`length` along the ground, backwards if negative, while turning right by `turn` degrees.

    With no length it is a pivot. `climb` is the height gained.
    """

    length: float = 0.0
    turn: float = 0.0
    climb: float = 0.0

    def __str__(self) -> str:
        parts = zip((self.length, self.turn, self.climb), ("FB", "RL", "UD"), strict=True)
        return "".join(f"{signs[n < 0]}{round(abs(n), 2):.12g}" for n, signs in parts if n) or "F0"
