"""Mounting Weapons: Light, Medium and Strong, with their arcs, Accuracy and rate of fire.

Their figures are `[mounts]` in `data/rules.toml`. The shots themselves are in `shooting`, and a
gunner who waits is in `ranged_guard`.
"""

from math import cos, hypot, radians, sin, sqrt
from typing import Literal

from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import SLACK, bearing, in_arc, length, relative, within
from fullsteam.engine.modifiers import Modifiers
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.loads import capacity_of
from fullsteam.rulesets.gempunks.model.options import Mounting, Options
from fullsteam.rulesets.gempunks.model.shots import Battery
from fullsteam.rulesets.gempunks.model.stat_blocks import Creature, Weapon
from fullsteam.rulesets.gempunks.model.state import Piece

CHAPTER = Chapter("gempunks", "Mounting weapons")

Class = Literal["light", "medium", "strong"]

CLASSES = CHAPTER.rule(
    "source",
    "mounts.classes",
    "A weapon under half of its vehicle's capacity is Light: Accuracy {mounts.light.accuracy:+}, "
    "over {mounts.light.arc} degrees. Between that and the whole capacity it is Medium: "
    "{mounts.medium.accuracy:+}, over {mounts.medium.arc} degrees. Past that it is Strong: "
    "{mounts.strong.accuracy:+}, in one direction only.",
    says="{weight:,.0f} kg on {unit}, which can carry {capacity:,.0f}, makes a {mount} mount with "
    "Accuracy {accuracy:+}",
    reads=("mounts",),
    words=("mount",),
)
ARCS = CHAPTER.rule(
    "ruling",
    "mounts.arcs",
    "Exactly half, and exactly all, of the undamaged capacity are Medium. An arc must hold the "
    "target's centre, at any height. A Strong weapon's line must cross the target in all three "
    "dimensions. It tilts with the climb or dive in which its vehicle's last move ended, and may "
    "start at any height on that vehicle.",
)


def class_of(options: Options, piece: Piece, weight: float) -> Class:
    capacity = capacity_of(options, piece, undamaged=True)
    if weight < capacity / 2:
        return "light"
    return "medium" if weight <= capacity else "strong"


def figures_of(options: Options, mount_class: Class) -> Mounting:
    mounts = options.mounts
    return {"light": mounts.light, "medium": mounts.medium, "strong": mounts.strong}[mount_class]


def in_cone(options: Options, piece: Piece, middle: float, width: float, target: Piece) -> bool:
    """Whether a cone covers a target. Its `middle` is measured from the piece's bow."""
    if within(length(target.x - piece.x, target.y - piece.y), options.kinds[target.type].size / 2):
        return True
    return in_arc(piece.heading + middle, width, bearing(piece.x, piece.y, target.x, target.y))


def _in_line(options: Options, piece: Piece, facing: float, target: Piece) -> bool:
    """Whether a weapon that is fixed at `facing` from the bow points at a target."""
    size, own_size = options.kinds[target.type].size, options.kinds[piece.type].size
    fore, right = cos(radians(facing)), sin(radians(facing))
    ahead, up = fore * cos(radians(piece.pitch)), fore * sin(radians(piece.pitch))
    course = piece.heading + bearing(0.0, 0.0, right, -ahead)
    along, beside = relative(piece.x, piece.y, course, target.x, target.y)
    half_chord = sqrt(max(0.0, size * size / 4 - beside * beside))
    if not within(abs(beside), size / 2) or along + half_chord < 0:
        return False
    slope = up / max(SLACK, hypot(ahead, right))
    rises = slope * max(0.0, along - half_chord), slope * (along + half_chord)
    above = target.height - piece.height
    return within(min(rises), above + size) and within(above, max(rises) + own_size)


def bears(options: Options, piece: Piece, battery: Battery, target: Piece) -> bool:
    if battery.arc:
        return in_cone(options, piece, battery.facing, battery.arc, target)
    return _in_line(options, piece, battery.facing, target)


def bar_to_arc(options: Options, piece: Piece, battery: Battery, target: Piece) -> Illegal | None:
    if bears(options, piece, battery, target):
        return None
    weapon = f"the {battery.weapon.title}, facing {(piece.heading + battery.facing) % 360:.0f}°"
    if battery.arc:
        return Illegal(f"{target.name} is outside the {battery.arc:g}° arc of {weapon}.", CLASSES)
    slope = f"{piece.name} is pitched at {piece.pitch:.0f}°"
    return Illegal(f"{target.name} is outside the line of {weapon}; {slope}.", CLASSES)


OWN_ACCURACY = CHAPTER.rule(
    "source",
    "mounts.own-accuracy",
    "A gunner may use their own Accuracy instead of the mount's: at {mounts.light.own} if it is "
    "Light, {mounts.medium.own} if Medium and {mounts.strong.own} if Strong.",
    reads=("mounts",),
    words=("Accuracy",),
)


def best_accuracy(mounting: Mounting, gunner: Creature) -> Modifiers:
    own = gunner.accuracy + mounting.own
    return {"mount": mounting.accuracy} if mounting.accuracy >= own else {"Accuracy": own}


FIRE = CHAPTER.rule(
    "source",
    "gunnery.rate-of-fire",
    "Once a round, with a standard action, a gunner fires a mounted weapon {mounts.shots} times, or "
    "once if it is Heavy. Semiautomatic and automatic weapons can trade Accuracy for more shots.",
    reads=("weapons.{weapon}",),
)


def rate_of_fire(options: Options, weapon: Weapon) -> int:
    return 1 if weapon.heavy else options.mounts.shots
