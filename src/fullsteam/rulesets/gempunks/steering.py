"""Paths of arcs and straights: measuring them, cutting them, and finding one to a point."""

from collections.abc import Iterator, Sequence
from math import asin, atan2, degrees, hypot, inf, radians, sin, sqrt, tan
from typing import Final, NamedTuple

from fullsteam.engine.geometry import relative
from fullsteam.engine.paths import Leg, Path, Pose, end_of, follow

CLOSE_ENOUGH: Final = 0.05
LEFT: Final = -1
RIGHT: Final = 1


class Limits(NamedTuple):
    """What a move must keep within. One that must `veer` turns that way as hard as it can."""

    least: float
    most: float
    radius: float = 0.0
    climb: float = 0.0  # Degrees.
    headroom: float = inf
    ways: tuple[int, ...] = (LEFT, RIGHT)
    veer: int = 0

    @property
    def rise(self) -> float:
        return self.most * sin(radians(self.climb))


def length_of(path: Sequence[Leg]) -> float:
    return sum([hypot(leg.length, leg.climb) for leg in path])


def rise_of(path: Sequence[Leg]) -> float:
    return sum([leg.climb for leg in path])


def split(path: Path, distance: float) -> tuple[Path, Path]:
    """A path as far as `distance`, and the rest of it."""
    for index, leg in enumerate(path):
        run = hypot(leg.length, leg.climb)
        if run and run > distance:
            part = max(0.0, distance) / run
            return (*path[:index], _part(leg, part)), (_part(leg, 1 - part), *path[index + 1 :])
        distance -= run
    return path, ()


def _part(leg: Leg, part: float) -> Leg:
    return Leg(leg.length * part, leg.turn * part, leg.climb * part)


def arc(radius: float, turn: float) -> Leg:
    return Leg(radius * radians(abs(turn)), turn)


def onward(limits: Limits, distance: float) -> Path:
    """So far with the helm left alone."""
    if limits.veer and limits.radius:
        return (Leg(distance, limits.veer * degrees(distance / limits.radius)),)
    return (Leg(distance),) if distance else ()


def over_ground(limits: Limits, climb: float) -> tuple[Limits, float]:
    """As much of a climb as can be made, and the limits that it leaves on the level."""
    climb = max(-limits.rise, min(climb, limits.rise, limits.headroom))
    if not climb:
        return limits, 0.0
    most = sqrt(max(0.0, limits.most**2 - climb**2))
    least = max(sqrt(max(0.0, limits.least**2 - climb**2)), abs(climb) / tan(radians(limits.climb)))
    return limits._replace(least=min(least, most), most=most), climb


def sloping(path: Path, climb: float) -> Path:
    """A level path with a climb spread evenly along it."""
    if not climb:
        return path
    if (run := length_of(path)) < CLOSE_ENOUGH:
        return (Leg(run, 0.0, climb),)
    return tuple([Leg(leg.length, leg.turn, climb * leg.length / run) for leg in path])


def fitted(path: Path, limits: Limits) -> Path:
    """A level path, cut short or run on until its length is within the limits."""
    run = length_of(path)
    if run > limits.most:
        path = split(path, limits.most)[0]
    elif run < limits.least:
        if path and not path[-1].turn:
            path, run = path[:-1], run - path[-1].length
        path = (*path, Leg(limits.least - run))
    return tuple([leg for leg in path if leg.length > 1e-9 or abs(leg.turn) > 1e-9])


def turn_and_run(pose: Pose, radius: float, way: int, x: float, y: float) -> Path | None:
    """Turn one way until the point is dead ahead, then run to it; None if it is inside the turn."""
    ahead, beside = relative(*pose, x, y)
    across = way * beside - radius
    span = hypot(ahead, across)
    if span < radius or not span:
        return None
    turn = degrees(atan2(across, ahead) + asin(radius / span)) % 360
    turn = 0.0 if turn > 360 - 1e-6 else turn
    return arc(radius, way * turn), Leg(sqrt(span * span - radius * radius))


def plan(pose: Pose, limits: Limits, x: float, y: float, climb: float = 0.0) -> Path:
    """The legal path that ends nearest to a point, of those that a driver would think of."""
    level, climb = over_ground(limits, climb)
    best: Path = ()
    nearest = inf
    for idea in _ideas(pose, level, x, y):
        path = fitted(idea, level)
        end = end_of(pose, path)
        if (miss := hypot(end[0] - x, end[1] - y)) < nearest - CLOSE_ENOUGH:
            best, nearest = path, miss
        if nearest < CLOSE_ENOUGH:
            break
    return sloping(best, climb)


def _ideas(pose: Pose, limits: Limits, x: float, y: float) -> Iterator[Path]:
    """Level paths of any length, the plainest first."""
    if limits.veer:
        spread = limits.most - limits.least
        yield from (onward(limits, limits.least + spread * n / 72) for n in range(73))
        return
    radius = limits.radius
    direct = [path for way in limits.ways if (path := turn_and_run(pose, radius, way, x, y))]
    direct.sort(key=length_of)
    yield from direct[:1]
    if (
        direct
        and limits.most < length_of(direct[0])
        and hypot(x - pose[0], y - pose[1]) > limits.most
    ):
        return  # It is simply out of reach, so head for it.
    if len(limits.ways) == 2 and radius:
        for way in limits.ways:
            yield from _swerves(pose, limits, way, x, y)
    yield from direct[1:]
    yield (Leg(max(0.0, relative(*pose, x, y)[0])),)
    for way in limits.ways:
        yield from ((arc(radius, way * turn),) for turn in range(10, 360, 10))


def _swerves(pose: Pose, limits: Limits, way: int, x: float, y: float) -> Iterator[Path]:
    """Swing away first: to make room for a turn, or to use up a minimum speed."""
    low, high = 0.0, 180.0
    for _ in range(14):
        swing = arc(limits.radius, -way * (low + high) / 2)
        rest = turn_and_run(follow(pose, swing), limits.radius, way, x, y)
        if rest and length_of((swing, *rest)) >= limits.least:
            high = abs(swing.turn)
            yield swing, *rest
        else:
            low = abs(swing.turn)
