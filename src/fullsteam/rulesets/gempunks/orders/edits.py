"""Making sense of a state that a game master has changed."""

from collections.abc import Mapping

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.rulesets.gempunks.model.ids import give_ids
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import Vehicle
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders import phases
from fullsteam.rulesets.gempunks.rules import health, vehicle_list


def settle(chase: Chase, ctx: Context) -> None:
    for piece in chase.units.values():
        if chase.scenario.sides and not piece.seat:
            raise BadInput(f"{piece.name} needs a seat.")
        if piece.on_foot(chase.options):
            _settle_creature(chase.options, piece)
        else:
            _settle_vehicle(chase.options.vehicles[piece.type], piece)
            _settle_crew(chase.scenario.seats(), piece)
    give_ids(chase)
    for piece in chase.in_play():
        health.reckon(ctx, chase.options, piece)
    phases.skip_the_gone(chase)


def _settle_creature(options: Options, piece: Piece) -> None:
    if len(piece.crew) != 1 or piece.mounts:
        raise BadInput(f"{piece.name} is a creature: it has no mounts, and is its own whole crew.")
    if piece.wounds:
        raise BadInput(f"{piece.name} is a creature. Set its wounds with {piece.id}.crew.1.wounds.")
    figure = piece.crew[0]
    figure.type = piece.type
    figure.post, figure.mount = "fighter", 0
    figure.join_the_crew()
    if piece.height > 0 and not options.creatures[piece.type].fly:
        piece.falling = True


def _settle_vehicle(kind: Vehicle, piece: Piece) -> None:
    if piece.mode not in kind.ladder:
        raise BadInput(f"{piece.name}: {unknown('mode', piece.mode, kind.ladder)}")
    parts = [part.name for part in kind.components]
    for name, wounds in piece.parts.items():
        if wounds and name not in parts:
            raise BadInput(f"{piece.name}: {unknown('component', name, parts)}")
    piece.parts = {name: piece.parts.get(name, 0) for name in parts}
    if not vehicle_list.out_of_control(kind, piece):
        piece.careered = False


def _settle_crew(seats: Mapping[str, str], piece: Piece) -> None:
    """Either a side or a seat is enough to make someone a boarder."""
    for figure in piece.crew:
        if figure.seat and figure.seat not in seats:
            raise BadInput(f"{piece.name}'s crew: {unknown('seat', figure.seat, seats)}")
        if figure.side and figure.side not in seats.values():
            raise BadInput(f"{piece.name}'s crew: {unknown('side', figure.side, seats.values())}")
        if figure.seat:
            figure.side = figure.side or seats[figure.seat]
        if figure.side and seats.get(figure.seat) != figure.side:
            figure.seat = next(seat for seat, side in seats.items() if side == figure.side)
        if figure.side in ("", piece.side):
            figure.join_the_crew()
        else:
            figure.post, figure.mount = "fighter", 0
