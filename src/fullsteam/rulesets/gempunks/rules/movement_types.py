"""Movement, "Types of movement modes": where each can go, and so what a path would run into."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import asin, degrees, hypot, inf, radians, sin
from typing import Final

from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import SLACK, length
from fullsteam.engine.paths import Leg, Path, pose_of
from fullsteam.engine.rules import Chapter
from fullsteam.engine.steering import Limits
from fullsteam.engine.sweeps import Station, bounds_of, first_touch, stations
from fullsteam.engine.terrain import Outline
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.modes import medium_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import FLOATING, Mode, Surface
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.model.table import Obstacle

CHAPTER = Chapter("gempunks", "Types of movement")

HAIR: Final = 0.25  # More than a stride ever strays from its arc.

MEDIA = CHAPTER.rule(
    "source",
    "modes.media",
    "A mode travels on the ground, through the air, on the water or under it. A Skyship moves as if "
    "on water, 500 m above sea level, over land or sea.",
)


def bar_to_medium(chase: Chase, piece: Piece, mode: Mode) -> Illegal | None:
    """A Skyship starts at its `floats_at`, cannot climb or dive, and is lifted back by `sinking`."""
    if place := mode.out_of_place(piece.height, table.surface_under(chase, piece)):
        return Illegal(f"{piece.name} must be {place} to go to {mode.name.title()}.", MEDIA)
    return None


def floor_of(chase: Chase, piece: Piece) -> float:
    """The lowest that a piece can go: the bottom for one that moves in water, or else the surface."""
    kind = chase.options.vehicles.get(piece.type)
    return -chase.scenario.depth if kind and medium_of(kind, piece) in FLOATING else 0.0


CLIMB = CHAPTER.rule(
    "ruling",
    "movement.climb",
    "Aerial and submarine moves climb or dive no more steeply than the mode's Climb, which is {climb} "
    "degrees where none is given. A submarine cannot rise above the surface.",
)


def steepest(options: Options, mode: Mode) -> float:
    if mode.medium not in ("aerial", "submarine"):
        return 0.0
    return options.climb if mode.climb is None else mode.climb


def headroom(piece: Piece, mode: Mode) -> float:
    return max(0.0, -piece.height) if mode.medium == "submarine" else inf


def check_slope(limits: Limits, leg: Leg, tolerance: float) -> None:
    run = hypot(leg.length, leg.climb)
    if abs(leg.climb) - tolerance > run * sin(radians(limits.climb)):
        slope = degrees(asin(abs(leg.climb) / run))
        raise Illegal(f"{leg} slopes at {slope:.1f}°, and the limit is {limits.climb:g}°.", CLIMB)


STEP = CHAPTER.rule(
    "source",
    "movement.step",
    "On the ground a vehicle rolls over anything up to 0.25 m high, and collides with anything higher.",
)


class Contact:
    def __init__(self, distance: float, thing: Piece | Obstacle) -> None:
        self.distance = distance
        self.thing = thing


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
    for area in table.havens(chase, piece):
        inside = area.holds(piece.x, piece.y)
        if (distance := 0.0 if inside else first_touch(way, area, HAIR)) is not None:
            found.append(Contact(distance, table.GOAL))
    ahead = [contact for contact in found if contact.thing not in passed]
    return min(ahead, key=lambda contact: contact.distance) if ahead else None


def terrain_met(chase: Chase, piece: Piece, way: Sequence[Station]) -> Iterator[Contact]:
    """Each obstacle on a way, the first shore, and the floor."""
    options = chase.options
    kind, radius = options.vehicles.get(piece.type), options.kinds[piece.type].size / 2
    medium = medium_of(kind, piece) if kind else None
    # A vehicle rolls over what is low enough, and a creature scrambles over anything breakable.
    step = kind.step if kind and medium == "ground" else 0.0
    bounds = bounds_of(way)
    shores = []
    for index, outline in enumerate(chase.scenario.outlines):
        if outline.near(bounds.west, bounds.north, bounds.east, bounds.south, radius):
            if options.terrain[chase.scenario.terrain[index].type].surface:
                shores.append(outline)
            thing = table.obstacle(chase, index)
            if thing and (kind or (thing.hp_left is None and thing.height > radius)):
                distance = first_touch(way, outline, radius, high=thing.height - step)
                if distance is not None:
                    yield Contact(distance, thing)
    if shores and (medium == "ground" or medium in FLOATING):
        yield from _shore_met(chase, way, shores, "land" if medium == "ground" else "water")
    elif shores and kind is None:
        yield from _slower_going(chase, piece, way, shores)
    floor = floor_of(chase, piece)
    for (_, _, above, start), (_, _, below, end) in pairwise(way):
        if below < min(above, floor) - SLACK:
            part = max(0.0, (above - floor) / (above - below))
            yield Contact(start + (end - start) * part, table.SEA_BED if floor else table.GROUND)
            break


def _slower_going(
    chase: Chase, piece: Piece, way: Sequence[Station], shores: Sequence[Outline]
) -> Iterator[Contact]:
    """A creature stops just over a shore that slows it, and short of one that it cannot cross."""
    creature, own = chase.options.creatures[piece.type], table.surface_under(chase, piece)
    beyond = creature.speed_over("land" if own == "water" else "water")
    if beyond < creature.speed_over(own):
        yield from _shore_met(chase, way, shores, own, HAIR if beyond else -HAIR)


def _shore_met(
    chase: Chase,
    way: Sequence[Station],
    shores: Sequence[Outline],
    own: Surface,
    overrun: float = -HAIR,
) -> Iterator[Contact]:
    for (ax, ay, _, start), (bx, by, _, end) in pairwise(way):
        dx, dy = bx - ax, by - ay
        near = [shore for shore in shores if shore.near(ax, ay, bx, by, 0.0)]
        for part in sorted([part for shore in near for part in shore.crossings(ax, ay, dx, dy)]):
            past = part + 1e-3 / hypot(dx, dy)
            if chase.scenario.surface_at(chase.options, ax + dx * past, ay + dy * past) != own:
                yield Contact(max(0.0, start + (end - start) * part + overrun), table.SHORE)
                return


def _pieces_met(chase: Chase, piece: Piece, way: Sequence[Station]) -> Iterator[Contact]:
    kinds = chase.options.kinds
    size = kinds[piece.type].size
    for other in table.within_reach(chase, piece, way[-1][3]):
        other_size = kinds[other.type].size
        radius, apart = (size + other_size) / 2, length(other.x - piece.x, other.y - piece.y)
        low, high = other.height - size, other.height + other_size
        # Two that a near miss has left on one spot draw apart unharmed.
        if apart < radius - HAIR and low < piece.height < high:
            continue
        distance = first_touch(way, Outline([(other.x, other.y)]), radius, low, high)
        if distance is not None:
            yield Contact(distance, other)
