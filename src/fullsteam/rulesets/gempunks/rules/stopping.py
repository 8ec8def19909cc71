"""Our rulings on Movement: standing still, and what a vehicle does when it loses its mode."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.modes import medium_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import FLYING, STOPPED, Vehicle
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules import vehicle_list

CHAPTER = Chapter("gempunks", "Stopping")

HALT = CHAPTER.rule(
    "ruling",
    "modes.stopped",
    "Stopped is one step below the slowest mode. A flier with a mode that can stand still hovers; "
    "any other falls if it stops.",
)
STALLS = HALT.saying("{unit} cannot stay in the air", kind="fault")


def bar_to_stopping(kind: Vehicle, piece: Piece) -> Illegal | None:
    if piece.height > 0 and not kind.hovers:
        return Illegal(f"{piece.name} cannot hover.", HALT)
    return None


def step_down(options: Options, piece: Piece, steps: int = 1) -> None:
    """Drop so many of the modes that it could use where it is, as far as Stopped."""
    ladder = options.vehicles[piece.type].ladder
    modes = vehicle_list.modes_left(options, piece)
    usable = [mode.name for mode in modes if mode.suits(piece.height)]
    below = [STOPPED, *[name for name in ladder[: ladder.index(piece.mode)] if name in usable]]
    piece.mode = below[max(0, len(below) - steps)]


def fall_unless_held_up(ctx: Context, kind: Vehicle, piece: Piece) -> None:
    if piece.height > 0 and not piece.falling:
        held_up = kind.hovers if piece.mode == STOPPED else medium_of(kind, piece) in FLYING
        if not held_up:
            ctx.emit(STALLS, piece)
        piece.falling = not held_up or vehicle_list.generator_lost(kind, piece)


LOST_MODE = CHAPTER.rule(
    "ruling",
    "modes.lost-mode",
    "A vehicle leaves a mode as soon as it loses it, and is Stopped if it has none left. An "
    "Ornithopter that loses Slow goes to Fast, and can neither take off nor land.",
    says="{unit} is forced from {was} to {mode}",
    kind="fault",
)


def leave_lost_mode(ctx: Context, options: Options, piece: Piece) -> None:
    was, modes = piece.mode, vehicle_list.modes_left(options, piece)
    if was == STOPPED or any(mode.name == was for mode in modes):
        return
    in_use = medium_of(options.vehicles[piece.type], piece)
    alike = [mode.name for mode in modes if mode.medium == in_use]
    step_down(options, piece)
    if alike and piece.mode not in alike:
        piece.mode = alike[0]
    ctx.emit(LOST_MODE, piece, was=was.title(), mode=piece.mode.title())
