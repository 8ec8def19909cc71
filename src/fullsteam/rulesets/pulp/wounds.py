"""Wounds and losses, and what a model's condition leaves it fit for."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.pulp.options import Kind, Options
from fullsteam.rulesets.pulp.state import Duty, Gear, Model

WOUNDS = Chapter("pulp.wounds", "Wounds and losses")
HUMANS = WOUNDS.rule(
    "source",
    "humans",
    "A human fights on unhindered until killed, which takes {figures[human].killed_at:wound/wounds}.",
    says="{pilot:The pilot|One of the crew} of {unit} is wounded, and carries on",
    reads=("figures",),
)
BEASTS = WOUNDS.rule(
    "source",
    "dinosaurs",
    "A dinosaur must return to base once it has {beasts.home_at:wound/wounds}, and is killed by "
    "{beasts.killed_at}. Its pilot's wounds are counted apart.",
    says="{unit} is wounded ({wounds} of {fatal}){home:, and must return to base|}",
    reads=("beasts",),
)
OTHER_CREATURES = WOUNDS.rule(
    "ruling",
    "other-creatures",
    "Wing Kong and eagles take wounds as dinosaurs do. A monkey is killed by "
    "{figures[monkey].killed_at:wound/wounds}. Among a crew, a wound falls on the fittest figure and "
    "a death on the worst hurt.",
    reads=("figures", "beasts"),
)
DEAD_PILOT = WOUNDS.rule(
    "ruling",
    "dead-pilot",
    "When a pilot dies the model is removed; or, by the switch, the mount fights on for its side "
    "as an unarmed, unpiloted beast.",
    says="{unit} has lost its pilot, and is removed",
    reads=("dead_pilot",),
    counts="loss",
)
EMPTY_CARPET = WOUNDS.rule(
    "ruling",
    "empty-carpet",
    "A carpet with no monkeys left is removed. A carrier with no crew left drifts where it is.",
    says="{unit} has no monkeys left, and is removed",
    counts="loss",
)

FIGURE_HURT = HUMANS.saying("{unit} is wounded, and carries on")
RUNS_WILD = DEAD_PILOT.saying("{unit} has lost its pilot, and runs wild")


def duty(options: Options, model: Model) -> Duty:
    """What a model is about. Its hurts come before its errand, so an edit to them tells at once."""
    wounds = model.wounds
    if wounds and wounds >= options.beasts.home_at:
        return "grounded" if model.host else "returning"
    if model.damage:
        limit = options.kinds[model.type].withdraws_at
        if limit is not None and model.damage >= limit and model.crew:
            return "withdrawing"
    return model.errand


def lose(ctx: Context, model: Model, fate: str, rule: Rule, **facts: object) -> None:
    """Take a model out of play."""
    model.gone = fate
    ctx.emit(rule, model, None, by=model.hurt_by, **facts)


def _wound_rule(kind: Kind) -> Rule:
    """The rule that says how many wounds kill a beast, or else the figures aboard."""
    if kind.role == "beast":
        return BEASTS if kind.dinosaur else OTHER_CREATURES
    return HUMANS if kind.figure == "human" else OTHER_CREATURES


def wound_beast(ctx: Context, options: Options, model: Model) -> None:
    model.wounds += 1
    if model.wounds < options.beasts.killed_at:
        home = model.wounds == options.beasts.home_at
        line = _wound_rule(options.kinds[model.type]).saying(BEASTS.says)
        ctx.emit(line, model, wounds=model.wounds, fatal=options.beasts.killed_at, home=home)


def wound_figure(ctx: Context, options: Options, model: Model) -> None:
    kind = options.kinds[model.type]
    fittest = model.crew.index(min(model.crew))
    model.crew[fittest] += 1
    if model.crew[fittest] >= options.figures[kind.figure].killed_at:
        kill_figures(ctx, options, model, 1, _wound_rule(kind))
    elif kind.role == "flyer":
        ctx.emit(FIGURE_HURT, model)
    else:
        ctx.emit(HUMANS, model, pilot=kind.role == "beast")


def kill_figures(ctx: Context, options: Options, model: Model, count: int, cause: Rule) -> None:
    """Kill up to `count` of a crew, citing the rule that killed them."""
    kind = options.kinds[model.type]
    lost = min(count, len(model.crew))
    model.crew = sorted(model.crew)[: len(model.crew) - lost]
    if model.crew or kind.role == "carrier" or model.away:
        figure = options.figures[kind.figure]
        figures = figure.one if lost == 1 else figure.many
        line = cause.saying("{unit} loses {lost} {figures}, and has {left} left")
        ctx.emit(line, model, lost=lost, figures=figures, left=len(model.crew) or "none")
    elif kind.role in ("flyer", "troop"):
        _perish(ctx, kind, model, cause)


def _perish(ctx: Context, kind: Kind, model: Model, cause: Rule) -> None:
    how = {"beast": "dies of its wounds", "troop": "is wiped out"}.get(kind.role, "is killed")
    lose(ctx, model, "killed", cause.saying("{unit} {how}", counts="loss"), how=how)


def count_the_dead(ctx: Context, options: Options, model: Model) -> None:
    """Remove a model that its wounds or the loss of its crew have finished."""
    kind = options.kinds[model.type]
    if model.gone:
        return
    if kind.role == "beast" and model.wounds >= options.beasts.killed_at:
        _perish(ctx, kind, model, _wound_rule(kind))
    elif model.crew:
        return
    elif kind.role in ("flyer", "troop"):
        _perish(ctx, kind, model, _wound_rule(kind))
    elif kind.role == "carpet" and not model.away:
        lose(ctx, model, "destroyed", EMPTY_CARPET)
    elif kind.role == "beast" and model.complement:
        if options.dead_pilot == "remove":
            lose(ctx, model, "killed", DEAD_PILOT)
        else:
            model.type = kind.riderless or model.type
            model.issued = Gear()  # Or a refit would arm it again.
            model.complement = model.guns = model.small_bombs = model.large_bombs = 0
            ctx.emit(RUNS_WILD, model)
