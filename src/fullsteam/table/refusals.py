"""The ways that a table says no, besides a match's own."""

from fullsteam.engine.errors import BadInput


class Forbidden(BadInput):
    """It is for somebody else to do, or to know."""

    @classmethod
    def to_all_but(cls, who: str) -> "Forbidden":
        return cls(f"Only {who} may do that.")


class Stale(BadInput):
    """It was meant for a game that no longer stands as it did."""


class Missing(BadInput):
    """The game has no such thing to show."""
