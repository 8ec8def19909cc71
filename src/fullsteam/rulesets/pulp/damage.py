"""The damage tables, and damage to the hulls of large objects."""

from fullsteam.engine.context import Context
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.pulp.effects import Effect, Harm
from fullsteam.rulesets.pulp.options import Kind, Options
from fullsteam.rulesets.pulp.state import Model
from fullsteam.rulesets.pulp.wounds import (
    count_the_dead,
    kill_figures,
    lose,
    wound_beast,
    wound_figure,
)

DAMAGE = Chapter("pulp.damage", "Damage")
TABLES = DAMAGE.rule(
    "source",
    "damage-table",
    "A hit is read on the target's damage table, with the weapon's modifier added.",
    says="Damage to {target}: {dice}",
    reads=("tables.{table}",),
)
EACH_HIT = DAMAGE.rule(
    "ruling",
    "each-hit",
    "Every hit has a d10 of its own, and a volley's results take effect from the lowest row up. "
    "A result that cannot apply does nothing.",
    says='The result "{effect}" cannot apply to {unit}',
)
MISSING_TABLES = DAMAGE.rule(
    "ruling",
    "missing-tables",
    "Pteranodons and the Ornithocheirus use the unpiloted table, or the piloted one when ridden. "
    "The Carpet Carrier uses the carrier table. Monkeys off their carpet use the Rocketeer's. Only "
    "explosives hurt the Cavemouth.",
    says="Gunfire cannot hurt {unit}",
    reads=("tables.{table}",),
)
LOST_WEAPON = DAMAGE.rule(
    "source",
    "lost-weapon",
    "A figure that loses its primary weapon has only its pistol.",
    says="{unit} loses the {weapon}, and has only a sidearm left",
)
AA_GUNS = DAMAGE.rule(
    "ruling",
    "aa-guns",
    "AA guns are HMGs, each worked by one of the crew. A damaged one is lost for the game.",
    says="{unit} loses an AA gun, and has {guns} left",
    heading="AA guns",
)
JETTISON = DAMAGE.rule(
    "source",
    "jettison",
    "Equipment damage costs a Stukasaur all its bombs.",
    says="{unit} jettisons its bombs",
)
RECALL = DAMAGE.rule(
    "source",
    "sent-home",
    "Some hits send a Rocketeer back to the carrier, or a small carpet back to be rewoven.",
    says="{unit} must return to base",
)
HULL = DAMAGE.rule(
    "source",
    "hull",
    "Damage to a large object adds up, until it withdraws or is destroyed at the totals in the "
    "chart. Hits on its crew and guns are not damage.",
    says="{unit} has taken {damage} of {fatal} damage{withdraws:, and must withdraw|}",
    reads=("units.{type}",),
)
ZEPPELINS = DAMAGE.rule(
    "source",
    "zeppelins",
    "An attack that damages a Zeppelin does {zeppelin_die} more.",
    says="The gas in {target} catches, for {extra} more damage: {dice}",
    reads=("zeppelin_die",),
)
ZEPPELIN_DIE = DAMAGE.rule(
    "ruling",
    "zeppelin-die",
    "The American and German carriers are Zeppelins. The extra die is thrown once for each bomb, "
    "charge or weapon's volley that cost hull damage; by the switch, only for explosives, or never.",
    says="The gas in {target} does not catch",
    reads=("zeppelin_bonus",),
)

BORROWED = MISSING_TABLES.saying("Damage to {target}, on the {table} table: {dice}")
SHOT_DOWN = TABLES.saying("{unit} is {beast:killed|destroyed}", counts="loss")
WRECKED = HULL.saying("{unit} is destroyed", counts="loss")


def table_name(kind: Kind, model: Model) -> str | None:
    return kind.ridden_table if kind.ridden_table and model.crew else kind.table


def suffer(ctx: Context, options: Options, model: Model, effect: Effect) -> None:
    """Apply one row. Hull damage is only added up here; `reckon` draws the consequences."""
    harm = effect.harm
    if harm is Harm.NONE or model.gone:
        return
    traits = options.traits[model.type]
    beast = traits.role == "beast"
    if harm is Harm.HULL and traits.large:
        model.damage += effect.times
    elif harm in (Harm.DESTROYED, Harm.WRECKED) or (harm is Harm.KILLED and beast):
        if harm is Harm.DESTROYED:
            model.crew = []
        lose(ctx, model, "killed" if beast else "destroyed", SHOT_DOWN, beast=beast)
    elif harm in (Harm.WOUNDED, Harm.MOUNT_WOUNDED) and beast:
        for _ in range(effect.times):
            wound_beast(ctx, options, model)
    elif harm in (Harm.KILLED, Harm.CREW_KILLED) and model.crew:
        kill_figures(ctx, options, model, effect.times, TABLES)
    elif harm in (Harm.WOUNDED, Harm.CREW_WOUNDED) and model.crew:
        for _ in range(effect.times):
            if model.crew:
                wound_figure(ctx, options, model)
    elif not _lose_gear(ctx, options, model, effect):
        ctx.emit(EACH_HIT, model, effect=effect)


def _lose_gear(ctx: Context, options: Options, model: Model, effect: Effect) -> bool:
    kind = options.kinds[model.type]
    if effect.harm is Harm.GUN_LOST and model.gun and model.guns:
        model.guns = max(0, model.guns - effect.times)
        weapon = options.weapons[model.gun].title
        ctx.emit(
            AA_GUNS if kind.large else LOST_WEAPON, model, weapon=weapon, guns=model.guns or "none"
        )
    elif effect.harm is Harm.JETTISON and model.small_bombs + model.large_bombs:
        model.small_bombs = model.large_bombs = 0
        ctx.emit(JETTISON, model)
    elif effect.harm is Harm.RETURN and kind.dial and model.errand in ("fighting", "setting"):
        model.errand, model.host = "returning", None
        ctx.emit(RECALL, model)
    else:
        return False
    return True


def catch_fire(ctx: Context, options: Options, attacker: Model, target: Model, bomb: bool) -> None:
    """Roll the extra die for one attack that has damaged a hull, if the target is a Zeppelin."""
    if not options.kinds[target.type].zeppelin:
        return
    if options.zeppelin_bonus == "all" or (bomb and options.zeppelin_bonus == "explosives"):
        extra = max(0, ctx.roll(Sum.of(dice(options.zeppelin_die)), ZEPPELINS, attacker))
        target.damage += extra
        ctx.emit(ZEPPELINS, attacker, target=target, extra=extra)
    else:
        ctx.emit(ZEPPELIN_DIE, attacker, target=target)


def reckon(ctx: Context, options: Options, model: Model, damage_before: int) -> None:
    """Draw the consequences of all that one attack did."""
    kind = options.kinds[model.type]
    if kind.destroyed_at is not None and not model.gone:
        if model.damage >= kind.destroyed_at:
            model.crew = []
            lose(ctx, model, "destroyed", WRECKED, type=model.type)
        elif model.damage > damage_before:
            withdraws = damage_before < (kind.withdraws_at or 0) <= model.damage
            facts = {"damage": model.damage, "fatal": kind.destroyed_at, "withdraws": withdraws}
            ctx.emit(HULL, model, None, type=model.type, **facts)
    count_the_dead(ctx, options, model)
