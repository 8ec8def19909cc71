"""Animals that nobody has spotted, and how they are kept from the players."""

from msgspec import structs

from fullsteam.engine.context import SECRET, SeenBy
from fullsteam.rulesets.steam.forces import HIDDEN
from fullsteam.rulesets.steam.scenario import Placement
from fullsteam.rulesets.steam.state import Animal, Safari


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
        each.spotted, each.herd, each.trail = True, herd[0].id, ()
        safari.units[each.id] = each
    safari.news = True
    return herd


def counted(safari: Safari, herd: list[Animal]) -> str:
    """A herd, as it is first announced."""
    title, leader = safari.species(herd[0]).title, herd[0].name
    if leader.startswith(title):
        return f"{len(herd)} {title}" if len(herd) > 1 else f"a lone {title}"
    return f"{leader} and {len(herd) - 1} more {title}" if len(herd) > 1 else leader


def called(safari: Safari, herd: list[Animal]) -> str:
    """A herd, as the subject of a sentence. If there are others like it, its leader tells which."""
    leader, species = herd[0], safari.species(herd[0])
    if len(herd) == 1:
        return leader.name
    group = "pack" if species.predator else "herd"
    if any(other.type == leader.type and other.herd != leader.herd for other in safari.in_view()):
        return f"{leader.name}'s {group}"
    return f"The {species.title} {group}"
