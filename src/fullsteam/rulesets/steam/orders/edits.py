"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import turn_to
from fullsteam.engine.phases import OVER
from fullsteam.engine.terrain import nearest_on_table
from fullsteam.rulesets.steam.model.secrets import HIDDEN, reveal
from fullsteam.rulesets.steam.model.state import (
    POSTS,
    Animal,
    Hunter,
    Member,
    Piece,
    Safari,
    Vehicle,
)
from fullsteam.rulesets.steam.rules import malfunctions
from fullsteam.rulesets.steam.rules.crew_and_armament import set_down, stand_beside
from fullsteam.rulesets.steam.rules.dinosaur_encounters import climb_onto, ride_along
from fullsteam.rulesets.steam.rules.house import trophies
from fullsteam.rulesets.steam.rules.house.wounds import lay_low, weaken


def amend(before: Safari, after: Safari) -> None:
    for unit_id, was in before.units.items():
        match was, after.units.get(unit_id):
            case Hunter(), Hunter() as hunter:
                _amend_hunter(after, was, hunter)
            case Animal(), Animal() as animal:
                _amend_animal(before, after, was, animal)


def _amend_hunter(safari: Safari, was: Hunter, hunter: Hunter) -> None:
    vehicle = safari.find(Vehicle, was.aboard)
    lost = hunter.gone == was.gone and was.gone not in (None, "removed")
    if lost and hunter.strength and hunter.strength != was.strength:
        if vehicle and safari.holder(vehicle, hunter.job):
            hunter.job = "passenger"
        if vehicle and not safari.room(vehicle):
            hunter.aboard = None
        hunter.gone = None
    if vehicle and not hunter.aboard and hunter.at == was.at:
        stand_beside(safari, hunter, vehicle, vehicle.heading + 180)


def _amend_animal(before: Safari, after: Safari, was: Animal, animal: Animal) -> None:
    if animal.spotted and not was.spotted:
        for each in after.herd(animal):
            each.spotted = True
    if was.carrier and not was.gone and animal.at == was.at:
        animal.x, animal.y = before.units[was.carrier].at  # In case it is put down.
    if before.is_down(was) and not after.is_down(animal):
        if animal.carrier == was.carrier:
            animal.carrier = None
        if animal.gone == trophies.BAGGED and animal.damage != was.damage:
            animal.gone = None
    vehicle = after.find(Vehicle, was.gnawing)
    if vehicle and before.is_on_top(was) and after.is_riding(animal, vehicle):
        if animal.at == was.at:
            ride_along(after, animal, before.units[vehicle.id].at, vehicle.at)
        elif after.gap(animal, vehicle):
            animal.gnawing = None


def reopen(before: Safari, after: Safari, ctx: Context) -> None:
    """Begin the next turn of a finished hunt that has been given something more to play for.

    `Turn.reopen` will not do, since a party can end a hunt by choice.
    """
    if not (before.phase == after.phase == OVER and trophies.can_go_on(after)):
        return
    if (
        not trophies.can_go_on(before)
        or trophies.still_out(after)
        or (trophies.is_home_with_the_bag(before) and not trophies.is_home_with_the_bag(after))
        or after.scenario.turns > before.scenario.turns
        or len(after.roaming()) > len(before.roaming())
    ):
        after.turn, after.phase = after.turn + 1, "steam"
        after.abroad = bool(trophies.still_out(after))


def settle(safari: Safari, ctx: Context) -> None:
    for piece in safari.every(Piece):
        piece.heading %= 360
        if safari.scenario.sides:
            _settle_place(safari, piece)
    for hunter in safari.every(Hunter):
        _settle_hunter(safari, ctx, hunter)
    for vehicle in safari.every(Vehicle):
        _settle_vehicle(safari, ctx, vehicle)
    for animal in safari.every(Animal):
        if animal.spotted and animal.id.startswith(HIDDEN):
            reveal(safari, animal)
    for animal in safari.every(Animal):
        _settle_animal(safari, animal)
    trophies.drop_trophies(safari, ctx)


def _settle_place(safari: Safari, piece: Piece) -> None:
    scenario = safari.scenario
    if isinstance(piece, Member) != bool(piece.seat):
        raise BadInput(f"{piece.name}: hunters and vehicles need a seat, and animals have none.")
    x, y = nearest_on_table(scenario, *piece.at)
    if abs(x - piece.x) + abs(y - piece.y) > safari.radius(piece):
        size = f"{scenario.width:g} by {scenario.height:g}"
        raise BadInput(f"{piece.name} would be off the table, which is {size}.")
    piece.x, piece.y = x, y
    if isinstance(piece, Member) and piece.destination:
        piece.destination = nearest_on_table(scenario, *piece.destination)


def _settle_hunter(safari: Safari, ctx: Context, hunter: Hunter) -> None:
    if hunter.aboard:
        vehicle = safari.the(Vehicle, hunter.aboard)
        hunter.x, hunter.y = vehicle.at
        hunter.destination = hunter.rejoins = None
        if hunter.job not in vehicle.posts:
            hunter.job = "passenger"
        if vehicle.gone or vehicle.fate == "wrecked":
            set_down(safari, vehicle, [hunter])
    hunter.full_strength = max(hunter.full_strength, hunter.strength or 0)
    if hunter.strength == 0:
        weaken(ctx, safari.options, hunter, 0, None)


def _settle_vehicle(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
    if not vehicle.turret:
        vehicle.traverse = 0.0
    elif abs(vehicle.traverse) > 180:
        vehicle.traverse = turn_to(0, vehicle.traverse)
    if vehicle.fate:
        vehicle.meet(vehicle.fate)
    if vehicle.fault == "boiler-leak":
        malfunctions.flee_the_steam(safari, ctx, vehicle)
    crew = safari.crew(vehicle)
    for job in POSTS:
        if len(holders := [hunter.name for hunter in crew if hunter.job == job]) > 1:
            raise BadInput(
                f"{vehicle.name} can have one {job}, not {' and '.join(holders)}. Change both jobs "
                "in the same edit."
            )
    if vehicle.repairer not in [hunter.id for hunter in crew]:
        vehicle.repairer = None
    if not vehicle.fault:
        malfunctions.mend(vehicle)
    elif not safari.is_lame(vehicle):
        vehicle.fault_turns = malfunctions.playable(vehicle.fault_turns)


def _settle_animal(safari: Safari, animal: Animal) -> None:
    if animal.carrier and not (animal.spotted and safari.is_down(animal)):
        raise BadInput(f"{animal.name} can have a carrier only if it is spotted and has fallen.")
    if animal.carrier:
        animal.x, animal.y = safari.units[animal.carrier].at
    if not animal.spotted and any(other.spotted for other in safari.herd(animal)):
        animal.herd = HIDDEN + animal.id  # A herd is all hidden or all seen, so this one strays.
    if safari.is_down(animal):
        lay_low(animal)
    if safari.is_dead(animal) or not safari.is_down(animal):
        animal.stunned = 0
    if animal.mood == "gnaw" and not safari.find(Vehicle, animal.gnawing):
        animal.mood = "wander"
    if animal.mood != "gnaw":
        animal.gnawing = None
    vehicle = safari.find(Vehicle, animal.gnawing)
    if vehicle and safari.is_on_top(animal) and safari.gap(animal, vehicle):
        climb_onto(safari, animal, vehicle)
