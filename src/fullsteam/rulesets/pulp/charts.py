"""The figures in force, as charts for the rulebook."""

from fullsteam.engine.rules import Chart
from fullsteam.rulesets.pulp.forces import stock
from fullsteam.rulesets.pulp.melee import pool
from fullsteam.rulesets.pulp.options import Kind, Options


def charts(options: Options) -> list[Chart]:
    weapons: list[tuple[str, ...]] = [
        (arm.title, str(arm.dice), f'{arm.range:g}"', f"{arm.modifier:+}" if arm.modifier else "")
        for arm in options.weapons.values()
    ]
    tables = [
        Chart(
            f"Damage: {name.replace('-', ' ')}",
            "source",
            ("d10", "Result"),
            list(reversed(rows.items())),
            (f"tables.{name}",),
        )
        for name, rows in options.tables.items()
    ]
    # The author gives no dice for a mount that has lost its pilot; ours are in the units chart.
    riderless = {kind.riderless for kind in options.units.values()}
    beasts: list[tuple[str, ...]] = [
        (kind.title, str(kind.melee_dice))
        for name, kind in options.kinds.items()
        if kind.melee_dice and not kind.crew and name not in riderless
    ]
    large: list[tuple[str, ...]] = [
        (kind.title, str(kind.withdraws_at or ""), str(kind.destroyed_at))
        for kind in options.units.values()
        if kind.large
    ]
    units: list[tuple[str, ...]] = [
        (
            kind.title,
            str(kind.crew or ""),
            _arms(options, kind),
            str(pool(options, stock(options, name))),
            str(kind.points),
        )
        for name, kind in options.units.items()
    ]
    dials: list[tuple[str, ...]] = [
        (name, " ".join(codes)) for name, codes in options.dials.items()
    ]
    return [
        Chart("Weapons", "source", ("Weapon", "Dice", "Range", "Damage"), weapons, ("weapons",)),
        *tables,
        Chart("Melee dice with no pilot", "source", ("Unit", "Dice"), beasts, ("units",)),
        Chart(
            "Large objects", "source", ("Unit", "Withdraws at", "Destroyed at"), large, ("units",)
        ),
        Chart("Units", "house", ("Unit", "Crew", "Arms", "Melee", "Points"), units, ("units",)),
        Chart("Dials", "house", ("Dial", "Manoeuvres"), dials, ("dials",)),
    ]


def _arms(options: Options, kind: Kind) -> str:
    if not kind.crew:
        return ""
    guns, sidearms = (
        " or ".join(options.weapons[name].title for name in names)
        for names in (kind.guns, kind.sidearms)
    )
    loads = ((kind.small_bombs, "small"), (kind.large_bombs, "large"), (kind.satchels, "satchel"))
    bombs = " or ".join(f"{count} x {options.bombs[name].title}" for count, name in loads if count)
    mounted = f"{kind.mounts} x " * (kind.mounts > 1) + "fixed " * kind.fixed
    return "; ".join(part for part in (guns and mounted + guns, sidearms, bombs) if part)
