"""Animals that nobody has spotted, and how they are kept from the players."""

from typing import Final

from msgspec import structs

from fullsteam.engine.context import SECRET, SeenBy
from fullsteam.engine.namesakes import setting_out
from fullsteam.engine.scenario import ONLOOKER
from fullsteam.engine.state import id_from
from fullsteam.rulesets.steam.model.herds import herd_of, species_of
from fullsteam.rulesets.steam.model.scenario import Placement
from fullsteam.rulesets.steam.model.state import Animal, Safari

HIDDEN: Final = "hidden-"  # Animals are numbered once they are seen, so numbers betray no others.


def view(safari: Safari, seat: str) -> Safari:
    """The party shares what it sees, so every seat has the same view."""
    units = {
        key: _as_seen(safari, unit) if isinstance(unit, Animal) else unit
        for key, unit in safari.units.items()
        if not isinstance(unit, Animal) or unit.spotted
    }
    return structs.replace(safari, scenario=safari.scenario.public, units=units)


def _as_seen(safari: Safari, animal: Animal) -> Animal:
    """One that a game master has just marked as spotted still has its number among the hidden."""
    if animal.id.startswith(HIDDEN):
        return structs.replace(animal, name=species_of(safari, animal).title)
    return animal


def audience(animal: Animal) -> SeenBy:
    return None if animal.spotted else SECRET


def reveal(safari: Safari, animal: Animal) -> list[Animal]:
    """Put an animal's whole herd on the table, numbered and listed after those already there."""
    herd = herd_of(safari, animal)
    for each in herd:
        del safari.units[each.id]
    seen = view(safari, ONLOOKER)  # A name takes no account of those still hidden.
    with setting_out(seen.units):
        for each in herd:
            if each.id.startswith(HIDDEN):
                placed, title = Placement(type=each.type), species_of(safari, each).title
                each.id = safari.free_id(id_from(title) or each.type)
                each.name = seen.identify(placed, title)["name"]
            safari.units[each.id] = seen.units[each.id] = each
    for each in herd:
        each.spotted = True
        each.herd = herd[0].id
        each.trail = ()
    safari.news = True
    return herd
