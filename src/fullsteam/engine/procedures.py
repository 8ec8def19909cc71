"""The map-free pieces of a rule set, which `resolve`, `odds` and the quick referee run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Rule

__all__ = ["Procedure"]


@dataclass(frozen=True)
class Procedure:
    """`run(state, keys, ctx)` calls the game's own rules, and returns a small frozen Struct.

    `keys` is the Struct type of its `key=value` arguments. The state is empty or holds a roster; a
    key that names one of its units acts on that unit, and any other makes a stock one. `run` adds
    nothing to the state. Rolls under the `unread` rules cannot change the result, so odds skip them.
    `example` is a valid set of keys, for help and for the conformance suite.
    """

    name: str
    summary: str
    keys: type[Struct]
    run: Callable[[Any, Any, Context], Struct]
    example: str
    unread: tuple[Rule, ...] = ()
