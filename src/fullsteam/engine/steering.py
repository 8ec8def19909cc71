"""Finding a path of arcs and straights, for something with a turning radius."""

from collections.abc import Iterator
from math import asin, atan2, cos, degrees, hypot, inf, radians, sin, sqrt, tan
from typing import Final

from fullsteam.engine.geometry import DEGREE, RADIAN, length, relative
from fullsteam.engine.paths import Leg, Path, Pose, arc, curve, end_of, follow, length_of, split

__all__ = [
    "LEFT",
    "RIGHT",
    "Limits",
    "end_of_swing",
    "fitted",
    "onward",
    "over_ground",
    "pivot",
    "plan",
    "sloping",
    "swing",
    "tilted",
]

CLOSE_ENOUGH: Final = 0.05
LEFT: Final = -1
RIGHT: Final = 1


class Limits:
    """What a move must keep within. Its length is measured along its slope.

    It may slope by `climb` degrees, gain `headroom` in height, and turn the `ways` listed. One that
    must `veer` LEFT or RIGHT turns that way as hard as it can.
    """

    def __init__(
        self,
        least: float,
        most: float,
        radius: float = 0.0,
        climb: float = 0.0,
        headroom: float = inf,
        ways: tuple[int, ...] = (LEFT, RIGHT),
        veer: int = 0,
    ) -> None:
        self.least, self.most = least, most
        self.radius = radius
        self.climb, self.headroom = climb, headroom
        self.ways, self.veer = ways, veer

    def between(self, least: float, most: float) -> "Limits":
        """The same limits, but for the length."""
        return Limits(least, most, self.radius, self.climb, self.headroom, self.ways, self.veer)

    @property
    def rise(self) -> float:
        """The most height that one move can gain or lose."""
        return self.most * sin(self.climb * DEGREE)

    def nearest_to(self, distance: float) -> float:
        return min(max(distance, self.least), self.most)


def onward(limits: Limits, distance: float) -> Path:
    """So far with the helm left alone."""
    if limits.veer and limits.radius:
        return (Leg(distance, limits.veer * degrees(distance / limits.radius)),)
    return (Leg(distance),) if distance else ()


def pivot(limits: Limits, turn: float) -> Path:
    """A turn on the spot; the long way round if the short is barred, and none if both are."""
    way = RIGHT if turn > 0 else LEFT
    ways = [each for each in limits.ways if limits.veer in (0, each)]
    if way in ways:
        return (Leg(0.0, turn),)
    return (Leg(0.0, turn - way * 360),) if ways else ()


def swing(radius: float, turn: float, distance: float) -> Path:
    """So far on the level: through a turn, or as much of it as fits, and then straight on."""
    return fitted((arc(radius, turn),), distance, distance)


def end_of_swing(pose: Pose, radius: float, turn: float, distance: float) -> Pose:
    """Where a `swing` leads, for whoever tries many and takes one."""
    bend = radius * (abs(turn) * DEGREE)
    if bend > distance:
        return curve(pose, distance, turn * distance / bend)
    return curve(curve(pose, bend, turn), distance - bend, 0.0)


def over_ground(limits: Limits, climb: float) -> tuple[Limits, float]:
    """As much of a climb as can be made, and the limits that it leaves on the level."""
    climb = max(-limits.rise, min(climb, limits.rise, limits.headroom))
    if not climb:
        return limits, 0.0
    most = sqrt(max(0.0, limits.most**2 - climb**2))
    least = max(sqrt(max(0.0, limits.least**2 - climb**2)), abs(climb) / tan(radians(limits.climb)))
    return limits.between(min(least, most), most), climb


def sloping(path: Path, climb: float) -> Path:
    """A level path with a climb spread evenly along it."""
    if not climb:
        return path
    if (run := length_of(path)) < CLOSE_ENOUGH:
        return (Leg(run, 0.0, climb),)
    return tuple([Leg(leg.length, leg.turn, climb * leg.length / run) for leg in path])


def tilted(path: Path, pitch: float) -> Path:
    """A path of the same length, whose last unit or less slopes at `pitch` degrees."""
    most, tip = split(path, max(0.0, length_of(path) - 1))
    legs = list(most)
    for leg in tip:
        run = hypot(leg.length, leg.climb)
        level = run * cos(radians(pitch))
        turn = leg.turn * level / leg.length if leg.length else leg.turn
        legs.append(Leg(level, turn, run * sin(radians(pitch))))
    return tuple(legs)


def fitted(path: Path, least: float, most: float) -> Path:
    """A level path, cut short or run on until its length is from `least` to `most`."""
    run = length_of(path)
    if run > most:
        path = split(path, most)[0]
    elif run < least:
        if path and not path[-1].turn:
            path, run = path[:-1], run - path[-1].length
        path = (*path, Leg(least - run))
    return tuple([leg for leg in path if leg.length > 1e-9 or abs(leg.turn) > 1e-9])


def plan(pose: Pose, limits: Limits, x: float, y: float, climb: float = 0.0) -> Path:
    """The legal path that ends nearest to a point, of those that a driver would think of."""
    level, climb = over_ground(limits, climb)
    best: Path = ()
    nearest = inf
    for idea in _ideas(pose, level, x, y):
        path = fitted(idea, level.least, level.most)
        end = end_of(pose, path)
        if (miss := length(end[0] - x, end[1] - y)) < nearest - CLOSE_ENOUGH:
            best, nearest = path, miss
        if nearest < CLOSE_ENOUGH:
            break
    return sloping(best, climb)


def _ideas(pose: Pose, limits: Limits, x: float, y: float) -> Iterator[Path]:
    """Level paths of any length, the plainest first."""
    if limits.veer:
        spread = limits.most - limits.least
        for step in range(73):
            yield onward(limits, limits.least + spread * step / 72)
        return
    radius = limits.radius
    direct = [path for way in limits.ways if (path := _turn_and_run(pose, radius, way, x, y))]
    direct.sort(key=length_of)
    if direct:
        yield direct[0]
        if limits.most < min(length_of(direct[0]), hypot(x - pose[0], y - pose[1])):
            return  # It is simply out of reach, so head for it.
    if len(limits.ways) == 2 and radius:
        for way in limits.ways:
            yield from _swerves(pose, limits, way, x, y)
    yield from direct[1:]
    yield (Leg(max(0.0, relative(*pose, x, y)[0])),)
    for way in limits.ways:
        for turn in range(10, 360, 10):
            yield (arc(radius, way * turn),)


def _turn_and_run(pose: Pose, radius: float, way: int, x: float, y: float) -> Path | None:
    """Turn one way until the point is dead ahead, then run to it; None if it is inside the turn."""
    ahead, beside = relative(*pose, x, y)
    across = way * beside - radius
    span = length(ahead, across)
    if span < radius or not span:
        return None
    turn = (atan2(across, ahead) + asin(radius / span)) * RADIAN % 360
    turn = 0.0 if turn > 360 - 1e-6 else turn
    return arc(radius, way * turn), Leg(sqrt(span * span - radius * radius))


def _swerves(pose: Pose, limits: Limits, way: int, x: float, y: float) -> Iterator[Path]:
    """Swing away first: to make room for a turn, or to use up a minimum speed."""
    low, high = 0.0, 180.0
    for _ in range(14):
        away = arc(limits.radius, -way * (low + high) / 2)
        rest = _turn_and_run(follow(pose, away), limits.radius, way, x, y)
        if rest and length_of((away, *rest)) >= limits.least:
            high = abs(away.turn)
            yield away, *rest
        else:
            low = abs(away.turn)
