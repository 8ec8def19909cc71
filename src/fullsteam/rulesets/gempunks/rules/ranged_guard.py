"""Ranged Guard, which Mounting Weapons takes from the core rules: a gunner waits for the enemy."""

from typing import NamedTuple

from msgspec import structs

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import in_arc
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import acting_for
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot
from fullsteam.rulesets.gempunks.model.sides import foes_of
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_vehicles,
    grouping_weapons,
    measuring,
    mounting_weapons,
    range_and_cover,
    shooting,
)

CHAPTER = Chapter("gempunks", "Ranged Guard")

Watch = tuple[Piece, Battery]

GUARD = CHAPTER.rule(
    "source",
    "gunnery.ranged-guard",
    "With a standard action, the gunner of a mounted weapon that is not Heavy can Ranged Guard. "
    "That is to watch a cone of {mounts.guard_arc} degrees, and shoot at what moves or acts in it. "
    "The cone is from the core rules, on another page of the wiki.",
    says="{unit} stands guard with the {weapon}, watching {bearing:.0f}°",
    words=("overwatch", "ambush"),
)


def may_guard(battery: Battery) -> bool:
    return battery.mount is not None and not battery.weapon.heavy


def check_guard(battery: Battery, cone: float) -> None:
    """`cone` is the middle of what is to be watched, from the bow."""
    weapon = battery.weapon
    if weapon.heavy:
        raise Illegal(f"The {weapon.title} is Heavy, and cannot stand guard.", GUARD)
    if not in_arc(battery.facing, battery.arc, cone):
        reason = f"That cone is outside the arc of the {weapon.title}."
        raise Illegal(reason, mounting_weapons.CLASSES)


def stand_guard(ctx: Context, piece: Piece, battery: Battery, cone: float) -> None:
    assert battery.mount is not None
    battery.mount.guard = cone
    for figure in battery.figures:
        figure.acted = figure.port = True
    ctx.emit(GUARD, piece, weapon=battery.title, bearing=(piece.heading + cone) % 360)


SPRUNG = CHAPTER.rule(
    "house",
    "gunnery.guard-shot",
    "A guard takes one shot before the gunner's next turn, at the first enemy to move or act in the "
    "cone that has a mark which it could hit and wound without a critical. The gunner's player "
    "chooses among those marks.",
    says="{target} stirs in the cone that {unit} is guarding",
)
IN_ITS_CONE = SPRUNG.saying("Does {unit} get its shot from Ranged Guard?")
WHICH_MARK = SPRUNG.saying("{unit} has a shot from Ranged Guard. At what?")


class WhichMark(NamedTuple):
    """The dilemma of a guard: the shots that it could take, by the keys of their marks."""

    chase: Chase
    shots: dict[str, Shot]


def is_on_guard(piece: Piece) -> bool:
    return any(mount.guard is not None for mount in piece.mounts)


def watches(chase: Chase, piece: Piece) -> list[Watch]:
    """The guns of the enemies who are on guard."""
    if piece.wrecked:
        return []
    watchers = [foe for foe in foes_of(chase, piece) if foe.mounts and is_on_guard(foe)]
    return [(foe, battery) for foe in watchers for battery in shooting.mounted(chase.options, foe)]


def spring(chase: Chase, ctx: Context, piece: Piece, watching: list[Watch]) -> None:
    """Let each guard that covers the piece, where it now is, take its shot."""
    for watcher, battery in watching:
        if piece.gone or not _covers(chase, ctx, watcher, battery, piece):
            continue
        sight = measuring.at_best if chase.miniatures else shooting.shots_at
        aimed = sight(chase, watcher, battery, piece)
        if shots := [shot for shot in aimed if _worth_taking(chase.options, shot)]:
            ctx.emit(SPRUNG, watcher, target=piece)
            shot = _chosen(chase, ctx, watcher, shots)
            shot = measuring.measured(chase, ctx, shot) if chase.miniatures else shot
            _shoot(ctx, chase.options, shot)


def _covers(chase: Chase, ctx: Context, watcher: Piece, battery: Battery, piece: Piece) -> bool:
    if battery.mount is None or battery.mount.guard is None:
        return False
    cone, width = battery.mount.guard, chase.options.mounts.guard_arc
    if chase.miniatures:
        answers = {"no": "No", "yes": f"Yes: {piece.name} is in its cone, in range and in sight"}
        return ctx.ask(IN_ITS_CONE, acting_for(watcher, battery.figures[0]), answers, "no") == "yes"
    in_cone = mounting_weapons.in_cone(chase.options, watcher, cone, width, piece)
    return in_cone and not shooting.bar_to_target(chase, watcher, battery, piece)


def _worth_taking(options: Options, shot: Shot) -> bool:
    return any(_could_wound(options, each) for each in grouping_weapons.by_kind(options, shot))


def _could_wound(options: Options, shot: Shot) -> bool:
    """Whether it could hit, and the most damage short of a critical would wound."""
    gunner = shot.battery.figures[0]
    if not range_and_cover.needs_of(options, shot, gunner).faces_that_hit():
        return False
    damage = attack_dice.damage_of(options, shot.battery.weapon, gunner)
    victim = shot.mark.figures[0] if shot.mark.figures else None
    against = attacking_vehicles.resistance_to(options, shot, victim)
    return against.harm(damage.number * damage.sides + damage.modifier).wounds > 0


def _chosen(chase: Chase, ctx: Context, watcher: Piece, aimed: list[Shot]) -> Shot:
    shots = {shot.mark.key: structs.replace(shot, on_guard=True) for shot in aimed}
    labels = {mark: capitalised(shooting.label_of(shot)) for mark, shot in shots.items()}
    return shots[
        ctx.decide(
            WHICH_MARK,
            acting_for(watcher, aimed[0].battery.figures[0]),
            labels,
            WhichMark(chase, shots),
        )
    ]


def _shoot(ctx: Context, options: Options, shot: Shot) -> None:
    mount, gunner = shot.battery.mount, shot.battery.figures[0]
    assert mount is not None
    mount.guard = None
    # The action was spent in standing guard, which may have been last round.
    acted = gunner.acted
    shooting.fire(ctx, options, shot)
    gunner.acted = acted
