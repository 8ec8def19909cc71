"""Setting dials, and moving together."""

from collections.abc import Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal
from fullsteam.engine.geometry import offset, relative
from fullsteam.engine.paths import Pose
from fullsteam.engine.prompts import Order, Prompt
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp import homing
from fullsteam.rulesets.pulp.bases import on_table, room_at
from fullsteam.rulesets.pulp.dials import STAY
from fullsteam.rulesets.pulp.flights import Flight, Manoeuvre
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
    types, width, height = options.traits, sky.scenario.width, sky.scenario.height
    for model in sky.in_play():
        traits = types[model.type]
        flight, adrift = traits.flight, traits.role == "carrier" and not model.crew
        if flight is None or adrift or duty(options, model) != "fighting":
            continue
        if model.host is None:
            dial, title = flight.dial, "Set the dial"
        elif duty(options, sky.units[model.host]) == "fighting":
            dial, title = flight.launch, "Set the dial to launch"
        else:
            continue
        usual = _usual(flight, (model.x, model.y, model.heading), width, height)
        prompts.append(Prompt("dial", model.seat, model.id, title, dial, usual.code))
    return prompts


def _usual(flight: Flight, pose: Pose, width: float, height: float) -> Manoeuvre:
    """Straight on, but nobody should lose a unit over the edge just by taking the default."""
    if room_at(pose[0], pose[1], width, height) > 2 * flight.cruise.run:
        return flight.cruise
    usual, most = flight.cruise, _room(flight, flight.cruise, pose, width, height)
    if most < 0:
        for move in flight.manoeuvres:
            if (room := _room(flight, move, pose, width, height)) > most:
                usual, most = move, room
    return usual


def _room(flight: Flight, move: Manoeuvre, pose: Pose, width: float, height: float) -> float:
    """The least distance to an edge, after this move and a straight one to follow."""
    end = move.end(pose)
    x, y, _ = flight.cruise.end(end)
    return min(room_at(end[0], end[1], width, height), room_at(x, y, width, height))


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
    options, models, units = sky.options, sky.in_play(), sky.units
    types = options.traits
    dials = [(units[order.prompt.unit], order.choice) for order in orders]
    for model, code in dials:
        if code != STAY and model.host:
            ctx.emit(TEMPLATES, model, target=units[model.host])
            model.host = None
    riders: dict[str, list[Model]] = {}
    for model in models:
        model.came_from = None
        if not model.parent:
            model.speed = 0.0
        if model.host:
            riders.setdefault(model.host, []).append(model)
    for model, code in dials:
        traits = types[model.type]
        if code != STAY and traits.flight:
            move = traits.flight.manoeuvre(code)
            ctx.emit(TOGETHER, model, code=move.code, move=move.label, dial=traits.kind.dial)
            _fly(sky, ctx, model, move, riders)
    # Those flying home go last, so as to make for where home now is.
    homeward = [model for model in models if duty(options, model) != "fighting"]
    large = [model for model in models if types[model.type].large] if homeward else []
    for wanted in ("withdrawing", "returning"):
        for model in homeward:
            if not model.gone and not model.host and duty(options, model) == wanted:
                _fly_itself(sky, ctx, model, large, riders)


def _fly_itself(
    sky: Sky, ctx: Context, model: Model, large: list[Model], riders: dict[str, list[Model]]
) -> None:
    traits = sky.options.traits[model.type]
    if traits.flight is None or homing.land_if_home(sky, ctx, model, large):
        return
    home = homing.home_of(sky, model, large)
    move = (
        homing.course_home(sky, model, traits.flight, home)
        if home
        else homing.course_off(sky, model, traits.flight)
    )
    rule = homing.WITHDRAW if traits.large else homing.FLIES_HOME
    ctx.emit(rule, model, move=move.code, where=home.model if home else "its own edge")
    _fly(sky, ctx, model, move, riders)
    if home and not model.gone:
        homing.land_if_home(sky, ctx, model, large)


def _fly(
    sky: Sky, ctx: Context, model: Model, move: Manoeuvre, riders: dict[str, list[Model]]
) -> None:
    start = model.x, model.y, model.heading
    end = move.end(start)
    model.came_from, model.speed, model.manoeuvre = start, move.run, move.code
    _carry(model, end, riders)
    if not on_table(sky, end[0], end[1]):
        lose(ctx, model, "withdrawn", TABLE_EDGE)
        clear_up(sky, ctx, model)


def _carry(model: Model, pose: Pose, riders: dict[str, list[Model]]) -> None:
    for rider in riders.get(model.id, ()) if riders else ():
        forward, right = relative(model.x, model.y, model.heading, rider.x, rider.y)
        x, y = offset(pose[0], pose[1], pose[2], forward, right)
        _carry(rider, (x, y, (rider.heading + pose[2] - model.heading) % 360), riders)
    model.x, model.y, model.heading = pose
