"""Judging orders, one at a time and as a sealed set."""

from collections.abc import Mapping, Sequence

from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.state import AnyState
from fullsteam.play.draft import Sealed


def opened(prompts: Sequence[Prompt], sealed: Mapping[str, Sealed]) -> list[Order]:
    """The orders that have been given, in the order of their prompts."""
    return [Order(prompt, sealed[prompt.id].answer) for prompt in prompts if prompt.id in sealed]


def seal(
    rules: AnyRuleSet,
    state: AnyState,
    prompt: Prompt,
    answer: Answer,
    given: Sequence[Order],
    allow: bool = False,
) -> Sealed:
    """Judge an answer by what its seat may know, so that a refusal gives no secret away."""
    order = Order(prompt, prompt.input.read(answer))
    pending = [o for o in given if o.prompt.seat == prompt.seat and o.prompt.id != prompt.id]
    try:
        rules.check(rules.seen_by(state, prompt.seat), order, pending)
    except Illegal as refusal:
        if not allow:
            raise
        return Sealed(order.answer, waived=refusal.reason)
    return Sealed(order.answer)


def still_standing(
    rules: AnyRuleSet, state: AnyState, prompts: Sequence[Prompt], sealed: Mapping[str, Sealed]
) -> dict[str, Sealed]:
    """The sealed orders that are still asked for, and still legal, after an edit."""
    kept: dict[str, Sealed] = {}
    given: list[Order] = []
    for order in opened(prompts, sealed):
        prompt = order.prompt
        allow = bool(sealed[prompt.id].waived)
        try:
            kept[prompt.id] = seal(rules, state, prompt, order.answer, given, allow)
        except (BadInput, Illegal):
            continue
        given.append(order)
    return kept
