"""The turn's first two phases: "Select movement on dials" and "Move simultaneously".

The author published no dials. Ours are in `data/dials.toml`, and `model.flights` measures them.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import offset, relative
from fullsteam.engine.paths import Pose
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.pulp.model.bases import Riders
from fullsteam.rulesets.pulp.model.flights import Flight, Manoeuvre
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, wounds

CHAPTER = Chapter("pulp.movement", "Dials and movement")

DIALS = CHAPTER.rule(
    "source",
    "dials",
    "Every move is chosen on a dial, and all are then made at once.",
    says="{unit} flies {code}: {move}",
    reads=("dials.{dial}",),
    kind="moved",
    words=("manoeuvre", "maneuver", "steer", "speed"),
)
IN_SECRET = CHAPTER.rule(
    "ruling", "in-secret", "Dials are set in secret, and nobody sees another's until all are set."
)


def move_together(sky: Sky, ctx: Context, dials: dict[str, Manoeuvre]) -> list[Model]:
    """Fly the dial of each unit that has one, by its id. Returns the units that had none."""
    moves, unmoved = [], []
    for model in sky.in_play():
        move = dials.get(model.id)
        if move is None:
            _stand_still(model)
            unmoved.append(model)
        else:
            _launch(sky, ctx, model)  # Before its carrier can move.
            moves.append((model, move))
    kinds, riders = sky.options.kinds, Riders(sky)
    for model, move in moves:
        ctx.begin_action()
        ctx.emit(DIALS, model, code=move.code, move=move.label, dial=kinds[model.type].dial)
        fly(sky, ctx, model, move, riders)
    return unmoved


def _stand_still(model: Model) -> None:
    model.came_from = None
    if not model.parent:  # A bomb keeps its bomber's speed.
        model.speed = 0.0


TEMPLATES = CHAPTER.rule(
    "house",
    "templates",
    "A unit may fly only what is on its dial. A template runs from the old front edge of its base "
    "to the new rear edge, but from centre to centre for a large object, which pivots about that. "
    "A unit aboard a friend is carried along until it launches.",
    says="{unit} launches from {target}",
    reads=("templates",),
    words=("u-turn", "about-face", "bank"),
)


def check_on_dial(model: Model, flight: Flight, move: Manoeuvre) -> None:
    if move.code not in flight.by_code:
        dial = " ".join(flight.by_code)
        raise Illegal(f"{model.name} has no {move.code} on its dial, which has {dial}.", TEMPLATES)


def _launch(sky: Sky, ctx: Context, model: Model) -> None:
    if model.host:
        ctx.begin_action()
        ctx.emit(TEMPLATES, model, target=sky.units[model.host])
        model.host = None


def fly(sky: Sky, ctx: Context, model: Model, move: Manoeuvre, riders: Riders) -> None:
    start = model.x, model.y, model.heading
    model.came_from = start
    model.manoeuvre = move.code
    model.speed = move.run
    if not sky.miniatures:
        carry(model, move.end(start), riders)
        leave_if_off_table(sky, ctx, model, riders)


def carry(model: Model, pose: Pose, riders: Riders) -> None:
    """Put a model in a new place, with its riders where they were on it."""
    x, y, heading = pose
    for rider in riders.on(model):
        forward, right = relative(model.x, model.y, model.heading, rider.x, rider.y)
        rider_x, rider_y = offset(x, y, heading, forward, right)
        carry(rider, (rider_x, rider_y, (rider.heading + heading - model.heading) % 360), riders)
    model.x, model.y, model.heading = x, y, heading


TABLE_EDGE = CHAPTER.rule(
    "ruling",
    "table-edge",
    "Only where a move ends counts, and overlapping is contact, never a crash. A unit whose centre "
    "leaves the table has withdrawn, and takes no further part.",
    says="{unit} leaves the table",
    kind="lost",
)


def leave_if_off_table(sky: Sky, ctx: Context, model: Model, riders: Riders) -> None:
    if not on_table(sky.scenario, model.x, model.y):
        leave(sky, ctx, model, riders)


def leave(sky: Sky, ctx: Context, model: Model, riders: Riders) -> None:
    wounds.lose(ctx, model, "withdrawn", TABLE_EDGE)
    aboard.clear_up(sky, ctx, model, riders)
