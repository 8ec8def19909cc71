"""Record sheets for vehicles, hunters and animals."""

from collections.abc import Iterator

from fullsteam.engine.scene import Card, Track
from fullsteam.engine.wording import counted
from fullsteam.rulesets.steam.model.herds import is_dead, is_down, is_on_top, species_of
from fullsteam.rulesets.steam.model.options import SCORES, Weapon
from fullsteam.rulesets.steam.model.party import crew_of
from fullsteam.rulesets.steam.model.state import (
    Animal,
    Hunter,
    Member,
    Piece,
    Safari,
    Vehicle,
)
from fullsteam.rulesets.steam.model.units import the
from fullsteam.rulesets.steam.rules.house.trophies import carried
from fullsteam.rulesets.steam.rules.malfunctions import trouble
from fullsteam.rulesets.steam.show import sheets


def card(safari: Safari, piece: Piece) -> Card:
    return Card.of(
        piece,
        safari.options.kinds[piece.type].title,
        tracks=tracks(safari, piece),
        badges=badges(safari, piece),
        lines=_lines(safari, piece),
        chassis="ironclad" if isinstance(piece, Vehicle) else "",
        parts=sheets.parts(safari, piece) if isinstance(piece, Vehicle) else (),
    )


def tracks(safari: Safari, piece: Piece) -> Iterator[Track]:
    if isinstance(piece, Animal):
        stamina = species_of(safari, piece).stamina
        yield Track("stamina", min(piece.damage, stamina), stamina)
    elif isinstance(piece, Hunter) and (strength := sheets.strength(piece)):
        yield strength


def badges(safari: Safari, piece: Piece) -> Iterator[str]:
    if isinstance(piece, Animal):
        if not piece.spotted:
            yield "unseen"
        yield _condition(safari, piece)
    elif isinstance(piece, Vehicle):
        yield from filter(None, (piece.fate, trouble(piece)))
    elif isinstance(piece, Hunter) and piece.aboard:
        vehicle = the(safari, Vehicle, piece.aboard)
        yield f"{'repairing' if vehicle.repairer == piece.id else piece.job} in {vehicle.name}"
    if isinstance(piece, Member) and (load := carried(safari, piece)):
        yield counted(len(load), "trophy", "trophies")


def _condition(safari: Safari, animal: Animal) -> str:
    if animal.carrier:
        return f"taken by {safari.units[animal.carrier].name}"
    if is_down(safari, animal):
        return "dead" if is_dead(safari, animal) else "knocked out"
    if animal.mood == "graze" and species_of(safari, animal).predator:
        return "lurking"
    return "on the roof" if is_on_top(safari, animal) else sheets.MOODS[animal.mood]


def _figures(weapon: Weapon) -> str:
    return (
        f'{weapon.range:g}", {counted(weapon.shots, "shot")}, accuracy {weapon.accuracy:+}, '
        f"penetration {weapon.penetration}, damage {weapon.damage}, misfire {weapon.misfire}%"
    )


def _lines(safari: Safari, piece: Piece) -> Iterator[tuple[str, str]]:
    if isinstance(piece, Vehicle):
        yield from _vehicle_lines(safari, piece)
    elif isinstance(piece, Hunter):
        for name in SCORES:
            value = getattr(piece, name)
            yield name.title(), "to be rolled" if value is None else str(value)
        weapon = safari.options.weapons[piece.weapon]
        yield weapon.title, _figures(weapon)
    elif isinstance(piece, Animal):
        species = species_of(safari, piece)
        yield "family", species.family.replace("-", " ")
        yield "speed", f'{species.speed:g}"'
        yield "hide", str(species.hide)
        yield "damage", f"{piece.damage}; out at {species.stamina}, dead at {species.killed_at}"
        yield "attack", species.attack
        yield "trophy", counted(species.trophy, "point") + (", heavy" if species.heavy else "")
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
        yield gun.title, f"{mount}; {_figures(gun)}"
    if machine.ports:
        yield "ports", ", ".join(f"{angle:g}°" for angle in machine.ports)
    yield "hauls", counted(machine.hauls, "heavy trophy", "heavy trophies")
    if crew := crew_of(safari, vehicle):
        yield "crew", ", ".join(f"{hunter.name} ({hunter.job})" for hunter in crew)
