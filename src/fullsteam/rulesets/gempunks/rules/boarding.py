"""Getting onto a vehicle and off it again: our stand-ins for Riding and Grappling."""

from collections.abc import Sequence
from math import inf

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import offset, within
from fullsteam.engine.limits import UNITS
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.forces import enlist
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import (
    company_of,
    creature_of,
    intruders_of,
    is_beast,
    is_fit,
    on_foot,
)
from fullsteam.rulesets.gempunks.model.scenario import Placement
from fullsteam.rulesets.gempunks.model.state import ABOARD, ESCAPED, Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import crew, health, hijacking

CHAPTER = Chapter("gempunks", "Boarding")

CLIMB_ON = CHAPTER.rule(
    "house",
    "boarding.climbing-on",
    "A fighter climbs onto a vehicle within {contact} m with a move action, and can try to force a "
    "way in, or attack a driver on deck, at once, unless it had to walk there first.",
    says="From {unit}, {count:fighter climbs/fighters climb} onto {target}",
    headline="{unit} puts {count:fighter/fighters} aboard {target}!",
)
WALKS_ON = CLIMB_ON.saying("{unit} climbs onto {target}", headline="{unit} climbs onto {target}!")
GRAPPLE = CHAPTER.rule(
    "house",
    "boarding.grapple",
    "A grapple is an unarmed hit on GD that would wound. A grappler hangs low on the vehicle, has "
    "Cover from everyone, and cannot be thrown off.",
    says="Beside {unit}, {who} tries to grapple it: {dice}, and {done:hangs on|finds no hold}",
    headline="{who} {done:grapples|fails to grapple} {unit}",
)


def fighters(options: Options, piece: Piece) -> list[Figure]:
    """Those who are free to leave a piece for another."""
    free = [
        figure for figure in crew.idle(company_of(options, piece, "fighter")) if not figure.mount
    ]
    return [figure for figure in free if not is_beast(options, options.creatures[figure.type])]


def alongside(chase: Chase, piece: Piece) -> list[Piece]:
    """The vehicles that could be boarded from a piece."""
    options = chase.options
    near = table.within_reach(chase, piece, inf if chase.miniatures else options.contact)
    level = [o for o in near if within(table.gap_in_height(options, piece, o), options.contact)]
    return [other for other in level if other.type in options.vehicles and not other.wrecked]


def check_contact(options: Options, piece: Piece, other: Piece) -> None:
    if not table.in_contact(options, piece, other):
        apart = table.gap(options, piece, other)
        reason = f"{other.name} is {apart:.1f} m away, and must be within {options.contact:g}."
        raise Illegal(reason, CLIMB_ON)


def board(
    ctx: Context,
    options: Options,
    piece: Piece,
    party: Sequence[Figure],
    other: Piece,
    grapple: bool,
) -> None:
    """Climb or grapple from one piece onto another, and make for its helm if it is an enemy's."""
    walked = on_foot(options, piece)
    if not grapple:
        ctx.emit(WALKS_ON if walked else CLIMB_ON, piece, target=other, count=len(party))
    arrived = []
    for figure in party:
        boarder = structs.replace(figure, hold="grappling" if grapple else "riding")
        boarder.side, boarder.seat = piece.allegiance_of(figure)
        if walked:
            boarder.name = piece.name
            boarder.acted = figure.acted or piece.speed > 0
        figure.acted = True
        if boarder.side == other.side:
            boarder.join_the_crew()
            boarder.acted = True
        elif grapple and not hijacking.force(ctx, options, other, boarder, GRAPPLE):
            continue
        if walked:
            piece.gone = f"{ABOARD} {other.name}"
        else:
            piece.part_with(figure)
        other.crew.append(boarder)
        arrived.append(boarder)
    health.reckon(ctx, options, other)
    hijacking.raid(ctx, options, other, arrived, storm=True)


STEP_OFF = CHAPTER.rule(
    "house",
    "boarding.stepping-off",
    "Fighters can step off a vehicle that stands still on land, and do so when it is lost there. "
    "Characters get clear of a lost vehicle anywhere, if they are fit.",
    says="{unit} leaves {vehicle}",
    kind="moved",
)
LOST_ABOARD = health.CREATURES.saying("{unit} is lost aboard {vehicle}", kind="lost")


def can_step_off(chase: Chase, piece: Piece) -> bool:
    parked = not (piece.speed or piece.height or on_foot(chase.options, piece))
    return parked and table.surface_under(chase, piece) == "land"


def step_off(
    chase: Chase, ctx: Context, piece: Piece, figure: Figure, rule: Rule = STEP_OFF
) -> None:
    """Set one of those aboard down beside the vehicle, as a piece of its own."""
    creature = creature_of(chase.options, figure)
    side, seat = piece.allegiance_of(figure)
    piece.part_with(figure)
    walker = _waiting_for(chase, figure)
    if walker is None:
        if len(chase.units) >= UNITS:
            return
        placed = Placement(type=figure.type, name=figure.name, seat=seat, points=0)
        walker = enlist(chase, placed, "Boarder" if figure.side else f"{piece.name} fighter")
    room = (chase.options.kinds[piece.type].size + creature.size) / 2 + 1
    x, y = offset(piece.x, piece.y, piece.heading + 90 + 50 * len(piece.crew), room)
    walker.x, walker.y = (x, y) if on_table(chase.scenario, x, y) else (piece.x, piece.y)
    walker.heading, walker.height = piece.heading, max(0.0, piece.height)
    walker.side, walker.seat = side, seat
    walker.speed, walker.trail = 0.0, []
    walker.gone = None
    walker.falling = walker.height > 0 and not creature.fly
    alone = structs.replace(figure, name="", post="fighter", mount=0, acted=True, port=False)
    alone.join_the_crew()
    walker.crew = [alone]
    ctx.emit(rule, walker, vehicle=piece)


def _waiting_for(chase: Chase, figure: Figure) -> Piece | None:
    """One who climbed aboard on their own two feet has a piece to go back to."""
    waiting = (piece for piece in chase.units.values() if piece.gone_aboard)
    return next((piece for piece in waiting if piece.crew[0].id == figure.id), None)


def abandon(chase: Chase, ctx: Context, piece: Piece) -> None:
    """Set down the survivors of a lost vehicle who still have a part to play."""
    ashore = table.surface_under(chase, piece) == "land"
    for figure in list(piece.crew):
        plays_on = figure.name or figure.player or (ashore and figure.post == "fighter")
        if plays_on and is_fit(chase.options, figure) and (figure.seat or piece.seat):
            step_off(chase, ctx, piece, figure)


def count_the_missing(chase: Chase, ctx: Context) -> None:
    """A creature that climbed aboard is lost when no fit figure on the table stands for it."""
    if not (walkers := [each for each in chase.units.values() if each.gone and each.gone_aboard]):
        return
    hosts = [piece for piece in chase.units.values() if piece.gone in (None, ESCAPED)]
    well = {f.id for host in hosts for f in host.crew if is_fit(chase.options, f)}
    for walker in walkers:
        if walker.crew[0].id not in well:
            vehicle = str(walker.gone).removeprefix(f"{ABOARD} ")
            walker.gone = "out of the fight"
            ctx.emit(LOST_ABOARD, walker, vehicle=vehicle)


THROWN = CHAPTER.rule(
    "house",
    "boarding.thrown-off",
    "Those who are only riding a vehicle are thrown off when a crash flings it or brings it up short.",
    says="{unit} is thrown off {vehicle}",
    kind="moved",
)


def throw_riders(chase: Chase, ctx: Context, piece: Piece) -> None:
    for figure in intruders_of(chase.options, piece):
        if figure.hold == "riding":
            step_off(chase, ctx, piece, figure, THROWN)
