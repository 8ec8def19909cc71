"""The table: land and water, what stands in the way, and what a path would run into."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import hypot, inf
from typing import Final, NamedTuple

from msgspec import structs

from fullsteam.engine.geometry import SLACK
from fullsteam.engine.paths import Path, Pose, end_of
from fullsteam.rulesets.gempunks.blocks import FLOATING, Surface
from fullsteam.rulesets.gempunks.crew import on_foot
from fullsteam.rulesets.gempunks.modes import medium
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import rise_of
from fullsteam.rulesets.gempunks.sweep import Outline, Station, first_touch, stations

HAIR: Final = 0.25  # More than a stride ever strays from its arc.


class Obstacle(NamedTuple):
    """Terrain that can be run into. `key` is its number in the scenario."""

    key: str
    name: str
    height: float = inf
    hp_left: int | None = None
    toughness: int = 1
    ad: int = 0
    weight: float | None = None


class Contact(NamedTuple):
    distance: float
    thing: Piece | Obstacle


SHORE: Final = Obstacle("shore", "the shore")
GROUND: Final = Obstacle("ground", "the surface")
SEA_BED: Final = Obstacle("ground", "the bottom")
GOAL: Final = Obstacle("goal", "the goal")


def pose_of(piece: Piece) -> Pose:
    return piece.x, piece.y, piece.heading


def moved(piece: Piece, path: Path) -> Piece:
    """A stand-in for a piece at the end of a path, for looking ahead."""
    x, y, heading = end_of(pose_of(piece), path)
    return structs.replace(piece, x=x, y=y, heading=heading, height=piece.height + rise_of(path))


def gap(options: Options, one: Piece, other: Piece) -> float:
    """The distance between two pieces, each a cylinder as tall as it is wide."""
    size, other_size = options.kinds[one.type].size, options.kinds[other.type].size
    level = hypot(one.x - other.x, one.y - other.y) - (size + other_size) / 2
    upright = max(one.height - other.height - other_size, other.height - one.height - size)
    return hypot(max(0.0, level), max(0.0, upright))


def on_table(chase: Chase, x: float, y: float) -> bool:
    scenario = chase.scenario
    return -SLACK <= x <= scenario.width + SLACK and -SLACK <= y <= scenario.height + SLACK


def surface_at(chase: Chase, x: float, y: float) -> Surface:
    return chase.scenario.surface_at(chase.options, x, y)


def obstacle(chase: Chase, index: int) -> Obstacle | None:
    """A feature of the terrain as it now stands; None if it is flat, or broken."""
    feature, key = chase.scenario.terrain[index], str(index + 1)
    kind = chase.options.terrain[feature.type]
    height = kind.height if feature.height is None else feature.height
    hp = feature.hp or kind.hp
    left = None if hp is None else hp - chase.battered.get(key, 0)
    if not height or (left is not None and left <= 0):
        return None
    weight = kind.weight if feature.weight is None else feature.weight
    toughness = feature.toughness or kind.toughness
    return Obstacle(key, feature.title, height, left, toughness, kind.ad, weight)


def ground_under(chase: Chase, piece: Piece) -> float:
    """The height at which a fall would end. Creatures come down to the table, where they can walk."""
    if piece.height <= 0 or on_foot(chase.options, piece):
        return 0.0
    outlines = enumerate(chase.scenario.outlines)
    under = [obstacle(chase, index) for index, area in outlines if area.holds(piece.x, piece.y)]
    tops = [thing.height for thing in under if thing and thing.hp_left is None]
    return min(piece.height, max(tops, default=0.0))


def goals(chase: Chase, piece: Piece) -> list[Outline]:
    """The areas by which a piece can escape, if it is meant to."""
    scenario = chase.scenario
    wanted = ("escape", piece.id, piece.side)
    if piece.wrecked or all((o.goal, o.unit, o.side) != wanted for o in scenario.objectives):
        return []
    areas = zip(scenario.terrain, scenario.outlines, strict=True)
    return [area for each, area in areas if chase.options.terrain[each.type].style == "goal"]


def blocking(chase: Chase, one: Piece, other: Piece) -> Obstacle | None:
    """The terrain, if any, that cuts the line between the middles of two pieces."""
    kinds = chase.options.kinds
    a, b = ((p.x, p.y, p.height + kinds[p.type].size / 2, 0.0) for p in (one, other))
    for index, outline in enumerate(chase.scenario.outlines):
        if outline.near(a[0], a[1], b[0], b[1], 0.0):
            wall = obstacle(chase, index)
            if wall and wall.hp_left is None and min(a[2], b[2]) < wall.height:
                for part in outline.crossings(a[0], a[1], b[0] - a[0], b[1] - a[1]):
                    if a[2] + (b[2] - a[2]) * part < wall.height:
                        return wall
    return None


def in_between(chase: Chase, one: Piece, other: Piece) -> Iterator[Piece]:
    """The vehicles that the line between the middles of two pieces passes through."""
    kinds, dx, dy = chase.options.kinds, other.x - one.x, other.y - one.y
    low, high = (piece.height + kinds[piece.type].size / 2 for piece in (one, other))
    squared = dx * dx + dy * dy
    for piece in chase.units.values() if squared else ():
        kind = chase.options.vehicles.get(piece.type)
        part = ((piece.x - one.x) * dx + (piece.y - one.y) * dy) / squared
        if kind and 0 < part < 1 and not piece.gone and piece is not one and piece is not other:
            aside = hypot(one.x + dx * part - piece.x, one.y + dy * part - piece.y)
            if aside < kind.size / 2 and 0 < low + (high - low) * part - piece.height < kind.size:
                yield piece


def first_contact(
    chase: Chase, piece: Piece, path: Path, passed: Collection[Piece | Obstacle] = ()
) -> Contact | None:
    """The first thing that a piece would meet on a path, other than those it has `passed`."""
    way = stations(pose_of(piece), piece.height, path)
    if len(way) < 2:
        return None
    found = list(terrain_met(chase, piece, way))
    if not on_foot(chase.options, piece):
        found += _pieces_met(chase, piece, way)
    for area in goals(chase, piece):
        inside = area.holds(piece.x, piece.y)
        if (distance := 0.0 if inside else first_touch(way, area, HAIR, -inf, inf)) is not None:
            found.append(Contact(distance, GOAL))
    ahead = [contact for contact in found if contact.thing not in passed]
    return min(ahead, key=lambda contact: contact.distance, default=None)


def terrain_met(chase: Chase, piece: Piece, way: Sequence[Station]) -> Iterator[Contact]:
    options = chase.options
    kind, radius = options.vehicles.get(piece.type), options.kinds[piece.type].size / 2
    element = medium(kind, piece) if kind else None
    # A vehicle rolls over what is low enough, and a creature scrambles over anything breakable.
    step = kind.step if kind and element == "ground" else 0.0
    box, shores = _box(way), []
    for index, outline in enumerate(chase.scenario.outlines):
        if outline.near(*box, radius):
            if options.terrain[chase.scenario.terrain[index].type].surface:
                shores.append(outline)
            thing = obstacle(chase, index)
            if thing and (kind or (thing.hp_left is None and thing.height > radius)):
                distance = first_touch(way, outline, radius, -inf, thing.height - step)
                if distance is not None:
                    yield Contact(distance, thing)
    if shores and element in ("ground", *FLOATING):
        yield from _shore_met(chase, way, shores, "land" if element == "ground" else "water")
    floor = -chase.scenario.depth if element in FLOATING else 0.0
    for (_, _, above, start), (_, _, below, end) in pairwise(way):
        if below < min(above, floor) - SLACK:
            part = max(0.0, (above - floor) / (above - below))
            yield Contact(start + (end - start) * part, SEA_BED if floor else GROUND)
            break


def _box(way: Sequence[Station]) -> tuple[float, float, float, float]:
    xs, ys = [station[0] for station in way], [station[1] for station in way]
    return min(xs), min(ys), max(xs), max(ys)


def _shore_met(
    chase: Chase, way: Sequence[Station], shores: Sequence[Outline], own: Surface
) -> Iterator[Contact]:
    for (ax, ay, _, start), (bx, by, _, end) in pairwise(way):
        dx, dy = bx - ax, by - ay
        near = [shore for shore in shores if shore.near(ax, ay, bx, by, 0.0)]
        for part in sorted([part for shore in near for part in shore.crossings(ax, ay, dx, dy)]):
            past = part + 1e-3 / hypot(dx, dy)
            if surface_at(chase, ax + dx * past, ay + dy * past) != own:
                yield Contact(max(0.0, start + (end - start) * part - HAIR), SHORE)
                return


def _pieces_met(chase: Chase, piece: Piece, way: Sequence[Station]) -> Iterator[Contact]:
    kinds = chase.options.kinds
    size = kinds[piece.type].size
    for other in chase.units.values():
        if other is piece or other.gone:
            continue
        other_size = kinds[other.type].size
        radius, apart = (size + other_size) / 2, hypot(other.x - piece.x, other.y - piece.y)
        low, high = other.height - size, other.height + other_size
        # Two that a near miss has left on one spot draw apart unharmed.
        if apart > way[-1][3] + radius or (apart < radius - HAIR and low < piece.height < high):
            continue
        distance = first_touch(way, Outline([(other.x, other.y)]), radius, low, high)
        if distance is not None:
            yield Contact(distance, other)
