"""The prompt `herd`, for a seat that runs the animals."""

from collections.abc import Iterator, Sequence
from typing import Final, cast

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.steam.model.courses import compass
from fullsteam.rulesets.steam.model.herds import herd_of, in_herds, in_view, is_down, name_of
from fullsteam.rulesets.steam.model.options import Reaction
from fullsteam.rulesets.steam.model.state import Animal, Safari
from fullsteam.rulesets.steam.model.table import gap_between
from fullsteam.rulesets.steam.model.units import the
from fullsteam.rulesets.steam.rules.house import animals
from fullsteam.rulesets.steam.rules.house.reactions import Party

CHART: Final = "chart"
MOST_PREY: Final = 6


def prompts(safari: Safari) -> list[Prompt]:
    if not (seat := safari.scenario.keeper):
        return []
    party = Party(safari)
    return [
        Prompt(
            "herd",
            seat,
            herd[0].id,
            f"What does {name_of(safari, herd).replace('The ', 'the ', 1)} do?",
            Choice(tuple(_options(safari, herd[0], party))),
            CHART,
        )
        for herd in in_herds([a for a in in_view(safari) if animals.can_be_bidden(a)])
    ]


def _options(safari: Safari, leader: Animal, party: Party) -> Iterator[Option]:
    yield Option(CHART, "Leave it to the chart")
    yield Option("graze", "Graze")
    yield Option("flee", "Flee")
    prey = party.heeded(leader, party.exposed)
    prey.sort(key=lambda member: gap_between(safari, leader, member))
    for verb in ("charge", "stalk"):
        for member in prey[:MOST_PREY]:
            yield Option(f"{verb}:{member.id}", f"{verb.title()} {member.name}", member.id)
    for verb in ("wander", "stampede"):
        for heading in range(0, 360, 45):
            label = f"{verb.title()} {compass(heading)}"
            yield Option(f"{verb}:{heading}", label, group=verb.title())


def obey(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    for order in orders:
        if order.choice != CHART:
            verb, _, aim = order.choice.partition(":")
            herd = herd_of(safari, the(safari, Animal, order.prompt.unit))
            free = [a for a in herd if animals.can_be_bidden(a) and not is_down(safari, a)]
            ctx.begin_action()
            animals.bid(safari, ctx, free, cast(Reaction, verb), aim)
