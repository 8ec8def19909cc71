"""The round: whose turn it is, what they are asked, and what happens by itself."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome, Unit
from fullsteam.engine.throws import D6, Sum
from fullsteam.rulesets.gempunks import aiming, boarding, helm, movement, victory
from fullsteam.rulesets.gempunks.crew import driver, on_foot, relieve
from fullsteam.rulesets.gempunks.damage import reckon
from fullsteam.rulesets.gempunks.falling import plunge
from fullsteam.rulesets.gempunks.guard import spring, watches
from fullsteam.rulesets.gempunks.hijacking import repel
from fullsteam.rulesets.gempunks.modes import work_the_deck
from fullsteam.rulesets.gempunks.sinking import bail, coast, sink
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.terrain import ground_under

ROUND = Chapter("gempunks.round", "The round")
INITIATIVE = ROUND.rule(
    "source",
    "initiative",
    "A round is 15 seconds. Each player rolls a d6 for initiative, and each character adds their "
    "Agility. A turn is a standard action and a move action; the first may be traded for another move.",
    says="Initiative for {seat}: {dice}",
)
TURNS = ROUND.rule(
    "ruling",
    "turns",
    "Initiative is rolled once. A vehicle goes at its driver's initiative, and ties go in the order "
    "of the scenario. It moves, boards, shoots and changes mode; then come the pumps, the deckhands "
    "and the check of its load.",
    says="The order of play is {pieces}",
)


def prompts(chase: Chase) -> Sequence[Prompt] | Outcome:
    if chase.phase == "over":
        return victory.outcome(chase)
    if chase.phase == "initiative" or not chase.queue:
        return ()
    piece = chase.units[chase.queue[0]]
    if chase.phase == "move":
        asked = [movement.move_prompt(chase, piece), helm.orders_prompt(chase, piece)]
    else:
        asked = [helm.mode_prompt(chase, piece), *aiming.fire_prompts(chase, piece)]
        asked += boarding.boarding_prompts(chase, piece)
    return [prompt for prompt in asked if prompt]


def check(chase: Chase, order: Order, pending: Sequence[Order]) -> None:
    piece = chase.units[order.prompt.unit]
    match order.prompt.kind.partition("-")[0]:
        case "move":
            movement.check_move(chase, piece, order.path)
        case "mode":
            helm.check_mode(chase, piece, order.choice)
        case "fire":
            aiming.check_fire(chase, order)
        case "board":
            boarding.check_boarding(chase, order)


def apply(chase: Chase, orders: Sequence[Order], ctx: Context) -> None:
    before = chase.in_play()
    if chase.phase == "initiative":
        _roll_initiative(chase, ctx)
    elif not chase.queue:
        _end_round(chase, ctx)
    elif chase.phase == "move":
        _move(chase, ctx, chase.units[chase.queue[0]], orders)
        chase.phase = "act"
    else:
        _act(chase, ctx, chase.units[chase.queue.pop(0)], orders)
        chase.phase = "move"
    for piece in before:
        if piece.falling:
            plunge(ctx, chase.options, piece, ground_under(chase, piece))
        if piece.gone and victory.is_lost(piece) and piece.gone != victory.FLED:
            boarding.abandon(chase, ctx, piece)
    boarding.count_the_missing(chase, ctx)
    skip_the_gone(chase)


def skip_the_gone(chase: Chase) -> None:
    if chase.phase == "act" and (not chase.queue or chase.units[chase.queue[0]].gone):
        chase.phase = "move"
    chase.queue = [name for name in chase.queue if not chase.units[name].gone]


def _roll_initiative(chase: Chase, ctx: Context) -> None:
    for seat, side in chase.scenario.seats().items():
        name = chase.scenario.side(side).title if seat == side else seat
        player = Unit(id=f"seat {seat}", name=name, type="player", side=side, seat=seat)
        chase.initiative[seat] = ctx.roll(Sum(1, D6), INITIATIVE, player)
        ctx.emit(INITIATIVE, seat=name)
    _line_up(chase)
    ctx.emit(TURNS, pieces=[chase.units[name] for name in chase.queue])


def _line_up(chase: Chase) -> None:
    def initiative(piece: Piece) -> int:
        leader = piece.crew[0] if on_foot(chase.options, piece) else driver(chase.options, piece)
        agility = chase.options.creatures[leader.type].agility if leader else 0
        return chase.initiative.get(piece.seat, 0) + agility

    chase.queue = [piece.id for piece in sorted(chase.in_play(), key=initiative, reverse=True)]
    chase.phase = "move"


def _move(chase: Chase, ctx: Context, piece: Piece, orders: Sequence[Order]) -> None:
    for mount in piece.mounts:
        mount.guard = None
    for figure in piece.crew:
        figure.port = False
    given = {order.prompt.kind: order for order in orders}
    if "crew" in given:
        helm.give_orders(ctx, piece, given["crew"].choice)
    movement.move(chase, ctx, piece, given["move"].path if "move" in given else None)


def _act(chase: Chase, ctx: Context, piece: Piece, orders: Sequence[Order]) -> None:
    def given(kind: str) -> list[Order]:
        return [order for order in orders if order.prompt.kind.partition("-")[0] == kind]

    was = piece.mode
    chosen = {order.choice for order in given("fire") + given("board")}
    if chosen - {aiming.HOLD, boarding.STAY}:
        spring(chase, ctx, piece, watches(chase, piece))
    for order in given("board") if not piece.gone else ():
        boarding.obey(chase, ctx, piece, order)
    for order in given("fire"):
        aiming.open_fire(chase, ctx, piece, order)
    if piece.gone or on_foot(chase.options, piece):
        return
    # The change comes after the shots, so that they are made at the odds that were shown.
    for order in given("mode") if piece.mode == was else ():
        helm.change_mode(chase, ctx, piece, order.choice)
    repel(ctx, chase.options, piece)
    for order in given("raid"):
        boarding.obey(chase, ctx, piece, order)
    upkeep(chase, ctx, piece)


def upkeep(chase: Chase, ctx: Context, piece: Piece) -> None:
    """The end of a vehicle's turn."""
    options = chase.options
    for mount in piece.mounts:
        mount.reloading = max(0, mount.reloading - 1)
    if piece.wrecked:
        coast(ctx, options, piece)
    else:
        bail(ctx, options, piece)
        work_the_deck(ctx, options, piece)
        relieve(ctx, options, piece)
        reckon(ctx, options, piece)
    if not piece.gone:
        sink(ctx, options, piece, chase.scenario.depth, ground_under(chase, piece))


def rest(chase: Chase) -> None:
    """Give everyone their actions back for a new round."""
    for piece in chase.in_play():
        piece.plunged = False
        for figure in piece.crew:
            figure.acted = False


def _end_round(chase: Chase, ctx: Context) -> None:
    if victory.is_over(chase):
        chase.phase = "over"
        victory.announce(chase, ctx)
    else:
        chase.turn += 1
        rest(chase)
        _line_up(chase)
