"""The map-free pieces of a rule set, which `resolve`, `odds` and the quick referee run."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc, signature
from typing import Any, TypeVar

from msgspec import Struct

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Rule

__all__ = ["Procedure", "Procedures"]

RunT = TypeVar("RunT", bound=Callable[[Any, Any, Context], Struct])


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


class Procedures(list[Procedure]):
    """Collects procedures as a chapter does rules: each where its code is, in order."""

    def add(self, example: str = "", unread: tuple[Rule, ...] = ()) -> Callable[[RunT], RunT]:
        """Declare the function below as a procedure's `run`.

        `_end_turn` is named `end-turn`. Its docstring is the summary, and the annotation of its
        second parameter gives the keys.
        """

        def declare(run: RunT) -> RunT:
            name = run.__name__.strip("_").replace("_", "-")
            summary = " ".join((getdoc(run) or "").split())
            _, keys, _ = signature(run, eval_str=True).parameters.values()
            self.append(Procedure(name, summary, keys.annotation, run, example, unread))
            return run

        return declare
