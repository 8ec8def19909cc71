"""Taking trophies, bringing them home, and how the hunt ends."""

from fullsteam.engine.context import Context
from fullsteam.engine.geometry import within
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import Outcome
from fullsteam.engine.wording import fill
from fullsteam.rulesets.steam.malfunctions import is_disabled
from fullsteam.rulesets.steam.state import Animal, Hunter, Member, Safari, Vehicle
from fullsteam.rulesets.steam.wounds import kill

TROPHIES = Chapter("steam.trophies", "Trophies and victory")
TAKE = TROPHIES.rule(
    "house",
    "taking",
    'A hunter who ends a turn on foot within {reach:g}" of a fallen animal finishes it off and takes '
    "its trophy, and can carry any number.",
    says="{unit} takes the trophy of {target}, worth {points:point/points}",
    reads=("reach",),
)
HAUL = TROPHIES.rule(
    "house",
    "hauling",
    'A heavy trophy must instead be chained to a vehicle within {chain:g}" that is not disabled for '
    "good and has room for it. It does not slow the vehicle.",
    says="{unit} chains {target} to {vehicle}; it is worth {points:point/points}",
    reads=("chain", "vehicles"),
)
DROP = TROPHIES.rule(
    "house",
    "dropping",
    "A trophy is left where it is when its hunter is lost, or its vehicle disabled for good.",
    says="{unit} is left lying at {x:.0f}, {y:.0f}",
)
BAG = TROPHIES.rule(
    "house",
    "bag",
    "A trophy scores once whoever has it ends a turn in camp, or at once on a table with no camp. "
    "Each hunter who is lost, or is not in camp at the end, costs {forfeit:point/points}.",
    says="{unit} brings {target} home: {points:point/points}",
    reads=("forfeit",),
)
END = TROPHIES.rule(
    "house",
    "end",
    "The players win or lose together. They win by having the scenario's bag, as soon as everyone "
    "left is in camp or else after its last turn. They lose if they fall short, or nobody is left.",
    says="{reason}",
)

GIVING_UP = TROPHIES.rule(
    "house",
    "giving-up",
    "A party that comes home short of the bag may go out again, or give up.",
    says="Everyone is in camp, and the bag is short. What now?",
)

BAGGED = "in the bag"


def lying(safari: Safari) -> list[Animal]:
    """The fallen animals that the players know of, and that nobody has taken."""
    return [a for a in safari.every(Animal) if a.spotted and not a.carrier and safari.is_down(a)]


def carried(safari: Safari, member: Member) -> list[Animal]:
    return [animal for animal in safari.every(Animal) if animal.carrier == member.id]


def can_haul(safari: Safari, vehicle: Vehicle) -> bool:
    most = safari.options.vehicles[vehicle.type].hauls
    return not is_disabled(safari.options, vehicle) and len(carried(safari, vehicle)) < most


def hauler(safari: Safari, animal: Animal) -> Vehicle | None:
    """The vehicle that a heavy trophy would be chained to."""
    vehicle = safari.nearest(animal, [v for v in safari.every(Vehicle) if can_haul(safari, v)])
    return (
        vehicle if vehicle and within(safari.gap(animal, vehicle), safari.options.chain) else None
    )


def for_the_taking(safari: Safari) -> list[Animal]:
    """Those that need only a hunter beside them."""
    return [a for a in lying(safari) if not safari.species(a).heavy or hauler(safari, a)]


def take_trophies(safari: Safari, ctx: Context) -> None:
    for animal in lying(safari):
        species, hunter = safari.species(animal), safari.nearest(animal, safari.on_foot())
        if hunter is None or not within(safari.gap(hunter, animal), safari.options.reach):
            continue
        if carrier := hauler(safari, animal) if species.heavy else hunter:
            kill(ctx, safari.options, animal, hunter)
            animal.carrier, animal.trail = carrier.id, ()
            rule = HAUL if species.heavy else TAKE
            ctx.emit(rule, hunter, target=animal, vehicle=carrier, points=species.trophy)


def drop_trophies(safari: Safari, ctx: Context) -> None:
    for animal in safari.every(Animal):
        if animal.carrier:
            carrier = safari.units[animal.carrier]
            stuck = isinstance(carrier, Vehicle) and is_disabled(safari.options, carrier)
            if carrier.gone or stuck:
                animal.carrier, animal.x, animal.y = None, carrier.x, carrier.y
                ctx.emit(DROP, animal, x=animal.x, y=animal.y)


def bag_trophies(safari: Safari, ctx: Context) -> None:
    for animal in safari.every(Animal):
        if (carrier := safari.find(Member, animal.carrier)) and is_home(safari, carrier):
            animal.gone, animal.carrier = BAGGED, None
            ctx.emit(BAG, carrier, target=animal, points=safari.species(animal).trophy)


def is_home(safari: Safari, member: Member) -> bool:
    return not safari.scenario.ground.camps or safari.in_camp(member)


def points(safari: Safari) -> int:
    """The score so far. Nobody is late until the hunt is over."""
    total, forfeit = 0, safari.options.forfeit
    for unit in safari.units.values():
        if isinstance(unit, Animal) and unit.gone == BAGGED:
            total += safari.species(unit).trophy
        elif isinstance(unit, Hunter) and unit.gone != "removed":
            late = safari.phase == "over" and not is_home(safari, unit)
            total -= forfeit if unit.gone or late else 0
    return total


def is_over(safari: Safari) -> bool:
    hunters = safari.every(Hunter)
    if safari.turn >= safari.scenario.turns or not hunters:
        return True
    return points(safari) >= safari.scenario.bag and all(is_home(safari, h) for h in hunters)


def calls_it_a_day(safari: Safari, ctx: Context) -> bool:
    """Ask a party that has just come home whether it gives up. With no vehicle, it usually does."""
    hunters = safari.every(Hunter)
    was_abroad, safari.abroad = safari.abroad, not all(is_home(safari, h) for h in hunters)
    if safari.abroad or not was_abroad:
        return False
    answers = {"again": "Go out again", "tea": "Give up, and have tea"}
    return (
        ctx.ask(GIVING_UP, hunters[0], answers, "tea" if is_stranded(safari) else "again") == "tea"
    )


def is_stranded(safari: Safari) -> bool:
    """Whether the party had vehicles, and has lost them all."""
    vehicles = safari.every(Vehicle)
    return bool(vehicles) and all(is_disabled(safari.options, each) for each in vehicles)


def outcome(safari: Safari) -> Outcome:
    score, bag, side = points(safari), safari.scenario.bag, safari.scenario.sides[0].id
    hunters = safari.every(Hunter)
    late = [hunter for hunter in hunters if not is_home(safari, hunter)]
    won = bool(hunters) and score >= bag
    tally = fill("{score:point/points} against the {bag} needed", {"score": score, "bag": bag})
    if not hunters:
        reason = "Nobody is left to tell the tale: the hunt is lost"
    elif late:
        who = fill("{late:hunter is/hunters are}", {"late": len(late)})
        reason = (
            f"Time is up, and {who} still out. With {tally}, the hunt is {'won' if won else 'lost'}"
        )
    else:
        reason = f"The party is home with {tally}: the hunt is {'won' if won else 'lost'}"
    return Outcome((side,) if won else (), {side: score}, reason, lost=not won)
