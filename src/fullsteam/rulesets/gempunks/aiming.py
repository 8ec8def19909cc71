"""Orders to fire or to stand guard: offering them, reading them and judging them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, quoted, unknown
from fullsteam.engine.geometry import bearing, turn_to, within
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.quantities import number
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.advice import best_burst, best_spread, worth
from fullsteam.rulesets.gempunks.blocks import BODY
from fullsteam.rulesets.gempunks.guard import GUARD, stand_guard
from fullsteam.rulesets.gempunks.gunnery import EXTRA_SHOTS, FIRE, GUNNERY, fire
from fullsteam.rulesets.gempunks.marks import COMPONENT, MAIN_BODY, Mark, marks, named, view_of
from fullsteam.rulesets.gempunks.mounts import CLASSES
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.shots import Battery, Shot, most_extra, overlap
from fullsteam.rulesets.gempunks.sights import batteries, hostile, objection, screen_of, shots
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.terrain import gap

HOLD: Final = "hold"
WATCH: Final = "guard"
AIM: Final = r"[^:+,]+(:[^:+,]+)?"
MOST_AIMS: Final = 100
FRIENDS = GUNNERY.rule("house", "friends", "Nobody attacks their own side.")


def fire_prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    for battery in batteries(chase.options, piece):
        aimed = list(shots(chase, piece, battery))
        bursts = [best_burst(chase.options, shot) for shot in aimed]
        spread = best_spread(chase, aimed) if battery.grouped else None
        aimed += [burst for burst in bursts if burst.extra] + ([spread] if spread else [])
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
    value = ",".join([f"{aim.target.id}:{aim.mark.key}" for aim in shot.aims])
    label = listed([_label(aim) for aim in shot.aims])
    extra = f"+{shot.extra}" * bool(shot.extra)
    return Option(value + extra, label[0].upper() + label[1:], shot.target.id)


def _label(shot: Shot) -> str:
    terms = [f"{shot.distance:.0f} m", shot.mark.cover, "screened" * bool(shot.screen)]
    terms.append(f"{shot.extra} extra" * bool(shot.extra))
    return f"{named(shot.target, shot.mark)} ({', '.join([term for term in terms if term])})"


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
    """Read `ship`, `ship:mast+2` or `ship:mast,boat`, whether or not the shot can be made."""
    aims, extra = _parse(answer)
    first, *rest = [_read_aim(chase, piece, battery, aim, extra) for aim in aims]
    if rest and not battery.grouped:
        raise BadInput("Only a group of weapons can be aimed at several marks.")
    for one, other in combinations((first, *rest), 2):
        if overlap(one, other):
            raise BadInput(f"A group cannot be aimed at {named(one.target, one.mark)} twice.")
    return first._replace(also=tuple(rest))


def _parse(answer: str) -> tuple[list[str], int]:
    """Each TARGET:MARK of an answer, and its extra shots."""
    if not re.fullmatch(rf"{AIM}(,{AIM})*(\+\d{{1,2}})?", answer):
        raise BadInput(f"{quoted(answer)} is not a shot. Write TARGET:MARK, as in ship:mast.")
    if answer.count(",") >= MOST_AIMS:
        raise BadInput(f"That is past the limit of {MOST_AIMS} marks for one shot.")
    aims, _, extra = answer.partition("+")
    return aims.split(","), int(extra or 0)


def _read_aim(chase: Chase, piece: Piece, battery: Battery, aim: str, extra: int) -> Shot:
    options, (name, _, key) = chase.options, aim.partition(":")
    others = {other.id: other for other in chase.in_play() if other is not piece}
    if (target := others.get(name)) is None:
        raise BadInput(unknown("target", name, [*others, HOLD]))
    mark = pick_mark(list(marks(options, target, view_of(target, piece))), key or BODY)
    distance, screen = gap(options, piece, target), screen_of(chase, piece, battery, target)
    return Shot(piece, battery, target, mark, distance, extra, screen)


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
    for aim in read_shot(chase, piece, battery, answer).aims:
        if not hostile(piece, aim.target, aim.mark):
            raise Illegal(f"{aim.target.name} is on your own side.", FRIENDS)
        if refused := objection(chase, piece, battery, aim.target) or refusal(chase.options, aim):
            raise refused
        if aim.mark.is_body and battery.weapon.piercing:
            reason = f"The {battery.weapon.title} is Piercing, and cannot harm a body."
            raise Illegal(reason, MAIN_BODY)


def open_fire(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    """Carry out an order, unless earlier ones have left nobody to fire or nothing to hit."""
    battery, answer = battery_of(chase.options, piece, order.prompt), order.choice
    if battery is None or answer == HOLD or piece.gone:
        return
    if not is_shot(answer):
        stand_guard(ctx, piece, battery, cone(chase, piece, battery, answer))
        return
    assert isinstance(order.prompt.input, Choice)
    # What is not on the list may be a game master's own wish; what is may just have been taken.
    unlisted = all(option.value != answer for option in order.prompt.input.options)
    (aims, extra), left = _parse(answer), list[Shot]()
    for aim in aims:
        with suppress(BadInput):
            shot = _read_aim(chase, piece, battery, aim, extra)
            left += [shot] * (unlisted or hostile(piece, shot.target, shot.mark))
    if left:
        fire(ctx, chase.options, left[0]._replace(also=tuple(left[1:])))
