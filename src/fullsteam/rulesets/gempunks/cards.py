"""A piece's record sheet: its stat block, its fittings and its present condition."""

from collections import Counter
from collections.abc import Iterator

from fullsteam.engine.scene import Card, Track
from fullsteam.engine.wording import fill, listed
from fullsteam.rulesets.gempunks.blocks import FACES, Component, Creature, Mode, Vehicle, Weapon
from fullsteam.rulesets.gempunks.components import out_of_control
from fullsteam.rulesets.gempunks.crew import driver, fit, gunner, intruders, on_foot, role
from fullsteam.rulesets.gempunks.damage import condition
from fullsteam.rulesets.gempunks.forces import title_of
from fullsteam.rulesets.gempunks.loads import capacity, load, overloaded
from fullsteam.rulesets.gempunks.modes import pace, title, working
from fullsteam.rulesets.gempunks.mounts import class_of, mounting, price, weight_of
from fullsteam.rulesets.gempunks.options import UNARMED, Options
from fullsteam.rulesets.gempunks.sinking import leak
from fullsteam.rulesets.gempunks.state import Piece

TOLLS = {
    "leak": "of water a round for each wound",
    "buoyancy": "of lift for each wound",
    "furnace": "of lift each round without it",
}
BEARINGS = {0: "ahead", 90: "to starboard", 180: "astern", 270: "to port"}


def card(options: Options, piece: Piece) -> Card:
    lines = _creature_lines if on_foot(options, piece) else _vehicle_lines
    return Card(
        unit=piece.id,
        name=piece.name,
        side=piece.side,
        seat=piece.seat,
        kind=title_of(options, piece.type),
        tracks=(hit_points(options, piece), *_other_tracks(options, piece)),
        badges=() if piece.gone else tuple(badges(options, piece)),
        lines=tuple(lines(options, piece)),
        gone=piece.gone,
    )


def hit_points(options: Options, piece: Piece) -> Track:
    hp = options.kinds[piece.type].hp
    return Track(
        "HP", min(hp, piece.crew[0].wounds if on_foot(options, piece) else piece.wounds), hp
    )


def _other_tracks(options: Options, piece: Piece) -> Iterator[Track]:
    if on_foot(options, piece):
        return
    for part in options.vehicles[piece.type].components:
        if part.hp:
            total = part.hp * part.count
            label = part.title + "s" * (part.count > 1)
            yield Track(label, min(total, piece.parts.get(part.name, 0)), total)
    own = [figure for figure in piece.crew if not figure.side]
    for label, pulls in (("crew", False), ("pullers", True)):
        if figures := [figure for figure in own if (figure.post == "puller") == pulls]:
            yield Track(label, len([f for f in figures if not fit(options, f)]), len(figures))


def badges(options: Options, piece: Piece) -> Iterator[str]:
    kind = options.vehicles.get(piece.type)
    if kind is None:
        return
    yield "falling" if piece.falling else title(piece.mode)
    boarders = len(intruders(options, piece))
    conditions = {
        "wreck": piece.wrecked,
        "taken": piece.side != piece.flag,
        "no driver": not driver(options, piece) and not piece.wrecked,
        "out of control": out_of_control(kind, piece) and not piece.careered,
        "leaking": leak(options, piece),
        "overloaded": overloaded(options, piece),
        fill("{n:boarder/boarders}", {"n": boarders}): boarders,
        "at the pumps": piece.orders == "pump",
        "under arms": piece.orders == "fight",
        "on guard": any(mount.guard is not None for mount in piece.mounts),
        "brought up short": piece.jammed,
    }
    yield from (words for words, holds in conditions.items() if holds)


def weapon_figures(weapon: Weapon) -> str:
    figures = [weapon.damage + " + Muscle" * weapon.muscle]
    figures += [f"Demolition {weapon.demolition}"] * bool(weapon.demolition)
    figures += ["/".join([f"{each:g}" for each in weapon.ranges]) + " m"] * bool(weapon.ranges)
    figures += [f"at least {weapon.least:g} m"] * bool(weapon.least)
    figures += ["Heavy"] * weapon.heavy + ["Piercing"] * weapon.piercing
    return ", ".join(figures + [weapon.action.title()] * (weapon.action != "single"))


def mode_figures(mode: Mode, scale: float = 1.0, unit: str = "m") -> str:
    figures = [mode.medium, f"{mode.least * scale:g} to {mode.most * scale:g} {unit}"]
    figures.append(f"radius {mode.radius:g} m")
    figures += [f"Climb {mode.climb:g}°"] if mode.climb is not None else []
    return ", ".join(figures + [f"Instability {mode.instability}"] * bool(mode.instability))


def part_figures(part: Component) -> str:
    hidden = [side for side in FACES if side not in part.sides]
    sides = f"not from the {listed(hidden)}" if hidden else "from any side"
    figures = [f"HP {part.hp or '-'}", f"Toughness {part.toughness}"]
    figures += [f"AD {part.ad}"] * (part.ad is not None)
    figures.append(f"from the {listed(part.sides)}" if len(hidden) > 2 else sides)
    return ", ".join(
        figures
        + ["total cover"] * part.inside
        + [f"{part.kg:,.0f} kg {TOLLS.get(part.effect, '')}"] * bool(part.kg)
    )


def defences(kind: Vehicle | Creature) -> str:
    return f"AD {kind.ad}, GD {kind.gd}, HP {kind.hp}, Toughness {kind.toughness}"


def speeds(creature: Creature) -> str:
    ways = {"land": creature.land, "swim": creature.swim, "fly": creature.fly}
    return ", ".join([f"{way} {speed:g}" for way, speed in ways.items() if speed])


def abilities(creature: Creature) -> str:
    return f"Accuracy {creature.accuracy}, Muscle {creature.muscle}, Agility {creature.agility}"


def _creature_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    creature, weapon = (
        options.creatures[piece.type],
        options.weapons[piece.crew[0].weapon or UNARMED],
    )
    yield "defences", defences(creature)
    yield "abilities", abilities(creature)
    yield "build", f"{creature.size:g} m, {creature.weight:g} kg, carries {creature.capacity:g} kg"
    yield "speed", speeds(creature)
    yield weapon.title, weapon_figures(weapon)


def _vehicle_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    kind, cost = options.vehicles[piece.type], price(options, piece)
    guns = sum([weight_of(options, mount) for mount in piece.mounts])
    yield "defences", f"{defences(kind)}, Will {kind.will}, Stealth {kind.stealth}"
    yield "build", f"{kind.size:g} m, Reach {kind.reach:g} m, {', '.join(kind.descriptors)}"
    unpriced = f", not counting the {listed(cost.unknown)}" * bool(cost.unknown)
    yield "price", f"{cost.copper:,} copper{unpriced}"
    yield "weight", f"{kind.weight:,.0f} kg" + f", and {guns:,.0f} kg of weapons" * bool(guns)
    notes = [f"{load(options, piece):,.0f} of {capacity(options, piece):,.0f} kg"]
    notes += [
        f"{kg:,.0f} of {what}"
        for what, kg in (("cargo", piece.cargo), ("water", piece.water))
        if kg
    ]
    if kind.collapses_over is not None:
        notes.append(f"collapses over {kind.collapses_over:,.0f}")
    yield "load", ", ".join(notes)
    for mode in kind.modes:
        usable = mode in working(options, piece)
        yield title(mode.name), mode_figures(mode, pace(options, piece)) if usable else "lost"
    for part in kind.components:
        wounds = 0 if part.hp else piece.parts.get(part.name, 0)
        taken = fill("; {n:wound/wounds}", {"n": wounds}) * bool(wounds)
        yield f"{part.count} x " * (part.count > 1) + part.title, part_figures(part) + taken
    yield from _mount_lines(options, piece)
    yield from _crew_lines(options, piece)


def _mount_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    for number, mount in enumerate(piece.mounts, 1):
        weapon, fixed = options.weapons[mount.weapon], mounting(options, piece, mount)
        name = f"{mount.count} x " * (mount.count > 1) + weapon.title
        facing = BEARINGS.get(round(mount.facing % 360), f"at {mount.facing:g}°")
        arc = f"{fixed.arc:g}° centred {facing}" if fixed.arc else f"fixed {facing}"
        weight = class_of(options, piece, weight_of(options, mount)).title()
        unmanned = "; no gunner" * (not gunner(options, piece, number))
        figures = f"{weight}, Accuracy {fixed.accuracy:+}, {arc}; {weapon_figures(weapon)}"
        yield f"mount {number}", f"{name}: {figures}{unmanned}"


def _crew_lines(options: Options, piece: Piece) -> Iterator[tuple[str, str]]:
    usual = options.vehicles[piece.type].driver
    groups: dict[str, Counter[tuple[str, str]]] = {"crew": Counter(), "boarded by": Counter()}
    for figure in piece.crew:
        creature, job = options.creatures[figure.type], role(options, piece, figure)
        notes = [creature.title] * (figure.type != usual and creature.title != job)
        notes += [options.weapons[figure.weapon].title] if figure.weapon else []
        notes += [figure.hold] * bool(figure.side)
        if figure.name:
            health = condition(options, figure) or f"{creature.hp - figure.wounds} HP left"
            yield figure.name, f"{', '.join([job, *notes, health])}; {abilities(creature)}"
        elif fit(options, figure):
            notes += ["wounded"] * bool(figure.wounds)
            groups["boarded by" if figure.side else "crew"][job, ", ".join(notes)] += 1
    for label, counts in groups.items():
        entries = [
            f"{count} {job}{'s' * (count > 1)}" + f" ({note})" * bool(note)
            for (job, note), count in counts.items()
        ]
        if entries:
            yield label, ", ".join(entries)
