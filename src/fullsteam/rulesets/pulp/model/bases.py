"""Bases on the table: the gaps between them, what lies in whose arc, and who stands on what."""

from math import cos, sin

from fullsteam.engine.geometry import (
    DEGREE,
    SLACK,
    Point,
    bearing,
    capsule,
    gap_between_segments,
    length,
    nearest_on_segment,
    offset,
    relative,
    within,
)
from fullsteam.engine.neighbours import Neighbours, Spot
from fullsteam.engine.paths import Pose
from fullsteam.engine.terrain import Outline
from fullsteam.rulesets.pulp.model.options import Kind
from fullsteam.rulesets.pulp.model.state import Model, Sky


class Base(Spot):
    """Everything within `radius` of a spine: a circle, or a carrier's capsule."""

    def __init__(self, model: Model, kind: Kind, pose: Pose | None = None) -> None:
        x, y, heading = (model.x, model.y, model.heading) if pose is None else pose
        self.model = model
        self.kind = kind
        self.side: str = model.side
        self.heading = heading
        self.radius: float = kind.base / 2
        self.half_spine: float = kind.half_spine
        super().__init__(x, y, self.radius + self.half_spine)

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
        bound = reach + self.extent + other.extent + SLACK
        dx, dy = other.x - self.x, other.y - self.y
        return dx * dx + dy * dy <= bound * bound and within(self.gap(other), reach)

    def touches(self, other: "Base") -> bool:
        return self.reaches(other, 0.0)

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
        forward, right = relative(self.x, self.y, self.heading, centre[0], centre[1])
        # Where the centre lies along the nearer edge of the arc, and how far outside that edge.
        across, ahead = sin(arc / 2 * DEGREE), cos(arc / 2 * DEGREE)
        along = forward * ahead + abs(right) * across
        outside = abs(right) * ahead - forward * across
        gap = outside if along > 0 else length(forward, right)
        return within(outside, 0.0) or within(gap, radius)

    def ahead(self, distance: float) -> Point:
        return offset(self.x, self.y, self.heading, distance)

    def run_to(self, other: "Base", run: float) -> float | None:
        """How far this round base goes straight ahead before it touches `other`, if within `run`."""
        if self.touches(other):
            return 0.0
        dx, dy = offset(0.0, 0.0, self.heading, run)
        part = Outline(other.spine()).entry(
            self.x, self.y, dx, dy, other.radius + self.radius + SLACK
        )
        return None if part is None else part * run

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
        self._enemies: dict[str, Neighbours[Base]] = {}

    def near(self, base: Base, reach: float) -> list[Base]:
        return [b for b in self.bases if b.model is not base.model and base.reaches(b, reach)]

    def enemies_near(self, base: Base, reach: float) -> list[Base]:
        enemies = self._enemies.get(base.side)
        if enemies is None:
            foes = [foe for foe in self.bases if foe.side != base.side]
            enemies = self._enemies[base.side] = Neighbours(foes)
        close = enemies.around(base.x, base.y, reach + base.extent)
        return [foe for foe in close if base.reaches(foe, reach)] if close else close


def large_bases(sky: Sky) -> list[Base]:
    large = sky.options.large_objects
    return [
        base_of(sky, each) for each in sky.units.values() if each.type in large and not each.gone
    ]


def set_down(model: Model, host: Base) -> None:
    """Stand `model` on the near side of `host`, to be carried along with it."""
    model.x, model.y = host.spot_towards(model.x, model.y, host.radius * 0.7)
    model.host = host.model.id


class Riders:
    """Who stands or rides on what, found when first asked for and then kept: a huge game asks often."""

    def __init__(self, sky: Sky) -> None:
        self._sky = sky
        self._by_host: dict[str | None, list[Model]] | None = None

    def on(self, host: Model) -> list[Model]:
        if self._by_host is None:
            self._by_host = {}
            for model in self._sky.carried():
                self._by_host.setdefault(model.host, []).append(model)
        found = self._by_host.get(host.id) if self._by_host else None
        return [each for each in found if each.host and not each.gone] if found else []

    def forget(self) -> None:
        """Look again, since something has been set down."""
        self._by_host = None
