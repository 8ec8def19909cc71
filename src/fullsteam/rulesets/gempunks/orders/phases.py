"""The round as steps: initiative once, and then each piece in its turn moves and acts."""

from collections.abc import Callable, Sequence
from functools import partial

from fullsteam.engine.context import Context
from fullsteam.engine.phases import Phase, Turn
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.rulesets.gempunks.model.people import on_foot
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.orders import (
    boarders,
    changing_mode,
    firing,
    moving,
    posts,
    standing_orders,
)
from fullsteam.rulesets.gempunks.rules import (
    crew,
    hand_to_hand,
    movement,
    ranged_guard,
    rounds,
    victory,
)

Fire = Callable[[Chase, Context, Piece, Order], None]


def kind_of(prompt: Prompt) -> str:
    """`move`, `crew`, `mode`, `fire`, `board`, `raid`, `post` or `rescue`, without what follows."""
    return prompt.kind.partition("-")[0]


def _given(orders: Sequence[Order], kind: str) -> list[Order]:
    return [order for order in orders if kind_of(order.prompt) == kind]


def _roll_initiative(chase: Chase, orders: Sequence[Order], ctx: Context) -> str:
    rounds.roll_initiative(chase, ctx)
    return "move"


def _ask_to_move(chase: Chase) -> list[Prompt]:
    if not chase.queue:
        return []
    piece = chase.up_next
    return [*moving.prompts(chase, piece), *standing_orders.prompts(chase.options, piece)]


def _move(chase: Chase, orders: Sequence[Order], ctx: Context) -> None:
    """With nobody left in the queue, this is the step that ends the round."""
    if not chase.queue:
        return
    piece = chase.up_next
    rounds.begin_turn(piece)
    for order in _given(orders, "crew"):
        crew.give_orders(ctx, piece, order.choice)
    ctx.begin_action()
    movement.move(chase, ctx, piece, next((order.path for order in _given(orders, "move")), None))


def _ask_to_act(chase: Chase) -> list[Prompt]:
    askers = changing_mode.prompts, firing.prompts, boarders.prompts, posts.prompts
    return [prompt for asks in askers for prompt in asks(chase, chase.up_next)]


def act(fire: Fire, chase: Chase, orders: Sequence[Order], ctx: Context) -> str:
    piece = chase.units[chase.queue.pop(0)]
    mode, boards, shots = piece.mode, _given(orders, "board"), _given(orders, "fire")
    if any(order.choice not in (boarders.STAY, firing.HOLD) for order in boards + shots):
        ranged_guard.spring(chase, ctx, piece, ranged_guard.watches(chase, piece))
    for order in boards:
        if not piece.gone:
            boarders.obey(chase, ctx, piece, order)
    for order in shots:
        fire(chase, ctx, piece, order)
    if not piece.gone and not on_foot(chase.options, piece):
        # The change comes after the shots, so that they are made at the odds that were shown.
        for order in _given(orders, "mode"):
            if piece.mode == mode:
                ctx.begin_action()
                movement.change_mode(ctx, chase.options, piece, order.choice)
        hand_to_hand.repel(ctx, chase.options, piece)
        for order in _given(orders, "raid"):
            boarders.obey(chase, ctx, piece, order)
        for order in _given(orders, "post") + _given(orders, "rescue"):
            posts.obey(chase, ctx, piece, order)
        rounds.upkeep(chase, ctx, piece)
    return "move"


TURN: Turn[Chase] = Turn(
    [
        Phase("initiative", "Initiative", _roll_initiative, when=lambda chase: chase.turn == 1),
        Phase("move", "moves", _move, asks=_ask_to_move, opens=rounds.begin),
        Phase(
            "act",
            "acts",
            partial(act, firing.obey),
            asks=_ask_to_act,
            when=lambda chase: chase.queue,
        ),
    ],
    is_over=lambda chase, _: bool(victory.ending(chase)),
    outcome=victory.outcome,
    announce=victory.announce,
)


def apply(chase: Chase, orders: Sequence[Order], ctx: Context, turn: Turn[Chase] = TURN) -> None:
    """A step of the TURN, and what follows from any step."""
    pieces = chase.in_play()
    turn.apply(chase, orders, ctx)
    rounds.aftermath(chase, ctx, pieces)
    skip_the_gone(chase)


def skip_the_gone(chase: Chase) -> None:
    if chase.phase == "act" and (not chase.queue or chase.up_next.gone):
        chase.phase = "move"
    units = chase.units
    chase.queue = [name for name in chase.queue if not units[name].gone]


def check(chase: Chase, order: Order, pending: Sequence[Order]) -> None:
    piece = chase.units[order.prompt.unit]
    match kind_of(order.prompt):
        case "move":
            moving.check(chase, piece, order.path)
        case "mode":
            changing_mode.check(chase, piece, order.choice)
        case "fire":
            firing.check(chase, piece, order)
        case "board":
            boarders.check(chase, piece, order)
