"""Rules as citable things: a slug, an origin and a sentence of our own."""

import re
from collections.abc import Iterable
from typing import Final, Literal, Self

from msgspec import Struct, structs

__all__ = ["ORIGINS", "Chapter", "Chart", "Counts", "EventKind", "Origin", "Rule"]

Origin = Literal["source", "ruling", "house", "user"]
Counts = Literal["", "shot", "loss"]
EventKind = Literal[
    "",
    "moved",
    "attacked",
    "hurt",
    "lost",
    "fault",
    "mended",
    "spotted",
    "scored",
    "rolled",
    "noted",
    "edited",
    "turn-ended",
]

KIND_COUNTED: Final[dict[Counts, EventKind]] = {"": "", "shot": "attacked", "loss": "lost"}
_COUNTS: Final = {kind: counts for counts, kind in KIND_COUNTED.items()}

ORIGINS: dict[Origin, str] = {
    "source": "the author wrote it",
    "ruling": "our reading of an unclear passage",
    "house": "ours, filling a hole",
}
OF_USERS: dict[Origin, str] = {"user": "the players' own"}

_LINES: Final[dict[str, set[tuple[EventKind, str]]]] = {}


class Rule(Struct, frozen=True):
    """One rule, and one way of saying in the journal that it was applied.

    `text` is its sentence in the rulebook and may quote options: `{to_hit}`, `{bombs[small].needs}`.
    `says` is the journal line, filled from an event's facts (see `engine.wording`).
    `reads` are the options that it depends on, as dotted paths that may quote facts too; the rule is
    marked as the user's wherever one of them was changed. A chapter adds those that `text` quotes.

    `kind` says what the event is, to whoever reads events and knows nothing of the rules. Its
    `unit` has `moved`; has `attacked` the fact `target`; is `hurt`, or `lost` by death or capture,
    with the id of the culprit in the fact `by`, and `captured` true if it was; has a `fault`, or is
    `mended`; has `spotted` something; or has `scored`. With no kind, an event is `rolled` if it has
    dice, or else `noted`. With a kind but no `says`, it is stored without a line, for what goes
    without saying. `counts` is another spelling of two kinds: a `shot` is `attacked`, and a `loss`
    is `lost`.

    The story tells an event by `says`, less its dice, unless it has a `headline`, which also makes
    it news. An attack's headline is only the deed, `{unit} fires at {target}`. What came of it is
    told by a later event's `feat`, `shoots down {unit}`, or else by the attack's fact `hits`.
    `words` are what players call the rule: they find it in a search, and where one names a
    modifier in a line, it links there.
    """

    slug: str
    origin: Origin
    text: str
    says: str = ""
    reads: tuple[str, ...] = ()
    counts: Counts = ""
    heading: str = ""
    kind: EventKind = ""
    headline: str = ""
    feat: str = ""
    words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "kind", self.kind or KIND_COUNTED[self.counts])
        structs.force_setattr(self, "counts", _COUNTS.get(self.kind, ""))
        if (self.says or self.kind) and self.origin != "user":
            _LINES.setdefault(self.slug, set()).add((self.kind, self.says))

    @property
    def title(self) -> str:
        """Its `heading`, or else the end of its slug. It also says what a roll of real dice is for."""
        return self.heading or self.slug.rpartition(".")[2].replace("-", " ").capitalize()

    def saying(
        self,
        says: str,
        counts: Counts = "",
        *,
        kind: EventKind = "",
        headline: str = "",
        feat: str = "",
    ) -> "Rule":
        """The same rule with another journal line, for another kind of event."""
        same = self.slug, self.origin, self.text
        return Rule(*same, says, self.reads, counts, self.heading, kind, headline, feat, self.words)


def tellings(slug: str) -> list[tuple[EventKind, list[str]]]:
    """Each way that a rule has of being told: its kind of event, and the facts that it quotes."""
    return [(kind, re.findall(r"{(\w+)", says)) for kind, says in sorted(_LINES.get(slug, ()))]


class Chapter:
    """A chapter of a rulebook, which collects its rules in the order they are declared.

    A rule's slug is the chapter's and then its own `name`. Slugs key the dice and are in users'
    files, so a rule that moves to another chapter must keep its own.
    """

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
        kind: EventKind = "",
        headline: str = "",
        feat: str = "",
        words: tuple[str, ...] = (),
    ) -> Rule:
        quoted = [re.sub(r"\[(.*?)]", r".\1", path) for path in re.findall(r"{([^}:]+)", text)]
        reads = tuple(dict.fromkeys([*reads, *quoted]))
        slug = f"{self.slug}.{name}"
        rule = Rule(slug, origin, text, says, reads, counts, heading, kind, headline, feat, words)
        self.rules.append(rule)
        return rule


class Chart(Struct, frozen=True):
    """A table of figures for the rulebook, made from the options in force."""

    title: str
    origin: Origin
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    reads: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        title: str,
        origin: Origin,
        header: Iterable[str],
        rows: Iterable[Iterable[object]],
        *reads: str,
    ) -> Self:
        """A chart from cells of any type. None is an empty one."""
        cells = [tuple("" if cell is None else str(cell) for cell in row) for row in rows]
        return cls(title, origin, tuple(header), cells, reads)
