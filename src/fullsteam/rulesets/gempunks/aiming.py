"""Orders to fire or to stand guard: offering them, reading them and judging them."""

import re
from collections.abc import Iterator
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, quoted, unknown
from fullsteam.engine.geometry import bearing, turn_to, within
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.quantities import number
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.advice import best_burst, worth
from fullsteam.rulesets.gempunks.blocks import BODY
from fullsteam.rulesets.gempunks.guard import GUARD, stand_guard
from fullsteam.rulesets.gempunks.gunnery import EXTRA_SHOTS, FIRE, GUNNERY, fire
from fullsteam.rulesets.gempunks.marks import COMPONENT, MAIN_BODY, Mark, marks, named, view_of
from fullsteam.rulesets.gempunks.mounts import CLASSES
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.shots import Battery, Shot, most_extra
from fullsteam.rulesets.gempunks.sights import batteries, hostile, objection, screen_of, shots
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.terrain import gap

HOLD: Final = "hold"
WATCH: Final = "guard"
FRIENDS = GUNNERY.rule("house", "friends", "Nobody attacks their own side.")


def fire_prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    for battery in batteries(chase.options, piece):
        aimed = list(shots(chase, piece, battery))
        bursts = [best_burst(chase.options, shot) for shot in aimed]
        aimed += [burst for burst in bursts if burst.extra]
        ranked = sorted([(worth(chase, shot), shot) for shot in aimed], key=lambda pair: -pair[0])
        choices = [_option(shot) for _, shot in ranked]
        guards = _may_guard(battery) and _nearest_foe(chase, piece) is not None
        if not choices and not guards:
            continue
        choices += [
            Option(WATCH, "Ranged Guard: shoot the first enemy to stir in its cone")
        ] * guards
        choices.append(Option(HOLD, "Hold fire"))
        default = choices[0].value if ranked and ranked[0][0] > 0 else WATCH if guards else HOLD
        title = f"Fire the {battery.title}" if battery.weapon.ranges else "Attack with bare hands"
        title += f" (mount {battery.key})" if len(piece.mounts) > 1 and battery.mount else ""
        wanted = Choice(tuple(choices), open=True)
        yield Prompt(
            f"fire-{battery.key}", piece.seat, piece.id, title, wanted, default, not ranked
        )


def _option(shot: Shot) -> Option:
    value = f"{shot.target.id}:{shot.mark.key}" + f"+{shot.extra}" * bool(shot.extra)
    terms = [f"{shot.distance:.0f} m", shot.mark.cover, "screened" * bool(shot.screen)]
    terms.append(f"{shot.extra} extra" * bool(shot.extra))
    label = f"{named(shot.target, shot.mark)} ({', '.join([term for term in terms if term])})"
    return Option(value, label[0].upper() + label[1:], shot.target.id)


def _may_guard(battery: Battery) -> bool:
    return battery.mount is not None and not battery.weapon.heavy


def _nearest_foe(chase: Chase, piece: Piece) -> Piece | None:
    foes = [other for other in chase.in_play() if other.side != piece.side and not other.wrecked]
    return min(foes, key=lambda foe: gap(chase.options, piece, foe), default=None)


def battery_of(options: Options, piece: Piece, prompt: Prompt) -> Battery | None:
    return next((b for b in batteries(options, piece) if f"fire-{b.key}" == prompt.kind), None)


def is_shot(answer: str) -> bool:
    return answer != HOLD and not re.fullmatch(rf"{WATCH}(:[-+\d.]+)?", answer)


def read_shot(chase: Chase, piece: Piece, battery: Battery, answer: str) -> Shot:
    """Read `ship`, `ship:mast` or `ship:mast+2`, whether or not the shot can be made."""
    options, match = chase.options, re.fullmatch(r"([^:+]+)(?::([^:+]+))?(?:\+(\d{1,2}))?", answer)
    if not match:
        raise BadInput(f"{quoted(answer)} is not a shot. Write TARGET:MARK, as in ship:mast.")
    others = {other.id: other for other in chase.in_play() if other is not piece}
    if (target := others.get(match[1])) is None:
        raise BadInput(unknown("target", match[1], [*others, HOLD]))
    mark = pick_mark(list(marks(options, target, view_of(target, piece))), match[2] or BODY)
    distance, screen = gap(options, piece, target), screen_of(chase, piece, battery, target)
    return Shot(piece, battery, target, mark, distance, int(match[3] or 0), screen)


def pick_mark(found: list[Mark], key: str) -> Mark:
    """The mark of that name. A creature inside is shot at through the hull, unless told otherwise."""
    by_key = {mark.key: mark for mark in found}
    if mark := by_key.get(key) or by_key.get(f"{key}-through"):
        return mark
    raise BadInput(unknown("mark", key, by_key))


def refusal(options: Options, shot: Shot) -> Illegal | None:
    """What is wrong with a shot, wherever the two may be."""
    weapon, mark = shot.battery.weapon, shot.mark
    if mark.hidden and mark.part:
        sides = listed(mark.part.sides)
        return Illegal(f"{named(shot.target, mark)} can be hit only from the {sides}.", COMPONENT)
    if shot.extra > (most := most_extra(options, weapon)):
        rule = EXTRA_SHOTS if most else FIRE
        return Illegal(f"The {weapon.title} can take {most} extra shots, not {shot.extra}.", rule)
    return None


def cone(chase: Chase, piece: Piece, battery: Battery, answer: str) -> float:
    """The middle of the cone to guard, from the bow: as ordered, or towards the nearest enemy."""
    assert battery.mount is not None and battery.mounting is not None
    facing, foe = battery.mount.facing, _nearest_foe(chase, piece)
    if ordered := answer.partition(":")[2]:
        return number(ordered) % 360
    if foe is None:
        return facing
    off = turn_to(piece.heading + facing, bearing(piece.x, piece.y, foe.x, foe.y))
    play = max(0.0, battery.mounting.arc - chase.options.mounts.guard_arc) / 2
    return (facing + max(-play, min(off, play))) % 360


def check_fire(chase: Chase, order: Order) -> None:
    piece, answer = chase.units[order.prompt.unit], order.choice
    battery = battery_of(chase.options, piece, order.prompt)
    if answer == HOLD or battery is None:
        return
    if not is_shot(answer):
        if battery.mount is None or battery.mounting is None:
            raise BadInput("Only a mounted weapon can stand guard.")
        off = abs(turn_to(battery.mount.facing, cone(chase, piece, battery, answer)))
        if battery.weapon.heavy:
            raise Illegal(f"The {battery.weapon.title} is Heavy, and cannot stand guard.", GUARD)
        if not within(off, battery.mounting.arc / 2):
            raise Illegal(f"That cone is outside the arc of the {battery.weapon.title}.", CLASSES)
        return
    shot = read_shot(chase, piece, battery, answer)
    if not hostile(piece, shot.target, shot.mark):
        raise Illegal(f"{shot.target.name} is on your own side.", FRIENDS)
    if refused := objection(chase, piece, battery, shot.target) or refusal(chase.options, shot):
        raise refused
    if shot.mark.is_body and battery.weapon.piercing:
        raise Illegal(f"The {battery.weapon.title} is Piercing, and cannot harm a body.", MAIN_BODY)


def open_fire(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    """Carry out an order, unless earlier ones have left nobody to fire or nothing to hit."""
    battery, answer = battery_of(chase.options, piece, order.prompt), order.choice
    if battery is None or answer == HOLD or piece.gone:
        return
    if not is_shot(answer):
        stand_guard(ctx, piece, battery, cone(chase, piece, battery, answer))
        return
    try:
        shot = read_shot(chase, piece, battery, answer)
    except BadInput:
        return
    assert isinstance(order.prompt.input, Choice)
    was_hostile = any(option.value == answer for option in order.prompt.input.options)
    if (
        hostile(piece, shot.target, shot.mark) or not was_hostile
    ):  # Boarders may just have taken it.
        fire(ctx, chase.options, shot)
