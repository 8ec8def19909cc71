"""What makes up a shot's Accuracy: Instability from the core rules, and our range and cover."""

from fullsteam.engine.conditions import adjustments
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.engine.modifiers import Modifiers, total
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.modes import present_mode
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of
from fullsteam.rulesets.gempunks.model.shots import Cover, Shot
from fullsteam.rulesets.gempunks.model.stat_blocks import Weapon
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import mounting_weapons
from fullsteam.rulesets.gempunks.rules.attack_dice import CORE, Needs

CHAPTER = Chapter("gempunks", "Range and cover")


def modifiers(options: Options, shot: Shot, figure: Figure) -> Modifiers:
    """All that makes up the Accuracy of one creature's shot."""
    battery, creature = shot.battery, creature_of(options, figure)
    if battery.mounting:
        found = mounting_weapons.best_accuracy(battery.mounting, creature)
    else:
        found = {"Accuracy": creature.accuracy}
    found["range"] = options.each_range * _ranges_past(battery.weapon, shot.distance)
    found["Instability"] = -_instability(options, shot)
    if shot.mark.cover:
        found[shot.mark.cover] = cover_penalty(options, shot.mark.cover)
    found["extra shots"] = options.each_extra_shot * shot.extra
    found.update(adjustments(options, shot.shooter, "accuracy"))
    for title, by in adjustments(options, shot.target, "evasion").items():
        found[f"target {title}"] = -by
    return found


def needs_of(options: Options, shot: Shot, figure: Figure) -> Needs:
    return Needs(total(modifiers(options, shot, figure)), shot.mark.defense, options.six_counts)


RANGE = CHAPTER.rule(
    "house",
    "gunnery.range",
    "Each of a weapon's ranges after the first is {each_range} Accuracy, and the last is its limit. "
    "Ranges run from edge to edge in three dimensions. Terrain that cannot be broken blocks fire.",
    words=("range",),
)


def reach(options: Options, weapon: Weapon) -> float:
    return weapon.ranges[-1] if weapon.ranges else weapon.reach or options.contact


def _ranges_past(weapon: Weapon, distance: float) -> int:
    return len([limit for limit in weapon.ranges[:-1] if not within(distance, limit)])


def bar_to_range(options: Options, shooter: Piece, weapon: Weapon, target: Piece) -> Illegal | None:
    distance, most = table.gap(options, shooter, target), reach(options, weapon)
    if within(distance, most) and within(weapon.least, distance):
        return None
    span = f"from {weapon.least:g} to {most:g}" if weapon.least else f"{most:g}"
    reason = f"{target.name} is {distance:.1f} m away, and the {weapon.title} reaches {span} m."
    return Illegal(reason, RANGE)


def bar_to_sight(chase: Chase, shooter: Piece, target: Piece) -> Illegal | None:
    """Solid terrain hides a target by cutting the line between the middles of the two."""
    ours, theirs = table.middle(chase.options, shooter), table.middle(chase.options, target)
    dx, dy = target.x - shooter.x, target.y - shooter.y
    for index, outline in enumerate(chase.scenario.outlines):
        if outline.near(shooter.x, shooter.y, target.x, target.y, 0.0):
            wall = table.obstacle(chase, index)
            if wall and wall.hp_left is None and min(ours, theirs) < wall.height:
                for part in outline.crossings(shooter.x, shooter.y, dx, dy):
                    if ours + (theirs - ours) * part < wall.height:
                        return Illegal(f"{target.name} is hidden by {wall.name}.", RANGE)
    return None


INSTABILITY = CHAPTER.rule(
    "source",
    "gunnery.instability",
    "Beyond a weapon's second range, subtract the Instability of the shooter's mode, and half that "
    "of the target's, rounded down." + CORE,
    words=("Instability",),
)


def _instability(options: Options, shot: Shot) -> int:
    ranges = shot.battery.weapon.ranges
    if len(ranges) < 2 or within(shot.distance, ranges[1]):
        return 0
    return _instability_of(options, shot.shooter) + _instability_of(options, shot.target) // 2


def _instability_of(options: Options, piece: Piece) -> int:
    kind = options.vehicles.get(piece.type)
    return mode.instability if kind and (mode := present_mode(kind, piece)) else 0


COVER = CHAPTER.rule(
    "house",
    "targets.cover",
    "Cover is {cover} Accuracy, and total cover {total_cover}.",
    words=("Cover", "total cover", "hide", "stealth"),
)


def cover_penalty(options: Options, cover: Cover) -> int:
    return options.cover if cover == "Cover" else options.total_cover
