"""Making sense of a state that a game master has changed."""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput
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
from fullsteam.rulesets.steam.rules.crew_and_armament import set_down
from fullsteam.rulesets.steam.rules.house.trophies import drop_trophies
from fullsteam.rulesets.steam.rules.house.wounds import lay_low, weaken


def settle(safari: Safari, ctx: Context) -> None:
    for piece in safari.every(Piece):
        _check_place(safari, piece)
    for hunter in safari.every(Hunter):
        _settle_hunter(safari, ctx, hunter)
    for vehicle in safari.every(Vehicle):
        _settle_vehicle(safari, ctx, vehicle)
    for animal in safari.every(Animal):
        if animal.spotted and animal.id.startswith(HIDDEN):
            reveal(safari, animal)
    for animal in safari.every(Animal):
        _settle_animal(safari, animal)
    drop_trophies(safari, ctx)


def _check_place(safari: Safari, piece: Piece) -> None:
    scenario = safari.scenario
    if not scenario.sides:
        return
    if isinstance(piece, Member) != bool(piece.seat):
        raise BadInput(f"{piece.name}: hunters and vehicles need a seat, and animals have none.")
    x, y = nearest_on_table(scenario, *piece.at)
    if abs(x - piece.x) + abs(y - piece.y) > safari.radius(piece):
        size = f"{scenario.width:g} by {scenario.height:g}"
        raise BadInput(f"{piece.name} would be off the table, which is {size}.")


def _settle_hunter(safari: Safari, ctx: Context, hunter: Hunter) -> None:
    if hunter.aboard:
        vehicle = safari.the(Vehicle, hunter.aboard)
        hunter.x, hunter.y = vehicle.at
        if vehicle.gone or vehicle.fate == "wrecked":
            set_down(safari, vehicle, [hunter])
    hunter.full_strength = max(hunter.full_strength, hunter.strength or 0)
    if hunter.strength == 0:
        weaken(ctx, safari.options, hunter, 0, None)


def _settle_vehicle(safari: Safari, ctx: Context, vehicle: Vehicle) -> None:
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
        vehicle.fault_turns = max(1, vehicle.fault_turns)


def _settle_animal(safari: Safari, animal: Animal) -> None:
    if animal.carrier and not (animal.spotted and safari.is_down(animal)):
        raise BadInput(f"{animal.name} can have a carrier only if it is spotted and has fallen.")
    if not animal.spotted and any(other.spotted for other in safari.herd(animal)):
        animal.herd = HIDDEN + animal.id  # A herd is all hidden or all seen, so this one strays.
    if safari.is_down(animal):
        lay_low(animal)
    else:
        animal.stunned = 0
    if animal.mood == "gnaw" and not safari.find(Vehicle, animal.gnawing):
        animal.mood = "wander"
    if animal.mood != "gnaw":
        animal.gnawing = None
