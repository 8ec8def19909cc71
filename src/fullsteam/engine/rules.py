"""Rules as citable things: a slug, an origin and a sentence of our own."""

import re
from typing import Literal

from msgspec import Struct, structs

Origin = Literal["source", "ruling", "house"]
Counts = Literal["", "shot", "loss"]

ORIGINS: dict[Origin, str] = {
    "source": "the author wrote it",
    "ruling": "our reading of an unclear passage",
    "house": "ours, filling a hole",
}


class Rule(Struct, frozen=True):
    """One rule, and one way of saying in the journal that it was applied.

    `text` is its sentence in the rulebook and may quote options: `{to_hit}`, `{bombs[small].needs}`.
    `says` is the journal line, filled from an event's facts (see `engine.wording`).
    `reads` are the options that it depends on, as dotted paths that may quote facts too; the rule is
    marked as the user's wherever one of them was changed. A chapter adds those that `text` quotes.
    `counts` tells statistics what the event is: a `shot` by `unit` at `target`, or the `loss` of
    `unit`, with the id of the unit responsible in the fact `by`.
    """

    slug: str
    origin: Origin
    text: str
    says: str = ""
    reads: tuple[str, ...] = ()
    counts: Counts = ""
    heading: str = ""

    @property
    def title(self) -> str:
        """Its `heading`, or else the end of its slug. It also says what a roll of real dice is for."""
        return self.heading or self.slug.rpartition(".")[2].replace("-", " ").capitalize()

    def saying(self, says: str, counts: Counts = "") -> "Rule":
        """The same rule with another journal line."""
        return structs.replace(self, says=says, counts=counts)


class Chapter:
    """A chapter of a rulebook, which collects its rules in the order they are declared."""

    def __init__(self, slug: str, title: str) -> None:
        self.slug = slug
        self.title = title
        self.rules: list[Rule] = []

    def rule(
        self,
        origin: Origin,
        name: str,
        text: str,
        *,
        says: str = "",
        reads: tuple[str, ...] = (),
        counts: Counts = "",
        heading: str = "",
    ) -> Rule:
        quoted = [re.sub(r"\[(.*?)]", r".\1", path) for path in re.findall(r"{([^}:]+)", text)]
        reads = tuple(dict.fromkeys([*reads, *quoted]))
        rule = Rule(f"{self.slug}.{name}", origin, text, says, reads, counts, heading)
        self.rules.append(rule)
        return rule


class Chart(Struct, frozen=True):
    """A table of figures for the rulebook, made from the options in force."""

    title: str
    origin: Origin
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    reads: tuple[str, ...] = ()
