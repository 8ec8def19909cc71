"""The whole contract between a rule set and everything that runs it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from msgspec import structs

from fullsteam.engine.badges import with_conditions
from fullsteam.engine.bots import Bot, RandomBot
from fullsteam.engine.cards import Correction
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.house_wording import own_chapter
from fullsteam.engine.miniatures import Miniatures
from fullsteam.engine.paper import Paper
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.prompts import Answer, Prompt
from fullsteam.engine.quartermaster import Quartermaster
from fullsteam.engine.referee import Referee
from fullsteam.engine.rules import Chapter, Chart
from fullsteam.engine.scenario import Options, Scenario
from fullsteam.engine.scene import Diagram, Preview, Scene
from fullsteam.engine.state import AnyState
from fullsteam.engine.surprises import Hat, Table, Wish

__all__ = ["AnyRuleSet", "RuleSet"]

StateT = TypeVar("StateT", bound=AnyState)


def _no_preview(view: AnyState, prompt: Prompt, answer: Answer | None) -> Preview:
    return Preview()


def _no_charts(options: Options) -> list[Chart]:
    return []


def _no_diagrams(options: Options) -> list[Diagram]:
    return []


def _no_corrections(view: AnyState, unit: Any) -> list[Correction]:
    return []


def _plain_paper(view: AnyState) -> Paper:
    return Paper()


@dataclass(frozen=True, kw_only=True)
class RuleSet(Referee[StateT]):
    """A game, as plain values: how it is played, which `Referee` lists, and how it is shown.

    Register one under the entry point group `fullsteam.rulesets`.
    """

    name: str
    title: str
    credit: str
    folder: Path
    """Holds `data/*.toml`, which together are the stock options, and `scenarios/*.toml`; and for
    newcomers, `guide/guide.toml` and a scenario with lessons, `guide/first-game.toml`."""

    scene: Callable[[StateT], Scene]
    """Draw a view, or a roster, whose scenario is empty."""

    preview: Callable[[StateT, Prompt, Answer | None], Preview] = _no_preview
    """What an answer would come to in a view; with no answer, what is within reach."""

    paper: Callable[[StateT], Paper] = _plain_paper
    """The aids to cut out and the one-page reference, for a view or a roster."""

    corrections: Callable[[StateT, Any], Iterable[Correction]] = _no_corrections
    """What a game master is offered to change on a unit's sheet, and how the log tells of it."""

    chapters: Sequence[Chapter] = ()
    charts: Callable[[Any], list[Chart]] = _no_charts
    diagrams: Callable[[Any], list[Diagram]] = _no_diagrams
    procedures: Sequence[Procedure] = ()
    bots: Mapping[str, type[Bot[StateT]]] = field(default_factory=dict)

    surprise: Callable[[Hat, Wish], Table] | None = None
    """Make up a scenario, as its file would have it."""

    position: Callable[[StateT], Scenario[Any, Any]] | None = None
    """A state as a scenario, with every unit's condition. Without it, only their places are kept."""

    quartermaster: Quartermaster[StateT] | None = None
    """Its prices and its rules between games, which budgets and campaigns need."""

    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()
    """Each changes a stored state, with its options and scenario, from one shape to the next."""

    miniatures: Miniatures[StateT] | None = None
    """How it is played on a real table, if it can be."""

    @cached_property
    def with_miniatures(self) -> "RuleSet[StateT]":
        """These rules for a real table. Its bots cannot see that, so they take the usual choices."""
        offered = vars(self.miniatures) if self.miniatures else {}
        parts = {name: part for name, part in offered.items() if part}
        drawn: Callable[[StateT], Scene] = parts.pop("scene", self.scene)

        def scene(view: StateT) -> Scene:
            return structs.replace(drawn(view), tokens=[], shapes=[])

        return replace(self, **parts, scene=scene, skim=None, bots=dict.fromkeys(self.bots, Bot))

    def draw(self, view: StateT) -> Scene:
        """Its `scene`, with each unit's conditions and note on its counter and its sheet."""
        return with_conditions(self.scene(view), view, self.latitude)

    def chapters_for(self, options: Options) -> Sequence[Chapter]:
        """Its `chapters`, after that of any triggers and conditions."""
        own = own_chapter(self.chapters, self.latitude, options)
        return [own, *self.chapters] if own.rules else self.chapters

    def bot_names(self) -> list[str]:
        """The usual one first."""
        return [*self.bots, "random"]

    def bot(self, name: str) -> type[Bot[Any]]:
        if name not in self.bot_names():
            raise BadInput(unknown("bot", name, self.bot_names()))
        return self.bots.get(name, RandomBot)


AnyRuleSet = RuleSet[Any]
