"""All that a rule may do besides changing the state: roll, ask and tell."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Final, TypeVar, TypeVarTuple

from mypy_extensions import mypyc_attr

from fullsteam.engine import limits
from fullsteam.engine.errors import BadInput
from fullsteam.engine.rules import Rule
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import Throw

__all__ = ["SECRET", "Context", "SeenBy"]

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Ts = TypeVarTuple("Ts")

SeenBy = tuple[str, ...] | None
"""The seats that may know of something. None is everyone; the game master always may."""

SECRET: Final[SeenBy] = ()


@mypyc_attr(allow_interpreted_subclasses=True)
class Context:
    """Play, real dice, odds and simulation each supply their own; rules cannot tell which."""

    suggest: Callable[[Any], str] | None = None  # The rule set's own, wherever that is known.

    def roll(
        self, throw: Throw[T], rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None
    ) -> T:
        """Throw the dice for `unit`. They are shown with the next event seen by the same seats."""
        if not throw.count:
            return throw.read(())
        for _ in range(limits.RETHROWS):
            faces = self.faces(throw, rule, unit, seen_by)
            if not throw.again(faces):
                return throw.read(faces)
        raise BadInput(
            f"{rule.title}: {throw.name()} decided nothing in {limits.RETHROWS:,} throws."
        )

    def faces(
        self, throw: Throw[T], rule: Rule, unit: Unit | None, seen_by: SeenBy
    ) -> Sequence[int]:
        raise NotImplementedError

    def merged(self, rolls: "Callable[[Context, *Ts], H]", *args: *Ts) -> H:
        """Call `rolls(ctx, *args)`, a pure function of throws with hashable arguments.

        Exact odds list its results once and treat them as a single throw. A unit may be among the
        arguments, but only to say who throws.
        """
        return rolls(self, *args)

    def ask(self, rule: Rule, unit: Unit, options: Mapping[str, str], default: str) -> str:
        """Put `rule.says` to the seat of `unit`. `options` maps each answer to its label."""
        return default

    def decide(self, rule: Rule, unit: Unit, options: Mapping[str, str], dilemma: object) -> str:
        """`ask`, where it takes judgement to find the default, which is no business of a rule's.

        The rule set's `suggest` finds it from the `dilemma`. Failing that, it is the first option.
        """
        suggest = self.suggest
        default = next(iter(options)) if suggest is None else suggest(dilemma)
        return self.ask(rule, unit, options, default)

    def begin_action(self) -> None:
        """The events from here on belong together: one move, one attack or one melee, and all that
        it causes. Each step begins an action without being told."""

    def end_turn(self) -> None:
        """The turn's last phase is over, and it has yet to be seen whether the game is."""

    def emit(
        self, rule: Rule, unit: Unit | None = None, seen_by: SeenBy = None, **facts: object
    ) -> None:
        """Report that `rule` was applied. The facts fill `rule.says`, if anyone is reading."""
