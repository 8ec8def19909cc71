"""Holds each side to its budget."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from fullsteam.engine.quartermaster import Item
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.engine.scenario import Options, Placement, Scenario
from fullsteam.engine.schema import Problem
from fullsteam.engine.wording import times

MOST_LISTED = 30


def bill_for(
    rules: AnyRuleSet, options: Options, placed: Placement, wages: bool = False
) -> list[Item]:
    items = rules.quartermaster.bill(options, placed) if rules.quartermaster else ()
    return [item for item in items if wages or not item.wages]


def bill_of_side(
    rules: AnyRuleSet, scenario: Scenario[Any, Any], options: Options, side: str
) -> list[Item]:
    seats = scenario.seats()
    own = [unit for unit in scenario.units if (unit.side or seats.get(unit.seat)) == side]
    return [item for unit in own for item in bill_for(rules, options, unit)]


def unspent(rules: AnyRuleSet, scenario: Scenario[Any, Any], options: Options, side: str) -> int:
    spent = sum(item.amount for item in bill_of_side(rules, scenario, options, side))
    return max(0, (scenario.side(side).budget or 0) - spent)


def overspending(
    rules: AnyRuleSet, scenario: Scenario[Any, Any], options: Options
) -> Iterator[Problem]:
    for index, side in enumerate(scenario.sides):
        if side.budget is None:
            continue
        if rules.quartermaster is None:
            yield ("sides", index, "budget"), f"{rules.title} has no prices."
            continue
        bill = Counter(bill_of_side(rules, scenario, options, side.id))
        if (total := sum(item.amount * count for item, count in bill.items())) > side.budget:
            lines = [f"{times(n, item.label)} {n * item.amount:,}" for item, n in bill.items()]
            shown = "; ".join(lines[:MOST_LISTED]) + "; and more" * (len(lines) > MOST_LISTED)
            yield (
                ("sides", index, "budget"),
                f"the bill for {side.title} is {total:,} {rules.quartermaster.coin}, which is "
                f"{total - side.budget:,} over its budget of {side.budget:,}: {shown}.",
            )
