"""Monkeys off their carpet: leaping, hopping back, and fleeing a wreck."""

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import bearing
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.pulp.bases import Base, Survey, base_of, set_down
from fullsteam.rulesets.pulp.forces import detach
from fullsteam.rulesets.pulp.options import TROOP
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import count_the_dead, lose

MONKEYS = Chapter("pulp.monkeys", "Flying monkeys")
LEAP = MONKEYS.rule(
    "source",
    "leap",
    'Monkeys may leap into melee up to {figures[monkey].leap}" from the edge of their carpet.',
    says="{count:monkey leaps/monkeys leap} from {unit} at {target}",
    reads=("figures.monkey",),
)
SURVIVORS = MONKEYS.rule(
    "ruling",
    "survivors",
    "Leaping monkeys always arrive, and can be shot at before the melee. Survivors hop back, or may "
    "stay on a deck that they have taken. With no carpet to go back to, they flee as from a wreck.",
    says="{unit} hops aboard {target}",
)
FLEE = MONKEYS.rule(
    "source",
    "flee",
    'The crew of a destroyed large carpet may fly to an object within {crew_flight}".',
    says="{unit} flies to {target}",
    reads=("crew_flight",),
)
REFUGE = MONKEYS.rule(
    "ruling",
    "refuge",
    "Any model will do as a refuge, and fleeing monkeys always reach it; with none in reach they "
    "are lost. They join the crew of a friendly carpet, and fight an enemy next turn.",
    says="{unit} has nothing in reach, and is lost",
    counts="loss",
)

_WHERE_TO = REFUGE.saying("Where does {unit} fly to?")
_STAY_OR_GO = SURVIVORS.saying("Does {unit} stay on the deck that it has taken?")
_STAY = SURVIVORS.saying("{unit} stays on {target}")
_STRANDED = SURVIVORS.saying("{unit} has no carpet to go back to, and flies to {target}")
_ABANDONED = SURVIVORS.saying("{unit} is left empty, and is removed")


def muster(sky: Sky, carpet: Model, count: int) -> Model:
    """Split a troop off a carpet's crew."""
    troop = detach(sky, carpet, TROOP, "troop")
    troop.crew, carpet.crew = carpet.crew[:count], carpet.crew[count:]
    troop.complement, troop.sidearm = len(troop.crew), carpet.sidearm
    return troop


def leap(sky: Sky, ctx: Context, carpet: Model, count: int, target: Model) -> None:
    troop = muster(sky, carpet, count)
    carpet.away, troop.foe = True, target.id
    troop.heading = bearing(carpet.x, carpet.y, target.x, target.y)
    onto = base_of(sky, target)
    if onto.kind.large:
        set_down(troop, onto)
    else:
        troop.x, troop.y = onto.spot_towards(troop.x, troop.y, onto.radius)
    ctx.emit(LEAP, carpet, count=len(troop.crew), target=target)


def flee(sky: Sky, ctx: Context, troop: Model, wreck: Base, rule: Rule = FLEE) -> None:
    """Find a troop something to stand on, measuring from the edge of `wreck`."""
    near = Survey(sky).near(wreck, sky.options.crew_flight)
    refuges = {b.model.id: b for b in near if b.kind.role not in ("troop", "bomb")}
    if not refuges:
        lose(ctx, troop, "killed", REFUGE)
        return
    safest = min(
        refuges.values(),
        key=lambda b: (b.side != troop.side, not _takes_on(sky, b, troop), wreck.gap(b)),
    )
    labels = {key: b.model.name + " (enemy)" * (b.side != troop.side) for key, b in refuges.items()}
    refuge = refuges[ctx.ask(_WHERE_TO, troop, labels, safest.model.id)]
    ctx.emit(rule, troop, target=refuge.model)
    if _takes_on(sky, refuge, troop):
        _join(troop, refuge.model)
    else:
        troop.parent = None
        set_down(troop, refuge)


def regroup(sky: Sky, ctx: Context) -> None:
    """After the melees, settle every troop, and then every carpet that was left empty."""
    for troop in [model for model in sky.units.values() if model.type == TROOP]:
        carpet = sky.units[troop.parent] if troop.parent else None
        if not troop.gone:
            _settle(sky, ctx, troop, carpet if carpet and not carpet.gone else None)
        elif carpet and not carpet.gone and troop.gone == "killed":
            carpet.hurt_by = troop.hurt_by
    for carpet in [model for model in sky.units.values() if model.away and not model.gone]:
        carpet.away = False
        count_the_dead(ctx, sky.options, carpet)


def _settle(sky: Sky, ctx: Context, troop: Model, carpet: Model | None) -> None:
    host = sky.units[troop.host] if troop.host else None
    troop.parent = None
    if carpet and carpet.side != troop.side:
        carpet = None
    if carpet and host and host.side == troop.side:
        choices = {"stay": f"Stay on {host.name}", "back": f"Hop back to {carpet.name}"}
        if ctx.ask(_STAY_OR_GO, troop, choices, "stay" if carpet.crew else "back") == "stay":
            ctx.emit(_STAY, troop, target=host)
            _abandon_if_empty(sky, ctx, carpet)
            return
    if carpet:
        ctx.emit(SURVIVORS, troop, target=carpet)
        _join(troop, carpet)
    elif not host:
        flee(sky, ctx, troop, base_of(sky, troop), _STRANDED)


def _abandon_if_empty(sky: Sky, ctx: Context, carpet: Model) -> None:
    """A carpet left for a prize is nobody's kill."""
    expected = any(model.parent == carpet.id and model.type == TROOP for model in sky.in_play())
    if not carpet.crew and not expected and sky.options.kinds[carpet.type].role == "carpet":
        lose(ctx, carpet, "abandoned", _ABANDONED)


def _takes_on(sky: Sky, refuge: Base, troop: Model) -> bool:
    same_kind = refuge.kind.figure == sky.options.kinds[troop.type].figure
    return same_kind and refuge.side == troop.side == refuge.model.flag


def _join(troop: Model, carpet: Model) -> None:
    carpet.crew += troop.crew
    troop.crew, troop.gone = [], "rejoined"
