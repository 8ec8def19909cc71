"""With miniatures, the players measure a shot: this asks them, and only what makes a difference."""

from collections.abc import Iterator
from typing import Final

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import as_text
from fullsteam.rulesets.gempunks.model.people import acting_for
from fullsteam.rulesets.gempunks.model.shots import Battery, Mark, Shot, View
from fullsteam.rulesets.gempunks.model.stat_blocks import FACES
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.model.table import on_the_tape
from fullsteam.rulesets.gempunks.rules import (
    attacking_components,
    attacking_main_body,
    attacking_vehicles,
    range_and_cover,
)

CHAPTER = Chapter("gempunks", "With miniatures")

MEASURING = CHAPTER.rule(
    "house",
    "miniatures.measuring",
    "With miniatures, the players judge range, arc, sight and contact. A shot is taken to be at the "
    "end of its range band, and with no vehicle in between. The speeds in a crash are given to the "
    "nearest quarter of their modes' spreads, and its angle to the nearest 45 degrees.",
)
SQUARE_ON: Final[View] = dict.fromkeys(FACES, 1.0)
GLANCING: Final[View] = dict.fromkeys(FACES, 0.01)


def _bands(chase: Chase, battery: Battery) -> list[float]:
    weapon = battery.weapon
    return [far for far in weapon.ranges if far >= weapon.least] or [chase.options.contact]


def at_best(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> Iterator[Shot]:
    """A shot at each mark that could be worth one, square on and in the first range."""
    for mark in attacking_vehicles.marks(chase.options, target, SQUARE_ON):
        futile = attacking_main_body.is_futile(battery.weapon, mark)
        if not futile and attacking_vehicles.hostile(piece, target, mark):
            yield Shot(piece, battery, target, mark, _bands(chase, battery)[0])


def measured(chase: Chase, ctx: Context, shot: Shot) -> Shot:
    """The same shot, as it really lies."""
    lies, shots, labels = _lies(chase, shot), {}, {}
    for far in _bands(chase, shot.battery):
        for number, (how, mark) in enumerate(lies.items()):
            key = f"{far:g}-{number}"
            shots[key] = structs.replace(shot, distance=far, mark=mark)
            labels[key] = f"Within {on_the_tape(chase, far)}" + f", {how}" * (len(lies) > 1)
    # Bands that give the same odds need not be told apart: the last of them stands for all.
    gunner = shot.battery.figures[0]
    odds = {key: range_and_cover.needs_of(chase.options, s, gunner) for key, s in shots.items()}
    distinct = {(key.rpartition("-")[2], odds[key]): key for key in shots}
    answers = {key: labels[key] for key in distinct.values()}
    at = as_text(f"{shot.battery.title} at {attacking_vehicles.named(shot.target, shot.mark)}")
    question = MEASURING.saying(f"{{unit}} fires the {at}. How does the shot lie?")
    return shots[
        ctx.ask(
            question,
            acting_for(shot.shooter, shot.battery.figures[0]),
            answers,
            next(iter(answers)),
        )
    ]


def _lies(chase: Chase, shot: Shot) -> dict[str, Mark]:
    """Each way that a mark might be presented, where that changes the shot."""
    options, part = chase.options, shot.mark.part
    views = {
        f"square on to its {' or '.join(part.sides)}" if part else "from level or above": SQUARE_ON,
        f"over {options.glancing:g}° off square": GLANCING,
    }
    if part and len(part.sides) > 3:
        views = {"square on": SQUARE_ON, f"over {options.glancing:g}° off square": GLANCING}
    if shot.target.height > shot.shooter.height:
        views["from below"] = attacking_components.view_from(0, 0, -1)
    found: dict[str, Mark] = {}
    for how, view in views.items():
        marks = {mark.key: mark for mark in attacking_vehicles.marks(options, shot.target, view)}
        mark = marks.get(shot.mark.key) or marks.get(f"{shot.mark.key}-through")
        if mark and not mark.hidden and mark not in found.values():
            found[how] = mark
    return found
