"""Ranged Guard: a gunner who waits for the enemy to stir."""

from fullsteam.engine.context import Context
from fullsteam.rulesets.gempunks.advice import worth
from fullsteam.rulesets.gempunks.gunnery import GUNNERY, fire
from fullsteam.rulesets.gempunks.mounts import bears
from fullsteam.rulesets.gempunks.shots import Battery
from fullsteam.rulesets.gempunks.sights import mounted, objection, shots_at
from fullsteam.rulesets.gempunks.state import Chase, Piece

GUARD = GUNNERY.rule(
    "source",
    "ranged-guard",
    "With a standard action, the gunner of a mounted weapon that is not Heavy can guard a cone of "
    "{mounts.guard_arc} degrees, and shoot at what moves or acts in it.",
    says="{unit} stands guard with the {weapon}, watching {bearing:.0f}°",
    reads=("mounts.guard_arc",),
)
SPRUNG = GUNNERY.rule(
    "house",
    "guard-shot",
    "A guard takes one shot before the gunner's next turn, at the most telling mark on the first "
    "enemy to move or act in the cone that it could harm.",
    says="{target} stirs in the cone that {unit} is guarding",
)

Watch = tuple[Piece, Battery]


def stand_guard(ctx: Context, piece: Piece, battery: Battery, cone: float) -> None:
    assert battery.mount is not None
    battery.mount.guard = cone
    for figure in battery.figures:
        figure.acted = figure.port = True
    ctx.emit(GUARD, piece, weapon=battery.title, bearing=(piece.heading + cone) % 360)


def watches(chase: Chase, piece: Piece) -> list[Watch]:
    """The enemy's guns that are on guard."""
    found: list[Watch] = []
    for other in chase.in_play() if not piece.wrecked else ():
        alert = any(mount.guard is not None for mount in other.mounts)
        if alert and other.side != piece.side and not other.wrecked:
            found += [(other, battery) for battery in mounted(chase.options, other)]
    return found


def spring(chase: Chase, ctx: Context, piece: Piece, watching: list[Watch]) -> None:
    """Let each guard that covers the piece, where it now is, take its shot."""
    options = chase.options
    for watcher, battery in watching:
        mount = battery.mount
        if mount is None or mount.guard is None or piece.gone:
            continue
        facing, size = watcher.heading + mount.guard, options.kinds[piece.type].size
        if not bears(watcher.x, watcher.y, facing, options.mounts.guard_arc, piece, size):
            continue
        if objection(chase, watcher, battery, piece):
            continue
        aimed = [s._replace(on_guard=True) for s in shots_at(chase, watcher, battery, piece)]
        shot = max(aimed, key=lambda each: worth(chase, each), default=None)
        if shot and worth(chase, shot) > 0:
            mount.guard = None
            ctx.emit(SPRUNG, watcher, target=piece)
            # The action was spent in standing guard, which may have been last round.
            acted = battery.figures[0].acted
            fire(ctx, options, shot)
            battery.figures[0].acted = acted
