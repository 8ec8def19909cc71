"""Where things stand, and how far apart their bases are."""

from math import inf

from fullsteam.engine.geometry import SLACK, Point, length, within
from fullsteam.rulesets.steam.model.state import Hunter, Member, Piece, PieceT, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import find


def radius_of(safari: Safari, piece: Piece) -> float:
    return safari.options.radii[piece.type]


def touching(safari: Safari, one: Piece, other: Piece) -> float:
    """The distance between two centres when the bases touch."""
    return radius_of(safari, one) + radius_of(safari, other)


def gap_between(safari: Safari, one: Piece, other: Piece) -> float:
    """The distance between two bases."""
    centres = length(one.x - other.x, one.y - other.y)
    radii = safari.options.radii
    return max(0.0, centres - radii[one.type] - radii[other.type])


def near_to(safari: Safari, piece: Piece, reach: float) -> list[Piece]:
    """The other pieces in play that are within `reach` of one."""
    x, y, about = piece.x, piece.y, reach + safari.options.largest_base + SLACK
    return [
        other
        for other in safari.units.values()
        if abs(other.y - y) <= about
        and abs(other.x - x) <= about
        and other is not piece
        and not other.gone
        and within(gap_between(safari, piece, other), reach)
    ]


def is_cut_off(safari: Safari, piece: Piece, place: Point) -> bool:
    """Whether a steep slope lies between a piece and a place. A base may overhang a narrow one,
    so touching is not enough to reach something."""
    return safari.scenario.ground.first_steep((piece.x, piece.y), place) is not None


def can_reach(safari: Safari, one: Piece, other: Piece, reach: float) -> bool:
    if safari.miniatures and safari.scenario.sides and isinstance(one, Member):
        set_out = one.camped is None and isinstance(other, Vehicle) and other.camped is None
        if not set_out:
            return one.beside == other.id
    return within(gap_between(safari, one, other), reach) and not is_cut_off(safari, one, other.at)


def nearest_to(safari: Safari, piece: Piece, others: list[PieceT]) -> PieceT | None:
    nearest, least = None, inf
    for other in others:
        if (gap := gap_between(safari, piece, other)) < least:
            nearest, least = other, gap
    return nearest


def in_camp(safari: Safari, piece: Piece) -> bool:
    if safari.miniatures and isinstance(piece, Member):
        aboard = find(safari, Vehicle, piece.aboard) if isinstance(piece, Hunter) else None
        if (camped := (aboard or piece).camped) is not None:
            return camped
    return safari.scenario.ground.in_camp((piece.x, piece.y))
