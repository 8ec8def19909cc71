"""Our rulings on the results "Return to base" and "Withdraw": such units fly themselves."""

from typing import Final, Literal

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import offset
from fullsteam.engine.paths import Pose, pose_of
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.pulp.model.bases import Base, Riders, base_of, large_bases, set_down
from fullsteam.rulesets.pulp.model.flights import Manoeuvre
from fullsteam.rulesets.pulp.model.forces import finishing, reissue
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.scenario import Errand
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, large_objects, movement, wounds

CHAPTER = Chapter("pulp.home", "Returning to base, and withdrawing")

Duty = Errand | Literal["withdrawing", "grounded"]


def duty(options: Options, model: Model) -> Duty:
    """What a model is about. Its hurts come before its errand, so an edit to them tells at once."""
    if wounds.too_hurt_to_fight(options, model):
        return "grounded" if model.host else "returning"
    if large_objects.must_withdraw(options, model):
        return "withdrawing"
    return model.errand


def obeys_dial(sky: Sky, model: Model) -> bool:
    """Whether its owner flies a model, which can launch only from a host that is still fighting."""
    options = sky.options
    if duty(options, model) != "fighting" or wounds.is_adrift(options, model):
        return False
    return model.host is None or duty(options, sky.units[model.host]) == "fighting"


def is_fit_to_attack(options: Options, model: Model) -> bool:
    return duty(options, model) in ("fighting", "withdrawing")


def may_attack(options: Options, model: Model) -> bool:
    """Whether a model may start a melee or fire. Only monkeys can while they stand on another."""
    parked = model.host is not None and options.kinds[model.type].role != "troop"
    return not parked and is_fit_to_attack(options, model)


def fly_themselves(sky: Sky, ctx: Context, unmoved: list[Model]) -> None:
    """After the dials, carriers withdraw; and then the rest make for where their homes now are."""
    options = sky.options
    flying = [model for model in unmoved if model.type in options.flights and not model.host]
    if not flying:
        return
    riders = Riders(sky)
    for model in flying:
        if duty(options, model) == "withdrawing":
            _withdraw(sky, ctx, model, riders)
    homes = [base for base in large_bases(sky) if _is_home(options, base.model)]
    for model in flying:
        if duty(options, model) == "returning":
            _return(sky, ctx, model, homes, riders)


RETURN = CHAPTER.rule(
    "ruling",
    "return",
    "A returning unit flies itself to the nearest friendly base or crewed carrier, and lands on "
    "touching it. It cannot attack, but can be attacked. With no home it leaves by its own edge.",
    says="{unit} lands on {target}{grounded:, and is too hurt to fly again|}",
    reads=("return_to_base",),
    kind="moved",
    words=("retreat", "flee"),
)
_MAKES_FOR = RETURN.saying("{unit} makes for {where} ({move})", kind="moved")
_REMOVED = RETURN.saying("{unit} returns to base, and is removed", kind="lost")
_OFF_TABLE: Final = 1000.0  # Leaving the table counts as this many inches more to go.


def _return(sky: Sky, ctx: Context, model: Model, homes: list[Base], riders: Riders) -> None:
    home = _nearest_home(sky, model, homes)
    if home is None:
        _withdraw(sky, ctx, model, riders)
        return
    ctx.begin_action()
    if not base_of(sky, model).touches(home):
        move = _course_home(sky, model, home)
        ctx.emit(_MAKES_FOR, model, move=move.code, where=home.model)
        movement.fly(sky, ctx, model, move, riders)
        home = _nearest_home(sky, model, homes)
    if home and not model.gone and base_of(sky, model).touches(home):
        land(sky, ctx, model, home.model)


def land(sky: Sky, ctx: Context, model: Model, home: Model) -> None:
    set_down(model, base_of(sky, home))
    model.errand = "refitting"
    model.until = sky.turn + 1
    ctx.emit(RETURN, model, target=home, grounded=duty(sky.options, model) == "grounded")


def homes_of(sky: Sky, model: Model) -> list[Model]:
    """Where a model could land."""
    homes = [base for base in large_bases(sky) if _is_home(sky.options, base.model)]
    return [home.model for home in _open_to(sky, model, homes)]


def _open_to(sky: Sky, model: Model, homes: list[Base]) -> list[Base]:
    large = sky.options.kinds[model.type].large
    return [] if large else [home for home in homes if home.side == model.side]


def _is_home(options: Options, model: Model) -> bool:
    lost = model.captured or wounds.is_adrift(options, model)
    return not lost and duty(options, model) == "fighting"


def _nearest_home(sky: Sky, model: Model, homes: list[Base]) -> Base | None:
    friendly = _open_to(sky, model, homes)
    return min(friendly, key=base_of(sky, model).gap) if friendly else None


def _course_home(sky: Sky, model: Model, home: Base) -> Manoeuvre:
    """The manoeuvre that lands now, or else that leaves the best second one."""
    manoeuvres = sky.options.flights[model.type].manoeuvres

    def still_to_go(pose: Pose) -> float:
        gap = max(0.0, base_of(sky, model, pose).gap(home))
        return gap if on_table(sky.scenario, pose[0], pose[1]) else gap + _OFF_TABLE

    def cost(move: Manoeuvre) -> float:
        pose = move.end(pose_of(model))
        gap = still_to_go(pose)
        if gap == 0:
            return 0.0
        return gap + 2 * min([still_to_go(then.end(pose)) for then in manoeuvres])

    return min(manoeuvres, key=cost)


def remove_recalled(sky: Sky, ctx: Context) -> None:
    """By the switch, those that must return to base leave the table at once instead."""
    if sky.options.return_to_base == "remove":
        riders = Riders(sky)
        for model in sky.in_play():
            ctx.begin_action()
            remove_if_recalled(ctx, sky.options, model)
            aboard.clear_up(sky, ctx, model, riders)


def remove_if_recalled(ctx: Context, options: Options, model: Model) -> None:
    recalled = not model.gone and duty(options, model) == "returning"
    if recalled and options.return_to_base == "remove":
        wounds.lose(ctx, model, "withdrawn", _REMOVED)


REFIT = CHAPTER.rule(
    "ruling",
    "refit",
    "A full turn at home restores weapons, bombs and weave, but not wounds; the unit may then "
    "launch by setting its dial. A beast sent home by its wounds stays there.",
    says="{unit} is refitted, and may launch",
    kind="mended",
    words=("repair", "heal", "reload", "rearm"),
)


def finish_refits(sky: Sky, ctx: Context) -> None:
    for model in finishing(sky, "refitting"):
        if duty(sky.options, model) == "refitting":  # And not grounded.
            ctx.begin_action()
            reissue(model)
            model.errand = "fighting"
            ctx.emit(REFIT, model)


WITHDRAW = CHAPTER.rule(
    "ruling",
    "withdraw",
    "A withdrawing carrier flies itself to its own edge. It may fire and be attacked, but launches "
    "nothing and is no longer a home.",
    says="{unit} withdraws ({move})",
    kind="moved",
)


def _withdraw(sky: Sky, ctx: Context, model: Model, riders: Riders) -> None:
    """Make for its own edge, as a returning unit with no home also does."""
    ctx.begin_action()
    move = _course_to_edge(sky, model)
    rule = WITHDRAW if sky.options.kinds[model.type].large else _MAKES_FOR
    ctx.emit(rule, model, move=move.code, where="its own edge")
    movement.fly(sky, ctx, model, move, riders)


def _course_to_edge(sky: Sky, model: Model) -> Manoeuvre:
    """The manoeuvre that best closes with, and points at, the unit's own edge."""
    flight, start = sky.options.flights[model.type], pose_of(model)
    edge = sky.scenario.side(model.side).edge

    def cost(move: Manoeuvre) -> float:
        x, y, heading = move.end(start)
        x, y = offset(x, y, heading, 2 * flight.longest)
        across = x if edge in ("left", "right") else y
        return across if edge in ("left", "top") else -across

    moving = [move for move in flight.manoeuvres if move.run]
    return min(moving, key=cost) if moving else flight.cruise
