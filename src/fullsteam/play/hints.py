"""What the best bot would do in a player's place, going by their view alone."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from fullsteam.engine.chance import Draws
from fullsteam.engine.errors import BadInput
from fullsteam.engine.prompts import Answer, Choice, Dial, Order, Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState, Outcome
from fullsteam.engine.wording import capitalised

COACH: Final = "ace"


class Hint(Struct, frozen=True):
    """An answer, its `label` if it is among a prompt's options, and the `reason` for it.

    A dial is part of a plan, so the `rest` of the flight's come with it, by prompt.
    """

    answer: Answer
    label: str
    reason: str
    rest: dict[str, Answer]


def can_be_hinted(rules: AnyRuleSet, view: AnyState) -> bool:
    return bool(rules.bots) and not view.mapless


def hint(rules: AnyRuleSet, view: AnyState, prompt: Prompt, others: Sequence[Order]) -> Hint:
    """`others` are the seat's orders so far. The game's seed has no part in it."""
    if not can_be_hinted(rules, view):
        raise BadInput("There are no hints here: they take a bot that can see the table.")
    bot = rules.bot(COACH if COACH in rules.bots else rules.bot_names()[0])(rules, view)
    answer = bot.order(prompt, others, Draws(0, view.turn, prompt))
    options = prompt.input.options if isinstance(prompt.input, Choice) else ()
    label = next((option.label for option in options if option.value == answer), "")
    reason = bot.reason(prompt, answer)
    rest = {
        each.id: bot.order(each, others, Draws(0, view.turn, each))
        for each in _rest_of_flight(rules, view, prompt)
    }
    return Hint(answer, capitalised(label), reason, rest)


def _rest_of_flight(rules: AnyRuleSet, view: AnyState, prompt: Prompt) -> list[Prompt]:
    asked = rules.asked(view) if isinstance(prompt.input, Dial) else ()
    dials = [] if isinstance(asked, Outcome) else [p for p in asked if isinstance(p.input, Dial)]
    return [each for each in dials if each.seat == prompt.seat and each.id != prompt.id]
