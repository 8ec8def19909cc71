"""The author's table of first, second and third wounds, and what becomes of a model whose crew die.

Its figures are `[figures]` and `[beasts]` in `data/combat.toml`.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.pulp.model.options import Kind, Options
from fullsteam.rulesets.pulp.model.state import Gear, Model

CHAPTER = Chapter("pulp.wounds", "Wounds")


def lose(ctx: Context, model: Model, fate: str, rule: Rule, **facts: object) -> None:
    """Take a model out of play. On a table, `aboard.clear_up` then sees to those it carried."""
    model.gone = fate
    ctx.emit(rule, model, None, by=model.hurt_by, **facts)


HUMANS = CHAPTER.rule(
    "source",
    "humans",
    "A human fights on unhindered until killed, which takes {figures[human].killed_at:wound/wounds}.",
    says="{pilot:The pilot|One of the crew} of {unit} is wounded, and carries on",
    reads=("figures",),
    kind="hurt",
    feat="wounds {pilot:the pilot|one of the crew} of {unit}",
)
_FLYER_WOUNDED = HUMANS.saying(
    "{unit} is wounded, and carries on", kind="hurt", feat="wounds {unit}"
)


def wound_figure(ctx: Context, options: Options, model: Model) -> None:
    kind = options.kinds[model.type]
    fittest = model.crew.index(min(model.crew))
    model.crew[fittest] += 1
    if model.crew[fittest] >= options.figures[kind.figure].killed_at:
        kill_figures(ctx, options, model, 1, _rule_for(kind))
    elif kind.role == "flyer":
        ctx.emit(_FLYER_WOUNDED, model, by=model.hurt_by)
    else:
        ctx.emit(HUMANS, model, by=model.hurt_by, pilot=kind.role == "beast")


def kill_figures(ctx: Context, options: Options, model: Model, count: int, cause: Rule) -> None:
    """Kill up to `count` of a crew, the worst hurt first, citing the rule that killed them.

    The loss of a pilot, or of a carpet's last monkey, is left for `count_the_dead` to tell.
    """
    kind = options.kinds[model.type]
    lost = min(count, len(model.crew))
    left = len(model.crew) - lost
    model.crew = sorted(model.crew)[:left]
    if left or kind.role == "carrier" or model.away:
        figure = options.figures[kind.figure]
        figures = figure.one if lost == 1 else figure.many
        line = cause.saying(
            "{unit} loses {lost} {figures}, and has {left:{left}|none} left",
            kind="hurt",
            feat="kills {lost} {figures} of {unit}",
        )
        ctx.emit(line, model, by=model.hurt_by, lost=lost, figures=figures, left=left)
    elif kind.role in ("flyer", "troop"):
        _perish(ctx, kind, model, cause)


DINOSAURS = CHAPTER.rule(
    "source",
    "dinosaurs",
    "A dinosaur must return to base once it has {beasts.home_at:wound/wounds}, and is killed by "
    "{beasts.killed_at}.",
    says="{unit} is wounded ({wounds} of {fatal}){home:, and must return to base|}",
    reads=("beasts",),
    kind="hurt",
    feat="wounds {unit}{home:, which turns for home|}",
)
OTHER_CREATURES = CHAPTER.rule(
    "ruling",
    "other-creatures",
    "Wing Kong and eagles take wounds as dinosaurs do. A monkey is killed by "
    "{figures[monkey].killed_at:wound/wounds}. A pilot's wounds are counted apart from his "
    "mount's. Among a crew, a wound falls on the fittest figure and a death on the worst hurt.",
    says=DINOSAURS.says,
    reads=("figures", "beasts"),
    kind="hurt",
    feat="wounds {unit}{home:, which turns for home|}",
)


def wound_beast(ctx: Context, options: Options, model: Model) -> None:
    """A fatal wound is left for `count_the_dead` to tell."""
    model.wounds += 1
    fatal = options.beasts.killed_at
    if model.wounds < fatal:
        rule, home = _rule_for(options.kinds[model.type]), model.wounds == options.beasts.home_at
        ctx.emit(rule, model, by=model.hurt_by, wounds=model.wounds, fatal=fatal, home=home)


def too_hurt_to_fight(options: Options, model: Model) -> bool:
    """Whether a beast has the wounds that send it back to base, and keep it there."""
    wounds = model.wounds
    return wounds > 0 and wounds >= options.beasts.home_at


def is_fatal(options: Options, model: Model) -> bool:
    """Whether a beast has the wounds that kill it."""
    return model.wounds >= options.beasts.killed_at


def _rule_for(kind: Kind) -> Rule:
    """The rule that says how many wounds kill a beast, or else the figures aboard."""
    if kind.role == "beast":
        return DINOSAURS if kind.dinosaur else OTHER_CREATURES
    return HUMANS if kind.figure == "human" else OTHER_CREATURES


def count_the_dead(ctx: Context, options: Options, model: Model) -> None:
    """Once an attack is over, remove a model that its wounds or the loss of its crew have finished."""
    if model.gone:
        return
    kind = options.kinds[model.type]
    if kind.role == "beast" and is_fatal(options, model):
        _perish(ctx, kind, model, _rule_for(kind))
    elif model.crew:
        return
    elif kind.role in ("flyer", "troop"):
        _perish(ctx, kind, model, _rule_for(kind))
    elif kind.role == "beast" and model.complement:
        _lose_pilot(ctx, options, model)
    elif kind.role == "carpet" and not model.away:
        lose(ctx, model, "destroyed", EMPTY_CARPET)


def _perish(ctx: Context, kind: Kind, model: Model, cause: Rule) -> None:
    how = {"beast": "dies of its wounds", "troop": "is wiped out"}.get(kind.role, "is killed")
    feat = "wipes out {unit}" if kind.role == "troop" else "shoots down {unit}"
    lose(ctx, model, "killed", cause.saying("{unit} {how}", kind="lost", feat=feat), how=how)


DEAD_PILOT = CHAPTER.rule(
    "ruling",
    "dead-pilot",
    "When a pilot dies the model is removed; or, by the switch, the mount fights on for its side "
    "as an unarmed, unpiloted beast.",
    says="{unit} has lost its pilot, and is removed",
    reads=("dead_pilot",),
    kind="lost",
    feat="kills the pilot of {unit}",
)
_RUNS_WILD = DEAD_PILOT.saying(
    "{unit} has lost its pilot, and runs wild",
    kind="hurt",
    feat="kills the pilot of {unit}, which runs wild",
)


def _lose_pilot(ctx: Context, options: Options, mount: Model) -> None:
    if options.dead_pilot == "remove":
        lose(ctx, mount, "killed", DEAD_PILOT)
    else:
        mount.type = options.kinds[mount.type].riderless or mount.type
        mount.issued = Gear()  # Or a refit would arm it again.
        mount.complement = mount.guns = mount.small_bombs = mount.large_bombs = 0
        ctx.emit(_RUNS_WILD, mount, by=mount.hurt_by)


EMPTY_CARPET = CHAPTER.rule(
    "ruling",
    "empty-carpet",
    "A carpet with no monkeys left is removed. A carrier with no crew left drifts where it is.",
    says="{unit} has no monkeys left, and is removed",
    kind="lost",
    feat="clears the last monkey off {unit}",
)


def is_adrift(options: Options, model: Model) -> bool:
    return not model.crew and options.kinds[model.type].role == "carrier"
