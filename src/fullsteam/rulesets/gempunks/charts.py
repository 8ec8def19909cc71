"""The figures in force, as charts for the rulebook."""

from fullsteam.engine.rules import Chart, Origin
from fullsteam.engine.wording import listed
from fullsteam.rulesets.gempunks.blocks import Creature, Vehicle
from fullsteam.rulesets.gempunks.cards import (
    abilities,
    defences,
    mode_figures,
    part_figures,
    speeds,
    weapon_figures,
)
from fullsteam.rulesets.gempunks.modes import title
from fullsteam.rulesets.gempunks.options import Options

Row = tuple[str, ...]

SOURCE_CREATURES = ("human", "howdar")


def charts(options: Options) -> list[Chart]:
    vehicles = options.vehicles.values()
    blocks: list[Row] = [
        (
            kind.title,
            f"{kind.price:,}",
            *map(str, (kind.ad, kind.gd, kind.will, kind.hp, kind.toughness, kind.stealth)),
            f"{kind.size:g}",
            "by its pullers" if kind.pullers else f"{kind.capacity:,.0f}",
            f"{kind.weight:,.0f}",
        )
        for kind in vehicles
    ]
    # An option that leaves a vehicle's modes and components alone is not listed again.
    bases = {(kind.modes, kind.components): kind for kind in reversed(vehicles)}
    distinct = list(reversed(bases.values()))
    modes: list[Row] = [
        (kind.title, title(mode.name), mode_figures(mode, unit=_speed_unit(kind)))
        for kind in distinct
        for mode in kind.modes
    ]
    parts: list[Row] = [
        (kind.title, f"{part.count} x " * (part.count > 1) + part.title, part_figures(part))
        for kind in distinct
        for part in kind.components
    ]
    crews: list[Row] = [(kind.title, _crew(kind), _overloading(kind)) for kind in vehicles]
    weapons: list[Row] = [
        (arm.title, weapon_figures(arm), f"{arm.weight:,.0f}", str(arm.price or ""))
        for arm in options.weapons.values()
    ]
    figures = ("AD", "GD", "Will", "HP", "Toughness", "Stealth", "Size, m", "Capacity, kg", "kg")
    reads = ("vehicles",)
    return [
        Chart("Vehicles", "source", ("Vehicle", "Copper", *figures), blocks, reads),
        Chart("Modes", "source", ("Vehicle", "Mode", "Figures"), modes, reads),
        Chart("Vehicle components", "source", ("Vehicle", "Component", "Figures"), parts, reads),
        Chart("Crews and limits", "source", ("Vehicle", "Crew", "Overloading"), crews, reads),
        _weights(options),
        Chart("Weapons", "source", ("Weapon", "Figures", "kg", "Copper"), weapons, ("weapons",)),
        _creatures(options, "Creatures", "source"),
        _creatures(options, "More creatures", "house"),
        _terrain(options),
    ]


def _speed_unit(kind: Vehicle) -> str:
    return "x Pull Speed" if kind.pullers else "x Row Speed" if kind.rowed else "m"


def _crew(kind: Vehicle) -> str:
    crew = ["a rower" if kind.rowed else "a driver"]
    crew += [f"{kind.deckhands} deckhands"] * bool(kind.deckhands)
    crew += [f"{kind.pumpers} bilge-pumpers"] * bool(kind.pumpers)
    pullers = f"{kind.pullers} {kind.harness.title()}s" if kind.harness else "1 or more pullers"
    return listed(crew + [pullers] * bool(kind.pullers))


def _overloading(kind: Vehicle) -> str:
    if kind.collapses_over is not None:
        return f"collapses over {kind.collapses_over:,.0f} kg"
    if kind.sinks_by:
        return f"sinks {kind.sinks_by:g} m a round"
    return f"sinks in {kind.sinks_in} rounds" if kind.sinks_in else ""


def _weights(options: Options) -> Chart:
    rows: list[Row] = [
        (
            "more" if row.most is None else f"{'under' if row.below else 'up to'} {row.most:,.0f}",
            f"{row.damage:+}",
            f"{row.demolition:+}",
            f"{row.slowdown:g}",
        )
        for row in options.crashes.weights
    ]
    header = ("Kilograms", "Damage", "Demolition", "Slowdown Multiplier")
    return Chart("Weight in a crash", "source", header, rows, ("crashes.weights",))


def _creatures(options: Options, heading: str, origin: Origin) -> Chart:
    rows: list[Row] = [
        (
            each.title,
            defences(each),
            abilities(each),
            _build(name, each),
            speeds(each),
        )
        for name, each in options.creatures.items()
        if (name in SOURCE_CREATURES) == (origin == "source")
    ]
    header = ("Creature", "Defences", "Abilities", "Build", "Speed")
    return Chart(heading, origin, header, rows, ("creatures",))


def _build(name: str, creature: Creature) -> str:
    # The source gives no one weight for a human; the rule that does is marked as ours.
    weight = f"{creature.weight:g} kg, " * (name != "human")
    return f"{creature.size:g} m, {weight}carries {creature.capacity:g} kg"


def _terrain(options: Options) -> Chart:
    rows: list[Row] = [
        (
            name,
            kind.surface or "",
            f"{kind.height:g}" if kind.height else "",
            f"HP {kind.hp}, Toughness {kind.toughness}, {kind.weight or 0:,.0f} kg"
            if kind.hp
            else "",
        )
        for name, kind in options.terrain.items()
    ]
    return Chart(
        "Terrain", "house", ("Type", "Surface", "Height, m", "Breakable"), rows, ("terrain",)
    )
