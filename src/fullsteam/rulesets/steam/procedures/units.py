"""The units that keys name: one of the roster, or else a stock one of that type."""

from typing import Annotated

from fullsteam.engine.errors import BadInput, unknown
from fullsteam.engine.schema import names
from fullsteam.rulesets.steam.forces import stock_animal, stock_hunter, stock_vehicle
from fullsteam.rulesets.steam.state import Animal, Hunter, PieceT, Safari, Vehicle

AnAnimal = Annotated[str, names("animals", or_unit=True)]
AHunter = Annotated[str, names("hunters", or_unit=True)] | None
AVehicle = Annotated[str, names("vehicles", or_unit=True)] | None


def _listed(safari: Safari, sort: type[PieceT], name: str | None) -> PieceT | None:
    """The roster's unit of that id, if there is one. It must be of the right sort."""
    unit = safari.find(sort, name)
    if unit is None and name in safari.units and name not in safari.options.kinds:
        known = [each.id for each in safari.every(sort)]
        raise BadInput(unknown(sort.__name__.lower(), name, known))
    return unit


def vehicle_named(safari: Safari, name: str | None) -> Vehicle:
    return _listed(safari, Vehicle, name) or stock_vehicle(safari.options, name)


def hunter_named(safari: Safari, name: str | None) -> Hunter:
    return _listed(safari, Hunter, name) or stock_hunter(safari.options, name)


def animal_afoot(safari: Safari, name: str) -> Animal:
    """One that is able to act."""
    if safari.is_down(animal := animal_named(safari, name)):
        raise BadInput(f"animal: {animal.name} is not on its feet.")
    return animal


def animal_named(safari: Safari, name: str) -> Animal:
    options = safari.options
    if name not in options.animals and not safari.find(Animal, name):
        raise BadInput(
            unknown("animal", name, [a.id for a in safari.every(Animal)] + [*options.animals])
        )
    return safari.find(Animal, name) or stock_animal(options, options.animals[name])
