"""Units that the rules fly for their owners: home to refit, or off the table."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import offset
from fullsteam.engine.paths import Pose
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp.bases import Base, base_of, on_table, set_down
from fullsteam.rulesets.pulp.flights import Flight, Manoeuvre
from fullsteam.rulesets.pulp.forces import reissue
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import duty, lose

HOMING = Chapter("pulp.home", "Returning and withdrawing")
RETURN = HOMING.rule(
    "ruling",
    "return",
    "A returning unit flies itself to the nearest friendly carrier or base, and lands on touching "
    "it. It cannot attack, but can be attacked. With no home it leaves by its own edge.",
    says="{unit} lands on {target}{grounded:, and is too hurt to fly again|}",
    reads=("return_to_base",),
)
REFIT = HOMING.rule(
    "ruling",
    "refit",
    "A full turn at home restores weapons, bombs and weave, but not wounds; the unit may then "
    "launch by setting its dial. A beast sent home by its wounds stays there.",
    says="{unit} is refitted, and may launch",
)
WITHDRAW = HOMING.rule(
    "ruling",
    "withdraw",
    "A withdrawing carrier flies itself to its own edge. It may fire and be attacked, but launches "
    "nothing and is no longer a home.",
    says="{unit} withdraws ({move})",
)

FLIES_HOME: Final = RETURN.saying("{unit} makes for {where} ({move})")
_REMOVED = RETURN.saying("{unit} returns to base, and is removed", counts="loss")
_OFF_COURSE: Final = 1000.0


def home_of(sky: Sky, model: Model, large: list[Model]) -> Base | None:
    """The nearest of the large objects that a model can land on."""
    if not large or sky.options.traits[model.type].large:
        return None
    homes = [
        base_of(sky, each)
        for each in large
        if each.side == model.side == each.flag
        and not each.gone
        and duty(sky.options, each) == "fighting"
    ]
    return min(homes, key=base_of(sky, model).gap, default=None)


def course_home(sky: Sky, model: Model, flight: Flight, home: Base) -> Manoeuvre:
    """The manoeuvre that lands now, or else that leaves the best second one."""

    def gap(pose: Pose) -> float:
        astray = 0.0 if on_table(sky, pose[0], pose[1]) else _OFF_COURSE
        return max(0.0, base_of(sky, model, pose).gap(home)) + astray

    def cost(move: Manoeuvre) -> float:
        pose = move.end((model.x, model.y, model.heading))
        left = gap(pose)
        return left and left + 2 * min([gap(then.end(pose)) for then in flight.manoeuvres])

    return min(flight.manoeuvres, key=cost)


def course_off(sky: Sky, model: Model, flight: Flight) -> Manoeuvre:
    """The manoeuvre that best closes with, and points at, the unit's own edge."""
    edge, start = sky.scenario.side(model.side).edge, (model.x, model.y, model.heading)

    def cost(move: Manoeuvre) -> float:
        x, y, heading = move.end(start)
        x, y = offset(x, y, heading, 2 * flight.longest)
        across = x if edge in ("left", "right") else y
        return across if edge in ("left", "top") else -across

    return min([move for move in flight.manoeuvres if move.run] or flight.manoeuvres, key=cost)


def land_if_home(sky: Sky, ctx: Context, model: Model, large: list[Model]) -> bool:
    home = home_of(sky, model, large)
    if home is None or not base_of(sky, model).reaches(home, 0):
        return False
    set_down(model, home)
    model.errand, model.until = "refitting", sky.turn + 1
    ctx.emit(RETURN, model, target=home.model, grounded=duty(sky.options, model) == "grounded")
    return True


def finish_refits(sky: Sky, ctx: Context) -> None:
    for model in sky.units.values():
        due = model.errand == "refitting" and model.until <= sky.turn and not model.gone
        if due and duty(sky.options, model) == "refitting":
            reissue(model)
            model.errand = "fighting"
            ctx.emit(REFIT, model)


def remove_if_recalled(ctx: Context, options: Options, model: Model) -> None:
    """Under the switch, a unit that must return to base leaves at once."""
    if (
        options.return_to_base == "remove"
        and not model.gone
        and duty(options, model) == "returning"
    ):
        lose(ctx, model, "withdrawn", _REMOVED)
