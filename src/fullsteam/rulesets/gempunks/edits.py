"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.rulesets.gempunks.components import out_of_control
from fullsteam.rulesets.gempunks.damage import reckon
from fullsteam.rulesets.gempunks.modes import ladder
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.turn import skip_the_gone


def settle(chase: Chase, ctx: Context) -> None:
    sides = [side.id for side in chase.scenario.sides]
    for objective in chase.scenario.objectives:
        if objective.side not in sides:
            raise BadInput(f"objectives: {unknown('side', objective.side, sides)}")
    for name in (*chase.queue, *[objective.unit for objective in chase.scenario.objectives]):
        if name not in chase.units:
            raise BadInput(unknown("unit", name, chase.units))
    for piece in chase.units.values():
        if sides and not piece.seat:
            raise BadInput(f"{piece.name} needs a seat.")
        if sides and piece.flag not in sides:
            raise BadInput(f"{piece.name}: {unknown('flag', piece.flag, sides)}")
        if piece.type in chase.options.vehicles:
            _settle_vehicle(chase, piece)
        else:
            _settle_creature(chase, piece)
    for piece in chase.in_play():
        reckon(ctx, chase.options, piece)
    skip_the_gone(chase)


def _settle_creature(chase: Chase, piece: Piece) -> None:
    if len(piece.crew) != 1 or piece.mounts:
        raise BadInput(f"{piece.name} is a creature: it has no mounts, and is its own whole crew.")
    if piece.wounds:
        raise BadInput(f"{piece.name} is a creature. Set its wounds with {piece.id}.crew.1.wounds.")
    figure = piece.crew[0]
    figure.type, figure.post, figure.side, figure.seat = piece.type, "fighter", "", ""
    figure.mount, figure.hold = 0, "inside"
    piece.falling |= piece.height > 0 and not chase.options.creatures[piece.type].fly


def _settle_vehicle(chase: Chase, piece: Piece) -> None:
    kind, seats = chase.options.vehicles[piece.type], chase.scenario.seats()
    if piece.mode not in ladder(kind):
        raise BadInput(f"{piece.name}: {unknown('mode', piece.mode, ladder(kind))}")
    parts = [part.name for part in kind.components]
    for name, wounds in piece.parts.items():
        if wounds and name not in parts:
            raise BadInput(f"{piece.name}: {unknown('component', name, parts)}")
    piece.parts = {name: piece.parts.get(name, 0) for name in parts}
    piece.careered &= out_of_control(kind, piece)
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
            figure.side, figure.seat, figure.hold = "", "", "inside"
        else:
            figure.post, figure.mount = "fighter", 0
