"""The rules with no map. A key names one of a roster, and acts on it, or else a stock unit."""

from typing import Annotated, Literal

from msgspec import Struct

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.geometry import within
from fullsteam.engine.procedures import Procedures
from fullsteam.engine.schema import Count, Positive, about, names
from fullsteam.rulesets.steam.model.forces import stock_animal, stock_hunter, stock_vehicle
from fullsteam.rulesets.steam.model.herds import is_dead, is_down, species_of
from fullsteam.rulesets.steam.model.options import Malfunction, Reach, Reaction, Score
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.model.state import Animal, Hunter, PieceT, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every, find
from fullsteam.rulesets.steam.orders.phases import run_timers
from fullsteam.rulesets.steam.rules import dinosaur_encounters, malfunctions
from fullsteam.rulesets.steam.rules.house import reactions, shooting, spotting, wounds
from fullsteam.rulesets.steam.rules.house.turn import TURN_ENDS

PROCEDURES = Procedures()

NOBODY_ABOARD = malfunctions.REPAIRS.saying("Nobody is aboard {unit} to repair it")

AnAnimal = Annotated[str, names("animals", or_unit=True)]
AHunter = Annotated[str, names("hunters", or_unit=True)] | None
AVehicle = Annotated[str, names("vehicles", or_unit=True)] | None
Arm = Annotated[str, names("arms")]
Gap = Annotated[Reach, about("inches between the bases")]
Cover = Annotated[bool, about("the animal is in vegetation")]


def _listed(safari: Safari, sort: type[PieceT], name: str | None) -> PieceT | None:
    """The roster's unit of that id, if there is one. It must be of the right sort."""
    unit = find(safari, sort, name)
    if unit is None and name in safari.units and name not in safari.options.kinds:
        known = [each.id for each in every(safari, sort)]
        raise BadInput(unknown(sort.__name__.lower(), name, known))
    return unit


def _vehicle_named(safari: Safari, name: str | None) -> Vehicle:
    return _listed(safari, Vehicle, name) or stock_vehicle(safari.options, name)


def _hunter_named(safari: Safari, name: str | None) -> Hunter:
    return _listed(safari, Hunter, name) or stock_hunter(safari.options, name)


def _animal_afoot(safari: Safari, name: str) -> Animal:
    """One that is able to act."""
    if is_down(safari, animal := _animal_named(safari, name)):
        raise BadInput(f"animal: {animal.name} is not on its feet.")
    return animal


def _animal_named(safari: Safari, name: str) -> Animal:
    options = safari.options
    if name not in options.animals and not find(safari, Animal, name):
        known = [*(animal.id for animal in every(safari, Animal)), *options.animals]
        raise BadInput(unknown("animal", name, known))
    return find(safari, Animal, name) or stock_animal(options, options.animals[name])


class Boiler(Struct, frozen=True):
    vehicle: AVehicle = None


class Fault(Struct, frozen=True):
    fault: Malfunction
    turns: int


@PROCEDURES.add(unread=(malfunctions.SCALDED,))
def _malfunction(safari: Safari, keys: Boiler, ctx: Context) -> Fault:
    """One roll on the chart. Faces: D100; any duration, repair time or fuse; a track's side."""
    vehicle = _vehicle_named(safari, keys.vehicle)
    _check_sound(vehicle)
    return Fault(malfunctions.roll_malfunction(safari, ctx, vehicle), vehicle.fault_turns)


def _check_sound(vehicle: Vehicle) -> None:
    """Refuse a new fault to a vehicle that cannot have one."""
    if malady := vehicle.fate or vehicle.fault:
        why = f"is {malady}" if vehicle.fate else f"still has its {malfunctions.trouble(vehicle)}"
        raise BadInput(f"{vehicle.name} {why}, so nothing is rolled.")


class Valve(Struct, frozen=True):
    repair: Annotated[bool, about("someone tries to free it")] = True
    vehicle: AVehicle = None


class Explosion(Struct, frozen=True):
    explodes: bool


@PROCEDURES.add(example="repair=true", unread=(malfunctions.SCALDED,))
def _valve(safari: Safari, keys: Valve, ctx: Context) -> Explosion:
    """A stuck safety valve, to its end. Faces: the fuse, then each attempt."""
    vehicle = _vehicle_named(safari, keys.vehicle)
    if not vehicle.ticking:
        _check_sound(vehicle)
        malfunctions.break_down(safari, ctx, vehicle, "safety-valve")
    while vehicle.fault:
        if keys.repair:
            _repair(safari, ctx, vehicle)
        malfunctions.count_down(safari, ctx, vehicle)
    return Explosion(vehicle.fate == "wrecked")


def _repair(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    crew = crew_of(safari, vehicle)
    if crew or not _is_listed(safari, vehicle):
        who = find(safari, Hunter, vehicle.repairer) or (crew[0] if crew else "One of the crew")
        malfunctions.repair(safari, ctx, vehicle, who)
    elif malfunctions.needs_repair(safari, vehicle):
        ctx.emit(NOBODY_ABOARD, vehicle)


def _is_listed(safari: Safari, vehicle: Vehicle) -> bool:
    """One on the roster has only the crew who are on it too."""
    return safari.units.get(vehicle.id) is vehicle


class Boom(Struct, frozen=True):
    crew: Annotated[Count | None, about("how many are aboard; a full load")] = None
    vehicle: AVehicle = None


class Casualties(Struct, frozen=True):
    dead: int
    wounded: int
    clear: int


@PROCEDURES.add(example="crew=3", unread=(malfunctions.SCALDED,))
def _boom(safari: Safari, keys: Boom, ctx: Context) -> Casualties:
    """A vehicle blows up. Faces: a die for each of the crew, then one for each who is wounded."""
    options, vehicle = safari.options, _vehicle_named(safari, keys.vehicle)
    if vehicle.fate == "wrecked":
        raise BadInput(f"{vehicle.name} is wrecked already.")
    crew = crew_of(safari, vehicle)
    if crew and keys.crew not in (None, len(crew)):
        raise BadInput(f"crew: {vehicle.name} has {len(crew)} aboard, not {keys.crew}.")
    if not crew:
        usual = 0 if _is_listed(safari, vehicle) else options.capacity
        count = usual if keys.crew is None else keys.crew
        crew = [stock_hunter(options, name=f"Hunter {number + 1}") for number in range(count)]
    fates = malfunctions.blow_up(safari, ctx, vehicle, crew)
    return Casualties(fates.count("dead"), fates.count("wounded"), fates.count("thrown-clear"))


class Collision(Struct, frozen=True):
    animal: AnAnimal
    vehicle: AVehicle = None


class Tipped(Struct, frozen=True):
    tipped: bool


@PROCEDURES.add(example="animal=ceratopsian")
def _collision(safari: Safari, keys: Collision, ctx: Context) -> Tipped:
    """A charging or stampeding animal strikes a vehicle. Faces: D100, if it can tip it."""
    animal, vehicle = _animal_afoot(safari, keys.animal), _vehicle_named(safari, keys.vehicle)
    return Tipped(dinosaur_encounters.collide(safari, ctx, animal, vehicle))


class Siege(Struct, frozen=True):
    turns: int


@PROCEDURES.add(example="animal=tyrannosaurus")
def _gnaw(safari: Safari, keys: Collision, ctx: Context) -> Siege:
    """A predator attacks a vehicle. Faces: the turns until it gives up."""
    animal = _animal_afoot(safari, keys.animal)
    if not species_of(safari, animal).predator:
        raise BadInput(f"animal: {animal.name} is not a carnosaur or pack hunter.")
    vehicle = _vehicle_named(safari, keys.vehicle)
    dinosaur_encounters.gnaw(safari, ctx, animal, vehicle)
    if vehicle.id not in safari.units:
        animal.gnawing = None
    return Siege(animal.patience - 1)


class EndTurn(Struct, frozen=True):
    repair: Annotated[bool, about("someone has worked on each fault")] = True


class Faults(Struct, frozen=True):
    faults_left: int


@PROCEDURES.add(example="repair=true", unread=(malfunctions.SCALDED,))
def _end_turn(safari: Safari, keys: EndTurn, ctx: Context) -> Faults:
    """Repairs and timers for a whole roster. Faces: each try at a valve, and any explosion."""
    if keys.repair:
        for vehicle in every(safari, Vehicle):
            _repair(safari, ctx, vehicle)
    run_timers(safari, ctx)
    ctx.emit(TURN_ENDS)
    if safari.units and not safari.scenario.sides:
        safari.turn = min(safari.turn + 1, limits.TURNS)
    return Faults(len([vehicle for vehicle in every(safari, Vehicle) if vehicle.fault]))


class Spot(Struct, frozen=True):
    animal: AnAnimal = "other"
    hunter: AHunter = None
    awareness: Annotated[Positive | None, about("of a hunter who is not on the roster")] = None
    distance: Gap = 8.0
    cover: Cover = False
    aboard: Annotated[bool | None, about("the hunter is inside a vehicle")] = None


class Spotted(Struct, frozen=True):
    spotted: bool


@PROCEDURES.add(example="animal=velociraptor awareness=70 aboard=true")
def _spot(safari: Safari, keys: Spot, ctx: Context) -> Spotted:
    """A hunter looks for an animal. Faces: D100, unless it is too close to miss."""
    options = safari.options
    hunter, animal = _hunter_named(safari, keys.hunter), _animal_named(safari, keys.animal)
    _check_reach("Nothing can be spotted", keys.distance, options.sight.limit)
    _give_score(safari, hunter, "awareness", keys.awareness)
    if spotting.is_obvious(options, keys.distance):
        ctx.emit(spotting.PLAIN, hunter, target=animal)
        return Spotted(True)
    aboard = bool(hunter.aboard) if keys.aboard is None else keys.aboard
    modifiers = spotting.difficulties(
        options, animal, keys.distance, cover=keys.cover, aboard=aboard
    )
    return Spotted(spotting.spot(ctx, options, spotting.Look(hunter, hunter, animal, modifiers)))


def _give_score(safari: Safari, hunter: Hunter, name: Score, value: int | None) -> None:
    if value is None:
        return
    if hunter.id in safari.units:
        raise BadInput(f"{name}: leave it out, since {hunter.name} is on the roster.")
    setattr(hunter, name, value)


def _check_reach(what: str, distance: float, limit: float) -> None:
    if not within(distance, limit):
        raise BadInput(f'distance: {what} beyond {limit:g}".')


class Shoot(Struct, frozen=True):
    target: AnAnimal
    weapon: Annotated[Arm | None, about("if not the shooter's own")] = None
    shooter: AHunter = None
    shooting: Annotated[Positive | None, about("of a hunter who is not on the roster")] = None
    distance: Gap = 0.0
    cover: Cover = False
    moving: Annotated[bool, about("the shooter or the vehicle has moved")] = False


class Shot(Struct, frozen=True):
    hits: int
    damage: int
    animal: Literal["standing", "knocked-out", "dead"]


@PROCEDURES.add(
    example="weapon=nitro-express target=deinonychus distance=5", unread=(wounds.KNOCK_OUT,)
)
def _shoot(safari: Safari, keys: Shoot, ctx: Context) -> Shot:
    """One weapon at one animal. Faces: D100 a shot; a d6 a hit, if the hide is in doubt; the turns
    of any knock-out."""
    options = safari.options
    shooter, target = _hunter_named(safari, keys.shooter), _animal_named(safari, keys.target)
    weapon, before = keys.weapon or shooter.weapon, target.damage
    arm = options.arms[weapon]
    _check_reach(f"the {arm.title} does not carry", keys.distance, arm.range)
    _give_score(safari, shooter, "shooting", keys.shooting)
    modifiers = shooting.difficulties(
        options, weapon, target, keys.distance, cover=keys.cover, moving=keys.moving
    )
    hits = shooting.fire(ctx, options, shooting.Shot(shooter, weapon, target, modifiers))
    if not is_down(safari, target):
        return Shot(hits, target.damage - before, "standing")
    return Shot(hits, target.damage - before, "dead" if is_dead(safari, target) else "knocked-out")


class React(Struct, frozen=True):
    animal: AnAnimal
    distance: Gap = 8.0
    wounded: bool | None = None
    gunfire: bool = False


class Reacted(Struct, frozen=True):
    reaction: Reaction


@PROCEDURES.add(example="animal=triceratops distance=5 gunfire=true")
def _reaction(safari: Safari, keys: React, ctx: Context) -> Reacted:
    """What a herd does. Faces: the reaction die."""
    animal = _animal_afoot(safari, keys.animal)
    wounded = animal.damage > 0 if keys.wounded is None else keys.wounded
    modifiers = reactions.provocations(
        safari.options, keys.distance, wounded=wounded, gunfire=keys.gunfire
    )
    reaction = animal.mood = reactions.react(safari, ctx, [animal], modifiers)
    return Reacted(reaction)


class Attack(Struct, frozen=True):
    animal: AnAnimal
    hunter: AHunter = None


class Mauled(Struct, frozen=True):
    strength_lost: int
    out: bool


@PROCEDURES.add(example="animal=allosaurus")
def _attack(safari: Safari, keys: Attack, ctx: Context) -> Mauled:
    """An animal reaches a hunter on foot. Faces: the dodge, then the attack."""
    hunter = _hunter_named(safari, keys.hunter)
    if vehicle := safari.units.get(hunter.aboard or ""):
        raise BadInput(f"hunter: {hunter.name} is safe inside {vehicle.name}.")
    lost = wounds.maul(ctx, safari.options, _animal_afoot(safari, keys.animal), hunter)
    return Mauled(lost, hunter.gone is not None)
