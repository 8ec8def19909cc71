"""Who is aboard a piece, and fit to do anything."""

from fullsteam.engine.state import Unit
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    Creature,
    Post,
    Vehicle,
    with_traits,
)
from fullsteam.rulesets.gempunks.model.state import Figure, Piece


def creature_of(options: Options, figure: Figure) -> Creature:
    creature, traits = options.creatures[figure.type], figure.traits
    return creature if traits is None else with_traits(creature, traits)


def stats_of(options: Options, piece: Piece) -> Vehicle | Creature:
    return options.vehicles.get(piece.type) or creature_of(options, piece.crew[0])


def is_beast(options: Options, creature: Creature) -> bool:
    return bool(creature.attacks) or creature.size > options.beasts.size


def is_fit(options: Options, figure: Figure) -> bool:
    return figure.wounds < creature_of(options, figure).hp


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


def helm_seat(options: Options, piece: Piece) -> str:
    driver = driver_of(options, piece)
    return (driver.player if driver else "") or piece.seat


def acting_for(piece: Piece, figure: Figure | None) -> Unit:
    """The piece, as whoever plays one of those aboard is asked about it and throws for it."""
    if figure is None or not (figure.seat or figure.player):
        return piece
    side, seat = piece.allegiance_of(figure)
    name = (figure.name or piece.name) if figure.player else f"Aboard {piece.name}"
    return Unit(id=piece.id, name=name, type=piece.type, side=side, seat=seat)
