"""House: taking trophies, bringing them home, and how the hunt ends."""

from typing import Final, NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.deployment import IN_RESERVE
from fullsteam.engine.phases import OVER
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.engine.wording import counted
from fullsteam.rulesets.steam.model.herds import is_down, species_of
from fullsteam.rulesets.steam.model.party import is_disabled, is_stranded, on_foot
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import can_reach, in_camp, nearest_to
from fullsteam.rulesets.steam.model.units import every, find
from fullsteam.rulesets.steam.rules.house.wounds import kill

CHAPTER = Chapter("steam.trophies", "Trophies and victory")

TAKE = CHAPTER.rule(
    "house",
    "taking",
    'A hunter who ends a turn on foot within {reach:g}" of a fallen animal finishes it off and takes '
    "its trophy, and can carry any number. Neither a hunter nor a chain reaches over a steep slope.",
    says="{unit} takes the trophy of {target}, worth {points:point/points}",
    headline="{unit} takes the trophy of {target}",
)
HAUL = CHAPTER.rule(
    "house",
    "hauling",
    'A heavy trophy must instead be chained to a vehicle within {chain:g}" that is not disabled for '
    "good and has room for it. It does not slow the vehicle.",
    says="{unit} chains {target} to {vehicle}; it is worth {points:point/points}",
    reads=("vehicles",),
    headline="{unit} chains {target} to {vehicle}",
)


def lying(safari: Safari) -> list[Animal]:
    """The fallen animals that the players know of, and that nobody has taken."""
    return [a for a in every(safari, Animal) if a.spotted and not a.carrier and is_down(safari, a)]


def carried(safari: Safari, member: Member) -> list[Animal]:
    return [animal for animal in every(safari, Animal) if animal.carrier == member.id]


def can_haul(safari: Safari, vehicle: Vehicle) -> bool:
    most = safari.options.vehicles[vehicle.type].hauls
    return not is_disabled(safari, vehicle) and len(carried(safari, vehicle)) < most


def hauler(safari: Safari, animal: Animal) -> Vehicle | None:
    """The vehicle that a heavy trophy would be chained to."""
    near = [v for v in every(safari, Vehicle) if can_reach(safari, v, animal, safari.options.chain)]
    return nearest_to(safari, animal, [vehicle for vehicle in near if can_haul(safari, vehicle)])


def for_the_taking(safari: Safari) -> list[Animal]:
    """Those that need only a hunter beside them."""
    return [a for a in lying(safari) if not species_of(safari, a).heavy or hauler(safari, a)]


def take_trophies(safari: Safari, ctx: Context) -> None:
    for animal in lying(safari):
        near = [h for h in on_foot(safari) if can_reach(safari, h, animal, safari.options.reach)]
        species, hunter = species_of(safari, animal), nearest_to(safari, animal, near)
        if hunter is None:
            continue
        carrier = hauler(safari, animal) if species.heavy else hunter
        if carrier:
            ctx.begin_action()
            kill(ctx, safari.options, animal, hunter)
            animal.carrier, animal.trail = carrier.id, ()
            rule = HAUL if species.heavy else TAKE
            ctx.emit(rule, hunter, target=animal, vehicle=carrier, points=species.trophy)


DROP = CHAPTER.rule(
    "house",
    "dropping",
    "A trophy is left where it is when its hunter is lost, or its vehicle disabled for good.",
    says="{unit} is left lying at {x:.0f}, {y:.0f}",
)


def drop_trophies(safari: Safari, ctx: Context) -> None:
    for animal in every(safari, Animal):
        if animal.carrier:
            carrier = safari.units[animal.carrier]
            stuck = isinstance(carrier, Vehicle) and is_disabled(safari, carrier)
            if carrier.gone or stuck:
                animal.carrier = None
                animal.x, animal.y = carrier.at
                ctx.emit(DROP, animal, x=animal.x, y=animal.y)


BAG = CHAPTER.rule(
    "house",
    "bag",
    "A trophy scores once whoever has it ends a turn in camp, or at once on a table with no camp. "
    "Each hunter who is lost, or is not in camp at the end, costs {forfeit:point/points}.",
    says="{unit} brings {target} home: {points:point/points}",
    kind="scored",
    words=("win", "score"),
)
BAGGED: Final = "in the bag"


def is_home(safari: Safari, member: Member) -> bool:
    return not safari.scenario.ground.camps or in_camp(safari, member)


def bag_trophies(safari: Safari, ctx: Context) -> None:
    for animal in every(safari, Animal):
        if (carrier := find(safari, Member, animal.carrier)) and is_home(safari, carrier):
            ctx.begin_action()
            animal.gone, animal.carrier = BAGGED, None
            ctx.emit(BAG, carrier, target=animal, points=species_of(safari, animal).trophy)


def points(safari: Safari) -> int:
    """The score so far. Nobody is late until the hunt is over."""
    score = sum(safari.awarded.values())
    for unit in safari.units.values():
        if isinstance(unit, Animal) and unit.gone == BAGGED:
            score += species_of(safari, unit).trophy
        elif isinstance(unit, Hunter) and unit.gone not in ("removed", IN_RESERVE):
            late = safari.phase == OVER and not is_home(safari, unit)
            if unit.gone or late:
                score -= safari.options.forfeit
    return score


END = CHAPTER.rule(
    "house",
    "end",
    "The players win or lose together. They win by having the scenario's bag, as soon as everyone "
    "left is in camp or else after its last turn. They lose if they fall short, or nobody is left.",
    says="{reason}",
    headline="{reason}",
)


def still_out(safari: Safari) -> list[Hunter]:
    return [hunter for hunter in every(safari, Hunter) if not is_home(safari, hunter)]


def can_go_on(safari: Safari) -> bool:
    return safari.turn < safari.scenario.turns and bool(every(safari, Hunter))


def is_home_with_the_bag(safari: Safari) -> bool:
    return not still_out(safari) and points(safari) >= safari.scenario.bag


def _anyone_left(safari: Safari) -> bool:
    hunters = [unit for unit in safari.units.values() if isinstance(unit, Hunter)]
    return any(hunter.gone in (None, IN_RESERVE) for hunter in hunters)


def is_over(safari: Safari, ctx: Context) -> bool:
    if safari.scenario.stays_open or not every(safari, Hunter):
        return safari.turn >= safari.scenario.turns or not _anyone_left(safari)
    if not can_go_on(safari) or is_home_with_the_bag(safari):
        return True
    everyone_home = not still_out(safari)
    just_home = everyone_home and safari.abroad
    safari.abroad = not everyone_home
    return just_home and _gives_up(safari, ctx)


def outcome(safari: Safari) -> Outcome:
    score, bag, side = points(safari), safari.scenario.bag, safari.scenario.sides[0].id
    survivors = every(safari, Hunter)
    won = bool(survivors) and score >= bag
    tally = f"{counted(score, 'point')} against the {bag} needed"
    verdict = "the hunt is won" if won else "the hunt is lost"
    if not survivors:
        reason = f"Nobody is left to tell the tale: {verdict}"
    elif late := still_out(safari):
        who = counted(len(late), "hunter is", "hunters are")
        reason = f"Time is up, and {who} still out. With {tally}, {verdict}"
    else:
        reason = f"The party is home with {tally}: {verdict}"
    return Outcome((side,) if won else (), {side: score}, reason, lost=not won)


def announce(safari: Safari, ctx: Context) -> None:
    ctx.emit(END, reason=outcome(safari).reason)


GIVING_UP = CHAPTER.rule(
    "house",
    "giving-up",
    "A party that comes home short of the bag may go out again, or give up.",
    says="Everyone is in camp, and the bag is short. What now?",
)
AGAIN: Final = "again"
TEA: Final = "tea"


class ShortBag(NamedTuple):
    """The dilemma of a party that is home without its bag, and perhaps `stranded` there."""

    stranded: bool


def _gives_up(safari: Safari, ctx: Context) -> bool:
    answers = {AGAIN: "Go out again", TEA: "Give up, and have tea"}
    leader = every(safari, Hunter)[0]
    return ctx.decide(GIVING_UP, leader, answers, ShortBag(is_stranded(safari))) == TEA
