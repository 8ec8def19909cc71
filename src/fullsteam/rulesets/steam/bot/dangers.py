"""What the party has to fear, going only by what it can see."""

from typing import Final

from fullsteam.engine.geometry import Point, gap_to_segment
from fullsteam.rulesets.steam.model.herds import is_down, species_of
from fullsteam.rulesets.steam.model.state import Animal, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import near_to, touching
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.house.animals import stampede_run

MENACE: Final = 8.0  # How near a dangerous animal must be to keep everyone indoors.


def is_hostile(animal: Animal) -> bool:
    return animal.mood in ("stalk", "charge", "stampede", "gnaw")


def is_menaced(safari: Safari, near: Piece) -> bool:
    return any(
        (is_hostile(animal) or species_of(safari, animal).predator)
        and animal.mood != "leave"
        and _is_about(safari, animal)
        for animal in near_to(safari, near, MENACE)
        if isinstance(animal, Animal)
    )


def _is_about(safari: Safari, animal: Animal) -> bool:
    return animal.spotted and not is_down(safari, animal)


def threats(safari: Safari) -> list[Animal]:
    return [a for a in every(safari, Animal) if is_hostile(a) and _is_about(safari, a)]


def is_under_threat(safari: Safari) -> bool:
    return bool(threats(safari))


def is_calm(safari: Safari) -> bool:
    """Whether a player who is skipping ahead would want to go on."""
    if safari.news or any(vehicle.ticking for vehicle in every(safari, Vehicle)):
        return False
    return not is_under_threat(safari)


def is_in_harms_way(safari: Safari, vehicle: Vehicle, place: Point, animals: list[Animal]) -> bool:
    """Whether a stampede that could tip a vehicle over is coming through a place."""
    return any(
        gap_to_segment(place, animal.at, stampede_run(safari, animal))
        < touching(safari, vehicle, animal)
        for animal in animals
        if animal.panic and species_of(safari, animal).family in safari.options.tipping
    )
