"""Making vehicles, hunters and herds: from a placement, or from stock."""

from collections.abc import Iterator

from msgspec import structs

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.geometry import Point, offset
from fullsteam.engine.namesakes import setting_out
from fullsteam.engine.state import Identity, stand_in
from fullsteam.engine.terrain import nearest_on_table
from fullsteam.rulesets.steam.model.options import SCORES, Options
from fullsteam.rulesets.steam.model.party import crew_of, room_in, vacant_job
from fullsteam.rulesets.steam.model.scenario import Placement
from fullsteam.rulesets.steam.model.secrets import HIDDEN
from fullsteam.rulesets.steam.model.state import Animal, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every, find


def enlist(safari: Safari, placed: Placement) -> Vehicle | Hunter | Animal:
    options = safari.options
    if stray := next(placed.strays(options), None):
        (key,), cause = stray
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


def wedge(safari: Safari, placed: Placement) -> Iterator[Point]:
    """Where each of a herd stands: the leader, and the rest behind it on alternate flanks."""
    base = safari.options.species[placed.type].base
    for index in range(placed.count):
        rank = (index + 1) // 2 * base
        flank = rank if index % 2 else -rank
        x, y = offset(placed.x, placed.y, placed.heading, -0.8 * rank, 1.1 * flank)
        yield nearest_on_table(safari.scenario, x, y)


def enlist_herd(safari: Safari, placed: Placement) -> list[Animal]:
    """Any id or name is the leader's. A roster has nobody to hide a herd from."""
    title = safari.options.species[placed.type].title
    spotted = placed.spotted or not safari.scenario.sides
    herd: list[Animal] = []
    with setting_out(safari.units):
        for place in wedge(safari, placed):
            own = structs.replace(placed, id=None, name="") if herd else placed
            if spotted or own.id or own.name:
                identity = safari.identify(own, title)
            else:
                alias = structs.replace(own, id=HIDDEN + placed.type)
                identity = safari.identify(alias, f"Hidden {title}")
            identity["x"], identity["y"] = place
            animal = Animal(**identity, spotted=spotted)
            animal.herd = placed.herd or (herd[0].id if herd else animal.id)
            _afflict(animal, placed)
            animal.scatter = 0.0 if herd or spotted else placed.scatter
            safari.units[animal.id] = animal
            herd.append(animal)
    return herd


def _afflict(animal: Animal, placed: Placement) -> None:
    animal.damage, animal.stunned, animal.carrier = placed.wounds, placed.stunned, placed.carrier
    animal.mood, animal.gnawing = "gnaw" if placed.gnawing else placed.mood, placed.gnawing
    if placed.gnawing:
        animal.patience = placed.mood_turns
    else:
        animal.panic = placed.mood_turns


def _vehicle(options: Options, placed: Placement, identity: Identity) -> Vehicle:
    machine = options.vehicles[placed.type]
    turret = machine.turret if placed.turret is None else placed.turret
    return Vehicle(
        **identity,
        gun=placed.gun or machine.gun,
        turret=turret,
        traverse=placed.traverse,
        fate=placed.fate,
        fault=placed.fault,
        fault_turns=placed.fault_turns,
        track_side=placed.track_side,
        repairer=placed.repairer,
    )


def _hunter(options: Options, placed: Placement, identity: Identity) -> Hunter:
    return Hunter(
        **identity,
        weapon=placed.weapon or options.hunters[placed.type].weapon,
        shooting=placed.shooting,
        awareness=placed.awareness,
        agility=placed.agility,
        strength=placed.strength and max(0, placed.strength - placed.wounds),
        full_strength=placed.strength or 0,
    )


def _seat(safari: Safari, hunter: Hunter, placed: Placement) -> None:
    vehicle = find(safari, Vehicle, placed.aboard)
    if vehicle is None:
        vehicles = [each.id for each in every(safari, Vehicle)]
        raise BadInput(f"aboard: {unknown('vehicle', placed.aboard, vehicles)}")
    if not room_in(safari, vehicle):
        raise BadInput(
            f"{vehicle.name} has no room for {hunter.name}. [source: steam.crew.capacity]"
        )
    hunter.job = placed.job or vacant_job(safari, vehicle)
    for other in crew_of(safari, vehicle):
        if other.job == hunter.job != "passenger":
            raise BadInput(f"{hunter.name} cannot be {hunter.job}: {other.name} is already.")
    hunter.aboard = vehicle.id
    hunter.seat = placed.seat or vehicle.seat
    hunter.x, hunter.y = vehicle.at


def _stock(name: str, kind: str) -> Identity:
    """Its id is one that no unit of a roster can have."""
    return stand_in(name, kind) | {"id": f"#{name}"}


def stock_vehicle(options: Options, kind: str | None = None) -> Vehicle:
    """A sound vehicle that is on no table."""
    kind = kind or next(iter(options.vehicles))
    return _vehicle(options, Placement(type=kind), _stock(options.vehicles[kind].title, kind))


def stock_hunter(options: Options, kind: str | None = None, name: str = "Hunter") -> Hunter:
    """A typical hunter who is on no table."""
    kind = kind or next(iter(options.hunters))
    typical = {score: getattr(options.scores, score).typical for score in SCORES}
    return _hunter(options, Placement(type=kind, **typical), _stock(name, kind))


def stock_animal(options: Options, species: str) -> Animal:
    identity = _stock(options.species[species].title, species)
    return Animal(**identity, herd=identity["id"], spotted=True)
