"""Mounted weapons: their class, their price and what they can bear on."""

from math import hypot
from typing import Literal, NamedTuple

from fullsteam.engine.geometry import bearing, in_arc, relative, within
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.loads import undamaged_capacity
from fullsteam.rulesets.gempunks.options import Mounting, Options
from fullsteam.rulesets.gempunks.state import Mount, Piece

MOUNTS = Chapter("gempunks.mounts", "Mounted weapons")
CLASSES = MOUNTS.rule(
    "source",
    "classes",
    "A weapon under half of its vehicle's capacity is Light: Accuracy {mounts.light.accuracy:+}, "
    "over {mounts.light.arc} degrees. Up to the whole capacity it is Medium: "
    "{mounts.medium.accuracy:+}, over {mounts.medium.arc} degrees. Anything heavier is Strong: "
    "{mounts.strong.accuracy:+}, in one direction only.",
    says="{weight:,.0f} kg on {unit}, which can carry {capacity:,.0f}, makes a {mount} mount with "
    "Accuracy {accuracy:+}",
    reads=("mounts",),
)
ARCS = MOUNTS.rule(
    "ruling",
    "arcs",
    "Exactly half, and exactly all, of the undamaged capacity are Medium. An arc must hold the "
    "target's centre, and a Strong weapon's line must cross its footprint. Height does not matter.",
)
OWN_ACCURACY = MOUNTS.rule(
    "source",
    "own-accuracy",
    "A gunner may use their own Accuracy instead of the mount's: at {mounts.light.own} if it is "
    "Light, {mounts.medium.own} if Medium and {mounts.strong.own} if Strong.",
    reads=("mounts",),
)
GROUPS = MOUNTS.rule(
    "source",
    "groups",
    "Grouped weapons fire together with one action, at one group of targets, and hit each of those "
    "at most once a round. The fittings cost {mounts.group_price} copper and weigh "
    "{mounts.group_weight} kg a weapon, and the whole weight decides the class.",
    reads=("mounts",),
)
SPREAD = MOUNTS.rule(
    "ruling",
    "spread",
    "A group may be aimed at several marks, on one piece or more, that it could fire at singly. It "
    "rolls against the hardest of them, and its hits go to them in the order named, sixes first.",
)

Class = Literal["light", "medium", "strong"]


class Price(NamedTuple):
    copper: int
    unknown: list[str]  # The weapons that it leaves out.


def mounted_weight(options: Options, each: float, count: int) -> float:
    return count * (each + options.mounts.group_weight) if count > 1 else each


def weight_of(options: Options, mount: Mount) -> float:
    return mounted_weight(options, options.weapons[mount.weapon].weight, mount.count)


def class_of(options: Options, piece: Piece, weight: float) -> Class:
    capacity = undamaged_capacity(options, piece)
    return "light" if weight < capacity / 2 else "medium" if weight <= capacity else "strong"


def mounting(options: Options, piece: Piece, mount: Mount) -> Mounting:
    found: Mounting = getattr(options.mounts, class_of(options, piece, weight_of(options, mount)))
    return found


def price(options: Options, piece: Piece) -> Price:
    """That of a vehicle with its mounts."""
    copper, unknown = options.vehicles[piece.type].price, []
    for mount in piece.mounts:
        weapon = options.weapons[mount.weapon]
        copper += mount.count * (
            (weapon.price or 0) + options.mounts.group_price * (mount.count > 1)
        )
        if weapon.price is None and weapon.title not in unknown:
            unknown.append(weapon.title)
    return Price(copper, unknown)


def bears(x: float, y: float, facing: float, arc: float, target: Piece, size: float) -> bool:
    """Whether an arc from (x, y) covers a target. One of no width is a line."""
    if within(hypot(target.x - x, target.y - y), size / 2):
        return True
    if arc:
        return in_arc(facing, arc, bearing(x, y, target.x, target.y))
    ahead, beside = relative(x, y, facing, target.x, target.y)
    return ahead > 0 and within(abs(beside), size / 2)
