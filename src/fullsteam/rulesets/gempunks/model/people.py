"""Who is aboard a piece, and fit to do anything."""

from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    Post,
)
from fullsteam.rulesets.gempunks.model.state import Figure, Piece


def is_fit(options: Options, figure: Figure) -> bool:
    return figure.wounds < options.creatures[figure.type].hp


def on_foot(options: Options, piece: Piece) -> bool:
    return piece.type in options.creatures


def company_of(options: Options, piece: Piece, *posts: Post) -> list[Figure]:
    """Its own fit creatures at these posts."""
    return [f for f in piece.crew if f.post in posts and not f.side and is_fit(options, f)]


def intruders_of(options: Options, piece: Piece) -> list[Figure]:
    return [figure for figure in piece.crew if figure.side and is_fit(options, figure)]


def driver_of(options: Options, piece: Piece) -> Figure | None:
    for figure in piece.crew:
        if figure.post == "driver" and not figure.side and is_fit(options, figure):
            return figure
    return None


def gunner_of(options: Options, piece: Piece, mount: int) -> Figure | None:
    for figure in piece.crew:
        if figure.mount == mount and not figure.side and is_fit(options, figure):
            return figure
    return None
