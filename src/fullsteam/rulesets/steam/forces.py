"""Making vehicles, hunters and herds: from a placement, or from stock."""

from typing import Final

from msgspec import structs

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.geometry import offset
from fullsteam.engine.quantities import dice
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.state import Identity
from fullsteam.engine.throws import Sum
from fullsteam.rulesets.steam.crew import CAPACITY, has_room, vacant_job
from fullsteam.rulesets.steam.options import SCORES, Options, Score, Talent
from fullsteam.rulesets.steam.scenario import Placement
from fullsteam.rulesets.steam.state import Animal, Hunter, Safari, Vehicle

HUNTERS = Chapter("steam.hunters", "Hunters")
TALENTS = HUNTERS.rule(
    "house",
    "scores",
    "A hunter has four scores. Any that the scenario leaves out is rolled before play.",
    says="{unit} has {scores}",
    reads=("scores",),
)
# A rule each, so that whoever throws real dice is told which score a die is for.
ROLLED_AS: Final[dict[Score, Rule]] = {
    name: HUNTERS.rule("house", name, text, reads=(f"scores.{name}",))
    for name, text in zip(
        SCORES,
        (
            "{scores.shooting.dice} x {scores.shooting.times} + {scores.shooting.plus}, to hit.",
            "{scores.awareness.dice} x {scores.awareness.times} + {scores.awareness.plus}, to spot.",
            "{scores.agility.dice} + {scores.agility.plus}, to dodge.",
            "{scores.strength.dice} + {scores.strength.plus}, which wounds wear down.",
        ),
        strict=True,
    )
}

HIDDEN: Final = "hidden-"  # Animals are numbered once they are seen, so numbers betray no others.


def enlist(safari: Safari, placed: Placement) -> Vehicle | Hunter | Animal:
    options = safari.options
    for (key,), cause in placed.strays(options):
        raise BadInput(f"{key}: {cause}")
    if placed.type in options.species:
        return enlist_herd(safari, placed)[0]
    identity = safari.identify(placed, options.kinds[placed.type].title)
    unit: Vehicle | Hunter
    if placed.type in options.vehicles:
        unit = _vehicle(options, placed, identity)
    else:
        unit = _hunter(options, placed, identity)
        if placed.aboard:
            _seat(safari, unit, placed)
    safari.units[unit.id] = unit
    return unit


def enlist_herd(safari: Safari, placed: Placement) -> list[Animal]:
    """Set out a herd in a wedge behind its leader. A roster has nobody to hide it from."""
    species, herd = safari.options.species[placed.type], list[Animal]()
    spotted = placed.spotted or not safari.scenario.sides
    for index in range(placed.count):
        own = placed if not index else structs.replace(placed, id=None, name="")
        identity = safari.identify(own, species.title)
        if not spotted and not own.id and not own.name:
            identity["id"], identity["name"] = safari.free_id(HIDDEN + placed.type), species.title
        rank, flank = (index + 1) // 2 * species.base, 1 if index % 2 else -1
        place = offset(placed.x, placed.y, placed.heading, -0.8 * rank, 1.1 * flank * rank)
        identity["x"], identity["y"] = safari.scenario.nearest_on_table(place)
        animal = Animal(**identity, herd=herd[0].id if herd else identity["id"], spotted=spotted)
        safari.units[animal.id] = animal
        herd.append(animal)
    return herd


def _vehicle(options: Options, placed: Placement, identity: Identity) -> Vehicle:
    machine = options.vehicles[placed.type]
    turret = machine.turret if placed.turret is None else placed.turret
    return Vehicle(**identity, gun=placed.gun or machine.gun, turret=turret)


def _hunter(options: Options, placed: Placement, identity: Identity) -> Hunter:
    return Hunter(
        **identity,
        weapon=placed.weapon or options.hunters[placed.type].weapon,
        shooting=placed.shooting,
        awareness=placed.awareness,
        agility=placed.agility,
        strength=placed.strength,
        full_strength=placed.strength or 0,
    )


def _seat(safari: Safari, hunter: Hunter, placed: Placement) -> None:
    vehicle = safari.find(Vehicle, placed.aboard)
    if vehicle is None:
        vehicles = [each.id for each in safari.every(Vehicle)]
        raise BadInput(f"aboard: {unknown('vehicle', placed.aboard, vehicles)}")
    if not has_room(safari, vehicle):
        raise BadInput(f"{vehicle.name} has no room for {hunter.name}. [source: {CAPACITY.slug}]")
    hunter.job = placed.job or vacant_job(safari, vehicle)
    for other in safari.crew(vehicle):
        if other.job == hunter.job != "passenger":
            raise BadInput(f"{hunter.name} cannot be {hunter.job}: {other.name} is already.")
    hunter.aboard, hunter.x, hunter.y = vehicle.id, vehicle.x, vehicle.y


def _nobody(name: str, kind: str) -> Identity:
    return Identity(id=f"#{name}", name=name, type=kind, side="", seat="", x=0, y=0, heading=0)


def stock_vehicle(options: Options, kind: str | None = None) -> Vehicle:
    """A sound vehicle that is on no table."""
    kind = kind or next(iter(options.vehicles))
    return _vehicle(options, Placement(type=kind), _nobody(options.vehicles[kind].title, kind))


def stock_hunter(options: Options, kind: str | None = None, name: str = "Hunter") -> Hunter:
    kind, talents = kind or next(iter(options.hunters)), options.scores
    return Hunter(
        **_nobody(name, kind),
        weapon=options.hunters[kind].weapon,
        shooting=talents.shooting.typical,
        awareness=talents.awareness.typical,
        agility=talents.agility.typical,
        strength=talents.strength.typical,
    )


def stock_animal(options: Options, species: str) -> Animal:
    identity = _nobody(options.species[species].title, species)
    return Animal(**identity, herd=identity["id"], spotted=True)


def score(ctx: Context, options: Options, hunter: Hunter, name: Score) -> int:
    """One of a hunter's scores, which is rolled now if it never has been."""
    if getattr(hunter, name) is None:
        roll_scores(ctx, options, hunter, (name,))
    return int(getattr(hunter, name))


def roll_scores(
    ctx: Context, options: Options, hunter: Hunter, names: tuple[Score, ...] = SCORES
) -> None:
    rolled = []
    for name in names:
        if getattr(hunter, name) is None:
            talent: Talent = getattr(options.scores, name)
            thrown = ctx.roll(Sum.of(dice(talent.dice)), ROLLED_AS[name], hunter)
            value = min(max(1, thrown * talent.times + talent.plus), limits.DICE)
            setattr(hunter, name, value)
            rolled.append(f"{name.title()} {value}")
    hunter.full_strength = max(hunter.full_strength, hunter.strength or 0)
    ctx.emit(TALENTS, hunter, scores=rolled)


def unrolled(safari: Safari) -> list[Hunter]:
    return [
        hunter
        for hunter in safari.every(Hunter)
        if None in (hunter.shooting, hunter.awareness, hunter.agility, hunter.strength)
    ]
