"""The table: land and water, what stands on it, and how far apart pieces are."""

from math import inf
from typing import Final, NamedTuple

from msgspec import structs

from fullsteam.engine.geometry import SLACK, length, offset, within
from fullsteam.engine.paper import millimetres, scale_to_fit
from fullsteam.engine.paths import Path, end_of, pitch_after, pose_of, rise_of
from fullsteam.engine.terrain import Outline
from fullsteam.rulesets.gempunks.model.modes import is_afloat
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.sides import wants
from fullsteam.rulesets.gempunks.model.stat_blocks import Surface
from fullsteam.rulesets.gempunks.model.state import Chase, Piece


class Obstacle(NamedTuple):
    """Terrain that can be run into. `key` is its number in the scenario."""

    key: str
    name: str
    height: float = inf
    hp_left: int | None = None
    toughness: int = 1
    ad: int = 0
    weight: float | None = None


SHORE: Final = Obstacle("shore", "the shore")
GROUND: Final = Obstacle("ground", "the surface")
SEA_BED: Final = Obstacle("ground", "the bottom")
GOAL: Final = Obstacle("goal", "the goal")


def moved(piece: Piece, path: Path) -> Piece:
    """A stand-in for a piece at the end of a path, for looking ahead."""
    x, y, heading = end_of(pose_of(piece), path)
    height, pitch = piece.height + rise_of(path), pitch_after(piece.pitch, path)
    return structs.replace(piece, x=x, y=y, heading=heading, height=height, pitch=pitch)


def gap(options: Options, one: Piece, other: Piece) -> float:
    """The distance between two pieces, each a cylinder as tall as it is wide."""
    sizes = options.kinds[one.type].size + options.kinds[other.type].size
    level = length(one.x - other.x, one.y - other.y) - sizes / 2
    return length(max(0.0, level), gap_in_height(options, one, other))


def gap_in_height(options: Options, one: Piece, other: Piece) -> float:
    """This much is known with miniatures too."""
    if one.height == other.height:
        return 0.0
    lower, higher = (one, other) if one.height < other.height else (other, one)
    return max(0.0, higher.height - lower.height - options.kinds[lower.type].size)


def in_contact(options: Options, one: Piece, other: Piece) -> bool:
    return within(gap(options, one, other), options.contact)


def within_reach(chase: Chase, piece: Piece, reach: float) -> list[Piece]:
    """The other pieces in play that are no further from one than this."""
    options, x, y = chase.options, piece.x, piece.y
    about = reach + options.largest + SLACK
    return [
        other
        for other in chase.units.values()
        if abs(other.x - x) <= about
        and abs(other.y - y) <= about
        and other is not piece
        and other.gone is None
        and within(gap(options, piece, other), reach)
    ]


def middle(options: Options, piece: Piece) -> float:
    """The height of a piece's middle."""
    return piece.height + options.kinds[piece.type].size / 2


def run_to_edge(chase: Chase, piece: Piece, heading: float) -> float:
    """How far a piece can go on a heading and still be on the table."""
    dx, dy = offset(0.0, 0.0, heading, 1.0)
    axes = (piece.x, dx, chase.scenario.width), (piece.y, dy, chase.scenario.height)
    runs = [((size if step > 0 else 0.0) - at) / step for at, step, size in axes if step]
    return max(0.0, min(runs) - SLACK)


def surface_under(chase: Chase, piece: Piece) -> Surface:
    if chase.miniatures and chase.scenario.sides:  # What it is on, if it can be on only one.
        kind = chase.options.vehicles.get(piece.type)
        if kind and piece.height <= 0:
            return "water" if is_afloat(chase.options, piece) else "land"
        return chase.scenario.surface
    return chase.scenario.surface_at(chase.options, piece.x, piece.y)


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
    if piece.height <= 0 or on_foot(chase.options, piece) or chase.miniatures:
        return 0.0
    outlines = enumerate(chase.scenario.outlines)
    under = [obstacle(chase, index) for index, area in outlines if area.holds(piece.x, piece.y)]
    tops = [thing.height for thing in under if thing and thing.hp_left is None]
    return min(piece.height, max(tops, default=0.0))


def havens(chase: Chase, piece: Piece) -> list[Outline]:
    """The areas by which a piece can escape, if it is meant to."""
    if piece.wrecked or not wants(chase, piece.side, "escape", piece):
        return []
    return chase.scenario.goals(chase.options)


def scale_of(chase: Chase) -> int:
    """The real table is at one to this."""
    scenario = chase.scenario
    return scenario.scale or scale_to_fit(scenario.width, scenario.height, "m")


def on_the_tape(chase: Chase, *metres: float) -> str:
    """A distance, or the span between two, and what that is on the real table."""
    metre = millimetres("m", scale_of(chase)) / 10
    real, taped = (
        " to ".join(f"{round(each * by, 1):g}" for each in metres) for by in (1.0, metre)
    )
    return f"{real} m ({taped} cm)"
