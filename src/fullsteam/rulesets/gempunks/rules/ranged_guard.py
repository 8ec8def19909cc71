"""Ranged Guard, which Mounting Weapons takes from the core rules: a gunner waits for the enemy."""

from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import in_arc
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import mounting_weapons, shooting

CHAPTER = Chapter("gempunks", "Ranged Guard")

Watch = tuple[Piece, Battery]

GUARD = CHAPTER.rule(
    "source",
    "gunnery.ranged-guard",
    "With a standard action, the gunner of a mounted weapon that is not Heavy can guard a cone of "
    "{mounts.guard_arc} degrees, and shoot at what moves or acts in it.",
    says="{unit} stands guard with the {weapon}, watching {bearing:.0f}°",
)


def may_guard(battery: Battery) -> bool:
    return battery.mount is not None and not battery.weapon.heavy


def check_guard(battery: Battery, cone: float) -> None:
    """`cone` is the middle of what is to be watched, from the bow."""
    weapon = battery.weapon
    if weapon.heavy:
        raise Illegal(f"The {weapon.title} is Heavy, and cannot stand guard.", GUARD)
    if not in_arc(battery.facing, battery.arc, cone):
        reason = f"That cone is outside the arc of the {weapon.title}."
        raise Illegal(reason, mounting_weapons.CLASSES)


def stand_guard(ctx: Context, piece: Piece, battery: Battery, cone: float) -> None:
    assert battery.mount is not None
    battery.mount.guard = cone
    for figure in battery.figures:
        figure.acted = figure.port = True
    ctx.emit(GUARD, piece, weapon=battery.title, bearing=(piece.heading + cone) % 360)


SPRUNG = CHAPTER.rule(
    "house",
    "gunnery.guard-shot",
    "A guard takes one shot before the gunner's next turn, at the most telling mark on the first "
    "enemy to move or act in the cone that it could harm.",
    says="{target} stirs in the cone that {unit} is guarding",
)


class WhichMark(NamedTuple):
    """The dilemma of a guard: the shots that it could take, by the keys of their marks."""

    chase: Chase
    shots: dict[str, Shot]


def watches(chase: Chase, piece: Piece) -> list[Watch]:
    """The guns of the enemies who are on guard."""
    if piece.wrecked:
        return []
    watchers = [foe for foe in chase.foes_of(piece) if foe.on_guard]
    return [(foe, battery) for foe in watchers for battery in shooting.mounted(chase.options, foe)]


def spring(chase: Chase, ctx: Context, piece: Piece, watching: list[Watch]) -> None:
    """Let each guard that covers the piece, where it now is, take its shot."""
    options = chase.options
    for watcher, battery in watching:
        mount, size = battery.mount, options.kinds[piece.type].size
        if mount is None or mount.guard is None or piece.gone:
            continue
        cone, width = watcher.heading + mount.guard, options.mounts.guard_arc
        if not mounting_weapons.bears(watcher.x, watcher.y, cone, width, piece, size):
            continue
        if shooting.bar_to_target(chase, watcher, battery, piece):
            continue
        aimed = shooting.shots_at(chase, watcher, battery, piece)
        shots = {shot.mark.key: shot._replace(on_guard=True) for shot in aimed}
        if shots and ctx.suggest and (mark := ctx.suggest(WhichMark(chase, shots))):
            mount.guard = None
            ctx.emit(SPRUNG, watcher, target=piece)
            # The action was spent in standing guard, which may have been last round.
            acted = battery.figures[0].acted
            shooting.fire(ctx, options, shots[mark])
            battery.figures[0].acted = acted
