"""The round, from the core rules: initiative, and what happens by itself in each turn."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.deployment import bring_on
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Unit
from fullsteam.engine.throws import D6, Sum
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.people import creature_of, driver_of, on_foot
from fullsteam.rulesets.gempunks.model.state import FLED, Chase, Piece
from fullsteam.rulesets.gempunks.rules import (
    beasts,
    boarding,
    crew,
    falling,
    health,
    sinking,
    vehicle_list,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import CORE

CHAPTER = Chapter("gempunks", "The round")

INITIATIVE = CHAPTER.rule(
    "source",
    "round.initiative",
    "A round is 15 seconds. Each player rolls a d6 for initiative, and each character adds their "
    "Agility. A turn is a standard action and a move action; the first may be traded for another move."
    + CORE,
    says="Initiative for {seat}: {dice}",
)
TURNS = CHAPTER.rule(
    "ruling",
    "round.turns",
    "Initiative is rolled once. A vehicle goes at its driver's initiative, and ties go in the order "
    "of the scenario. It moves, boards, shoots and changes mode; then come the pumps, the deckhands "
    "and the check of its load.",
    says="The order of play is {pieces}",
)


def roll_initiative(chase: Chase, ctx: Context) -> None:
    for seat, side in chase.scenario.seats().items():
        name = chase.scenario.side(side).title if seat == side else capitalised(seat)
        player = Unit(id=f"seat {seat}", name=name, type="player", side=side, seat=seat)
        chase.initiative[seat] = ctx.roll(Sum(1, D6), INITIATIVE, player)
        ctx.emit(INITIATIVE, seat=name)
    line_up(chase)
    if chase.queue:
        ctx.emit(TURNS, pieces=[chase.units[name] for name in chase.queue])


def line_up(chase: Chase) -> None:
    def initiative(piece: Piece) -> int:
        leader = piece.crew[0] if on_foot(chase.options, piece) else driver_of(chase.options, piece)
        agility = creature_of(chase.options, leader).agility if leader else 0
        seat = (leader.player if leader else "") or piece.seat
        return chase.initiative.get(seat, 0) + agility

    chase.queue = [piece.id for piece in sorted(chase.in_play(), key=initiative, reverse=True)]


ARRIVES = CHAPTER.rule(
    "house",
    "round.reinforcements",
    "A reinforcement comes on where the scenario puts it, as its round begins or when the game "
    "master says. Until then its enemies know of it only if an objective names it.",
    says="{unit} arrives",
    headline="{unit} arrives!",
)


def begin(chase: Chase, ctx: Context) -> None:
    bring_on(chase, ctx, ARRIVES)
    rest(chase)
    line_up(chase)


def rest(chase: Chase) -> None:
    """Give everyone their actions back for a new round."""
    for piece in chase.in_play():
        piece.plunged = False
        for figure in piece.crew:
            figure.acted = False
            figure.attacks_made = ()


def begin_turn(piece: Piece) -> None:
    """Guards and open ports last until a piece's next turn."""
    for mount in piece.mounts:
        mount.guard = None
    for figure in piece.crew:
        figure.port = False


def upkeep(chase: Chase, ctx: Context, piece: Piece) -> None:
    """The end of a vehicle's turn."""
    options = chase.options
    ctx.begin_action()
    for mount in piece.mounts:
        mount.reloading = max(0, mount.reloading - 1)
    if piece.wrecked:
        health.coast(ctx, options, piece)
    else:
        crew.leak_and_pump(ctx, options, piece)
        crew.work_the_deck(ctx, options, piece)
        crew.relieve(ctx, options, piece)
        health.reckon(ctx, options, piece)
    if not piece.gone:
        vehicle_list.cool(ctx, options, piece)
        sinking.check_load(chase, ctx, piece)


def aftermath(chase: Chase, ctx: Context, pieces: Sequence[Piece]) -> None:
    """What follows any step for the pieces that began it: they fall, and lost ones are abandoned."""
    for piece in pieces:
        if piece.held_by:
            beasts.loosen_grip(chase, ctx, piece)
        if piece.falling:
            falling.plunge(ctx, chase.options, piece, table.ground_under(chase, piece))
        if piece.gone and piece.is_lost and piece.gone != FLED:
            boarding.abandon(chase, ctx, piece)
    boarding.count_the_missing(chase, ctx)
