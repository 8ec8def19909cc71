"""A game on a real table, which holds the positions: what the map would measure, players are asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.scene import Preview, Scene
from fullsteam.engine.state import AnyState, Outcome

__all__ = ["Miniatures"]

StateT = TypeVar("StateT", bound=AnyState)


@dataclass(frozen=True, kw_only=True)
class Miniatures(Generic[StateT]):
    """What takes the place of a rule set's own functions in a game with miniatures.

    Each is as in `RuleSet`, which is kept wherever there is None. They call the same rules as the map
    game does, and measure nothing that is on the real table. No prompt is a Route, and the defaults
    are what is so when nothing has happened: no contact, no shot, no crash. An event that has `moved`
    a unit says how to move its model. Tokens and terrain are left out of the scene.
    """

    prompts: Callable[[StateT], Sequence[Prompt] | Outcome]
    check: Callable[[StateT, Order, Sequence[Order]], None]
    apply: Callable[[StateT, Sequence[Order], Context], None]
    advise: Callable[[StateT, Sequence[Prompt]], Sequence[Prompt]]
    preview: Callable[[StateT, Prompt, Answer | None], Preview]
    scene: Callable[[StateT], Scene] | None = None
    view: Callable[[StateT, str], StateT] | None = None
    amend: Callable[[StateT, StateT], None] | None = None
    settle: Callable[[StateT, Context], None] | None = None
    reopen: Callable[[StateT, StateT, Context], None] | None = None
