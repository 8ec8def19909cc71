"""The defaults that everyone is offered, and which prompts a player who skips ahead can leave."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import structs

from fullsteam.engine.geometry import length
from fullsteam.engine.paths import Path, end_of, pose_of
from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.engine.steering import Limits, onward
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.gempunks.bot import marksman, stakes
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.people import intruders_of, on_foot
from fullsteam.rulesets.gempunks.model.shots import Shot
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders import boarders, firing, phases, standing_orders
from fullsteam.rulesets.gempunks.rules import (
    attacking_passengers,
    crashing,
    movement,
    movement_types,
    ranged_guard,
)

MOST_SHUT_IN: Final = 3  # The shots that are also listed with the ports shut.


def advise(chase: Chase, prompts: Sequence[Prompt]) -> list[Prompt]:
    return [_advised(chase, chase.units[prompt.unit], prompt) for prompt in prompts]


def skim(chase: Chase, prompts: Sequence[Prompt]) -> list[Prompt]:
    """The bot steers for itself, and reads nothing of a list of shots but the best."""
    return [_skimmed(chase, chase.units[prompt.unit], prompt) for prompt in prompts]


def _skimmed(chase: Chase, piece: Piece, prompt: Prompt) -> Prompt:
    kind = phases.kind_of(prompt)
    if kind == "move" and _is_threatened(chase, piece, movement.limits_of(chase, piece)):
        return prompt
    if kind == "fire":
        ranked = _ranked(chase, piece, prompt)
        return _offering(prompt, ranked, [firing.option_for(shot) for _, shot in ranked[:1]])
    return _advised(chase, piece, prompt)


def _advised(chase: Chase, piece: Piece, prompt: Prompt) -> Prompt:
    match phases.kind_of(prompt):
        case "move":
            return _advise_move(chase, piece, prompt)
        case "fire":
            return _advise_fire(chase, piece, prompt)
        case "crew":
            laden = standing_orders.needs_lightening(chase.options, piece)
            return structs.replace(
                prompt, routine=not (laden or intruders_of(chase.options, piece))
            )
        case "board":
            beside = [chase.units[way.target] for way in options_of(prompt) if way.target]
            return structs.replace(prompt, routine=all(p.side == piece.side for p in beside))
        case "raid":
            return structs.replace(prompt, default=boarders.STORM)
        case "rescue":
            return structs.replace(prompt, default=options_of(prompt)[1].value)
    return structs.replace(prompt, routine=True)  # Staying in the same mode, or at the same post.


def options_of(prompt: Prompt) -> tuple[Option, ...]:
    assert isinstance(prompt.input, Choice)
    return prompt.input.options


def _advise_move(chase: Chase, piece: Piece, prompt: Prompt) -> Prompt:
    """A move is routine if no enemy is near, and nothing is in the way of two like it."""
    limits = movement.limits_of(chase, piece)
    path = () if on_foot(chase.options, piece) else _usual_move(chase, piece, limits)
    threatened = _is_threatened(chase, piece, limits)
    eventful = threatened or piece.jammed or movement_types.first_contact(chase, piece, path * 2)
    return structs.replace(prompt, default=path, routine=not eventful)


def _is_threatened(chase: Chase, piece: Piece, limits: Limits) -> bool:
    return any(
        other.side != piece.side and length(other.x - piece.x, other.y - piece.y) < 3 * limits.most
        for other in chase.in_play()
    )


def _usual_move(chase: Chase, piece: Piece, limits: Limits) -> Path:
    """Straight on as before, or flat out after changing up; but no faster than need be into danger."""
    changed_up = limits.least and piece.speed <= limits.least
    path = onward(limits, limits.most if changed_up else limits.nearest_to(piece.speed))
    if contact := movement_types.first_contact(chase, piece, path):
        safe = contact.thing is table.GOAL
    else:
        x, y, _ = end_of(pose_of(piece), path)
        safe = on_table(chase.scenario, x, y)
    return path if safe else onward(limits, limits.least)


def _advise_fire(chase: Chase, piece: Piece, prompt: Prompt) -> Prompt:
    """List the shots, the most telling first. If none is any use, stand guard or hold fire."""
    ranked = _ranked(chase, piece, prompt)
    shots = [firing.option_for(shot) for _, shot in ranked]
    shots += _with_ports_shut(chase, [shot for _, shot in ranked[:MOST_SHUT_IN]])
    return _offering(prompt, ranked, shots)


def _ranked(chase: Chase, piece: Piece, prompt: Prompt) -> list[tuple[float, Shot]]:
    battery = firing.battery_of(chase, piece, prompt)
    assert battery is not None
    return marksman.ranked(chase, battery, list(firing.nearest_shots(chase, piece, battery)))


def _offering(prompt: Prompt, ranked: list[tuple[float, Shot]], shots: list[Option]) -> Prompt:
    others = options_of(prompt)
    best = shots[0] if ranked and ranked[0][0] > 0 else others[0]
    wanted = Choice((*shots, *others), open=True)
    return structs.replace(prompt, input=wanted, default=best.value, routine=not shots)


def _with_ports_shut(chase: Chase, shots: Sequence[Shot]) -> Iterator[Option]:
    """Those of some shots that could still tell through the shooter's own hull."""
    for shot in [each.fired_through_own_hull() for each in shots]:
        barred = attacking_passengers.bar_to_own_hull(chase.options, shot)
        if not barred and marksman.worth(chase, shot) > 0:
            yield firing.option_for(shot)


def suggest(dilemma: crashing.AvoidOrRam | ranged_guard.WhichMark) -> str:
    if isinstance(dilemma, crashing.AvoidOrRam):
        return "ram" if stakes.crash_gain(*dilemma) > 0 else "avoid"
    chase, shots = dilemma
    return max(shots, key=lambda mark: marksman.worth(chase, shots[mark]))
