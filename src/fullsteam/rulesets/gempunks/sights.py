"""What each of a piece's weapons can be brought to bear on, and why not."""

from collections.abc import Iterator

from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.rulesets.gempunks.crew import gunner, idle, intruders, on_foot, under_arms
from fullsteam.rulesets.gempunks.gunnery import RANGE
from fullsteam.rulesets.gempunks.marks import Mark, marks, view_of
from fullsteam.rulesets.gempunks.mounts import CLASSES, bears, mounting
from fullsteam.rulesets.gempunks.options import UNARMED, Options
from fullsteam.rulesets.gempunks.shots import Battery, Shot, reach
from fullsteam.rulesets.gempunks.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.terrain import blocking, gap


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
    return None


def shots_at(options: Options, piece: Piece, battery: Battery, target: Piece) -> Iterator[Shot]:
    """A shot at each enemy mark on a piece that is in view and could be harmed."""
    distance = gap(options, piece, target)
    for mark in marks(options, target, view_of(target, piece)):
        futile = mark.is_body and battery.weapon.piercing
        if not mark.hidden and not futile and hostile(piece, target, mark):
            yield Shot(piece, battery, target, mark, distance)


def shots(chase: Chase, piece: Piece, battery: Battery) -> Iterator[Shot]:
    for target in chase.in_play():
        wanted = target.side != piece.side or any(figure.side for figure in target.crew)
        wanted = wanted and target is not piece and not target.wrecked
        if wanted and not objection(chase, piece, battery, target):
            yield from shots_at(chase.options, piece, battery, target)
