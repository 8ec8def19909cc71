"""What a game is waiting for, described well enough that any front end or bot can answer.

A simulation makes millions of these, and none can be in a cycle: hence `gc=False`.
"""

from typing import Final

from msgspec import Struct

from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.paths import Path, read_path
from fullsteam.engine.quantities import number

__all__ = ["Answer", "Choice", "Dial", "Input", "Number", "Option", "Order", "Prompt", "Route"]

Answer = str | float | Path

MOST_LEGS: Final = 100


class Option(Struct, frozen=True, gc=False):
    """One thing to pick. `value` has no spaces. It may be aimed at a `target`, and a `part` of it.

    In a long list, those of one `group` are shown together, once that has been picked.
    """

    value: str
    label: str
    target: str | None = None
    part: str = ""
    group: str = ""


class Choice(Struct, frozen=True, gc=False, tag="choice"):
    """Pick one option; or, with a `count`, one for each of so many figures, parted by spaces.

    If `open`, answers that are not listed reach the rule set's `check`, which can say why not.
    """

    options: tuple[Option, ...]
    count: int = 1
    open: bool = False

    def read(self, answer: Answer) -> str:
        if not isinstance(answer, str) or not answer.split():
            raise BadInput(f"Pick one of the options, not {quoted(answer)}.")
        picks = answer.split()
        if len(picks) not in (1, self.count):
            each = f", or one for each of {self.count}" if self.count > 1 else ""
            raise BadInput(f"Pick one option{each}, not {len(picks)}.")
        values = [option.value for option in self.options]
        spelling = {value.lower(): value for value in values}
        picks = [spelling.get(pick.lower(), pick.lower()) for pick in picks]
        for pick in picks:
            if pick not in values and not self.open:
                raise BadInput(unknown("option", pick, values))
        return " ".join(picks)


class Dial(Choice, frozen=True, tag="dial"):
    """A choice of manoeuvres. `layout` gives each option's speed and its turn to the right."""

    layout: tuple[tuple[int, float], ...] = ()


class Number(Struct, frozen=True, tag="number"):
    """A figure from `least` to `most`, in whole `step`s unless that is 0."""

    least: float
    most: float
    step: float = 1.0
    unit: str = ""

    def read(self, answer: Answer) -> float:
        value = number(answer)
        if not self.least <= value <= self.most:
            raise BadInput(f"Give a number from {self.least:g} to {self.most:g}, not {value:g}.")
        if self.step and not round((value - self.least) / self.step, 6).is_integer():
            raise BadInput(f"Give a number in steps of {self.step:g}, not {value:g}.")
        return value


class Route(Struct, frozen=True, tag="route"):
    """A path from `least` to `most` long, which may gain or lose up to `rise` in height.

    These limits guide front ends and bots; `check` judges, and `route` finds a path to a point.
    """

    least: float
    most: float
    rise: float = 0.0

    def read(self, answer: Answer) -> Path:
        path = read_path(answer) if isinstance(answer, str) else answer
        if not isinstance(path, tuple) or len(path) > MOST_LEGS:
            raise BadInput(f"Give a path of up to {MOST_LEGS} legs, not {quoted(answer)}.")
        for leg in path:
            number(leg.length)
            number(leg.climb)
            if abs(number(leg.turn)) > 3600:
                raise BadInput(f"One leg cannot turn through {leg.turn:g} degrees.")
        return path


Input = Choice | Dial | Number | Route


class Prompt(Struct, frozen=True, gc=False):
    """A decision for one seat about one unit. No two open prompts share a kind and a unit.

    `default` is legal whatever else the seat orders, so a game can always go on. A `routine` prompt
    is one whose default a player who is skipping ahead would be content with.
    """

    kind: str
    seat: str
    unit: str
    title: str
    input: Input
    default: Answer
    routine: bool = False

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.unit}"


class Order(Struct, frozen=True, gc=False):
    """A prompt with its answer, which has the type that the prompt's input reads."""

    prompt: Prompt
    answer: Answer

    @property
    def choice(self) -> str:
        assert isinstance(self.answer, str)
        return self.answer

    @property
    def picks(self) -> list[str]:
        """One choice for each figure that the prompt counts."""
        assert isinstance(self.prompt.input, Choice)
        picks = self.choice.split()
        return picks * self.prompt.input.count if len(picks) == 1 else picks

    @property
    def number(self) -> float:
        assert isinstance(self.answer, int | float)
        return self.answer

    @property
    def path(self) -> Path:
        assert isinstance(self.answer, tuple)
        return self.answer
