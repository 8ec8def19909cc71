"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
from fullsteam.engine.geometry import turn_to
from fullsteam.engine.phases import OVER
from fullsteam.engine.terrain import nearest_on_table
from fullsteam.rulesets.steam.model.herds import (
    herd_of,
    is_dead,
    is_down,
    is_on_top,
    is_riding,
    roaming,
)
from fullsteam.rulesets.steam.model.party import crew_of, holder_of, is_lame, room_in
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
from fullsteam.rulesets.steam.model.table import gap_between, radius_of
from fullsteam.rulesets.steam.model.units import every, find, the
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
            case Vehicle(), Vehicle() as vehicle if vehicle.seat != was.seat:
                for hunter in crew_of(after, vehicle):
                    if hunter.seat == was.seat:
                        hunter.seat = vehicle.seat
            case Animal(), Animal() as animal:
                _amend_animal(before, after, was, animal)


def _amend_hunter(safari: Safari, was: Hunter, hunter: Hunter) -> None:
    vehicle = find(safari, Vehicle, was.aboard)
    lost = hunter.gone == was.gone and was.gone not in (None, "removed")
    if lost and hunter.strength and hunter.strength != was.strength:
        if vehicle and holder_of(safari, vehicle, hunter.job):
            hunter.job = "passenger"
        if vehicle and not room_in(safari, vehicle):
            hunter.aboard = None
        hunter.gone = None
    if vehicle and not hunter.aboard and hunter.at == was.at:
        stand_beside(safari, hunter, vehicle, vehicle.heading + 180)


def _amend_animal(before: Safari, after: Safari, was: Animal, animal: Animal) -> None:
    if animal.spotted and not was.spotted:
        for each in herd_of(after, animal):
            each.spotted = True
    if was.carrier and not was.gone and animal.at == was.at:
        animal.x, animal.y = before.units[was.carrier].at  # In case it is put down.
    if is_down(before, was) and not is_down(after, animal):
        if animal.carrier == was.carrier:
            animal.carrier = None
        if animal.gone == trophies.BAGGED and animal.damage != was.damage:
            animal.gone = None
    vehicle = find(after, Vehicle, was.gnawing)
    if vehicle and is_on_top(before, was) and is_riding(after, animal, vehicle):
        if animal.at == was.at:
            ride_along(after, animal, before.units[vehicle.id].at, vehicle.at)
        elif gap_between(after, animal, vehicle):
            animal.gnawing = None


def reopen(before: Safari, after: Safari, ctx: Context) -> None:
    """Begin the next turn of a finished hunt that has been given something more to play for.

    `Turn.reopen` will not do, since a party can end a hunt by choice.
    """
    if not (before.phase == after.phase == OVER and trophies.can_go_on(after)):
        return
    if (
        not trophies.can_go_on(before)
        or after.scenario.stays_open
        or trophies.still_out(after)
        or (trophies.is_home_with_the_bag(before) and not trophies.is_home_with_the_bag(after))
        or after.scenario.turns > before.scenario.turns
        or len(roaming(after)) > len(roaming(before))
    ):
        after.turn, after.phase = after.turn + 1, "steam"
        after.abroad = bool(trophies.still_out(after))


def settle(safari: Safari, ctx: Context) -> None:
    for piece in every(safari, Piece):
        piece.heading %= 360
        if safari.scenario.sides:
            _settle_place(safari, piece)
    for hunter in every(safari, Hunter):
        _settle_hunter(safari, ctx, hunter)
    for vehicle in every(safari, Vehicle):
        _settle_vehicle(safari, ctx, vehicle)
    for animal in every(safari, Animal):
        if animal.spotted and animal.id.startswith(HIDDEN):
            reveal(safari, animal)
    for animal in every(safari, Animal):
        _settle_animal(safari, animal)
    trophies.drop_trophies(safari, ctx)


def _settle_place(safari: Safari, piece: Piece) -> None:
    scenario = safari.scenario
    if isinstance(piece, Member) != bool(piece.seat):
        raise BadInput(f"{piece.name}: hunters and vehicles need a seat, and animals have none.")
    x, y = nearest_on_table(scenario, *piece.at)
    if abs(x - piece.x) + abs(y - piece.y) > radius_of(safari, piece):
        size = f"{scenario.width:g} by {scenario.height:g}"
        raise BadInput(f"{piece.name} would be off the table, which is {size}.")
    piece.x, piece.y = x, y
    if isinstance(piece, Member) and piece.destination:
        piece.destination = nearest_on_table(scenario, *piece.destination)


def _settle_hunter(safari: Safari, ctx: Context, hunter: Hunter) -> None:
    if hunter.aboard:
        vehicle = the(safari, Vehicle, hunter.aboard)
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
    crew = crew_of(safari, vehicle)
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
    elif not is_lame(safari, vehicle):
        vehicle.fault_turns = malfunctions.playable(vehicle.fault_turns)


def _settle_animal(safari: Safari, animal: Animal) -> None:
    if animal.carrier and not (animal.spotted and is_down(safari, animal)):
        raise BadInput(f"{animal.name} can have a carrier only if it is spotted and has fallen.")
    if animal.carrier:
        animal.x, animal.y = safari.units[animal.carrier].at
    if not animal.spotted and any(other.spotted for other in herd_of(safari, animal)):
        animal.herd = HIDDEN + animal.id  # A herd is all hidden or all seen, so this one strays.
    if is_down(safari, animal):
        lay_low(animal)
    if is_dead(safari, animal) or not is_down(safari, animal):
        animal.stunned = 0
    if animal.mood == "gnaw" and not find(safari, Vehicle, animal.gnawing):
        animal.mood = "wander"
    if animal.mood != "gnaw":
        animal.gnawing = None
    vehicle = find(safari, Vehicle, animal.gnawing)
    if vehicle and is_on_top(safari, animal) and gap_between(safari, animal, vehicle):
        climb_onto(safari, animal, vehicle)
