"""The table under "Bombing": the damage at which a carrier or base withdraws, or is destroyed.

Its figures are each type's `withdraws_at` and `destroyed_at` in `data/units.toml`.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.pulp.model.options import Kind, Options
from fullsteam.rulesets.pulp.model.state import Model
from fullsteam.rulesets.pulp.rules import wounds

CHAPTER = Chapter("pulp.damage", "Bombing: damage to large objects")

HULL = CHAPTER.rule(
    "source",
    "hull",
    "Damage to a large object adds up, until it withdraws or is destroyed at the totals in the "
    "chart.",
    says="{unit} has taken {damage} of {fatal} damage{withdraws:, and must withdraw|}",
    reads=("units.{type}",),
    kind="hurt",
    feat="damages {unit}, which {withdraws:must withdraw|has taken {damage} of {fatal}}",
)
_DESTROYED = HULL.saying("{unit} is destroyed", kind="lost", feat="destroys {unit}!")


def must_withdraw(options: Options, model: Model) -> bool:
    """With no crew it cannot, and drifts instead."""
    if not model.damage or not model.crew:
        return False
    return _withdraws(options.kinds[model.type], model.damage)


def _withdraws(kind: Kind, damage: int) -> bool:
    return kind.withdraws_at is not None and damage >= kind.withdraws_at


def is_wrecked(options: Options, model: Model) -> bool:
    fatal = options.kinds[model.type].destroyed_at
    return fatal is not None and model.damage >= fatal


def reckon_damage(ctx: Context, options: Options, model: Model, before: int) -> None:
    """Draw the consequences of one attack, `before` which a model had so much damage."""
    kind = options.kinds[model.type]
    if kind.destroyed_at is None or model.gone:
        return
    if is_wrecked(options, model):
        model.crew = []
        wounds.lose(ctx, model, "destroyed", _DESTROYED, type=model.type)
    elif model.damage > before:
        withdraws = _withdraws(kind, model.damage) and not _withdraws(kind, before)
        facts = {"damage": model.damage, "fatal": kind.destroyed_at, "withdraws": withdraws}
        ctx.emit(HULL, model, None, by=model.hurt_by, type=model.type, **facts)
