"""Getting onto a vehicle and off it again, and the orders of those who have."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, unknown
from fullsteam.engine.geometry import offset, within
from fullsteam.engine.limits import UNITS
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.rules import Rule
from fullsteam.rulesets.gempunks.crew import company, fit, idle, intruders, on_foot
from fullsteam.rulesets.gempunks.damage import CREATURES, reckon
from fullsteam.rulesets.gempunks.forces import enlist
from fullsteam.rulesets.gempunks.hijacking import BOARDING, GRAPPLE, force, raid
from fullsteam.rulesets.gempunks.scenario import Placement
from fullsteam.rulesets.gempunks.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.terrain import gap, on_table, surface_at
from fullsteam.rulesets.gempunks.victory import ABOARD, ESCAPED

CLIMB_ON = BOARDING.rule(
    "house",
    "climbing-on",
    "A fighter climbs onto a vehicle within {contact} m with a move action, and can try to force a "
    "way in at once, unless it had to walk there first.",
    says="From {unit}, {count:fighter climbs/fighters climb} onto {target}",
    reads=("contact",),
)
WALKS_ON = CLIMB_ON.saying("{unit} climbs onto {target}")
STEP_OFF = BOARDING.rule(
    "house",
    "stepping-off",
    "Fighters can step off a vehicle that stands still on land, and do so when it is lost there. "
    "Characters get clear of a lost vehicle anywhere, if they are fit.",
    says="{unit} leaves {vehicle}",
)
THROWN = BOARDING.rule(
    "house",
    "thrown-off",
    "Those who are only riding a vehicle are thrown off when a crash flings it or brings it up short.",
    says="{unit} is thrown off {vehicle}",
)
LOST_ABOARD = CREATURES.saying("{unit} is lost aboard {vehicle}", counts="loss")

STAY: Final = "stay"
STORM: Final = "storm"
FIGHT: Final = "fight"
DISMOUNT: Final = "dismount"


def party_of(chase: Chase, piece: Piece, prompt: Prompt) -> list[Figure]:
    if prompt.kind == "board":
        return _fighters(chase, piece)
    return [figure for figure in intruders(chase.options, piece) if figure.seat == prompt.seat]


def _fighters(chase: Chase, piece: Piece) -> list[Figure]:
    return [figure for figure in idle(company(chase.options, piece, "fighter")) if not figure.mount]


def _alongside(chase: Chase, piece: Piece) -> list[Piece]:
    options = chase.options
    others = [o for o in chase.in_play() if o is not piece and o.type in options.vehicles]
    return [o for o in others if not o.wrecked and within(gap(options, piece, o), options.contact)]


def _ways_off(chase: Chase, piece: Piece, side: str) -> Iterator[Option]:
    for other in _alongside(chase, piece):
        yield Option(f"climb:{other.id}", f"Climb onto {other.name}", other.id)
        if other.side != side:
            yield Option(f"grapple:{other.id}", f"Grapple {other.name}", other.id)
    grounded = not (piece.speed or piece.height or on_foot(chase.options, piece))
    if grounded and surface_at(chase, piece.x, piece.y) == "land":
        yield Option(DISMOUNT, "Step off")


def boarding_prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    if (party := _fighters(chase, piece)) and (ways := list(_ways_off(chase, piece, piece.side))):
        wanted = Choice((Option(STAY, "Stay put"), *ways), len(party), open=True)
        calm = all(chase.units[way.target].side == piece.side for way in ways if way.target)
        yield Prompt("board", piece.seat, piece.id, "Board", wanted, STAY, calm)
    for seat, side in {f.seat: f.side for f in idle(intruders(chase.options, piece))}.items():
        choices = (
            Option(STORM, "Make for the helm"),
            Option(FIGHT, "Attack the defenders"),
            Option(STAY, "Lie low"),
            *_ways_off(chase, piece, side),
        )
        yield Prompt(f"raid-{seat}", seat, piece.id, "Your boarders", Choice(choices), STORM)


def check_boarding(chase: Chase, order: Order) -> None:
    options, piece = chase.options, chase.units[order.prompt.unit]
    assert isinstance(order.prompt.input, Choice)
    offered = [option.value for option in order.prompt.input.options]
    for pick in order.picks:
        verb, _, name = pick.partition(":")
        other = chase.units.get(name)
        if pick in offered:
            continue
        afar = other and other is not piece and other.type in options.vehicles and not other.gone
        if not (other and afar and verb in ("climb", "grapple")):
            raise BadInput(unknown("option", pick, offered))
        if within(apart := gap(options, piece, other), options.contact):
            raise BadInput(unknown("option", pick, offered))
        reason = f"{other.name} is {apart:.1f} m away, and must be within {options.contact:g}."
        raise Illegal(reason, CLIMB_ON)


def obey(chase: Chase, ctx: Context, piece: Piece, order: Order) -> None:
    """Carry out the order of a piece's own fighters, or of those who have boarded it."""
    party, parties = party_of(chase, piece, order.prompt), dict[str, list[Figure]]()
    picks = order.picks if order.prompt.kind == "board" else [order.choice] * len(party)
    for figure, pick in zip(party, picks, strict=False):
        parties.setdefault(pick, []).append(figure)
    for pick, figures in parties.items():
        verb, _, name = pick.partition(":")
        if verb in (STORM, FIGHT):
            raid(ctx, chase.options, piece, figures, storm=verb == STORM)
        elif verb == DISMOUNT:
            for figure in figures:
                _step_off(chase, ctx, piece, figure)
        elif name and not chase.units[name].gone:
            _board(chase, ctx, piece, figures, chase.units[name], grapple=verb == "grapple")
    reckon(ctx, chase.options, piece)


def _board(
    chase: Chase, ctx: Context, piece: Piece, party: Sequence[Figure], other: Piece, grapple: bool
) -> None:
    options, walked = chase.options, on_foot(chase.options, piece)
    if not grapple:
        ctx.emit(WALKS_ON if walked else CLIMB_ON, piece, target=other, count=len(party))
    arrived = []
    for figure in party:
        side, seat = figure.side or piece.side, figure.seat or piece.seat
        boarder = structs.replace(
            figure, side=side, seat=seat, name=piece.name if walked else figure.name
        )
        boarder.hold = "grappling" if grapple else "riding"
        boarder.acted |= walked and piece.speed > 0
        figure.acted = True
        if side == other.side:
            boarder.side, boarder.seat, boarder.hold, boarder.acted = "", "", "inside", True
        elif grapple and not force(ctx, options, other, boarder, GRAPPLE):
            continue
        if walked:
            piece.gone = f"{ABOARD} {other.name}"
        else:
            piece.crew = [each for each in piece.crew if each is not figure]
        other.crew.append(boarder)
        arrived.append(boarder)
    reckon(ctx, options, other)
    raid(ctx, options, other, arrived, storm=True)


def _step_off(
    chase: Chase, ctx: Context, piece: Piece, figure: Figure, rule: Rule = STEP_OFF
) -> None:
    options = chase.options
    piece.crew = [each for each in piece.crew if each is not figure]
    room = (options.kinds[piece.type].size + options.creatures[figure.type].size) / 2 + 1
    x, y = offset(piece.x, piece.y, piece.heading + 90 + 50 * len(piece.crew), room)
    x, y = (x, y) if on_table(chase, x, y) else (piece.x, piece.y)
    side, seat = figure.side or piece.side, figure.seat or piece.seat
    # One who climbed aboard on their own two feet has a piece waiting for them.
    waiting = (p for p in chase.units.values() if (p.gone or "").startswith(ABOARD))
    walker = next((p for p in waiting if (p.name, p.type) == (figure.name, figure.type)), None)
    if walker is None and len(chase.units) >= UNITS:
        return
    placed = Placement(type=figure.type, name=figure.name, seat=seat, points=0)
    walker = walker or enlist(chase, placed, "Boarder" if figure.side else f"{piece.name} fighter")
    walker.x, walker.y, walker.heading, walker.speed = x, y, piece.heading, 0.0
    walker.side, walker.seat, walker.gone, walker.trail = side, seat, None, []
    walker.height = max(0.0, piece.height)
    walker.falling = walker.height > 0 and not options.creatures[figure.type].fly
    walker.crew = [Figure(type=figure.type, weapon=figure.weapon, wounds=figure.wounds, acted=True)]
    ctx.emit(rule, walker, vehicle=piece)


def throw_riders(chase: Chase, ctx: Context, piece: Piece) -> None:
    for figure in intruders(chase.options, piece):
        if figure.hold == "riding":
            _step_off(chase, ctx, piece, figure, THROWN)


def count_the_missing(chase: Chase, ctx: Context) -> None:
    """A creature that climbed aboard is lost when no fit figure on the table stands for it."""
    walkers = [piece for piece in chase.units.values() if (piece.gone or "").startswith(ABOARD)]
    for walker in walkers:
        hosts = [p for p in chase.units.values() if not p.gone or p.gone == ESCAPED]
        figures = [f for host in hosts for f in host.crew if fit(chase.options, f)]
        if all((f.name, f.type) != (walker.name, walker.type) for f in figures):
            vehicle = (walker.gone or "").removeprefix(f"{ABOARD} ")
            walker.gone = "out of the fight"
            ctx.emit(LOST_ABOARD, walker, vehicle=vehicle)


def abandon(chase: Chase, ctx: Context, piece: Piece) -> None:
    """Set down the survivors of a lost vehicle who still have a part to play."""
    ashore = surface_at(chase, piece.x, piece.y) == "land"
    for figure in list(piece.crew):
        plays_on = figure.name or (ashore and figure.post == "fighter")
        if plays_on and fit(chase.options, figure) and (figure.seat or piece.seat):
            _step_off(chase, ctx, piece, figure)
