"""One volley, from the roll to hit to the last result, with no map."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D10, Hits, Lookups
from fullsteam.rulesets.pulp.damage import (
    BORROWED,
    MISSING_TABLES,
    TABLES,
    catch_fire,
    reckon,
    suffer,
    table_name,
)
from fullsteam.rulesets.pulp.effects import Harm
from fullsteam.rulesets.pulp.options import Options
from fullsteam.rulesets.pulp.state import Model

SHOOTING = Chapter("pulp.shooting", "Shooting")
TO_HIT = SHOOTING.rule(
    "source",
    "to-hit",
    "A weapon throws its dice, and each d10 of {to_hit} or more is a hit. Its modifier counts for "
    "damage only.",
    says="{unit} fires {several}{title} at {target}: {dice}, {hits:hit/hits}",
    reads=("to_hit", "weapons.{weapon}"),
    counts="shot",
)


def fire(
    ctx: Context, options: Options, shooter: Model, weapon: str, target: Model, count: int = 1
) -> int:
    """Fire `count` of one weapon at `target`, and return the hits."""
    if options.weapons[weapon].dice == 1:
        # Eight bows are eight volleys, but it changes nothing to throw their dice together.
        return _volley(ctx, options, shooter, weapon, target, count)
    hits = 0
    for _ in range(count):
        if not target.gone:
            hits += _volley(ctx, options, shooter, weapon, target, 1)
    return hits


def _volley(
    ctx: Context, options: Options, shooter: Model, weapon: str, target: Model, count: int
) -> int:
    arm = options.weapons[weapon]
    hits = ctx.roll(Hits(arm.dice * count, D10, options.to_hit), TO_HIT, shooter)
    several = f"{count} x " if count > 1 else ""
    ctx.emit(
        TO_HIT, shooter, target=target, weapon=weapon, title=arm.title, several=several, hits=hits
    )
    if not hits:
        return 0
    kind = options.kinds[target.type]
    table = table_name(kind, target)
    if table is None:
        ctx.emit(MISSING_TABLES, target)
        return hits
    throw = Lookups(hits, options.damage_tables[table], D10, arm.modifier)
    effects = ctx.roll(throw, TABLES, shooter)
    ctx.emit(BORROWED if kind.borrows_table else TABLES, shooter, target=target, table=table)
    before, holes = target.damage, 0
    for effect in effects:
        if effect.harm is not Harm.NONE:
            target.hurt_by = shooter.id
            holes += effect.harm is Harm.HULL
            suffer(ctx, options, target, effect)
    for _ in range(min(count, holes)):
        catch_fire(ctx, options, shooter, target, bomb=False)
    reckon(ctx, options, target, before)
    return hits
