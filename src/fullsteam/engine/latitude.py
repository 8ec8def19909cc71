"""What a rule set lets house rules get at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from fullsteam.engine.context import Context

__all__ = ["Latitude"]


@dataclass(frozen=True, kw_only=True)
class Latitude:
    """With none of these, triggers can still give and clear conditions, and tell the players."""

    orders: Mapping[str, str] = field(default_factory=dict)
    """The kinds of prompt that a condition may forbid, each with a verb: `fire`, `set its dial`.
    A forbidden one is not asked, and its plain default is carried out."""

    figures: Mapping[str, str] = field(default_factory=dict)
    """Those that its rules look up with `conditions.adjustment`, each in words."""

    types: str = ""
    weapons: str = ""
    """The sections of the options that a trigger's `type` and `weapon` must be in."""

    wound: Callable[[Any, Context, Any, int, Any], None] | None = None
    """Do so many wounds to a unit of a state, between steps, with all that follows from them.
    Last comes the unit that is to blame, or None."""

    can_be_wounded: Callable[[Any], bool] = lambda unit: True

    wounds_mean: str = ""

    scores: bool = False
    """Whether a side's score includes what the state has `awarded` it."""
