"""Record sheets for vehicles, hunters and animals."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.scene import Card, Track
from fullsteam.engine.wording import fill
from fullsteam.rulesets.steam.collisions import is_on_top
from fullsteam.rulesets.steam.malfunctions import trouble
from fullsteam.rulesets.steam.options import SCORES, Weapon
from fullsteam.rulesets.steam.state import Animal, Hunter, Member, Mood, Piece, Safari, Vehicle
from fullsteam.rulesets.steam.trophies import carried

MOODS: Final[dict[Mood, str]] = {
    "graze": "grazing",
    "wander": "wandering",
    "flee": "fleeing",
    "stalk": "stalking",
    "charge": "charging",
    "stampede": "stampeding",
    "gnaw": "gnawing",
    "leave": "wandering off",
}


def card(safari: Safari, piece: Piece) -> Card:
    return Card(
        unit=piece.id,
        name=piece.name,
        side=piece.side,
        seat=piece.seat,
        kind=safari.options.kinds[piece.type].title,
        tracks=tuple(tracks(safari, piece)),
        badges=() if piece.gone else tuple(badges(safari, piece)),
        lines=tuple(_lines(safari, piece)),
        gone=piece.gone,
    )


def tracks(safari: Safari, piece: Piece) -> Iterator[Track]:
    if isinstance(piece, Animal):
        stamina = safari.species(piece).stamina
        yield Track("stamina", min(piece.damage, stamina), stamina)
    elif isinstance(piece, Hunter) and piece.strength is not None:
        yield Track("strength", piece.full_strength - piece.strength, piece.full_strength)
    elif isinstance(piece, Vehicle):
        aboard = len(safari.crew(piece))
        places = max(aboard, safari.options.places + 1)
        yield Track("crew", places - aboard, places)


def badges(safari: Safari, piece: Piece) -> Iterator[str]:
    if isinstance(piece, Animal):
        yield from ["unseen"] * (not piece.spotted)
        yield _condition(safari, piece)
    elif isinstance(piece, Vehicle):
        yield from filter(None, (piece.fate, trouble(piece)))
    elif isinstance(piece, Hunter) and piece.aboard:
        vehicle = safari.the(Vehicle, piece.aboard)
        yield f"{'repairing' if vehicle.repairer == piece.id else piece.job} in {vehicle.name}"
    if isinstance(piece, Member) and (load := carried(safari, piece)):
        yield fill("{count:trophy/trophies}", {"count": len(load)})


def _condition(safari: Safari, animal: Animal) -> str:
    if animal.carrier:
        return f"taken by {safari.units[animal.carrier].name}"
    if safari.is_down(animal):
        return "dead" if safari.is_dead(animal) else "knocked out"
    if animal.mood == "graze" and safari.species(animal).predator:
        return "lurking"
    return "on the roof" if is_on_top(safari, animal) else MOODS[animal.mood]


def figures(weapon: Weapon) -> str:
    return fill(
        '{w.range:g}", {w.shots:shot/shots}, accuracy {w.accuracy:+}, penetration {w.penetration}, '
        "damage {w.damage}, misfire {w.misfire}%",
        {"w": weapon},
    )


def _lines(safari: Safari, piece: Piece) -> Iterator[tuple[str, str]]:
    if isinstance(piece, Vehicle):
        yield from _vehicle_lines(safari, piece)
    elif isinstance(piece, Hunter):
        for name in SCORES:
            value = getattr(piece, name)
            yield name.title(), "to be rolled" if value is None else str(value)
        weapon = safari.options.weapons[piece.weapon]
        yield weapon.title, figures(weapon)
    elif isinstance(piece, Animal):
        species = safari.species(piece)
        yield "family", species.family.replace("-", " ")
        yield "speed", f'{species.speed:g}"'
        yield "hide", str(species.hide)
        yield "damage", f"{piece.damage}; out at {species.stamina}, dead at {species.killed_at}"
        yield "attack", species.attack
        yield "trophy", fill("{n:point/points}", {"n": species.trophy}) + ", heavy" * species.heavy
    if isinstance(piece, Member):
        if load := carried(safari, piece):
            yield "trophies", ", ".join(animal.name for animal in load)
        if piece.destination:
            yield "bound for", "{:.1f}, {:.1f}".format(*piece.destination)


def _vehicle_lines(safari: Safari, vehicle: Vehicle) -> Iterator[tuple[str, str]]:
    options, machine = safari.options, safari.options.vehicles[vehicle.type]
    yield "speed", f'{options.speed}"' + (f", going {vehicle.way}" if vehicle.way else "")
    if vehicle.gun:
        gun = options.guns[vehicle.gun]
        mount = f"turret at {vehicle.traverse % 360:.0f}°" if vehicle.turret else "fixed ahead"
        yield gun.title, f"{mount}; {figures(gun)}"
    if machine.ports:
        yield "ports", ", ".join(f"{angle:g}°" for angle in machine.ports)
    yield "hauls", fill("{n:heavy trophy/heavy trophies}", {"n": machine.hauls})
    if crew := safari.crew(vehicle):
        yield "crew", ", ".join(f"{hunter.name} ({hunter.job})" for hunter in crew)
