"""Setting dials, and moving together."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import offset, relative
from fullsteam.engine.paths import Pose
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp import homing
from fullsteam.rulesets.pulp.bases import on_table
from fullsteam.rulesets.pulp.dials import STAY, Flight, Manoeuvre
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import duty, lose

MOVEMENT = Chapter("pulp.movement", "Movement")
TOGETHER = MOVEMENT.rule(
    "source",
    "dials",
    "Every move is chosen in secret on a dial, and all are then made at once.",
    says="{unit} flies {code}: {move}",
    reads=("dials.{dial}",),
)
TEMPLATES = MOVEMENT.rule(
    "house",
    "templates",
    "A unit may fly only what is on its dial. A template runs from the old front edge of its base "
    "to the new rear edge, but from centre to centre for a large object, which pivots about that. "
    "A unit aboard a friend is carried along until it launches.",
    says="{unit} launches from {target}",
    reads=("templates",),
)
TABLE_EDGE = MOVEMENT.rule(
    "ruling",
    "table-edge",
    "Only where a move ends counts, and overlapping is contact, never a crash. A unit whose centre "
    "leaves the table has withdrawn, and takes no further part.",
    says="{unit} leaves the table",
    counts="loss",
)


def dial_prompts(sky: Sky) -> list[Prompt]:
    options, prompts = sky.options, []
    for model in sky.in_play():
        flight = options.flights.get(model.type)
        if flight is None or duty(options, model) != "fighting" or _adrift(sky, model):
            continue
        if model.host is None:
            dial, title = flight.dial, "Set the dial"
        elif duty(options, sky.units[model.host]) == "fighting":
            dial, title = flight.launch, "Set the dial to launch"
        else:
            continue
        prompts.append(
            Prompt("dial", model.seat, model.id, title, dial, _usual(sky, model, flight))
        )
    return prompts


def _usual(sky: Sky, model: Model, flight: Flight) -> str:
    """Straight on, but nobody should lose a unit over the edge just by taking the default."""
    x, y, run = model.x, model.y, 2 * flight.cruise.run
    width, height = sky.scenario.width, sky.scenario.height
    if run < x < width - run and run < y < height - run:
        return flight.cruise.code

    def room(move: Manoeuvre) -> float:
        """The least distance to an edge, after this move and a straight one to follow."""
        end = move.end((x, y, model.heading))
        poses = (end, flight.cruise.end(end))
        return min([min(at[0], width - at[0], at[1], height - at[1]) for at in poses])

    return (flight.cruise if room(flight.cruise) >= 0 else max(flight.manoeuvres, key=room)).code


def check_dial(sky: Sky, order: Order) -> None:
    model = sky.units[order.prompt.unit]
    if order.choice == STAY:
        if not model.host:
            raise BadInput(f"{model.name} is not aboard anything.")
        return
    flight = sky.options.flights[model.type]
    if (code := flight.manoeuvre(order.choice).code) not in flight.by_code:
        dial = " ".join(flight.by_code)
        raise Illegal(f"{model.name} has no {code} on its dial, which has {dial}.", TEMPLATES)


def move_all(sky: Sky, ctx: Context, orders: Sequence[Order]) -> None:
    options, models = sky.options, sky.in_play()
    for model in models:
        model.speed = model.speed if model.parent else 0.0
        model.came_from = None
    for order in orders:
        model = sky.units[order.prompt.unit]
        if order.choice != STAY and model.host:
            ctx.emit(TEMPLATES, model, target=sky.units[model.host])
            model.host = None
    riders: dict[str, list[Model]] = {}
    for model in models:
        if model.host:
            riders.setdefault(model.host, []).append(model)
    for order in orders:
        if order.choice != STAY:
            model = sky.units[order.prompt.unit]
            move = options.flights[model.type].manoeuvre(order.choice)
            ctx.emit(
                TOGETHER,
                model,
                code=move.code,
                move=move.label,
                dial=options.kinds[model.type].dial,
            )
            _fly(sky, ctx, model, move, riders)
    # Those flying home go last, so as to make for where home now is.
    for wanted in ("withdrawing", "returning"):
        for model in models:
            flight = options.flights.get(model.type)
            if flight and not model.gone and not model.host and duty(options, model) == wanted:
                _fly_itself(sky, ctx, model, flight, riders)


def _fly_itself(
    sky: Sky, ctx: Context, model: Model, flight: Flight, riders: dict[str, list[Model]]
) -> None:
    if homing.land_if_home(sky, ctx, model):
        return
    home = homing.home_of(sky, model)
    move = (
        homing.course_home(sky, model, flight, home)
        if home
        else homing.course_off(sky, model, flight)
    )
    rule = homing.WITHDRAW if sky.options.kinds[model.type].large else homing.FLIES_HOME
    ctx.emit(rule, model, move=move.code, where=home.model if home else "its own edge")
    _fly(sky, ctx, model, move, riders)
    if home and not model.gone:
        homing.land_if_home(sky, ctx, model)


def _fly(
    sky: Sky, ctx: Context, model: Model, move: Manoeuvre, riders: dict[str, list[Model]]
) -> None:
    model.came_from = model.x, model.y, model.heading
    model.speed, model.manoeuvre = move.run, move.code
    _carry(model, move.end(model.came_from), riders)
    if not on_table(sky, model.x, model.y):
        lose(ctx, model, "withdrawn", TABLE_EDGE)
        clear_up(sky, ctx, model)


def _carry(model: Model, pose: Pose, riders: dict[str, list[Model]]) -> None:
    for rider in riders.get(model.id, ()):
        forward, right = relative(model.x, model.y, model.heading, rider.x, rider.y)
        x, y = offset(pose[0], pose[1], pose[2], forward, right)
        _carry(rider, (x, y, (rider.heading + pose[2] - model.heading) % 360), riders)
    model.x, model.y, model.heading = pose


def _adrift(sky: Sky, model: Model) -> bool:
    return not model.crew and sky.options.kinds[model.type].role == "carrier"
