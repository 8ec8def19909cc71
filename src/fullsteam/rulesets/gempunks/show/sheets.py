"""A vehicle's picture on its record sheet, and what a game master may put right on any."""

from collections.abc import Iterator
from typing import Final

from fullsteam.engine.cards import Chassis, Correction, Part, PartArt, Track
from fullsteam.engine.prompts import Option
from fullsteam.engine.wording import counted, listed, times
from fullsteam.rulesets.gempunks.model.damage import hp_left_of, number_broken
from fullsteam.rulesets.gempunks.model.loads import spare_capacity
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of, gunner_of, is_fit, on_foot
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED, Component, Vehicle
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.orders import standing_orders
from fullsteam.rulesets.gempunks.rules import attacking_passengers, crew

# By the last word of a component's effect.
ARTS: Final[dict[str, PartArt]] = {
    "mast": "mast",
    "leak": "bilge",
    "wheel": "wheel",
    "paddle": "paddle",
    "wing": "wing",
    "buoyancy": "gasbag",
}
FIGURES: Final[dict[str, PartArt]] = {
    "driver": "driver",
    "gunner": "gunner",
    "fighter": "fighter",
    "puller": "puller",
}


def chassis(kind: Vehicle) -> Chassis:
    arts = {_art(part) for part in kind.components}
    shapes: dict[PartArt, Chassis] = {"gasbag": "airship", "wing": "flyer", "wheel": "wagon"}
    known = [shape for art, shape in shapes.items() if art in arts]
    return known[0] if known else "litter" if kind.modes[0].medium == "ground" else "boat"


def _art(part: Component) -> PartArt:
    return ARTS.get(part.effect.rpartition("-")[2], "engine")


def parts(options: Options, piece: Piece) -> Iterator[Part]:
    kind = options.vehicles[piece.type]
    body = Track("HP", kind.hp - hp_left_of(options, piece), kind.hp)
    yield Part("body", "body", "body", track=body, trouble=body.lost > 0)
    for part in kind.components:
        yield _component(options, piece, part)
    for number, mount in enumerate(piece.mounts, 1):
        title = listed([times(n, options.weapons[name].title) for name, n in mount.arms.items()])
        idle = (
            "reloading"
            if mount.reloading
            else ""
            if gunner_of(options, piece, number)
            else "no gunner"
        )
        yield Part(f"mount-{number}", title, "gun", note=idle, trouble=idle == "no gunner")
    orders = standing_orders.on_offer(options, piece)
    for key, alike in attacking_passengers.groups(options, piece):
        yield _figures(options, piece, key, alike, orders)


def _component(options: Options, piece: Piece, part: Component) -> Part:
    wounds, art = piece.parts.get(part.name, 0), _art(part)
    if part.hp:
        track = Track("HP", min(wounds, part.hp * part.count), part.hp * part.count)
        label = f"{part.title}s" if part.count > 1 else part.title
        return Part(part.name, label, art, part.count, number_broken(piece, part), track)
    notes, level = [counted(wounds, "hole")] * bool(wounds), 0.0
    if art == "bilge" and piece.water:
        notes.append(f"{piece.water:,.0f} kg of water")
        level = min(1.0, piece.water / max(1.0, piece.water + spare_capacity(options, piece)))
    return Part(part.name, part.title, art, note=", ".join(notes), level=level, trouble=wounds > 0)


def _figures(
    options: Options, piece: Piece, key: str, alike: list[Figure], orders: tuple[Option, ...]
) -> Part:
    first, role = alike[0], crew.role(options, piece, alike[0])
    hp = creature_of(options, first).hp
    hands = not first.side and first.post in ("deckhand", "fighter", "passenger")
    return Part(
        key,
        first.name or (f"{role}s" if len(alike) > 1 else role),
        "enemy" if first.side else FIGURES.get(first.post, "hand"),
        len(alike),
        len([figure for figure in alike if not is_fit(options, figure)]),
        Track("HP", min(first.wounds, hp), hp) if len(alike) == 1 else None,
        note=role if first.name else "",
        asked=f"crew:{piece.id}" if hands and orders else "",
        jobs=orders if hands else (),
    )


def corrections(chase: Chase, piece: Piece) -> Iterator[Correction]:
    options = chase.options
    if on_foot(options, piece):
        yield _wounds(options, "wounds", piece.crew[0])
        return
    kind = options.vehicles[piece.type]
    yield Correction.of_boxes("wounds to the body", "wounds", piece.wounds, kind.hp, "body")
    for part in kind.components:
        label, path = f"wounds to the {part.title}{'s' * (part.count > 1)}", f"parts.{part.name}"
        wounds = piece.parts.get(part.name, 0)
        if part.hp:
            yield Correction.of_boxes(label, path, wounds, part.hp * part.count, part.name)
        else:
            yield Correction(label, path, str(wounds), part=part.name)
        if part.effect == "leak":
            yield Correction("water", "water", f"{piece.water:.12g}", measure="kg", part=part.name)
    modes = {name: name.title() for name in (STOPPED, *(mode.name for mode in kind.modes))}
    yield Correction.of_words("mode", "mode", piece.mode, modes)
    yield Correction("cargo", "cargo", f"{piece.cargo:.12g}", measure="kg")
    if piece.height or any(mode.medium.startswith("aer") for mode in kind.modes):
        yield Correction("height", "height", f"{round(piece.height, 1):g}", measure="m")
    for key, alike in attacking_passengers.groups(options, piece):
        for number, figure in enumerate(alike, 1):
            role = crew.role(options, piece, figure)
            who = figure.name or (f"{role} {number}" if len(alike) > 1 else f"the {role}")
            yield _wounds(options, f"wounds to {who}", figure, key)


def _wounds(options: Options, label: str, figure: Figure, part: str = "") -> Correction:
    most = max(figure.wounds, creature_of(options, figure).hp)
    return Correction.of_boxes(label, f"crew.{figure.id}.wounds", figure.wounds, most, part)
