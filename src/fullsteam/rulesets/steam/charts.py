"""The figures in force, as charts for the rulebook."""

from collections.abc import Iterable, Mapping
from typing import Final

from fullsteam.engine.rules import Chart, Origin
from fullsteam.rulesets.steam.malfunctions import FAULTS
from fullsteam.rulesets.steam.options import NOTHING, Options

WEAPON: Final = ("Weapon", "Range", "Shots", "Accuracy", "Misfire", "Penetration", "Damage")
SPECIES: Final = (
    *("Species", "Family", "Speed", "Size", "Hide", "Stamina"),
    *("Killed at", "Attack", "Group", "Trophy"),
)


def charts(options: Options) -> list[Chart]:
    words = {str(fault): name for fault, (name, _) in FAULTS.items()}
    faults = {row: words.get(fault, fault) for row, fault in options.malfunctions.items()}
    tipping = {family: f"{chance}%" for family, chance in options.tipping.items()}
    die = f"d{options.reaction_die}"
    return [
        _table("Malfunction chart", "source", ("D100", "Fault"), faults, "malfunctions"),
        _table("Boom", "source", ("d6", "Each of the crew is"), options.boom, "boom"),
        _table("Tipping", "source", ("Animal", "Chance"), tipping, "tipping"),
        _vehicles(options),
        _weapons(options),
        _species(options),
        *(
            _table(
                f"Reactions: {name}", "house", (die, "Reaction"), chart, f"reaction_charts.{name}"
            )
            for name, chart in options.reaction_charts.items()
        ),
        _table(
            "Stampede veer",
            "house",
            ("d6", "Degrees to the right"),
            {row: f"{veer % 360:g}" for row, veer in options.stampede_veer.items()},
            "stampede_veer",
        ),
        *(
            _table(f"Encounters: {name}", "house", ("D100", "Herd"), table, f"encounters.{name}")
            for name, table in options.encounters.items()
            if set(table.values()) != {NOTHING}
        ),
    ]


def _table(
    title: str, origin: Origin, header: tuple[str, str], rows: Mapping[str, str], reads: str
) -> Chart:
    plain = [(row, result.replace("-", " ")) for row, result in rows.items()]
    return Chart(title.replace("-", " "), origin, header, _texts(plain), (reads,))


def _texts(rows: Iterable[tuple[object, ...]]) -> list[tuple[str, ...]]:
    return [tuple(map(str, row)) for row in rows]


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
    return Chart("Vehicles", "house", header, _texts(rows), ("vehicles",))


def _weapons(options: Options) -> Chart:
    rows = [
        (
            arm.title + " (mounted)" * (name in options.guns),
            f'{arm.range:g}"',
            arm.shots,
            f"{arm.accuracy:+}",
            f"{arm.misfire}%",
            arm.penetration,
            arm.damage,
        )
        for name, arm in options.arms.items()
    ]
    return Chart("Weapons", "house", WEAPON, _texts(rows), ("weapons", "guns"))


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
            f"{kind.trophy}{', heavy' * kind.heavy}",
        )
        for kind in options.species.values()
    ]
    return Chart("Species", "house", SPECIES, _texts(rows), ("species",))
