"""The author's "Determine damage", and what each result on his six damage tables does.

The rows are `[tables]` in `data/combat.toml`, in the words that `model.effects` reads.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D10, Lookups
from fullsteam.rulesets.pulp.model.effects import Effect, Harm
from fullsteam.rulesets.pulp.model.options import Kind, Options, Weapon
from fullsteam.rulesets.pulp.model.state import Model
from fullsteam.rulesets.pulp.rules import large_objects, wounds, zeppelins

CHAPTER = Chapter("pulp.damage", "The damage tables")

TABLES = CHAPTER.rule(
    "source",
    "damage-table",
    "A hit is read on the target's damage table, with the weapon's modifier added.",
    says="Damage to {target}: {dice}",
    reads=("tables.{table}",),
    words=("critical",),
)
EACH_HIT = CHAPTER.rule(
    "ruling",
    "each-hit",
    "Every hit has a d10 of its own, and a volley's results take effect from the lowest row up. "
    "A result that cannot apply does nothing, and one on a carrier's crew or guns is not damage.",
    says='The result "{effect}" cannot apply to {unit}',
)
_SHOT_DOWN = TABLES.saying(
    "{unit} is {beast:killed|destroyed}", kind="lost", feat="{beast:shoots down|destroys} {unit}"
)


def determine_damage(
    ctx: Context,
    options: Options,
    shooter: Model,
    weapon: Weapon,
    target: Model,
    hits: int,
    volleys: int,
) -> None:
    """Roll for each of the hits from so many volleys, and apply the results."""
    kind = options.kinds[target.type]
    table = table_for(kind, target)
    if table is None:
        ctx.emit(MISSING_TABLES, target)
        return
    throw = Lookups(hits, options.damage_tables[table], D10, weapon.modifier)
    effects = ctx.roll(throw, TABLES, shooter)
    ctx.emit(_BORROWED if kind.borrows_table else TABLES, shooter, target=target, table=table)
    before, holes = target.damage, 0
    for effect in effects:
        if effect.harm is Harm.HULL:
            holes += 1
        if effect.harm is not Harm.NONE:
            target.hurt_by = shooter.id
            _suffer(ctx, options, target, effect)
    for _ in range(min(volleys, holes)):
        zeppelins.roll_extra_die(ctx, options, shooter, target, explosive=False)
    large_objects.reckon_damage(ctx, options, target, before)
    wounds.count_the_dead(ctx, options, target)


MISSING_TABLES = CHAPTER.rule(
    "ruling",
    "missing-tables",
    "Pteranodons and the Ornithocheirus use the unpiloted table, or the piloted one when ridden. "
    "The Carpet Carrier uses the carrier table. Monkeys off their carpet use the Rocketeer's. Only "
    "explosives hurt the Cavemouth.",
    says="Gunfire cannot hurt {unit}",
    reads=("tables.{table}",),
)
_BORROWED = MISSING_TABLES.saying("Damage to {target}, on the {table} table: {dice}")


def table_for(kind: Kind, model: Model) -> str | None:
    return kind.ridden_table if kind.ridden_table and model.crew else kind.table


def can_be_shot(kind: Kind) -> bool:
    return kind.table is not None


LOST_WEAPON = CHAPTER.rule(
    "source",
    "lost-weapon",
    "A Rocketeer who loses his primary weapon has only his pistol.",
    says="{unit} loses the {weapon}, and has only a sidearm left",
    kind="fault",
    feat="shoots away {unit}'s {weapon}",
)
AA_GUNS = CHAPTER.rule(
    "ruling",
    "aa-guns",
    "AA guns are HMGs, each worked by one of the crew. A damaged one is lost for the game.",
    says="{unit} loses an AA gun, and has {guns:{guns}|none} left",
    heading="AA guns",
    kind="fault",
    feat="knocks out one of {unit}'s AA guns",
)
JETTISON = CHAPTER.rule(
    "source",
    "jettison",
    "Equipment damage makes a Stukasaur jettison its bombs.",
    says="{unit} jettisons its bombs",
    kind="fault",
    feat="makes {unit} jettison its bombs",
)
# The flight home is in `return_to_base`.
SENT_HOME = CHAPTER.rule(
    "source",
    "sent-home",
    "Some hits send a Rocketeer back to the carrier, or a small carpet back to be rewoven.",
    says="{unit} must return to base",
    kind="fault",
    feat="sends {unit} limping home",
)


def _suffer(ctx: Context, options: Options, model: Model, effect: Effect) -> None:
    """Apply one row of a table."""
    if model.gone:
        return
    kind = options.kinds[model.type]
    beast = kind.role == "beast"
    fate = "killed" if beast else "destroyed"
    match effect.harm:
        case Harm.DESTROYED:
            model.crew = []
            wounds.lose(ctx, model, fate, _SHOT_DOWN, beast=beast)
        case Harm.WRECKED:  # Its crew live, and may fly: see `flying_monkeys.FLEE`.
            wounds.lose(ctx, model, fate, _SHOT_DOWN, beast=beast)
        case Harm.KILLED if beast:
            wounds.lose(ctx, model, fate, _SHOT_DOWN, beast=beast)
        case Harm.KILLED | Harm.CREW_KILLED if model.crew:
            wounds.kill_figures(ctx, options, model, effect.times, TABLES)
        case Harm.WOUNDED | Harm.MOUNT_WOUNDED if beast:
            for _ in range(effect.times):
                wounds.wound_beast(ctx, options, model)
        case Harm.WOUNDED | Harm.CREW_WOUNDED if model.crew:
            for _ in range(effect.times):
                if model.crew:
                    wounds.wound_figure(ctx, options, model)
        case Harm.GUN_LOST if model.gun and model.guns:
            model.guns = max(0, model.guns - effect.times)
            rule, weapon = AA_GUNS if kind.large else LOST_WEAPON, options.weapons[model.gun]
            ctx.emit(rule, model, by=model.hurt_by, weapon=weapon.title, guns=model.guns)
        case Harm.JETTISON if model.small_bombs or model.large_bombs:
            model.small_bombs = model.large_bombs = 0
            ctx.emit(JETTISON, model, by=model.hurt_by)
        case Harm.RETURN if kind.dial and model.errand in ("fighting", "setting"):
            model.errand = "returning"
            model.host = None
            ctx.emit(SENT_HOME, model, by=model.hurt_by)
        case Harm.HULL if kind.large:  # It is reckoned once the volley is over.
            model.damage += effect.times
        case _:
            ctx.emit(EACH_HIT, model, effect=effect)
