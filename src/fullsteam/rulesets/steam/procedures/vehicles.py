"""Faults, explosions and collisions."""

from typing import Annotated

from msgspec import Struct

from fullsteam.engine import limits
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.procedures import Procedure
from fullsteam.engine.schema import Count, about
from fullsteam.rulesets.steam import collisions, malfunctions, turn
from fullsteam.rulesets.steam.boom import SCALDED, blow_up
from fullsteam.rulesets.steam.forces import stock_hunter
from fullsteam.rulesets.steam.options import Malfunction
from fullsteam.rulesets.steam.procedures.units import (
    AnAnimal,
    AVehicle,
    animal_afoot,
    vehicle_named,
)
from fullsteam.rulesets.steam.state import Hunter, Safari, Vehicle

TURN_ENDS = turn.PHASES.saying("The turn ends")


class Boiler(Struct, frozen=True):
    vehicle: AVehicle = None


class Fault(Struct, frozen=True):
    fault: Malfunction
    turns: int


def _malfunction(safari: Safari, keys: Boiler, ctx: Context) -> Fault:
    vehicle = vehicle_named(safari, keys.vehicle)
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


def _valve(safari: Safari, keys: Valve, ctx: Context) -> Explosion:
    vehicle = vehicle_named(safari, keys.vehicle)
    if vehicle.fault != "safety-valve":
        _check_sound(vehicle)
        malfunctions.break_down(safari, ctx, vehicle, "safety-valve")
    while vehicle.fault:
        if keys.repair:
            malfunctions.repair(ctx, safari.options, vehicle, _mechanic(safari, vehicle))
        malfunctions.count_down(safari, ctx, vehicle)
    return Explosion(vehicle.fate == "wrecked")


def _mechanic(safari: Safari, vehicle: Vehicle) -> Hunter | str:
    return safari.find(Hunter, vehicle.repairer) or "One of the crew"


class Boom(Struct, frozen=True):
    crew: Annotated[Count | None, about("how many are aboard; a full load")] = None
    vehicle: AVehicle = None


class Casualties(Struct, frozen=True):
    dead: int
    wounded: int
    clear: int


def _boom(safari: Safari, keys: Boom, ctx: Context) -> Casualties:
    options, vehicle = safari.options, vehicle_named(safari, keys.vehicle)
    if vehicle.fate == "wrecked":
        raise BadInput(f"{vehicle.name} is wrecked already.")
    crew = safari.crew(vehicle)
    if crew and keys.crew not in (None, len(crew)):
        raise BadInput(f"crew: {vehicle.name} has {len(crew)} aboard, not {keys.crew}.")
    if not crew:
        count = options.places + 1 if keys.crew is None else keys.crew
        crew = [stock_hunter(options, name=f"Hunter {number + 1}") for number in range(count)]
    fates = blow_up(safari, ctx, vehicle, crew)
    return Casualties(fates.count("dead"), fates.count("wounded"), fates.count("thrown-clear"))


class Collision(Struct, frozen=True):
    animal: AnAnimal
    vehicle: AVehicle = None


class Tipped(Struct, frozen=True):
    tipped: bool


def _collision(safari: Safari, keys: Collision, ctx: Context) -> Tipped:
    animal, vehicle = animal_afoot(safari, keys.animal), vehicle_named(safari, keys.vehicle)
    return Tipped(collisions.collide(safari, ctx, animal, vehicle))


class Siege(Struct, frozen=True):
    turns: int


def _gnaw(safari: Safari, keys: Collision, ctx: Context) -> Siege:
    animal = animal_afoot(safari, keys.animal)
    if not safari.species(animal).predator:
        raise BadInput(f"animal: {animal.name} is not a carnosaur or pack hunter.")
    vehicle = vehicle_named(safari, keys.vehicle)
    collisions.gnaw(safari, ctx, animal, vehicle)
    if vehicle.id not in safari.units:
        animal.gnawing = None
    return Siege(animal.patience)


class EndTurn(Struct, frozen=True):
    repair: Annotated[bool, about("someone has worked on each fault")] = True


class Faults(Struct, frozen=True):
    faults_left: int


def _end_turn(safari: Safari, keys: EndTurn, ctx: Context) -> Faults:
    for vehicle in safari.every(Vehicle) if keys.repair else ():
        malfunctions.repair(ctx, safari.options, vehicle, _mechanic(safari, vehicle))
    turn.run_timers(safari, ctx)
    ctx.emit(TURN_ENDS)
    if safari.units and not safari.scenario.sides:
        safari.turn = min(safari.turn + 1, limits.TURNS)
    return Faults(len([vehicle for vehicle in safari.every(Vehicle) if vehicle.fault]))


PROCEDURES = (
    Procedure(
        "malfunction",
        "One roll on the chart. Faces: D100; any duration, repair time or fuse; a track's side.",
        Boiler,
        _malfunction,
        example="",
        unread=(SCALDED,),
    ),
    Procedure(
        "valve",
        "A stuck safety valve, to its end. Faces: the fuse, then each attempt.",
        Valve,
        _valve,
        example="repair=true",
        unread=(SCALDED,),
    ),
    Procedure(
        "boom",
        "A vehicle blows up. Faces: a die for each of the crew, then one for each who is wounded.",
        Boom,
        _boom,
        example="crew=3",
        unread=(SCALDED,),
    ),
    Procedure(
        "collision",
        "A charging or stampeding animal strikes a vehicle. Faces: D100, if it can tip it.",
        Collision,
        _collision,
        example="animal=ceratopsian",
    ),
    Procedure(
        "gnaw",
        "A predator attacks a vehicle. Faces: the turns until it gives up.",
        Collision,
        _gnaw,
        example="animal=tyrannosaurus",
    ),
    Procedure(
        "end-turn",
        "Repairs and timers for a whole roster. Faces: each try at a valve, and any explosion.",
        EndTurn,
        _end_turn,
        example="repair=true",
        unread=(SCALDED,),
    ),
)
