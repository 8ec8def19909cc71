"""What the party has to fear, going only by what it can see."""

from typing import Final

from fullsteam.engine.geometry import Point, gap_to_segment
from fullsteam.rulesets.steam.model.herds import in_view, species_of
from fullsteam.rulesets.steam.model.state import Animal, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between, touching
from fullsteam.rulesets.steam.model.units import every
from fullsteam.rulesets.steam.rules.house.animals import stampede_run

MENACE: Final = 8.0  # How near a dangerous animal must be to keep everyone indoors.


def is_hostile(animal: Animal) -> bool:
    return animal.mood in ("stalk", "charge", "stampede", "gnaw")


def is_menaced(safari: Safari, near: Piece) -> bool:
    return any(
        (is_hostile(animal) or species_of(safari, animal).predator)
        and animal.mood != "leave"
        and gap_between(safari, near, animal) < MENACE
        for animal in in_view(safari)
    )


def is_under_threat(safari: Safari) -> bool:
    return any(map(is_hostile, in_view(safari)))


def is_calm(safari: Safari) -> bool:
    """Whether a player who is skipping ahead would want to go on."""
    if safari.news or any(vehicle.ticking for vehicle in every(safari, Vehicle)):
        return False
    return not is_under_threat(safari)


def is_in_harms_way(safari: Safari, vehicle: Vehicle, place: Point) -> bool:
    """Whether a stampede that could tip a vehicle over is coming through a place."""
    return any(
        gap_to_segment(place, animal.at, stampede_run(safari, animal))
        < touching(safari, vehicle, animal)
        for animal in in_view(safari)
        if animal.panic and species_of(safari, animal).family in safari.options.tipping
    )
