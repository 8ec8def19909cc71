"""The last point of "Bombing": the extra die for an attack that damages a Zeppelin."""

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.pulp.model.options import Options
from fullsteam.rulesets.pulp.model.state import Model

CHAPTER = Chapter("pulp.damage", "Bombing: Zeppelins")

EXTRA_DIE = CHAPTER.rule(
    "source",
    "zeppelins",
    "Every attack that damages a Zeppelin rolls an extra {zeppelin_die}.",
    says="The gas in {target} catches: {dice}, for {extra} more damage",
    reads=("zeppelin_die",),
    words=("airship", "fire", "burn"),
)
WHICH_ATTACKS = CHAPTER.rule(
    "ruling",
    "zeppelin-die",
    "The American and German carriers are Zeppelins. The extra die adds to the damage, and is "
    "thrown once for each bomb, charge or weapon's volley that cost hull damage; by the switch, "
    "only for explosives, or never.",
    says="The gas in {target} does not catch",
    reads=("zeppelin_bonus",),
)


def roll_extra_die(
    ctx: Context, options: Options, attacker: Model, target: Model, *, explosive: bool
) -> None:
    """For one attack that has damaged a hull, if the target is a Zeppelin."""
    if not options.kinds[target.type].zeppelin:
        return
    if options.zeppelin_bonus == "all" or (explosive and options.zeppelin_bonus == "explosives"):
        extra = max(0, ctx.roll(Sum.of(options.zeppelin_die), EXTRA_DIE, attacker))
        target.damage += extra
        ctx.emit(EXTRA_DIE, attacker, target=target, extra=extra)
    else:
        ctx.emit(WHICH_ATTACKS, attacker, target=target)
