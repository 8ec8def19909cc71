"""House rules that do something, as users write them: conditions, and the triggers that give them."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from fullsteam.engine.quantities import figure, id_from, plain
from fullsteam.engine.schema import (
    PICKS,
    Count,
    DiceText,
    Id,
    Name,
    Positive,
    Prose,
    about,
    names,
    written,
)
from fullsteam.engine.tables import label_of, span

TURN_START: Final = "turn-start"
TURN_END: Final = "turn-end"
USER: Final[Literal["user"]] = "user"  # The origin of these rules, and how their slugs begin.


def _scores(written: object) -> str:
    return label_of(*span(written))


def _result(written: object) -> str:
    """A figure or a range of them, of which yes is 1 and no is 0; or else a word."""
    word = {"true": "1+", "yes": "1+", "false": "0", "no": "0"}.get(plain(str(written)))
    text = word or figure(written)
    return _scores(text) if text.lstrip("-")[:1].isdigit() else text


Scores = Annotated[str, written(_scores)]
ConditionName = Annotated[str, names("conditions")]
ConditionNames = Annotated[tuple[ConditionName, ...], PICKS]
Adjustment = Annotated[int, Meta(ge=-100, le=100)]


def within(score: float, scores: str) -> bool:
    low, high = span(scores)
    return low <= score <= high


class Cure(Struct, frozen=True, kw_only=True):
    """How a condition ends. With an `action`, the `roll` is made only in a turn spent on that."""

    turns: Annotated[Count | None, about("It lasts so many turns after this one, at most")] = None
    roll: Annotated[DiceText | None, about("Thrown at the end of each later turn")] = None
    on: Annotated[Scores | None, about("What the roll must be, such as 4+")] = None
    action: Annotated[Name, about("What its player may choose to do about it")] = ""
    costs: Annotated[tuple[Id, ...], about("The orders given up in a turn of that")] = ()


class Condition(Struct, frozen=True, kw_only=True):
    title: Name
    text: Annotated[Prose, about("What it means, for the rulebook")] = ""
    forbids: Annotated[tuple[Id, ...], about("Orders that the unit cannot be given")] = ()
    figures: Annotated[dict[str, Adjustment], about("What it adds to the unit's figures")] = {}
    clears: Cure = Cure()


class Sort(Struct, frozen=True, kw_only=True):
    """Tests of a unit, which must pass them all."""

    type: Annotated[tuple[Id, ...], about("It is one of these types")] = ()
    side: Annotated[tuple[Id, ...], about("It is on one of these sides")] = ()
    has: Annotated[ConditionNames, about("It has all of these conditions")] = ()
    lacks: Annotated[ConditionNames, about("It has none of these")] = ()


class When(Sort, frozen=True, kw_only=True):
    """Tests of an event and its unit. The `roll` is made for each unit that would be affected."""

    natural: Annotated[Scores | None, about("Faces to look for, such as 1, or 9+")] = None
    at_least: Annotated[Positive, about("How many of the dice must show them")] = 1
    results: Annotated[dict[str, Annotated[str, written(_result)]], about("Such as hits = 2+")] = {}
    weapon: Annotated[tuple[Id, ...], about("It was with one of these weapons")] = ()
    turn: Annotated[Scores | None, about("In these turns, such as 3+")] = None
    roll: Annotated[DiceText | None, about("Dice of its own")] = None
    on: Annotated[Scores | None, about("What they must come to, such as 5+")] = None


class Trigger(Struct, frozen=True, kw_only=True):
    """One that is `on` nothing is only words, for the players to apply."""

    title: Name
    text: Annotated[Prose, about("The rule in your own words")] = ""
    on: Annotated[
        tuple[Annotated[str, written(lambda name: figure(name).replace(" ", "-"))], ...],
        about("A rule's slug, a kind of event, turn-start or turn-end"),
    ] = ()
    when: When = When()
    to: Annotated[Literal["unit", "target", "culprit", "friends"], about("Whom it affects")] = (
        "unit"
    )
    only: Sort = Sort()
    give: Annotated[ConditionNames, about("Conditions to give")] = ()
    clear: Annotated[ConditionNames, about("Conditions to take away")] = ()
    wounds: Annotated[int, Meta(ge=0, le=100), about("Wounds to do")] = 0
    score: Annotated[int, Meta(ge=-1000, le=1000), about("Points for its side")] = 0
    say: Annotated[Name, about("Words for the log, in which {unit} is its name")] = ""

    @property
    def slug(self) -> str:
        return f"{USER}.{id_from(self.title)}"

    @property
    def acts(self) -> bool:
        """Whether it does more than speak."""
        return bool(self.give or self.clear or self.wounds or self.score)

    @property
    def is_herald(self) -> bool:
        """Whether it only speaks, and so needs no unit. At a turn's start or end it does so once."""
        when = self.when
        tests = when.type or when.side or when.has or when.lacks or self.only != Sort()
        names_one = "{unit}" in self.say
        return not (tests or names_one or self.acts)


def slug_of_cure(condition: str) -> str:
    return f"{USER}.conditions.{condition}"


def joined(earlier: Iterable[Trigger], later: Iterable[Trigger]) -> tuple[Trigger, ...]:
    """Two lists as one, in which a trigger replaces an earlier one of the same title."""
    return tuple({trigger.slug: trigger for trigger in (*earlier, *later)}.values())
