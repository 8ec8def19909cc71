"""The figures in force, as charts for the rulebook."""

from fullsteam.engine.rules import Chart
from fullsteam.engine.wording import times
from fullsteam.rulesets.pulp.model.forces import stock
from fullsteam.rulesets.pulp.model.options import Kind, Options
from fullsteam.rulesets.pulp.rules.hand_to_hand import pool


def charts(options: Options) -> list[Chart]:
    return [
        _weapons(options),
        *(_damage_table(name, rows) for name, rows in options.tables.items()),
        _melee_dice(options),
        _large_objects(options),
        _units(options),
        _dials(options),
    ]


def _weapons(options: Options) -> Chart:
    rows = [
        (arm.title, arm.dice, f'{arm.range:g}"', f"{arm.modifier:+}" if arm.modifier else None)
        for arm in options.weapons.values()
    ]
    return Chart.of("Weapons", "source", ("Weapon", "Dice", "Range", "Damage"), rows, "weapons")


def _damage_table(name: str, rows: dict[str, str]) -> Chart:
    title = f"Damage: {name.replace('-', ' ')}"
    return Chart.of(title, "source", ("d10", "Result"), reversed(rows.items()), f"tables.{name}")


def _melee_dice(options: Options) -> Chart:
    # The author gives no dice for a mount that has lost its pilot; ours are in the units chart.
    riderless = {kind.riderless for kind in options.units.values()}
    rows = [
        (kind.title, kind.melee_dice)
        for name, kind in options.kinds.items()
        if kind.melee_dice and not kind.crew and name not in riderless
    ]
    return Chart.of("Melee dice with no pilot", "source", ("Unit", "Dice"), rows, "units")


def _large_objects(options: Options) -> Chart:
    header = "Unit", "Withdraws at", "Destroyed at"
    rows = [(k.title, k.withdraws_at, k.destroyed_at) for k in options.large_objects.values()]
    return Chart.of("Large objects", "source", header, rows, "units")


def _units(options: Options) -> Chart:
    rows = []
    for name, kind in options.units.items():
        dice = pool(options, stock(options, name))
        rows.append((kind.title, kind.crew or None, _arms(options, kind), dice, kind.points))
    return Chart.of("Units", "house", ("Unit", "Crew", "Arms", "Melee", "Points"), rows, "units")


def _arms(options: Options, kind: Kind) -> str:
    if not kind.crew:
        return ""
    guns = " or ".join(options.weapons[name].title for name in kind.guns)
    if guns:
        guns = times(kind.mounts, f"fixed {guns}" if kind.fixed else guns)
    sidearms = " or ".join(options.weapons[name].title for name in kind.sidearms)
    loads = {"small": kind.small_bombs, "large": kind.large_bombs, "satchel": kind.satchels}
    bombs = " or ".join(f"{n} x {options.bombs[name].title}" for name, n in loads.items() if n)
    return "; ".join(part for part in (guns, sidearms, bombs) if part)


def _dials(options: Options) -> Chart:
    rows = [(name, " ".join(codes)) for name, codes in options.dials.items()]
    return Chart.of("Dials", "house", ("Dial", "Manoeuvres"), rows, "dials")
