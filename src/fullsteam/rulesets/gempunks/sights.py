"""What each of a piece's weapons can be brought to bear on, and why not."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.rulesets.gempunks.crew import gunner, idle, intruders, on_foot, under_arms
from fullsteam.rulesets.gempunks.damage import hp_left
from fullsteam.rulesets.gempunks.gunnery import RANGE
from fullsteam.rulesets.gempunks.marks import IN_THE_WAY, Mark, marks, view_of
from fullsteam.rulesets.gempunks.mounts import CLASSES, bears, mounting
from fullsteam.rulesets.gempunks.options import UNARMED, Options
from fullsteam.rulesets.gempunks.shots import Battery, Shot, hull, reach
from fullsteam.rulesets.gempunks.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.terrain import blocking, gap, in_between

MOST_TARGETS: Final = 6


def mounted(options: Options, piece: Piece) -> Iterator[Battery]:
    """Each mount that has a gunner."""
    for number, mount in enumerate(piece.mounts, 1):
        if figure := gunner(options, piece, number):
            weapon, fixed = options.weapons[mount.weapon], mounting(options, piece, mount)
            yield Battery(str(number), mount.weapon, weapon, [figure], mount, fixed)


def batteries(options: Options, piece: Piece) -> list[Battery]:
    """What is ready to fire. Fighters with boarders to deal with do not shoot."""
    if piece.wrecked:
        return []
    ready = [b for b in mounted(options, piece) if b.mount and not b.mount.reloading]
    ready = [battery for battery in ready if idle(battery.figures)]
    in_hand: dict[str, list[Figure]] = {}
    if not intruders(options, piece):
        for figure in under_arms(options, piece):
            if figure.weapon or on_foot(options, piece):
                in_hand.setdefault(figure.weapon or UNARMED, []).append(figure)
    return ready + [Battery(n, n, options.weapons[n], figures) for n, figures in in_hand.items()]


def hostile(shooter: Piece, target: Piece, mark: Mark) -> bool:
    return ((mark.figures and mark.figures[0].side) or target.side) != shooter.side


def objection(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> Illegal | None:
    """Why a weapon cannot fire at a piece, if it cannot."""
    options, weapon = chase.options, battery.weapon
    distance, most = gap(options, piece, target), reach(options, weapon)
    if not within(distance, most) or not within(weapon.least, distance):
        span = f"from {weapon.least:g} to {most:g}" if weapon.least else f"{most:g}"
        reason = f"{target.name} is {distance:.1f} m away, and the {weapon.title} reaches {span} m."
        return Illegal(reason, RANGE)
    if battery.mount and battery.mounting:
        facing, arc = (piece.heading + battery.mount.facing) % 360, battery.mounting.arc
        if not bears(piece.x, piece.y, facing, arc, target, options.kinds[target.type].size):
            field = f"the {arc:g}° arc" if arc else "the line"
            reason = (
                f"{target.name} is outside {field} of the {weapon.title}, facing {facing:.0f}°."
            )
            return Illegal(reason, CLASSES)
    if wall := blocking(chase, piece, target):
        return Illegal(f"{target.name} is hidden by {wall.name}.", RANGE)
    if not weapon.piercing and (screen := next(in_between(chase, piece, target), None)):
        return Illegal(f"{screen.name} is in the way of {target.name}.", IN_THE_WAY)
    return None


def screen_of(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> int:
    """The damage that a Piercing shot uses up on the way to its target."""
    options, weapon = chase.options, battery.weapon
    between = in_between(chase, piece, target) if weapon.piercing else ()
    return sum([hp_left(options, each) * hull(options, each, weapon) for each in between])


def shots_at(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> Iterator[Shot]:
    """A shot at each enemy mark on a piece that is in view and could be harmed."""
    options = chase.options
    distance, screen = gap(options, piece, target), screen_of(chase, piece, battery, target)
    for mark in marks(options, target, view_of(target, piece)):
        futile = mark.is_body and battery.weapon.piercing
        if not mark.hidden and not futile and hostile(piece, target, mark):
            yield Shot(piece, battery, target, mark, distance, screen=screen)


def shots(chase: Chase, piece: Piece, battery: Battery) -> Iterator[Shot]:
    """The shots worth listing: those at the nearest few targets. Others can still be ordered."""
    wanted = [
        other
        for other in chase.in_play()
        if other.side != piece.side or any(figure.side for figure in other.crew)
    ]
    wanted.sort(key=lambda other: gap(chase.options, piece, other))
    live = (other for other in wanted if other is not piece and not other.wrecked)
    open_to = (target for target in live if not objection(chase, piece, battery, target))
    for target in islice(open_to, MOST_TARGETS):
        yield from shots_at(chase, piece, battery, target)
