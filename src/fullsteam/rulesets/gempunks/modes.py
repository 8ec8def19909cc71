"""Movement modes: which a vehicle has left, what they allow, and stepping between them."""

from collections.abc import Sequence
from math import inf

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, Hits, shown
from fullsteam.rulesets.gempunks.blocks import FLOATING, FLYING, STOPPED, Medium, Mode, Vehicle
from fullsteam.rulesets.gempunks.components import broken, lost, unpaddled
from fullsteam.rulesets.gempunks.crew import CREW, company, idle
from fullsteam.rulesets.gempunks.loads import overloaded
from fullsteam.rulesets.gempunks.options import Options
from fullsteam.rulesets.gempunks.state import Piece
from fullsteam.rulesets.gempunks.steering import LEFT, RIGHT, Limits

MODES = Chapter("gempunks.modes", "Movement modes")
CHANGE = MODES.rule(
    "source",
    "change",
    "A vehicle begins its turn by moving in its present mode. Only then may its driver go one mode "
    "up or down.",
    says="{unit} goes from {was} to {mode}",
)
MEDIA = MODES.rule(
    "source",
    "media",
    "A mode travels on the ground, through the air, on the water or under it. A Skyship moves as if "
    "on water, 500 m above sea level, over land or sea.",
)
HALT = MODES.rule(
    "ruling",
    "stopped",
    "Stopped is one step below the slowest mode. A flier with a mode that can stand still hovers; "
    "any other falls if it stops.",
)
LOST_MODE = MODES.rule(
    "ruling",
    "lost-mode",
    "A vehicle leaves a mode as soon as it loses it, and is Stopped if it has none left. An "
    "Ornithopter that loses Slow goes to Fast, and can neither take off nor land.",
    says="{unit} is forced from {was} to {mode}",
)
DECKHANDS = CREW.rule(
    "source",
    "deckhands",
    "A deckhand works with a standard action. For each one that a vehicle lacks, it has one chance "
    "in six of slipping down a mode.",
)
SHORT_HANDED = CREW.rule(
    "ruling",
    "short-handed",
    "After the driver's change, roll a d6 for each deckhand who is missing or did something else. "
    "Every 1 costs a step, down to Stopped.",
    says="{unit} is {missing:deckhand/deckhands} short: {dice}, and "
    "{steps:it loses way|it keeps its way}",
    reads=("deckhand_drops",),
)
SLIPS = SHORT_HANDED.saying("{unit} slips from {was} to {mode}")


class Ones(Hits):
    def __init__(self, count: int) -> None:
        super().__init__(count, D6, needs=D6)  # Ones are as likely as sixes.

    def read(self, faces: Sequence[int]) -> int:
        return list(faces).count(1)

    def explain(self, faces: Sequence[int]) -> str:
        return f"{self.name()} {shown(faces)}"


def title(mode: str) -> str:
    return mode.title()


def ladder(kind: Vehicle) -> list[str]:
    return [STOPPED, *[mode.name for mode in kind.modes]]


def current(kind: Vehicle, piece: Piece) -> Mode | None:
    """None is Stopped."""
    for mode in kind.modes:
        if mode.name == piece.mode:
            return mode
    return None


def medium(kind: Vehicle, piece: Piece) -> Medium:
    return (current(kind, piece) or kind.modes[0]).medium


def working(options: Options, piece: Piece) -> list[Mode]:
    """The modes that its damage has left it, the slowest first."""
    kind = options.vehicles[piece.type]
    if unpaddled(kind, piece) or piece.careered or not pace(options, piece):
        return []
    gone = [part.mode for part in kind.components if part.effect == "wing" and broken(piece, part)]
    modes = [mode for mode in kind.modes if mode.name not in gone]
    return modes[: max(0, len(modes) - lost(kind, piece, "mast"))]


def pace(options: Options, piece: Piece) -> float:
    """What its modes' speeds are multiplied by."""
    kind = options.vehicles[piece.type]
    if not (kind.pullers or kind.rowed):
        return 1.0
    team = company(options, piece, "puller" if kind.pullers else "driver")
    flies = medium(kind, piece) in FLYING
    creatures = [options.creatures[figure.type] for figure in team]
    return min([each.fly if flies else each.land for each in creatures], default=0.0)


def hovers(kind: Vehicle) -> bool:
    return any(mode.medium in FLYING and not mode.least for mode in kind.modes)


def limits(options: Options, piece: Piece, mode: Mode | None) -> Limits:
    """What a vehicle's move in a mode must keep within."""
    if mode is None or piece.falling:
        return Limits(0.0, 0.0)
    kind, heavy = options.vehicles[piece.type], overloaded(options, piece)
    if heavy and not piece.height and mode.medium not in FLOATING:
        return Limits(0.0, 0.0)
    climb, scale = 0.0, pace(options, piece)
    if mode.medium in ("aerial", "submarine"):
        climb = options.climb if mode.climb is None else mode.climb
    headroom = 0.0 if heavy else max(0.0, -piece.height) if mode.medium == "submarine" else inf
    ways = [LEFT] * (not lost(kind, piece, "right-paddle"))
    ways += [RIGHT] * (not lost(kind, piece, "left-paddle"))
    veer = (
        LEFT if lost(kind, piece, "left-wheel") else RIGHT * bool(lost(kind, piece, "right-wheel"))
    )
    return Limits(
        mode.least * scale, mode.most * scale, mode.radius, climb, headroom, tuple(ways), veer
    )


def step_down(options: Options, piece: Piece, steps: int = 1) -> None:
    rungs = ladder(options.vehicles[piece.type])
    usable = [mode.name for mode in working(options, piece) if mode.suits(piece.height)]
    below = [STOPPED, *[name for name in rungs[: rungs.index(piece.mode)] if name in usable]]
    piece.mode = below[max(0, len(below) - steps)]


def leave_lost_mode(ctx: Context, options: Options, piece: Piece) -> None:
    was, modes = piece.mode, working(options, piece)
    if was == STOPPED or any(mode.name == was for mode in modes):
        return
    in_use = medium(options.vehicles[piece.type], piece)
    alike = [mode.name for mode in modes if mode.medium == in_use]
    step_down(options, piece)
    if alike and piece.mode not in alike:
        piece.mode = alike[0]
    ctx.emit(LOST_MODE, piece, was=title(was), mode=title(piece.mode))


def steps_lost(ctx: Context, options: Options, piece: Piece, missing: int) -> int:
    steps = ctx.roll(Ones(missing), SHORT_HANDED, piece)
    steps = steps if options.deckhand_drops == "each" else min(1, steps)
    ctx.emit(SHORT_HANDED if missing else _FULL_CREW, piece, missing=missing, steps=steps)
    return steps


def slip(ctx: Context, options: Options, piece: Piece, steps: int) -> None:
    if steps and (was := piece.mode) != STOPPED:
        step_down(options, piece, steps)
        ctx.emit(SLIPS, piece, was=title(was), mode=title(piece.mode))


def work_the_deck(ctx: Context, options: Options, piece: Piece) -> None:
    at_work = idle(company(options, piece, "deckhand"))
    missing = options.vehicles[piece.type].deckhands - len(at_work)
    if missing > 0 and piece.mode != STOPPED:
        slip(ctx, options, piece, steps_lost(ctx, options, piece, missing))


_FULL_CREW = DECKHANDS.saying("{unit} has all its deckhands")
