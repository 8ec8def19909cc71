"""The prompt `mode`: the mode for a vehicle's next move."""

from collections.abc import Iterator
from functools import lru_cache

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.prompts import Choice, Option, Prompt
from fullsteam.rulesets.gempunks.model.modes import pace_of, present_mode
from fullsteam.rulesets.gempunks.model.people import helm_seat
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED, Mode
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import crew, movement, vehicle_list


def prompts(chase: Chase, piece: Piece) -> Iterator[Prompt]:
    """Asked only when a change could make a difference."""
    options, kind = chase.options, chase.options.vehicles.get(piece.type)
    if kind is None or piece.falling or not crew.under_control(options, piece):
        return
    left = {mode.name: mode for mode in vehicle_list.modes_left(options, piece)}
    names = [n for n in [*reversed(left), STOPPED] if not movement.bar_to_mode(chase, piece, n)]
    present = present_mode(kind, piece)
    no_change = {piece.mode, STOPPED} if present and not present.least else {piece.mode}
    if not no_change.issuperset(names):
        pace = pace_of(options, piece)
        wanted = Choice(tuple([_option(left.get(name), pace) for name in names]), open=True)
        yield Prompt(
            "mode", helm_seat(options, piece), piece.id, "Mode for next turn", wanted, piece.mode
        )


@lru_cache(maxsize=256)  # Writing the figures costs more than all the rest.
def _option(mode: Mode | None, pace: float) -> Option:
    if mode is None:
        return Option(STOPPED, STOPPED.title())
    speeds = f"{mode.least * pace:g} to {mode.most * pace:g} m"
    return Option(mode.name, f"{mode.name.title()}: {speeds}, radius {mode.radius:g}")


def check(chase: Chase, piece: Piece, name: str) -> None:
    ladder = chase.options.vehicles[piece.type].ladder
    if name not in ladder:
        raise BadInput(unknown("mode", name, ladder))
    left = [mode.name for mode in vehicle_list.modes_left(chase.options, piece)]
    if name != STOPPED and name not in left:
        raise BadInput(f"{piece.name} has lost its {name.title()} mode.")
    if refusal := movement.bar_to_mode(chase, piece, name):
        raise refusal
