"""Shooting from the models: a player names the mark, and then says how far it is and how it lies."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.model.table import on_the_tape
from fullsteam.rulesets.gempunks.orders import firing
from fullsteam.rulesets.gempunks.rules import (
    attacking_vehicles,
    measuring,
    range_and_cover,
    ranged_guard,
    shooting,
)

FACINGS: Final = {0.0: "ahead", 90.0: "to the right", 180.0: "behind", 270.0: "to the left"}


def prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    for battery in shooting.batteries(chase, piece):
        offers = [_option(shot) for shot in possible(chase, piece, battery)]
        if offers:
            others = [firing.HOLDING, *[firing.GUARDING] * ranged_guard.may_guard(battery)]
            title = f"{firing.title_of(piece, battery)}: {_reach(chase, battery)}"
            choice = Choice((*others, *offers))
            seat = firing.seat_of(piece, battery)
            yield Prompt(f"fire-{battery.key}", seat, piece.id, title, choice, firing.HOLD)


def _reach(chase: Chase, battery: Battery) -> str:
    weapon = battery.weapon
    reach = range_and_cover.reach(chase.options, weapon)
    span = on_the_tape(chase, weapon.least, reach) if weapon.least else on_the_tape(chase, reach)
    arc = f"{battery.arc:g}° arc" if battery.arc else "fixed line"
    facing = FACINGS.get(battery.facing % 360, f"at {battery.facing:g}° from the bow")
    return f"{span}, {'all round' if battery.arc >= 360 else f'{arc} {facing}'}"


def possible(chase: Chase, piece: Piece, battery: Battery) -> Iterator[Shot]:
    """Each shot at its best: square on, in the first range, with as many extra as it can take."""
    for target in chase.in_play():
        if target is not piece and not target.wrecked:
            for shot in measuring.at_best(chase, piece, battery, target):
                for extra in range(shooting.most_extra(chase.options, battery.weapon) + 1):
                    yield structs.replace(shot, extra=extra)


def _option(shot: Shot) -> Option:
    listed = firing.option_for(shot)
    label = capitalised(attacking_vehicles.named(shot.target, shot.mark))
    label += f", with {shot.extra} extra" * bool(shot.extra)
    return Option(listed.value, label, listed.target, listed.part, group=f"At {shot.target.name}")


def named(chase: Chase, piece: Piece, prompt: Prompt, answer: str) -> Shot | None:
    """The shot that an answer names, if there is still anyone to fire it and anything to hit."""
    battery = firing.battery_of(chase, piece, prompt)
    shots = possible(chase, piece, battery) if battery and not piece.gone else ()
    return next((shot for shot in shots if firing.option_for(shot).value == answer), None)


def obey(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    if order.choice in (firing.HOLD, firing.GUARD):
        firing.obey(chase, ctx, piece, order)
    elif shot := named(chase, piece, order.prompt, order.choice):
        ctx.begin_action()
        shooting.fire(ctx, chase.options, measuring.measured(chase, ctx, shot))
