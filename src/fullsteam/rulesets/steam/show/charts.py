"""The figures in force, as charts for the rulebook."""

from collections.abc import Mapping
from typing import Final

from fullsteam.engine.rules import Chart, Origin
from fullsteam.rulesets.steam.model.options import NOTHING, Options
from fullsteam.rulesets.steam.rules.malfunctions import FAULTS

WEAPON: Final = ("Weapon", "Range", "Shots", "Accuracy", "Misfire", "Penetration", "Damage")
SPECIES: Final = (
    *("Species", "Family", "Speed", "Size", "Hide", "Stamina"),
    *("Killed at", "Attack", "Group", "Trophy"),
)


def charts(options: Options) -> list[Chart]:
    words = {str(fault): row.trouble for fault, row in FAULTS.items()}
    faults = {row: words.get(fault, fault) for row, fault in options.malfunctions.items()}
    tipping = {family: f"{chance}%" for family, chance in options.tipping.items()}
    veers = {row: f"{veer % 360:g}" for row, veer in options.stampede_veer.items()}
    die = f"d{options.reaction_die}"
    reactions = [
        _table(f"Reactions: {name}", "house", (die, "Reaction"), chart, f"reaction_charts.{name}")
        for name, chart in options.reaction_charts.items()
    ]
    encounters = [
        _table(f"Encounters: {name}", "house", ("D100", "Herd"), table, f"encounters.{name}")
        for name, table in options.encounters.items()
        if set(table.values()) != {NOTHING}
    ]
    return [
        _table("Malfunction chart", "source", ("D100", "Fault"), faults, "malfunctions"),
        _table("Boom", "source", ("d6", "Each of the crew is"), options.boom, "boom"),
        _table("Tipping", "source", ("Animal", "Chance"), tipping, "tipping"),
        _vehicles(options),
        _weapons(options),
        _species(options),
        *reactions,
        _table("Stampede veer", "house", ("d6", "Degrees to the right"), veers, "stampede_veer"),
        *encounters,
    ]


def _table(
    title: str, origin: Origin, header: tuple[str, str], rows: Mapping[str, str], reads: str
) -> Chart:
    plain = [(row, result.replace("-", " ")) for row, result in rows.items()]
    return Chart.of(title.replace("-", " "), origin, header, plain, reads)


def _vehicles(options: Options) -> Chart:
    rows = [
        (
            kind.title,
            f'{kind.base:g}"',
            options.guns[kind.gun].title if kind.gun else "none",
            "yes" if kind.turret else "no",
            ", ".join(f"{angle:g}°" for angle in kind.ports),
            kind.hauls,
        )
        for kind in options.vehicles.values()
    ]
    header = ("Vehicle", "Width", "Gun", "Turret", "Ports", "Heavy trophies")
    return Chart.of("Vehicles", "house", header, rows, "vehicles")


def _weapons(options: Options) -> Chart:
    rows = [
        (
            f"{arm.title} (mounted)" if name in options.guns else arm.title,
            f'{arm.range:g}"',
            arm.shots,
            f"{arm.accuracy:+}",
            f"{arm.misfire}%",
            arm.penetration,
            arm.damage,
        )
        for name, arm in options.arms.items()
    ]
    return Chart.of("Weapons", "house", WEAPON, rows, "weapons", "guns")


def _species(options: Options) -> Chart:
    rows = [
        (
            kind.title,
            kind.family.replace("-", " "),
            f'{kind.speed:g}"',
            f"{kind.size:+}",
            kind.hide,
            kind.stamina,
            kind.killed_at,
            kind.attack,
            kind.group,
            f"{kind.trophy}, heavy" if kind.heavy else kind.trophy,
        )
        for kind in options.species.values()
    ]
    return Chart.of("Species", "house", SPECIES, rows, "species")
