"""Makes a force larger or smaller, by the rule set's own checks of where a unit may stand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from math import ceil, hypot
from typing import Final

from msgspec import structs

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import Point, offset
from fullsteam.engine.scenario import Placement
from fullsteam.files.document import Document
from fullsteam.files.reader import Reader
from fullsteam.files.scenarios import Game

SPACING: Final = 1.25  # Times a unit's size, from centre to centre.
RINGS: Final = 40


def force(game: Game, side: str | None, kind: str | None = None) -> list[Placement]:
    """A side's placements, or those of one type. The side None has what the rules run."""
    seats = game.scenario.seats()
    return [
        unit
        for unit in game.scenario.units
        if (unit.side or seats.get(unit.seat)) == side and kind in (None, unit.type)
    ]


def resized(game: Game, side: str | None, kind: str, count: int) -> Game:
    """`game` with so many of one type on one side.

    The last listed are taken away first, but those with an id last of all, since objectives may
    name them. New ones copy the old in turn, and stand as nearly abreast of them as there is room.
    Where the rules refuse copies, as of an engineer or a passenger, they are plain ones instead.
    """
    units, old = list(game.scenario.units), force(game, side, kind)
    if len(units) - len(old) + count > limits.UNITS:
        raise BadInput(f"that is past the limit of {limits.UNITS:,} units.")
    if count <= len(old):
        spare = {id(unit) for unit in sorted(old, key=lambda unit: unit.id is None)[count:]}
        return _with_units(game, [unit for unit in units if id(unit) not in spare])
    if old:
        with suppress(BadInput):
            copies = [structs.replace(unit, id=None, name="") for unit in old]
            return _reinforced(game, copies, count - len(old))
    return _reinforced(game, [_stock(game, side, kind)], count - len(old))


def _with_units(game: Game, units: list[Placement]) -> Game:
    return replace(game, scenario=structs.replace(game.scenario, units=tuple(units)))


def _reinforced(game: Game, models: list[Placement], extra: int) -> Game:
    """Raises BadInput if the rules will not have so many more like these."""
    gap = SPACING * _size(game, models[0])
    taken = [(unit.x, unit.y) for unit in game.setup(Context()).in_play()]
    places = cycle([_places(game, model, gap, taken) for model in models])
    larger = _with_units(game, [*game.scenario.units, *(next(next(places)) for _ in range(extra))])
    larger.setup(Context())
    return larger


def _stock(game: Game, side: str | None, kind: str) -> Placement:
    """A plain unit of a type, posed like the side's last of that type, or else its last of all."""
    friends = [unit for unit in game.setup(Context()).in_play() if unit.side == (side or "")]
    if not friends:
        raise BadInput("that side has no unit for new ones to stand beside.")
    like = max(reversed(friends), key=lambda unit: unit.type == kind)
    pose = {"x": like.x, "y": like.y, "heading": like.heading}
    reader = Reader()
    keys = {"type": kind, "side": side, "seat": like.seat or None, **pose}
    placed = reader.read(keys, game.rules.placement)
    Document("a new unit", {}).refuse(reader.problems(game.options))
    return placed


def _size(game: Game, model: Placement) -> float:
    state = game.setup(Context())
    unit = game.rules.enlist(state, model)
    sizes = [max(t.width, t.length) for t in game.rules.scene(state).tokens if t.unit == unit.id]
    return max(sizes, default=game.scenario.width / 50)


def _places(game: Game, model: Placement, gap: float, taken: list[Point]) -> Iterator[Placement]:
    """Copies of `model` in free places, nearest first. Each is added to `taken`."""
    for ring in range(1, RINGS + 1):
        steps = 4 * ceil(1.5 * ring)
        turns = [360 * step / steps for step in range(steps)]
        for turn in sorted(turns, key=lambda turn: (abs(turn % 180 - 90), abs(turn - 180))):
            x, y = (round(n, 2) for n in offset(model.x, model.y, model.heading + turn, ring * gap))
            placed = structs.replace(model, x=x, y=y)
            crowded = any(hypot(x - at[0], y - at[1]) < gap / SPACING for at in taken)
            if not crowded and not any(game.scenario.misplaced(placed, game.options)):
                taken.append((x, y))
                yield placed
    raise BadInput(f"there is no room on the table for another {model.type}.")
