"""What a unit's conditions do to it: the orders that they forbid, and the figures that they change."""

from collections.abc import Sequence
from typing import Final

from fullsteam.engine.errors import Illegal
from fullsteam.engine.house_rules import TURN_START
from fullsteam.engine.house_wording import rule_of_cure
from fullsteam.engine.modifiers import Modifiers
from fullsteam.engine.prompts import Prompt
from fullsteam.engine.scenario import Options
from fullsteam.engine.state import AnyState, Unit

__all__ = ["adjustment", "adjustments", "why_forbidden"]

_NONE: Final[Modifiers] = {}


def adjustments(options: Options, unit: Unit, figure: str) -> Modifiers:
    """What each of a unit's conditions adds to a figure, by its title."""
    if not unit.conditions:
        return _NONE
    held = [options.conditions[name] for name in unit.conditions]
    return {each.title: each.figures[figure] for each in held if figure in each.figures}


def adjustment(options: Options, unit: Unit, figure: str) -> int:
    return sum(adjustments(options, unit, figure).values()) if unit.conditions else 0


def why_forbidden(options: Options, unit: Unit, order: str) -> Illegal | None:
    """For where one unit's prompt gives orders to others, such as its crew."""
    for name in unit.conditions:
        condition = options.conditions[name]
        if order in condition.forbids or (
            order in condition.clears.costs and is_tending(unit, name)
        ):
            return Illegal(
                f"{unit.name} is marked “{condition.title}”.", rule_of_cure(options, name)
            )
    return None


def is_tending(unit: Unit, condition: str) -> bool:
    return any(spell.tended for spell in unit.spells if spell.condition == condition)


def is_forbidden(state: AnyState, prompt: Prompt) -> bool:
    """`fire` covers `fire-cannon` too."""
    unit = state.units.get(prompt.unit)
    return unit is not None and bool(
        why_forbidden(state.options, unit, prompt.kind.partition("-")[0])
    )


def has_turn_to_open(state: AnyState) -> bool:
    """Whether the next step is the house rules' own, at the start of a turn."""
    options: Options = state.options
    return state.opened < state.turn and (
        TURN_START in options.listening
        or any(condition.clears.action for condition in options.conditions.values())
    )


def allowed(state: AnyState, prompts: Sequence[Prompt]) -> Sequence[Prompt]:
    """The prompts that house rules leave to be asked."""
    if has_turn_to_open(state):
        return ()
    return [prompt for prompt in prompts if not is_forbidden(state, prompt)]
