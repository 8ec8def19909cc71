"""A piece's record sheet: its stat block, its fittings and its present condition."""

from collections import Counter
from collections.abc import Iterator

from fullsteam.engine.scene import Card, Track
from fullsteam.engine.wording import capitalised, counted, listed, those_that_hold, times
from fullsteam.rulesets.gempunks.model.damage import hp_left_of
from fullsteam.rulesets.gempunks.model.forces import title_of
from fullsteam.rulesets.gempunks.model.loads import capacity_of, is_overloaded, load_of
from fullsteam.rulesets.gempunks.model.modes import pace_of
from fullsteam.rulesets.gempunks.model.options import UNARMED, Options
from fullsteam.rulesets.gempunks.model.people import (
    creature_of,
    driver_of,
    gunner_of,
    intruders_of,
    is_fit,
    on_foot,
    stats_of,
)
from fullsteam.rulesets.gempunks.model.stat_blocks import (
    FACES,
    Attack,
    Component,
    Creature,
    Mode,
    Vehicle,
    Weapon,
)
from fullsteam.rulesets.gempunks.model.state import Figure, Mount, Piece
from fullsteam.rulesets.gempunks.rules import (
    between_games,
    crew,
    grouping_weapons,
    health,
    mounting_weapons,
    vehicle_list,
)
from fullsteam.rulesets.gempunks.rules.ranged_guard import is_on_guard
from fullsteam.rulesets.gempunks.show import sheets

TOLLS = {
    "leak": "of water a round for each wound",
    "buoyancy": "of lift for each wound",
    "furnace": "of lift each round without it",
}
BEARINGS = {0: "ahead", 90: "to starboard", 180: "astern", 270: "to port"}


def card(options: Options, piece: Piece) -> Card:
    kind, tracks = title_of(options, piece.type), [hit_points(options, piece)]
    if on_foot(options, piece):
        return Card.of(piece, kind, tracks=tracks, lines=_creature_lines(options, piece))
    tracks += _vehicle_tracks(options, piece)
    return Card.of(
        piece,
        kind,
        tracks=tracks,
        badges=badges(options, piece),
        lines=_vehicle_lines(options, piece),
        chassis=sheets.chassis(options.vehicles[piece.type]),
        parts=sheets.parts(options, piece),
    )


def hit_points(options: Options, piece: Piece) -> Track:
    hp = stats_of(options, piece).hp
    return Track("HP", hp - hp_left_of(options, piece), hp)


def _vehicle_tracks(options: Options, piece: Piece) -> Iterator[Track]:
    for part in options.vehicles[piece.type].components:
        if part.hp:
            label, total = f"{part.title}s" if part.count > 1 else part.title, part.hp * part.count
            yield Track(label, min(total, piece.parts.get(part.name, 0)), total)
    own = [figure for figure in piece.crew if not figure.side]
    for label, pulls in (("crew", False), ("pullers", True)):
        if figures := [figure for figure in own if (figure.post == "puller") == pulls]:
            yield Track(label, len([f for f in figures if not is_fit(options, f)]), len(figures))


def badges(options: Options, piece: Piece) -> list[str]:
    kind = options.vehicles.get(piece.type)
    if kind is None:
        return []
    foes = Counter([crew.role(options, piece, figure) for figure in intruders_of(options, piece)])
    conditions = {
        "wreck": piece.wrecked,
        "held fast": piece.held_by,
        "taken": piece.side != piece.flag,
        "no driver": not driver_of(options, piece) and not piece.wrecked,
        "out of control": vehicle_list.out_of_control(kind, piece) and not piece.careered,
        "leaking": vehicle_list.leak(options, piece),
        "overloaded": is_overloaded(options, piece),
        **{counted(count, role): True for role, count in foes.items()},
        "at the pumps": piece.orders == "pump",
        "under arms": piece.orders == "fight",
        "on guard": is_on_guard(piece),
        "brought up short": piece.jammed,
    }
    return ["falling" if piece.falling else piece.mode.title(), *those_that_hold(conditions)]


def weapon_figures(weapon: Weapon) -> str:
    damage = f"{weapon.damage} + Muscle" if weapon.muscle else weapon.damage
    others = {
        f"Demolition {weapon.demolition}": weapon.demolition,
        "/".join([f"{each:g}" for each in weapon.ranges]) + " m": weapon.ranges,
        f"at least {weapon.least:g} m": weapon.least,
        "Heavy": weapon.heavy,
        "Piercing": weapon.piercing,
        weapon.action.title(): weapon.action != "single",
    }
    return ", ".join([damage, *those_that_hold(others)])


def mode_figures(mode: Mode, scale: float = 1.0, unit: str = "m") -> str:
    speeds = f"{mode.least * scale:g} to {mode.most * scale:g} {unit}"
    figures = [mode.medium, speeds, f"radius {mode.radius:g} m"]
    if mode.climb is not None:
        figures.append(f"Climb {mode.climb:g}°")
    if mode.instability:
        figures.append(f"Instability {mode.instability}")
    return ", ".join(figures)


def part_figures(part: Component) -> str:
    hidden = [side for side in FACES if side not in part.sides]
    others = {
        f"AD {part.ad}": part.ad is not None,
        "from any side": not hidden,
        f"not from the {listed(part.excluded)}": part.excluded,
        f"from the {listed(part.sides)}": hidden and not part.excluded,
        "total cover": part.inside,
        f"{part.kg:,.0f} kg {TOLLS.get(part.effect, '')}": part.kg,
    }
    return ", ".join([f"HP {part.hp or '-'}, Toughness {part.toughness}", *those_that_hold(others)])


def defences(kind: Vehicle | Creature) -> str:
    return f"AD {kind.ad}, GD {kind.gd}, HP {kind.hp}, Toughness {kind.toughness}"


def speeds(creature: Creature) -> str:
    ways = {"land": creature.land, "swim": creature.swim, "fly": creature.fly}
    return ", ".join([f"{way} {speed:g}" for way, speed in ways.items() if speed])


def abilities(creature: Creature) -> str:
    return f"Accuracy {creature.accuracy}, Muscle {creature.muscle}, Agility {creature.agility}"


def _creature_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    creature = creature_of(options, piece.crew[0])
    weapon = options.weapons[piece.crew[0].weapon or UNARMED]
    yield "defences", defences(creature)
    yield "abilities", abilities(creature)
    yield "build", f"{creature.size:g} m, {creature.weight:g} kg, carries {creature.capacity:g} kg"
    yield "speed", speeds(creature)
    if creature.attacks:
        yield "reach", f"{creature.reach or options.contact:g} m"
    else:
        yield weapon.title, weapon_figures(weapon)
    for attack in creature.attacks:
        yield times(attack.count, attack.title), attack_figures(attack)


def attack_figures(attack: Attack) -> str:
    others = {
        f"Demolition {attack.demolition}": attack.demolition,
        "holds a vehicle": attack.style == "grapple",
        "after a run-up": attack.style == "ram",
    }
    return ", ".join([attack.damage, *those_that_hold(others)])


def character(options: Options, piece: Piece, figure: Figure) -> Card:
    """The sheet of one who has a player."""
    creature, weapon = creature_of(options, figure), options.weapons[figure.weapon or UNARMED]
    post = f"{capitalised(crew.role(options, piece, figure))} aboard {piece.name}"
    lines = [("defences", defences(creature)), ("abilities", abilities(creature))]
    if figure.mount:
        lines.append(
            (f"mount {figure.mount}", _mount(options, piece, piece.mounts[figure.mount - 1]))
        )
    return Card(
        figure.id,
        figure.name or (piece.name if on_foot(options, piece) else post),
        *piece.allegiance_of(figure),
        "On their own" if on_foot(options, piece) else post,
        (Track("HP", min(figure.wounds, creature.hp), creature.hp),),
        lines=(*lines, (weapon.title, weapon_figures(weapon))),
        gone=health.condition(options, figure) or (piece.gone if piece.is_lost else None),
    )


def _vehicle_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    kind = options.vehicles[piece.type]
    yield "defences", f"{defences(kind)}, Will {kind.will}, Stealth {kind.stealth}"
    yield "build", f"{kind.size:g} m, Reach {kind.reach:g} m, {', '.join(kind.descriptors)}"
    yield "price", _price(options, piece)
    weight = f"{kind.weight:,.0f} kg"
    if guns := sum([grouping_weapons.weight_of(options, mount) for mount in piece.mounts]):
        weight += f", and {guns:,.0f} kg of weapons"
    yield "weight", weight
    yield "load", _load(options, piece)
    left, pace = vehicle_list.modes_left(options, piece), pace_of(options, piece)
    for mode in kind.modes:
        yield mode.name.title(), mode_figures(mode, pace) if mode in left else "lost"
    for part in kind.components:
        figures = part_figures(part)
        if not part.hp and (wounds := piece.parts.get(part.name, 0)):
            figures += f"; {counted(wounds, 'wound')}"
        yield times(part.count, part.title), figures
    for number, mount in enumerate(piece.mounts, 1):
        unmanned = "" if gunner_of(options, piece, number) else "; no gunner"
        yield f"mount {number}", _mount(options, piece, mount) + unmanned
    yield from _crew_lines(options, piece)


def _price(options: Options, piece: Piece) -> str:
    bill = list(between_games.bill_of(options, piece))
    house = (
        ", with house prices" if any(item.label.endswith("(house price)") for item in bill) else ""
    )
    weapons = [name for mount in piece.mounts for name in mount.arms]
    weapons += [figure.weapon for figure in piece.crew if figure.weapon]
    unpriced = [name for name in dict.fromkeys(weapons) if not options.is_priced(name)]
    price = f"{sum(item.amount for item in bill):,} copper{house}"
    titles = listed([options.weapons[name].title for name in unpriced])
    return f"{price}, not counting the {titles}" if unpriced else price


def _load(options: Options, piece: Piece) -> str:
    load, capacity = load_of(options, piece), capacity_of(options, piece)
    limit = options.vehicles[piece.type].collapses_over
    notes = {
        f"{piece.cargo:,.0f} of cargo": piece.cargo,
        f"{piece.water:,.0f} of water": piece.water,
        f"collapses over {limit or 0:,.0f}": limit is not None,
    }
    return ", ".join([f"{load:,.0f} of {capacity:,.0f} kg", *those_that_hold(notes)])


def _mount(options: Options, piece: Piece, mount: Mount) -> str:
    arms = [(options.weapons[name], count) for name, count in mount.arms.items()]
    mount_class = grouping_weapons.class_of(options, piece, mount)
    mounting = mounting_weapons.figures_of(options, mount_class)
    facing = BEARINGS.get(round(mount.facing % 360), f"at {mount.facing:g}°")
    arc = f"{mounting.arc:g}° centred {facing}" if mounting.arc else f"fixed {facing}"
    figures = f"{mount_class.title()}, Accuracy {mounting.accuracy:+}, {arc}"
    title = listed([times(count, weapon.title) for weapon, count in arms])
    return "; ".join([f"{title}: {figures}", *[weapon_figures(weapon) for weapon, _ in arms]])


def _crew_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    """A line for each character, and then the rest of the crew, and of the boarders, counted."""
    groups: dict[str, Counter[tuple[str, str]]] = {"crew": Counter(), "enemy aboard": Counter()}
    for figure in piece.crew:
        creature, job = creature_of(options, figure), crew.role(options, piece, figure)
        notes = []
        if figure.type != options.vehicles[piece.type].driver and creature.title != job:
            notes.append(creature.title)
        if figure.weapon:
            notes.append(options.weapons[figure.weapon].title)
        if figure.side:
            notes.append(figure.hold)
        if figure.name:
            state = health.condition(options, figure) or f"{creature.hp - figure.wounds} HP left"
            yield figure.name, f"{', '.join([job, *notes, state])}; {abilities(creature)}"
        elif is_fit(options, figure):
            if figure.wounds:
                notes.append("wounded")
            remark = f" ({', '.join(notes)})" if notes else ""
            groups["enemy aboard" if figure.side else "crew"][job, remark] += 1
    for label, counts in groups.items():
        if entries := [counted(n, job) + remark for (job, remark), n in counts.items()]:
            yield label, ", ".join(entries)
