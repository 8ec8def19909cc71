"""The animals: what each is, how it fares, and which are on the table."""

from fullsteam.rulesets.steam.model.options import (
    Species,
)
from fullsteam.rulesets.steam.model.state import Animal, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every


def species_of(safari: Safari, animal: Animal) -> Species:
    return safari.options.species[animal.type]


def is_down(safari: Safari, animal: Animal) -> bool:
    return animal.damage >= safari.options.species[animal.type].stamina


def is_dead(safari: Safari, animal: Animal) -> bool:
    return animal.damage >= safari.options.species[animal.type].killed_at


def is_pack_hunter(safari: Safari, animal: Animal) -> bool:
    return species_of(safari, animal).family == "pack-hunter"


def is_on_top(safari: Safari, animal: Animal) -> bool:
    """Whether it has swarmed onto a vehicle."""
    return animal.gnawing is not None and is_pack_hunter(safari, animal)


def is_riding(safari: Safari, animal: Animal, vehicle: Vehicle) -> bool:
    return animal.gnawing == vehicle.id and is_pack_hunter(safari, animal)


def roaming(safari: Safari) -> list[Animal]:
    """The animals that are on their feet."""
    return [animal for animal in every(safari, Animal) if not is_down(safari, animal)]


def in_view(safari: Safari) -> list[Animal]:
    """Those of them that the players know of."""
    return [a for a in every(safari, Animal) if a.spotted and not is_down(safari, a)]


def herd_of(safari: Safari, animal: Animal) -> list[Animal]:
    return [other for other in every(safari, Animal) if other.herd == animal.herd] or [animal]


def name_of(safari: Safari, herd: list[Animal]) -> str:
    """What a herd is called. If there have been others like it, its leader tells which."""
    leader, species = herd[0], species_of(safari, herd[0])
    if len(herd) == 1:
        return leader.name
    group = "pack" if species.predator else "herd"
    known = [a for a in every(safari, Animal) if a.spotted or not leader.spotted]
    if any(a.herd != leader.herd and species_of(safari, a).title == species.title for a in known):
        return f"{leader.name}'s {group}"
    return f"The {species.title} {group}"


def in_herds(animals: list[Animal]) -> list[list[Animal]]:
    herds: dict[str, list[Animal]] = {}
    for animal in animals:
        herds.setdefault(animal.herd, []).append(animal)
    return list(herds.values())
