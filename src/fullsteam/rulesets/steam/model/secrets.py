"""Animals that nobody has spotted, and how they are kept from the players."""

from typing import Final

from msgspec import structs

from fullsteam.engine.context import SECRET, SeenBy
from fullsteam.rulesets.steam.model.scenario import Placement
from fullsteam.rulesets.steam.model.state import Animal, Safari

HIDDEN: Final = "hidden-"  # Animals are numbered once they are seen, so numbers betray no others.


def view(safari: Safari, seat: str) -> Safari:
    """The party shares what it sees, so every seat has the same view."""
    units = {
        key: unit
        for key, unit in safari.units.items()
        if not isinstance(unit, Animal) or unit.spotted
    }
    return structs.replace(safari, scenario=safari.scenario.public, units=units)


def audience(animal: Animal) -> SeenBy:
    return None if animal.spotted else SECRET


def reveal(safari: Safari, animal: Animal) -> list[Animal]:
    """Put an animal's whole herd on the table, numbered and listed after those already there."""
    herd = safari.herd(animal)
    for each in herd:
        del safari.units[each.id]
        if each.id.startswith(HIDDEN):
            identity = safari.identify(Placement(type=each.type), safari.species(each).title)
            each.id, each.name = identity["id"], identity["name"]
        each.spotted = True
        each.herd = herd[0].id
        each.trail = ()
        safari.units[each.id] = each
    safari.news = True
    return herd
