"""Monkeys off their carpet: the leap of "Boarding and Hand to Hand", and the flight from a wreck
that the top row of the large carpet's damage table allows."""

from typing import NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import bearing
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.rulesets.pulp.model.bases import Base, Survey, base_of, set_down
from fullsteam.rulesets.pulp.model.forces import detach
from fullsteam.rulesets.pulp.model.options import TROOP, Kind, Options
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import wounds

CHAPTER = Chapter("pulp.monkeys", "Boarding and hand to hand: flying monkeys")

LEAP = CHAPTER.rule(
    "source",
    "leap",
    'Monkeys may leap into melee up to {figures[monkey].leap}" from the edge of their carpet.',
    says="{count:monkey leaps/monkeys leap} from {unit} at {target}",
    reads=("figures.monkey",),
    headline="{count:monkey leaps/monkeys leap} from {unit} at {target}",
)


def leap_from(options: Options, kind: Kind) -> float:
    """How far the crew of a type can leap; 0 if they need contact."""
    return options.figures[kind.figure].leap if kind.role in ("carpet", "carrier") else 0.0


def leap(sky: Sky, ctx: Context, carpet: Model, count: int, target: Model) -> None:
    troop = _muster(sky, carpet, count)
    carpet.away = True
    troop.foe = target.id
    troop.heading = bearing(carpet.x, carpet.y, target.x, target.y)
    onto = base_of(sky, target)
    if onto.kind.large:
        set_down(troop, onto)
    else:
        troop.x, troop.y = onto.spot_towards(troop.x, troop.y, onto.radius)
    ctx.emit(LEAP, carpet, count=len(troop.crew), target=target)


def _muster(sky: Sky, carpet: Model, count: int) -> Model:
    """Split a troop off a carpet's crew."""
    troop = detach(sky, carpet, TROOP, "troop")
    troop.crew, carpet.crew = carpet.crew[:count], carpet.crew[count:]
    troop.complement = len(troop.crew)
    troop.sidearm = carpet.sidearm
    return troop


SURVIVORS = CHAPTER.rule(
    "ruling",
    "survivors",
    "Leaping monkeys always arrive, and can be shot at before the melee. Survivors hop back, or may "
    "stay on a deck that they have taken. With no carpet to go back to, they flee as from a wreck.",
    says="{unit} hops aboard {target}",
    kind="moved",
)
_STAY_OR_GO = SURVIVORS.saying("Does {unit} stay on the deck that it has taken?")
_STAYS = SURVIVORS.saying("{unit} stays on {target}")
_ABANDONED = SURVIVORS.saying("{unit} is left empty, and is removed")
_STRANDED = SURVIVORS.saying(
    "{unit} has no carpet to go back to, and flies to {target}", kind="moved"
)


class StayOrGo(NamedTuple):
    """A troop has taken a deck. It may `stay`, or go `back` to its carpet."""

    carpet: Model


def regroup(sky: Sky, ctx: Context) -> None:
    """After the melees, settle every troop, and then every carpet that was left empty."""
    for troop in [model for model in sky.units.values() if model.type == TROOP]:
        carpet = _carpet_of(sky, troop)
        if not troop.gone:
            ctx.begin_action()
            _settle(sky, ctx, troop, carpet if carpet and carpet.side == troop.side else None)
        elif carpet and troop.gone == "killed":
            carpet.hurt_by = troop.hurt_by
    for carpet in sky.units.values():
        if carpet.away and not carpet.gone:
            ctx.begin_action()
            carpet.away = False
            wounds.count_the_dead(ctx, sky.options, carpet)


def _carpet_of(sky: Sky, troop: Model) -> Model | None:
    """The carpet that a troop leapt from, if that is still in play."""
    carpet = sky.units[troop.parent] if troop.parent else None
    return carpet if carpet and not carpet.gone else None


def _settle(sky: Sky, ctx: Context, troop: Model, carpet: Model | None) -> None:
    deck = sky.units[troop.host] if troop.host else None
    troop.parent = None
    if carpet is None:
        if deck is None:
            _flee(sky, ctx, troop, base_of(sky, troop), _STRANDED)
    elif deck and deck.side == troop.side and _chooses_to_stay(ctx, troop, deck, carpet):
        ctx.emit(_STAYS, troop, target=deck)
        _abandon_if_empty(sky, ctx, carpet)
    else:
        ctx.emit(SURVIVORS, troop, target=carpet)
        _join(troop, carpet)


def _chooses_to_stay(ctx: Context, troop: Model, deck: Model, carpet: Model) -> bool:
    choices = {"stay": f"Stay on {deck.name}", "back": f"Hop back to {carpet.name}"}
    return ctx.decide(_STAY_OR_GO, troop, choices, StayOrGo(carpet)) == "stay"


def _abandon_if_empty(sky: Sky, ctx: Context, carpet: Model) -> None:
    """A carpet left for a prize is nobody's kill."""
    expected = any(model.parent == carpet.id and model.type == TROOP for model in sky.in_play())
    if not carpet.crew and not expected and sky.options.kinds[carpet.type].role == "carpet":
        wounds.lose(ctx, carpet, "abandoned", _ABANDONED)


def _join(troop: Model, carpet: Model) -> None:
    carpet.crew += troop.crew
    troop.crew = []
    troop.gone = "rejoined"


FLEE = CHAPTER.rule(
    "source",
    "flee",
    'The crew of a destroyed large carpet may try to fly to an object within {crew_flight}".',
    says="{unit} flies to {target}",
    reads=("crew_flight",),
    kind="moved",
)
REFUGE = CHAPTER.rule(
    "ruling",
    "refuge",
    "Any model will do as a refuge, and fleeing monkeys always reach it; with none in reach they "
    "are lost. They join the crew of a friendly carpet, and fight an enemy next turn.",
    says="{unit} has nothing in reach, and is lost",
    kind="lost",
)
CORNERED = REFUGE.saying("{unit} must fight {target}, on which it took refuge")
_WHERE_TO = REFUGE.saying("Where does {unit} fly to?")


class Refuge(NamedTuple):
    """Something to flee to. One that `takes_them_on` makes the monkeys part of its crew."""

    base: Base
    label: str
    gap: float
    hostile: bool
    takes_them_on: bool


class WhereTo(NamedTuple):
    """Fleeing monkeys must pick a refuge, by its id."""

    refuges: dict[str, Refuge]


def flee_wreck(sky: Sky, ctx: Context, carpet: Model) -> None:
    troop = _muster(sky, carpet, len(carpet.crew))
    troop.hurt_by = carpet.hurt_by
    _flee(sky, ctx, troop, base_of(sky, carpet), FLEE)


def _flee(sky: Sky, ctx: Context, troop: Model, start: Base, rule: Rule) -> None:
    refuges = _refuges(sky, troop, start)
    labels = {key: refuge.label for key, refuge in refuges.items()}
    if sky.miniatures:
        nowhere = {"-": f'Nothing is within {sky.options.crew_flight:g}"'}
        refuge = refuges.get(ctx.ask(_WHERE_TO, troop, nowhere | labels, "-"))
    else:
        refuge = refuges[ctx.decide(_WHERE_TO, troop, labels, WhereTo(refuges))] if labels else None
    if refuge is None:
        wounds.lose(ctx, troop, "killed", REFUGE)
        return
    ctx.emit(rule, troop, target=refuge.base.model)
    if refuge.takes_them_on:
        _join(troop, refuge.base.model)
    else:
        troop.parent = None
        set_down(troop, refuge.base)


def _refuges(sky: Sky, troop: Model, start: Base) -> dict[str, Refuge]:
    """All that a troop can fly to, measuring from the edge of `start`."""
    figure, refuges = sky.options.kinds[troop.type].figure, {}
    survey = Survey(sky)
    for base in survey.bases if sky.miniatures else survey.near(start, sky.options.crew_flight):
        if base.kind.role not in ("troop", "bomb"):
            hostile = base.side != troop.side
            takes_them_on = base.kind.figure == figure and not hostile and not base.model.captured
            label = f"{base.model.name} (enemy)" if hostile else base.model.name
            refuges[base.model.id] = Refuge(base, label, start.gap(base), hostile, takes_them_on)
    return refuges
