"""The figures in force, as charts for the rulebook."""

from collections.abc import Iterable

from fullsteam.engine.rules import Chart, Origin
from fullsteam.engine.wording import listed, those_that_hold, times
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.stat_blocks import Vehicle
from fullsteam.rulesets.gempunks.show import cards

CORE = ", from other pages of the wiki"
SOURCE_CREATURES = ("human", "howdar")
UNCREWED = "Ornithopter"  # The author lists no crew for it; the rule that does is marked as ours.


def charts(options: Options) -> list[Chart]:
    kinds = options.vehicles.values()
    # An option that leaves a vehicle's modes and components alone is not listed again.
    bases = {(kind.modes, kind.components): kind for kind in reversed(kinds)}
    distinct = list(reversed(bases.values()))
    modes = [
        (kind.title, mode.name.title(), cards.mode_figures(mode, unit=_speed_unit(kind)))
        for kind in distinct
        for mode in kind.modes
    ]
    parts = [
        (kind.title, times(part.count, part.title), cards.part_figures(part))
        for kind in distinct
        for part in kind.components
    ]
    crews = [(kind.title, _crew(kind), _overloading(kind)) for kind in kinds]
    weapons = [
        (arm.title, cards.weapon_figures(arm), f"{arm.weight:,.0f}", arm.price or None)
        for arm in options.weapons.values()
    ]
    figures = ("AD", "GD", "Will", "HP", "Toughness", "Stealth", "Size, m", "Capacity, kg", "kg")
    return [
        _of_vehicles("Vehicles", ("Copper", *figures), map(_stat_block, kinds)),
        _of_vehicles("Modes", ("Mode", "Figures"), modes),
        _of_vehicles("Vehicle components", ("Component", "Figures"), parts),
        _of_vehicles("Crews and limits", ("Crew", "Overloading"), crews),
        weights(options),
        Chart.of(
            f"Weapons{CORE}", "source", ("Weapon", "Figures", "kg", "Copper"), weapons, "weapons"
        ),
        _house_prices(options),
        *creatures(options),
        _bestiary(options),
        _terrain(options),
    ]


def _of_vehicles(title: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> Chart:
    return Chart.of(title, "source", ("Vehicle", *header), rows, "vehicles")


def _stat_block(kind: Vehicle) -> list[object]:
    defences = kind.ad, kind.gd, kind.will, kind.hp, kind.toughness, kind.stealth
    capacity = "by its pullers" if kind.pullers else f"{kind.capacity:,.0f}"
    build = f"{kind.size:g}", capacity, f"{kind.weight:,.0f}"
    return [kind.title, f"{kind.price:,}", *defences, *build]


def _speed_unit(kind: Vehicle) -> str:
    if kind.pullers:
        return "x Pull Speed"
    return "x Row Speed" if kind.rowed else "m"


def _crew(kind: Vehicle) -> str:
    if kind.title == UNCREWED:
        return "none listed"
    pullers = f"{kind.pullers} {kind.harness.title()}s" if kind.harness else "1 or more pullers"
    others = {
        f"{kind.deckhands} deckhands": kind.deckhands,
        f"{kind.pumpers} bilge-pumpers": kind.pumpers,
        pullers: kind.pullers,
    }
    return listed(["a rower" if kind.rowed else "a driver", *those_that_hold(others)])


def _overloading(kind: Vehicle) -> str:
    if kind.collapses_over is not None:
        return f"collapses over {kind.collapses_over:,.0f} kg"
    if kind.sinks_by:
        return f"sinks {kind.sinks_by:g} m a round"
    return f"sinks in {kind.sinks_in} rounds" if kind.sinks_in else ""


def weights(options: Options) -> Chart:
    rows = [
        (
            "more" if row.most is None else f"{'under' if row.below else 'up to'} {row.most:,.0f}",
            f"{row.damage:+}",
            f"{row.demolition:+}",
            f"{row.slowdown:g}",
        )
        for row in options.crashes.weights
    ]
    header = ("Kilograms", "Damage", "Demolition", "Slowdown Multiplier")
    return Chart.of("Weight in a crash", "source", header, rows, "crashes.weights")


def creatures(options: Options) -> list[Chart]:
    """The author's, and then ours."""
    rows: dict[Origin, list[tuple[str, ...]]] = {"source": [], "house": []}
    for name, each in options.creatures.items():
        # The source gives no one weight for a human; the rule that does is marked as ours.
        weight = "" if name == "human" else f"{each.weight:g} kg, "
        build = f"{each.size:g} m, {weight}carries {each.capacity:g} kg"
        row = each.title, cards.defences(each), cards.abilities(each), build, cards.speeds(each)
        rows["source" if name in SOURCE_CREATURES else "house"].append(row)
    header = ("Creature", "Defences", "Abilities", "Build", "Speed")
    return [
        Chart.of(f"Creatures{CORE}", "source", header, rows["source"], "creatures"),
        Chart.of("More creatures", "house", header, rows["house"], "creatures"),
    ]


def _house_prices(options: Options) -> Chart:
    arms = [(name, arm) for name, arm in options.weapons.items() if arm.price is None]
    rows = [
        (arm.title, f"{options.prices[name]:,}") for name, arm in arms if name in options.prices
    ]
    return Chart.of(
        "Prices that the author does not give", "house", ("Weapon", "Copper"), rows, "prices"
    )


def _bestiary(options: Options) -> Chart:
    rows = [
        (
            beast.title,
            f"{beast.reach:g}",
            times(attack.count, attack.title),
            cards.attack_figures(attack),
        )
        for beast in options.creatures.values()
        for attack in beast.attacks
    ]
    return Chart.of(
        "Beasts' attacks", "house", ("Beast", "Reach, m", "Attack", "Figures"), rows, "creatures"
    )


def _terrain(options: Options) -> Chart:
    rows = []
    for name, kind in options.terrain.items():
        height = f"{kind.height:g}" if kind.height else None
        strength = f"HP {kind.hp}, Toughness {kind.toughness}, {kind.weight or 0:,.0f} kg"
        rows.append((name, kind.surface, height, strength if kind.hp else None))
    header = ("Type", "Surface", "Height, m", "Breakable")
    return Chart.of("Terrain", "house", header, rows, "terrain")
