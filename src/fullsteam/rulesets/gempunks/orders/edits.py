"""Making sense of a state that a game master has changed."""

from collections.abc import Mapping

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.geometry import turn_to
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.ids import give_ids
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import is_fit, on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import Vehicle
from fullsteam.rulesets.gempunks.model.state import ABOARD, ESCAPED, FLED, REMOVED, Chase, Piece
from fullsteam.rulesets.gempunks.orders import phases
from fullsteam.rulesets.gempunks.rules import health, vehicle_list


def amend(before: Chase, after: Chase) -> None:
    for piece in after.units.values():
        if was := before.units.get(piece.id):
            if _mended(before.options, was, after.options, piece):
                _restore(after.options, was, piece)
            if piece.side != was.side:
                for figure in piece.crew:
                    figure.player = figure.player if figure.side else ""
            for figure in piece.crew:
                if len(piece.mounts) < figure.mount <= len(was.mounts):
                    figure.mount = 0  # Its mount has been taken away.
    _follow_those_aboard(after)


def _mended(old: Options, was: Piece, options: Options, piece: Piece) -> bool:
    """Whether a piece has fewer wounds than it had, and hit points to go on with."""
    if not piece.crew and on_foot(options, piece):
        return False  # `settle` refuses this.
    repaired = any(piece.parts.get(name, 0) < wounds for name, wounds in was.parts.items())
    left = hp_left_of(options, piece)
    return left > 0 and (repaired or left > hp_left_of(old, was))


def _restore(options: Options, was: Piece, piece: Piece) -> None:
    """Take back a loss or a fall. `settle` brings on again whatever is still called for."""
    if was.falling and piece.falling:
        piece.falling, piece.fallen = False, 0.0
    if piece.gone and piece.gone == was.gone and was.is_lost and was.gone != FLED:
        piece.gone, piece.sinking = None, 0
        kind = options.vehicles.get(piece.type)
        if kind and not any(mode.suits(piece.height) for mode in kind.modes):
            piece.height = 0.0


def _follow_those_aboard(chase: Chase) -> None:
    """A creature that climbed aboard is back in the game with its figure, or removed with it."""
    options = chase.options
    vehicles = [piece for piece in chase.units.values() if not on_foot(options, piece)]
    hosts = {f.id: host for host in vehicles for f in host.crew if f.id and is_fit(options, f)}
    for walker in chase.units.values():
        away = on_foot(options, walker) and walker.gone not in (None, REMOVED) and walker.crew
        if away and (host := hosts.get(walker.crew[0].id)):
            if host.gone == REMOVED:
                walker.gone = REMOVED
            elif host.gone in (None, ESCAPED):
                walker.gone = f"{ABOARD} {host.name}"


def settle(chase: Chase, ctx: Context) -> None:
    for piece in chase.units.values():
        if chase.scenario.sides and not piece.seat:
            raise BadInput(f"{piece.name} needs a seat.")
        _settle_angles(piece)
        if on_foot(chase.options, piece):
            _settle_creature(chase.options, piece)
        else:
            _settle_vehicle(chase.options.vehicles[piece.type], piece)
            _settle_crew(chase.scenario.seats(), piece)
    give_ids(chase)
    for piece in chase.in_play():
        health.reckon(ctx, chase.options, piece)
    phases.skip_the_gone(chase)


def _settle_angles(piece: Piece) -> None:
    piece.heading %= 360
    if abs(piece.pitch) > 90:
        piece.pitch = max(-90.0, min(turn_to(0.0, piece.pitch), 90.0))
    for mount in piece.mounts:
        mount.facing %= 360
        if mount.guard is not None:
            mount.guard %= 360


def _settle_creature(options: Options, piece: Piece) -> None:
    if len(piece.crew) != 1 or piece.mounts:
        raise BadInput(f"{piece.name} is a creature: it has no mounts, and is its own whole crew.")
    if piece.wounds:
        raise BadInput(f"{piece.name} is a creature. Set its wounds with {piece.id}.crew.1.wounds.")
    figure = piece.crew[0]
    figure.type = piece.type
    figure.post, figure.mount = "fighter", 0
    figure.join_the_crew()
    figure.player = figure.player and piece.seat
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
    """Either the side or a seat of an enemy is enough to make someone a boarder."""
    for figure in piece.crew:
        if figure.mount > len(piece.mounts):
            raise BadInput(f"{piece.name}'s crew: there is no mount {figure.mount}.")
        if figure.seat and figure.seat not in seats:
            raise BadInput(f"{piece.name}'s crew: {unknown('seat', figure.seat, seats)}")
        if figure.side and figure.side not in seats.values():
            raise BadInput(f"{piece.name}'s crew: {unknown('side', figure.side, seats.values())}")
        if seats.get(figure.seat) == piece.side and not figure.side:
            figure.player = figure.seat
        if figure.player and seats and figure.player not in seats:
            raise BadInput(f"{piece.name}'s crew: {unknown('seat', figure.player, seats)}")
        if seat := figure.seat or figure.player:
            figure.side = figure.side or seats.get(seat, "")
        if seats.get(figure.player) == figure.side:
            figure.seat = figure.player
        if figure.side and seats.get(figure.seat) != figure.side:
            figure.seat = next(seat for seat, side in seats.items() if side == figure.side)
        if figure.side in ("", piece.side):
            figure.join_the_crew()
        else:
            figure.post, figure.mount = "fighter", 0
