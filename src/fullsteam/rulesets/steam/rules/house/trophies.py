"""House: taking trophies, bringing them home, and how the hunt ends."""

from typing import Final, NamedTuple

from fullsteam.engine.context import Context
from fullsteam.engine.phases import OVER
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.engine.wording import counted
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Member, Safari, Vehicle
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
    return [a for a in safari.every(Animal) if a.spotted and not a.carrier and safari.is_down(a)]


def carried(safari: Safari, member: Member) -> list[Animal]:
    return [animal for animal in safari.every(Animal) if animal.carrier == member.id]


def can_haul(safari: Safari, vehicle: Vehicle) -> bool:
    most = safari.options.vehicles[vehicle.type].hauls
    return not safari.is_disabled(vehicle) and len(carried(safari, vehicle)) < most


def hauler(safari: Safari, animal: Animal) -> Vehicle | None:
    """The vehicle that a heavy trophy would be chained to."""
    near = [v for v in safari.every(Vehicle) if safari.can_reach(v, animal, safari.options.chain)]
    return safari.nearest(animal, [vehicle for vehicle in near if can_haul(safari, vehicle)])


def for_the_taking(safari: Safari) -> list[Animal]:
    """Those that need only a hunter beside them."""
    return [a for a in lying(safari) if not safari.species(a).heavy or hauler(safari, a)]


def take_trophies(safari: Safari, ctx: Context) -> None:
    for animal in lying(safari):
        near = [h for h in safari.on_foot() if safari.can_reach(h, animal, safari.options.reach)]
        species, hunter = safari.species(animal), safari.nearest(animal, near)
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
    for animal in safari.every(Animal):
        if animal.carrier:
            carrier = safari.units[animal.carrier]
            stuck = isinstance(carrier, Vehicle) and safari.is_disabled(carrier)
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
    return not safari.scenario.ground.camps or safari.in_camp(member)


def bag_trophies(safari: Safari, ctx: Context) -> None:
    for animal in safari.every(Animal):
        if (carrier := safari.find(Member, animal.carrier)) and is_home(safari, carrier):
            ctx.begin_action()
            animal.gone, animal.carrier = BAGGED, None
            ctx.emit(BAG, carrier, target=animal, points=safari.species(animal).trophy)


def points(safari: Safari) -> int:
    """The score so far. Nobody is late until the hunt is over."""
    score = 0
    for unit in safari.units.values():
        if isinstance(unit, Animal) and unit.gone == BAGGED:
            score += safari.species(unit).trophy
        elif isinstance(unit, Hunter) and unit.gone != "removed":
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
    return [hunter for hunter in safari.every(Hunter) if not is_home(safari, hunter)]


def can_go_on(safari: Safari) -> bool:
    return safari.turn < safari.scenario.turns and bool(safari.every(Hunter))


def is_home_with_the_bag(safari: Safari) -> bool:
    return not still_out(safari) and points(safari) >= safari.scenario.bag


def is_over(safari: Safari, ctx: Context) -> bool:
    if not can_go_on(safari) or is_home_with_the_bag(safari):
        return True
    everyone_home = not still_out(safari)
    just_home = everyone_home and safari.abroad
    safari.abroad = not everyone_home
    return just_home and _gives_up(safari, ctx)


def outcome(safari: Safari) -> Outcome:
    score, bag, side = points(safari), safari.scenario.bag, safari.scenario.sides[0].id
    survivors = safari.every(Hunter)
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
    leader = safari.every(Hunter)[0]
    return ctx.decide(GIVING_UP, leader, answers, ShortBag(safari.is_stranded())) == TEA
