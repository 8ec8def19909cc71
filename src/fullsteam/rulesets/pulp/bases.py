"""Bases on the table: the gaps between them, and what lies in whose arc."""

from math import cos, sin
from typing import Final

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
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.traits import Traits

HALVINGS: Final = 24


class Base(Spot):
    """Everything within `radius` of a spine: a circle, or a carrier's capsule."""

    def __init__(self, model: Model, traits: Traits, pose: Pose | None = None) -> None:
        x, y, heading = (model.x, model.y, model.heading) if pose is None else pose
        super().__init__(x, y, traits.radius + traits.half_spine)
        self.model = model
        self.traits = traits
        self.kind = traits.kind
        self.side: str = model.side
        self.heading = heading
        self.radius = traits.radius
        self.half_spine = traits.half_spine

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
        along, outside = (
            forward * ahead + abs(right) * across,
            abs(right) * ahead - forward * across,
        )
        return within(outside, 0.0) or within(
            outside if along > 0 else length(forward, right), radius
        )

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
    return Base(model, sky.options.traits[model.type], pose)


class Survey:
    """The base of everything in play, measured once for a phase."""

    def __init__(self, sky: Sky) -> None:
        traits = sky.options.traits
        self.bases = [Base(model, traits[model.type]) for model in sky.in_play()]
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


def large_objects(sky: Sky) -> list[Base]:
    traits = sky.options.traits
    return [Base(model, traits[model.type]) for model in sky.in_play() if traits[model.type].large]


def on_table(sky: Sky, x: float, y: float) -> bool:
    table = sky.scenario
    return room_at(x, y, table.width, table.height) >= -SLACK


def room_at(x: float, y: float, width: float, height: float) -> float:
    """The distance to the nearest edge; below 0 off the table."""
    return min(min(x, width - x), min(y, height - y))


def set_down(model: Model, host: Base) -> None:
    """Stand `model` on the near side of `host`, to be carried along with it."""
    model.x, model.y = host.spot_towards(model.x, model.y, host.radius * 0.7)
    model.host, host.model.boarded = host.model.id, True


def riders(sky: Sky, model: Model) -> list[Model]:
    """All that stand or ride on a model."""
    if not (model.boarded or sky.options.traits[model.type].large):
        return []
    return [each for each in sky.in_play() if each.host == model.id]
