"""The half of the contract that says how a game is played. It is all that a bot has to go by."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Generic, TypeVar

from fullsteam.engine.chance import Draws
from fullsteam.engine.conditions import allowed
from fullsteam.engine.context import Context
from fullsteam.engine.copies import copy_of
from fullsteam.engine.deployment import arrive_together, hosts_first
from fullsteam.engine.latitude import Latitude
from fullsteam.engine.namesakes import setting_out
from fullsteam.engine.paths import Path
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.scenario import GM, Options, Placement, Scenario
from fullsteam.engine.state import AnyState, Outcome, Unit

__all__ = ["Referee"]

StateT = TypeVar("StateT", bound=AnyState)


def _no_secrets(state: StateT, seat: str) -> StateT:
    return state


def no_guess(view: AnyState, draws: Draws) -> None:
    return None


def _no_route(view: AnyState, prompt: Prompt, x: float, y: float, climb: float) -> Path:
    return ()


def _nothing_follows(state: AnyState, ctx: Context) -> None:
    return None


def _as_edited(before: AnyState, after: AnyState) -> None:
    return None


def _stays_over(before: AnyState, after: AnyState, ctx: Context) -> None:
    return None


def _no_advice(state: AnyState, prompts: Sequence[Prompt]) -> Sequence[Prompt]:
    return prompts


def _nobody(state: AnyState, prompt: Prompt) -> Collection[str]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Referee(Generic[StateT]):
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

    view: Callable[[StateT, str], StateT] = _no_secrets
    """What a seat, or the ONLOOKER, may know."""

    guess: Callable[[StateT, Draws], None] = no_guess
    """Add to a copy of a view what might be hidden from it, so that it can be played on."""

    amend: Callable[[StateT, StateT], None] = _as_edited
    """Given the states before and after an edit, change the second in what only the difference
    shows: move riders with their carrier, or revive a unit whose wounds were corrected."""

    settle: Callable[[StateT, Context], None] = _nothing_follows
    """After set-up or a game master's edit: raise BadInput if the state makes no sense, and draw
    the consequences if it does, without dice. Any unit may have had `gone` set."""

    reopen: Callable[[StateT, StateT, Context], None] = _stays_over
    """Given the same two, once settled, take a finished game up again if it is no longer over."""

    route: Callable[[StateT, Prompt, float, float, float], Path] = _no_route
    """A legal path for a Route prompt that ends near (x, y) and gains about so much height."""

    advise: Callable[[StateT, Sequence[Prompt]], Sequence[Prompt]] = _no_advice
    """The same prompts with judgement added: wiser defaults, the best options first, which are
    `routine`, and any labels that were left for a reader. It goes only by what each prompt's
    seat may know."""

    skim: Callable[[StateT, Sequence[Prompt]], Sequence[Prompt]] | None = None
    """A quicker `advise`, for playouts in which every bot `skims`. It may leave out whatever those
    bots do not read, so long as they give the same answers and the same prompts are `routine`."""

    crewmates: Callable[[StateT, Prompt], Collection[str]] = _nobody
    """The seats that may see the answer to a prompt before it is carried out."""

    suggest: Callable[[Any], str] | None = None
    """The wisest answer to a dilemma that a rule has passed to `Context.decide`."""

    latitude: Latitude = field(default_factory=Latitude)
    """What users' triggers and conditions may get at."""

    def setup(
        self, scenario: Scenario[Any, Any], options: Options, ctx: Context, miniatures: bool = False
    ) -> StateT:
        """Set out a scenario. Dice are for steps, where people can throw their own."""
        state = self.state(options=options, scenario=scenario, miniatures=miniatures)
        self.set_out(state, scenario.units)
        self.make_sense_of(state, ctx)
        return state

    def set_out(self, state: StateT, placements: Sequence[Any]) -> list[list[Unit]]:
        """Add placements to a state. Each gives its units, which may be a whole herd."""
        units, counts, order = state.units, [len(state.units)], hosts_first(placements)
        with setting_out(units):
            for index in order:
                self.enlist(state, placements[index])
                counts.append(len(units))
        every = list(units.values())
        enlisted = {n: every[a:b] for n, (a, b) in zip(order, pairwise(counts), strict=True)}
        for index, own in enlisted.items():
            state.scenario.finish(placements[index], own, state)
        return [enlisted[index] for index in range(len(placements))]

    def make_sense_of(self, state: StateT, ctx: Context) -> None:
        """Settle a state that was set out or changed by hand, once all its names are known good."""
        state.check_references()
        self.settle(state, ctx)

    def follow_edit(self, before: StateT, after: StateT, ctx: Context) -> None:
        """Draw all the consequences of a game master's edit, in `after`."""
        arrive_together(before, after)
        after.check_references()
        self.amend(before, after)
        self.make_sense_of(after, ctx)  # The names on a unit that was gone have yet to be checked.
        self.reopen(before, after, ctx)

    def open_prompts(self, state: StateT) -> Sequence[Prompt] | Outcome:
        """The `prompts`, less any that house rules forbid or put off."""
        asked = self.prompts(state)
        if isinstance(asked, Outcome) or not state.options.has_own_rules:
            return asked
        return allowed(state, asked)

    def asked(self, state: StateT) -> Sequence[Prompt] | Outcome:
        """The prompts as they are put to seats, with advice."""
        asked = self.open_prompts(state)
        return asked if isinstance(asked, Outcome) or not asked else self.advise(state, asked)

    def seen_by(self, state: StateT, seat: str) -> StateT:
        return state if seat == GM else self.view(state.scenario.known_to(seat, state), seat)

    def imagine(self, view: StateT, draws: Draws) -> StateT:
        """A new, whole state that might lie behind a view."""
        state = copy_of(view)
        self.guess(state, draws)
        return state
