"""Bases on the table: the gaps between them, and what lies in whose arc."""

from math import asin, degrees
from typing import Final

from fullsteam.engine.geometry import (
    SLACK,
    Point,
    bearing,
    capsule,
    gap_between_segments,
    in_arc,
    length,
    nearest_on_segment,
    offset,
    within,
)
from fullsteam.engine.paths import Pose
from fullsteam.rulesets.pulp.options import Kind
from fullsteam.rulesets.pulp.state import Model, Sky

HALVINGS: Final = 24


class Base:
    """Everything within `radius` of a spine: a circle, or a carrier's capsule."""

    def __init__(self, model: Model, kind: Kind, pose: Pose | None = None) -> None:
        self.model = model
        self.kind = kind
        self.side: str = model.side
        self.x: float = model.x if pose is None else pose[0]
        self.y: float = model.y if pose is None else pose[1]
        self.heading: float = model.heading if pose is None else pose[2]
        self.radius: float = kind.base / 2
        self.half_spine: float = max(0.0, kind.length / 2 - self.radius)

    def spine(self) -> tuple[Point, Point]:
        bow = offset(self.x, self.y, self.heading, self.half_spine)
        return bow, (2 * self.x - bow[0], 2 * self.y - bow[1])

    def outline(self, margin: float = 0.0) -> list[Point]:
        bow, stern = self.spine()
        return capsule(bow, stern, self.radius + margin)

    def gap(self, other: "Base") -> float:
        """From edge to edge; below 0 where they overlap."""
        if self.half_spine or other.half_spine:
            bow, stern = other.spine()
            return self.gap_to_line(bow, stern) - other.radius
        return length(other.x - self.x, other.y - self.y) - self.radius - other.radius

    def gap_to_line(self, start: Point, end: Point) -> float:
        bow, stern = self.spine()
        return gap_between_segments(bow, stern, start, end) - self.radius

    def reaches(self, other: "Base", reach: float) -> bool:
        bound = reach + self.radius + self.half_spine + other.radius + other.half_spine + SLACK
        dx, dy = other.x - self.x, other.y - self.y
        return dx * dx + dy * dy <= bound * bound and within(self.gap(other), reach)

    def covers(self, other: "Base", arc: float) -> bool:
        """Whether any part of `other` lies in the arc ahead, which fans out from the centre."""
        if not other.half_spine:
            return self._covers_circle((other.x, other.y), other.radius, arc)
        bow, stern = other.spine()
        far = length(other.x - self.x, other.y - self.y) + other.half_spine + other.radius
        return (
            within(other.gap_to_line((self.x, self.y), self.ahead(far)), 0)
            or self._covers_circle(bow, other.radius, arc)
            or self._covers_circle(stern, other.radius, arc)
        )

    def _covers_circle(self, centre: Point, radius: float, arc: float) -> bool:
        apart = length(centre[0] - self.x, centre[1] - self.y)
        if apart <= radius:
            return True
        direction = bearing(self.x, self.y, centre[0], centre[1])
        return in_arc(self.heading, arc + 2 * degrees(asin(radius / apart)), direction)

    def ahead(self, distance: float) -> Point:
        return offset(self.x, self.y, self.heading, distance)

    def run_to(self, other: "Base", run: float) -> float | None:
        """How far this round base goes straight ahead before it touches `other`, if within `run`."""

        def touches(distance: float) -> bool:
            return within(other.gap_to_line((self.x, self.y), self.ahead(distance)), self.radius)

        if not touches(run):
            return None
        short, far = 0.0, run
        for _ in range(HALVINGS):
            middle = (short + far) / 2
            short, far = (short, middle) if touches(middle) else (middle, far)
        return far

    def spot_towards(self, x: float, y: float, out: float) -> Point:
        """The point `out` from the spine, on the side that faces (x, y)."""
        bow, stern = self.spine()
        near_x, near_y = nearest_on_segment(x, y, bow[0], bow[1], stern[0], stern[1])
        return offset(near_x, near_y, bearing(near_x, near_y, x, y), out)


def base_of(sky: Sky, model: Model, pose: Pose | None = None) -> Base:
    return Base(model, sky.options.kinds[model.type], pose)


class Survey:
    """The base of everything in play, measured once for a phase."""

    def __init__(self, sky: Sky) -> None:
        kinds = sky.options.kinds
        self.bases = [Base(model, kinds[model.type]) for model in sky.in_play()]

    def near(self, base: Base, reach: float) -> list[Base]:
        return [b for b in self.bases if b.model is not base.model and base.reaches(b, reach)]

    def enemies_near(self, base: Base, reach: float) -> list[Base]:
        return [b for b in self.bases if b.side != base.side and base.reaches(b, reach)]


def large_objects(sky: Sky) -> list[Base]:
    kinds = sky.options.kinds
    return [Base(model, kinds[model.type]) for model in sky.in_play() if kinds[model.type].large]


def on_table(sky: Sky, x: float, y: float) -> bool:
    width, height = sky.scenario.width, sky.scenario.height
    return -SLACK <= x <= width + SLACK and -SLACK <= y <= height + SLACK


def set_down(model: Model, host: Base) -> None:
    """Stand `model` on the near side of `host`, to be carried along with it."""
    model.x, model.y = host.spot_towards(model.x, model.y, host.radius * 0.7)
    model.host = host.model.id
