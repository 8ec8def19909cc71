"""The whole contract between a rule set and everything that runs it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path as Folder
from typing import Any, Generic, TypeVar

from fullsteam.engine.bots import Bot, RandomBot
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.paper import Paper
from fullsteam.engine.paths import Path
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.rules import Chapter, Chart
from fullsteam.engine.scenario import GM, Options, Placement, Scenario
from fullsteam.engine.scene import Preview, Scene
from fullsteam.engine.state import AnyState, Outcome, Unit

StateT = TypeVar("StateT", bound=AnyState)


def _no_secrets(state: StateT, seat: str) -> StateT:
    return state


def _no_preview(view: AnyState, prompt: Prompt, answer: Answer | None) -> Preview:
    return Preview()


def _no_route(view: AnyState, prompt: Prompt, x: float, y: float, climb: float) -> Path:
    return ()


def _nothing_follows(state: AnyState, ctx: Context) -> None:
    return None


def _no_charts(options: Options) -> list[Chart]:
    return []


def _plain_paper(view: AnyState) -> Paper:
    return Paper()


@dataclass(frozen=True, kw_only=True)
class RuleSet(Generic[StateT]):
    """A game, as plain values. Register one under the entry point group `fullsteam.rulesets`."""

    name: str
    title: str
    credit: str
    folder: Folder
    """Holds `data/*.toml`, which together are the stock options, and `scenarios/*.toml`."""

    state: type[StateT]
    options: type[Options]
    scenario: type[Scenario[Any, Any]]
    placement: type[Placement]

    enlist: Callable[[StateT, Any], Unit]
    """Add a placement's unit to the state, for a scenario, a roster or a game master."""

    prompts: Callable[[StateT], Sequence[Prompt] | Outcome]
    """None means that the next step is automatic; several are answered at the same time."""

    check: Callable[[StateT, Order, Sequence[Order]], None]
    """Judge an order by a seat's view and its other sealed orders.

    Raise Illegal only where `apply` could carry the order out if the game master allowed it, and
    BadInput where it could not.
    """

    apply: Callable[[StateT, Sequence[Order], Context], None]
    """Take one step, changing the state. The orders come in the order of their prompts."""

    scene: Callable[[StateT], Scene]
    """Draw a view, or a roster, whose scenario is empty."""

    view: Callable[[StateT, str], StateT] = _no_secrets
    """What a seat, or the ONLOOKER, may know."""

    settle: Callable[[StateT, Context], None] = _nothing_follows
    """After set-up or a game master's edit: raise BadInput if the state makes no sense, and draw
    the consequences if it does, without dice. Any unit may have had `gone` set."""

    preview: Callable[[StateT, Prompt, Answer | None], Preview] = _no_preview
    """What an answer would come to in a view; with no answer, what is within reach."""

    route: Callable[[StateT, Prompt, float, float, float], Path] = _no_route
    """A legal path for a Route prompt that ends near (x, y) and gains about so much height."""

    paper: Callable[[StateT], Paper] = _plain_paper
    """The aids to cut out and the one-page reference, for a view or a roster."""

    chapters: Sequence[Chapter] = ()
    charts: Callable[[Any], list[Chart]] = _no_charts
    procedures: Sequence[Procedure] = ()
    bots: Mapping[str, type[Bot[StateT]]] = field(default_factory=dict)

    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()
    """Each changes a stored state, with its options and scenario, from one shape to the next."""

    def setup(self, scenario: Scenario[Any, Any], options: Options, ctx: Context) -> StateT:
        """Set out a scenario. Dice are for steps, where people can throw their own."""
        state = self.state(options=options, scenario=scenario)
        for placed in scenario.units:
            self.enlist(state, placed)
        self.settle(state, ctx)
        return state

    def seen_by(self, state: StateT, seat: str) -> StateT:
        return state if seat == GM else self.view(state, seat)

    def bot_names(self) -> list[str]:
        """The best first."""
        return [*self.bots, "random"]

    def bot(self, name: str) -> type[Bot[Any]]:
        if name not in self.bot_names():
            raise BadInput(unknown("bot", name, self.bot_names()))
        return self.bots.get(name, RandomBot)


AnyRuleSet = RuleSet[Any]
