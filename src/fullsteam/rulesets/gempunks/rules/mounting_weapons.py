"""Mounting Weapons: Light, Medium and Strong, with their arcs, Accuracy and rate of fire.

Their figures are `[mounts]` in `data/rules.toml`. The shots themselves are in `shooting`, and a
gunner who waits is in `ranged_guard`.
"""

from math import hypot
from typing import Literal

from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import bearing, in_arc, relative, within
from fullsteam.engine.modifiers import Modifiers
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model.options import Mounting, Options
from fullsteam.rulesets.gempunks.model.shots import Battery
from fullsteam.rulesets.gempunks.model.stat_blocks import Creature, Weapon
from fullsteam.rulesets.gempunks.model.state import Piece
from fullsteam.rulesets.gempunks.rules.attack_dice import WOUNDS

CHAPTER = Chapter("gempunks", "Mounting weapons")

Class = Literal["light", "medium", "strong"]

CLASSES = CHAPTER.rule(
    "source",
    "mounts.classes",
    "A weapon under half of its vehicle's capacity is Light: Accuracy {mounts.light.accuracy:+}, "
    "over {mounts.light.arc} degrees. Up to the whole capacity it is Medium: "
    "{mounts.medium.accuracy:+}, over {mounts.medium.arc} degrees. Anything heavier is Strong: "
    "{mounts.strong.accuracy:+}, in one direction only.",
    says="{weight:,.0f} kg on {unit}, which can carry {capacity:,.0f}, makes a {mount} mount with "
    "Accuracy {accuracy:+}",
    reads=("mounts",),
)
ARCS = CHAPTER.rule(
    "ruling",
    "mounts.arcs",
    "Exactly half, and exactly all, of the undamaged capacity are Medium. An arc must hold the "
    "target's centre, and a Strong weapon's line must cross its footprint. Height does not matter.",
)


def class_of(options: Options, piece: Piece, weight: float) -> Class:
    capacity = piece.capacity(options, undamaged=True)
    if weight < capacity / 2:
        return "light"
    return "medium" if weight <= capacity else "strong"


def figures_of(options: Options, mount_class: Class) -> Mounting:
    mounts = options.mounts
    return {"light": mounts.light, "medium": mounts.medium, "strong": mounts.strong}[mount_class]


def bears(x: float, y: float, facing: float, arc: float, target: Piece, size: float) -> bool:
    """Whether an arc from (x, y) covers a target. One of no width is a line."""
    if within(hypot(target.x - x, target.y - y), size / 2):
        return True
    if arc:
        return in_arc(facing, arc, bearing(x, y, target.x, target.y))
    ahead, beside = relative(x, y, facing, target.x, target.y)
    return ahead > 0 and within(abs(beside), size / 2)


def bar_to_arc(options: Options, piece: Piece, battery: Battery, target: Piece) -> Illegal | None:
    facing, size = (piece.heading + battery.facing) % 360, options.kinds[target.type].size
    if bears(piece.x, piece.y, facing, battery.arc, target, size):
        return None
    field = f"the {battery.arc:g}° arc" if battery.arc else "the line"
    weapon = f"the {battery.weapon.title}, facing {facing:.0f}°"
    return Illegal(f"{target.name} is outside {field} of {weapon}.", CLASSES)


OWN_ACCURACY = CHAPTER.rule(
    "source",
    "mounts.own-accuracy",
    "A gunner may use their own Accuracy instead of the mount's: at {mounts.light.own} if it is "
    "Light, {mounts.medium.own} if Medium and {mounts.strong.own} if Strong.",
    reads=("mounts",),
)


def best_accuracy(mounting: Mounting, gunner: Creature) -> Modifiers:
    own = gunner.accuracy + mounting.own
    return {"mount": mounting.accuracy} if mounting.accuracy >= own else {"Accuracy": own}


FIRE = CHAPTER.rule(
    "source",
    "gunnery.rate-of-fire",
    "Once a round, with a standard action, a gunner fires a mounted weapon {mounts.shots} times, or "
    "once if it is Heavy. Semiautomatic and automatic weapons can trade Accuracy for more shots.",
    says="{unit} {aims}: {dice}" + WOUNDS + "{burst: in all|}",
    reads=("weapons.{weapon}",),
    kind="attacked",
)


def rate_of_fire(options: Options, weapon: Weapon) -> int:
    return 1 if weapon.heavy else options.mounts.shots
