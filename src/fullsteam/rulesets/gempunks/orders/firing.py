"""The prompts `fire-1` and `fire-arbalest`: a shot, Ranged Guard, or holding fire."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from typing import Final, TypeVar

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, look_up, quoted, unknown
from fullsteam.engine.geometry import bearing, turn_to
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.quantities import number
from fullsteam.engine.wording import capitalised, listed
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot, overlap
from fullsteam.rulesets.gempunks.model.sides import foes_of
from fullsteam.rulesets.gempunks.model.stat_blocks import BODY
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import (
    attacking_vehicles,
    range_and_cover,
    ranged_guard,
    shooting,
)

T = TypeVar("T")

HOLD: Final = "hold"
GUARD: Final = "guard"
OWN_HULL: Final = "@hull"  # Ends a shot that is fired with the ports shut.
HOLDING: Final = Option(HOLD, "Hold fire")
GUARDING: Final = Option(GUARD, "Ranged Guard: shoot the first enemy to stir in its cone")
AIM: Final = r"[^:+,@]+(:[^:+,@]+)?"
MOST_AIMS: Final = 100
MOST_TARGETS: Final = 6

_GUARDING: Final = re.compile(rf"{GUARD}(:[-+\d.]+)?")
_SHOT: Final = re.compile(rf"{AIM}(,{AIM})*(\+\d{{1,2}})?({OWN_HULL})?")


def prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    """One for each weapon with something to do. Any shot may be ordered, and advice lists some."""
    for battery in shooting.batteries(chase, piece):
        guards = ranged_guard.may_guard(battery) and foes_of(chase, piece)
        if not guards and not any(nearest_shots(chase, piece, battery)):
            continue
        wanted = Choice((GUARDING, HOLDING) if guards else (HOLDING,), open=True)
        yield Prompt(
            f"fire-{battery.key}",
            seat_of(piece, battery),
            piece.id,
            title_of(piece, battery),
            wanted,
            HOLD,
        )


def seat_of(piece: Piece, battery: Battery) -> str:
    return piece.allegiance_of(battery.figures[0])[1]


def title_of(piece: Piece, battery: Battery) -> str:
    if battery.attack:
        return f"Attack: {battery.title}"
    title = f"Fire the {battery.title}" if battery.weapon.ranges else "Attack with bare hands"
    return f"{title} (mount {battery.key})" if battery.mount and len(piece.mounts) > 1 else title


def nearest_shots(chase: Chase, piece: Piece, battery: Battery) -> Iterator[Shot]:
    """The shots that can be made at the nearest few targets."""
    found = 0
    for target in _in_range(chase, piece, battery):
        if not shooting.bar_to_target(chase, piece, battery, target):
            yield from shooting.shots_at(chase, piece, battery, target)
            if (found := found + 1) == MOST_TARGETS:
                return


def _in_range(chase: Chase, piece: Piece, battery: Battery) -> list[Piece]:
    """The pieces in range that are enemies, or have any aboard: the nearest first."""
    options = chase.options
    targets = [
        other
        for other in table.within_reach(
            chase, piece, range_and_cover.reach(options, battery.weapon)
        )
        if not other.wrecked and (other.side != piece.side or any(f.side for f in other.crew))
    ]
    return sorted(targets, key=lambda target: table.gap(options, piece, target))


def option_for(shot: Shot) -> Option:
    value = ",".join([f"{aim.target.id}:{aim.mark.key}" for aim in shot.aims])
    if shot.extra:
        value += f"+{shot.extra}"
    if shot.through_own_hull:
        value += OWN_HULL
    part = shot.mark.key.removesuffix("-port").removesuffix("-through")
    label = listed([shooting.label_of(aim) for aim in shot.aims])
    return Option(value, capitalised(label), shot.target.id, part)


def battery_of(chase: Chase, piece: Piece, prompt: Prompt) -> Battery | None:
    """A weapon in the hand has its seat in its key only while another seat has the like ready."""
    key = prompt.kind.removeprefix("fire-")
    for battery in shooting.batteries(chase, piece):
        if battery.mount:
            if battery.key == key:
                return battery
        elif seat_of(piece, battery) == prompt.seat and key in (
            battery.name,
            f"{battery.name}-{prompt.seat}",
        ):
            return battery
    return None


def is_guard(answer: str) -> bool:
    return _GUARDING.fullmatch(answer) is not None


def read_cone(chase: Chase, piece: Piece, battery: Battery, answer: str) -> float:
    """The middle of the cone to guard, from the bow: as ordered, or towards the nearest enemy."""
    if ordered := answer.partition(":")[2]:
        return number(ordered) % 360
    if chase.miniatures or not (foes := foes_of(chase, piece)):
        return battery.facing
    foe = min(foes, key=lambda foe: table.gap(chase.options, piece, foe))
    off = turn_to(piece.heading + battery.facing, bearing(piece.x, piece.y, foe.x, foe.y))
    play = max(0.0, battery.arc - chase.options.mounts.guard_arc) / 2
    return (battery.facing + max(-play, min(off, play))) % 360


def read_shot(chase: Chase, piece: Piece, battery: Battery, answer: str) -> Shot:
    """Read `ship`, `ship:mast+2`, `ship@hull` or `ship:mast,boat`, whether or not it can be made."""
    aims, extra = _parse(answer)
    first, *rest = [_read_aim(chase, piece, battery, aim, extra) for aim in aims]
    if rest and not battery.grouped:
        raise BadInput("Only a group of weapons can be aimed at several marks.")
    for one, other in combinations((first, *rest), 2):
        if overlap(one, other):
            mark = attacking_vehicles.named(one.target, one.mark)
            raise BadInput(f"A group cannot be aimed at {mark} twice.")
    return structs.replace(first, also=tuple(rest)).fired_through_own_hull(
        answer.endswith(OWN_HULL)
    )


def _parse(answer: str) -> tuple[list[str], int]:
    """Each TARGET:MARK of an answer, and its extra shots."""
    if not _SHOT.fullmatch(answer):
        raise BadInput(f"{quoted(answer)} is not a shot. Write TARGET:MARK, as in ship:mast.")
    if answer.count(",") >= MOST_AIMS:
        raise BadInput(f"That is past the limit of {MOST_AIMS} marks for one shot.")
    aims, _, extra = answer.removesuffix(OWN_HULL).partition("+")
    return aims.split(","), int(extra or 0)


def _read_aim(chase: Chase, piece: Piece, battery: Battery, aim: str, extra: int) -> Shot:
    name, _, key = aim.partition(":")
    target, key = chase.units.get(name), key or BODY
    if target is None or target is piece or target.gone is not None:
        others = [other.id for other in chase.in_play() if other is not piece]
        raise BadInput(unknown("target", name, [*others, HOLD]))
    shots = {}
    for shot in shooting.every_shot(chase, piece, battery, target):
        shots[shot.mark.key] = shot
        if shot.mark.key == key:
            break
    return structs.replace(by_mark(key, shots), extra=extra)


def by_mark(key: str, found: Mapping[str, T]) -> T:
    """What a mark's key names. One who is inside is shot at through the hull, unless told otherwise."""
    return found.get(key) or found.get(f"{key}-through") or look_up("mark", key, found)


def check(chase: Chase, piece: Piece, order: Order) -> None:
    battery, answer = battery_of(chase, piece, order.prompt), order.choice
    if battery is None or answer == HOLD:
        return
    if is_guard(answer):
        if battery.mount is None:
            raise BadInput("Only a mounted weapon can stand guard.")
        ranged_guard.check_guard(battery, read_cone(chase, piece, battery, answer))
        return
    for aim in read_shot(chase, piece, battery, answer).aims:
        if refusal := shooting.bar_to_shot(chase, aim):
            raise refusal


def obey(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    """Carry out an order, unless earlier ones have left nobody to fire or nothing to hit."""
    battery, answer = battery_of(chase, piece, order.prompt), order.choice
    if battery is None or answer == HOLD or piece.gone:
        return
    ctx.begin_action()
    if is_guard(answer):
        ranged_guard.stand_guard(ctx, piece, battery, read_cone(chase, piece, battery, answer))
        return
    assert isinstance(order.prompt.input, Choice)
    # What is not on the list may be a game master's own wish; what is may just have been taken.
    unlisted = all(option.value != answer for option in order.prompt.input.options)
    aims, extra = _parse(answer)
    left = []
    for aim in aims:
        with suppress(BadInput):
            shot = _read_aim(chase, piece, battery, aim, extra)
            if unlisted or attacking_vehicles.hostile(piece, shot.target, shot.mark):
                left.append(shot)
    if left:
        shot = structs.replace(left[0], also=tuple(left[1:]))
        shooting.fire(ctx, chase.options, shot.fired_through_own_hull(answer.endswith(OWN_HULL)))
