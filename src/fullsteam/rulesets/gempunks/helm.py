"""A driver's other orders: the change of mode, and what the crew is to do."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, unknown
from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.rulesets.gempunks.blocks import STOPPED
from fullsteam.rulesets.gempunks.crew import STANDING_ORDERS, company, intruders
from fullsteam.rulesets.gempunks.damage import reckon
from fullsteam.rulesets.gempunks.loads import overloaded
from fullsteam.rulesets.gempunks.modes import (
    CHANGE,
    HALT,
    MEDIA,
    current,
    hovers,
    ladder,
    pace,
    title,
    working,
)
from fullsteam.rulesets.gempunks.movement import under_control
from fullsteam.rulesets.gempunks.sinking import leak
from fullsteam.rulesets.gempunks.state import Chase, Orders, Piece
from fullsteam.rulesets.gempunks.terrain import surface_at

ORDERS: Final[dict[Orders, str]] = {
    "posts": "All hands to their posts",
    "pump": "All hands to lighten the load",
    "fight": "All hands to arms",
}


def mode_prompt(chase: Chase, piece: Piece) -> Prompt | None:
    kind = chase.options.vehicles.get(piece.type)
    if kind is None or piece.falling or not under_control(chase, piece):
        return None
    scale = pace(chase.options, piece)
    labels = {STOPPED: title(STOPPED)} | {
        mode.name: f"{title(mode.name)}: {mode.least * scale:g} to {mode.most * scale:g} m, "
        f"radius {mode.radius:g}"
        for mode in working(chase.options, piece)
    }
    rung = ladder(kind).index(piece.mode)
    near = [name for name in ladder(kind)[max(0, rung - 1) : rung + 2] if name in labels]
    choices = [Option(name, labels[name]) for name in near if not _bar(chase, piece, name)]
    mode = current(kind, piece)
    can_rest = mode is not None and not mode.least  # Then there is no point in stopping.
    if all(each.value == piece.mode or (each.value == STOPPED and can_rest) for each in choices):
        return None
    wanted = Choice(tuple(reversed(choices)), open=True)
    return Prompt("mode", piece.seat, piece.id, "Mode for next turn", wanted, piece.mode, True)


def _bar(chase: Chase, piece: Piece, name: str) -> Illegal | None:
    """Why a vehicle cannot take up a mode where it is."""
    kind = chase.options.vehicles[piece.type]
    if name == piece.mode:
        return None
    if name == STOPPED:
        stalls = piece.height > 0 and not hovers(kind)
        return Illegal(f"{piece.name} cannot hover.", HALT) if stalls else None
    mode = next(mode for mode in kind.modes if mode.name == name)
    if place := mode.out_of_place(piece.height, surface_at(chase, piece.x, piece.y)):
        return Illegal(f"{piece.name} must be {place} to go to {title(name)}.", MEDIA)
    return None


def check_mode(chase: Chase, piece: Piece, name: str) -> None:
    rungs = ladder(chase.options.vehicles[piece.type])
    if name not in rungs:
        raise BadInput(unknown("mode", name, rungs))
    if not _has(chase, piece, name):
        raise BadInput(f"{piece.name} has lost its {title(name)} mode.")
    if abs(rungs.index(name) - rungs.index(piece.mode)) > 1:
        raise Illegal(f"{title(name)} is more than one step from {title(piece.mode)}.", CHANGE)
    if refused := _bar(chase, piece, name):
        raise refused


def _has(chase: Chase, piece: Piece, name: str) -> bool:
    return name == STOPPED or any(mode.name == name for mode in working(chase.options, piece))


def change_mode(chase: Chase, ctx: Context, piece: Piece, name: str) -> None:
    """Carry out an order, unless a guard's shot has since left nobody to do so."""
    if name != piece.mode and under_control(chase, piece):
        ctx.emit(CHANGE, piece, was=title(piece.mode), mode=title(name))
        piece.mode = name
        reckon(ctx, chase.options, piece)


def orders_prompt(chase: Chase, piece: Piece) -> Prompt | None:
    """Asked only when there is something for the crew to do but keep to their posts."""
    options = chase.options
    if piece.type not in options.vehicles or piece.wrecked:
        return None
    heavy = piece.water or leak(options, piece) or (piece.cargo and overloaded(options, piece))
    deckhands = company(options, piece, "deckhand")
    boarded = bool(intruders(options, piece))
    useful: dict[Orders, object] = {
        "posts": True,
        "pump": heavy and company(options, piece, "deckhand", "fighter", "passenger"),
        "fight": deckhands and (boarded or any(figure.weapon for figure in deckhands)),
    }
    choices = [Option(o, words) for o, words in ORDERS.items() if useful[o] or o == piece.orders]
    if len(choices) < 2:
        return None
    wanted, calm = Choice(tuple(choices)), not (heavy or boarded)
    return Prompt("crew", piece.seat, piece.id, "Standing orders", wanted, piece.orders, calm)


def give_orders(ctx: Context, piece: Piece, answer: str) -> None:
    for orders, words in ORDERS.items():
        if orders == answer != piece.orders:
            piece.orders = orders
            ctx.emit(STANDING_ORDERS, piece, orders=words.lower())
