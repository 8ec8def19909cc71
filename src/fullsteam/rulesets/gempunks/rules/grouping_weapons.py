"""Mounting Weapons, "Grouping Weapons": their cost and weight, and how they fire as one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from fullsteam.engine.conditions import adjustment
from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6
from fullsteam.engine.wording import counted, listed
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import acting_for
from fullsteam.rulesets.gempunks.model.shots import Shot, standing
from fullsteam.rulesets.gempunks.model.stat_blocks import Weapon
from fullsteam.rulesets.gempunks.model.state import Figure, Mount, Piece
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_vehicles,
    mounting_weapons,
    range_and_cover,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import HITS, WOUNDS, Harm, Salvo, strike

CHAPTER = Chapter("gempunks", "Grouping weapons")

GROUPS = CHAPTER.rule(
    "source",
    "mounts.groups",
    "Grouped weapons fire together with one action, at one group of targets, and hit each of those "
    "at most once a round. The fittings cost {mounts.group_price} copper and weigh "
    "{mounts.group_weight} kg a weapon, and the whole weight decides the class.",
    reads=("mounts",),
    words=("broadside", "volley"),
)


def weight_with_fittings(options: Options, each: float, count: int) -> float:
    return count * (each + options.mounts.group_weight) if count > 1 else each


def weight_of(options: Options, mount: Mount) -> float:
    bare = sum([options.weapons[name].weight * count for name, count in mount.arms.items()])
    return weight_with_fittings(options, bare / mount.weapons, mount.weapons)


def class_of(options: Options, piece: Piece, mount: Mount) -> mounting_weapons.Class:
    return mounting_weapons.class_of(options, piece, weight_of(options, mount))


MIXED = CHAPTER.rule(
    "ruling",
    "mounts.mixed",
    "A group may mix kinds of weapon. Every kind must have the range and a line to each mark. They "
    "roll kind by kind, as listed but with Piercing ones last, each with its own Accuracy, rate of "
    "fire and damage. One Heavy weapon keeps the group from Ranged Guard.",
)


def as_one_weapon(options: Options, mount: Mount) -> Weapon:
    """What a mount's orders are judged by. A mixed group has the limits of all its kinds."""
    if not mount.plus or len(mount.arms) == 1:
        return options.weapons[mount.weapon]
    arms = [(options.weapons[name], count) for name, count in mount.arms.items()]
    kinds = [weapon for weapon, _ in arms]
    return structs.replace(
        min(kinds, key=lambda weapon: range_and_cover.reach(options, weapon)),
        title=f"group of {listed([counted(count, weapon.title) for weapon, count in arms])}",
        least=max([weapon.least for weapon in kinds]),
        demolition=min([weapon.demolition for weapon in kinds]),
        heavy=any(weapon.heavy for weapon in kinds),
        piercing=all(weapon.piercing for weapon in kinds),
        action=max([weapon.action for weapon in kinds], key=options.extra_shots.__getitem__),
        reload=max([weapon.reload for weapon in kinds]),
    )


def by_kind(options: Options, shot: Shot) -> list[Shot]:
    """A shot as each kind of weapon in it makes it, in the order that they roll."""
    mount = shot.battery.mount
    if mount is None or not shot.battery.mixed:
        return [shot]
    shots = []
    for name, count in mount.arms.items():
        weapon, alike = options.weapons[name], Mount(weapon=name, count=count, facing=mount.facing)
        battery = structs.replace(shot.battery, name=name, weapon=weapon, mount=alike)
        extra = min(shot.extra, options.extra_shots[weapon.action])
        first, *rest = [structs.replace(aim, battery=battery, extra=extra) for aim in shot.aims]
        shots.append(structs.replace(first, also=tuple(rest)))
    return sorted(shots, key=lambda each: each.battery.weapon.piercing)


SPREAD = CHAPTER.rule(
    "ruling",
    "mounts.spread",
    "A group may be aimed at several marks, on one piece or more, that it could fire at singly. It "
    "rolls against the hardest of them, and its hits go to them in the order named, sixes first.",
)


def hardest(options: Options, shot: Shot) -> Shot:
    """The one of a shot's aims that its attacks are rolled against."""

    def difficulty(aim: Shot) -> int:
        needs = range_and_cover.needs_of(options, aim, shot.battery.figures[0])
        return needs.defense - needs.accuracy

    return max(shot.aims, key=difficulty) if shot.also else shot


RAPID_ROLLING = CHAPTER.rule(
    "house",
    "gunnery.rapid-rolling",
    "When like weapons in a group make six attacks or more, every full six count as one of each "
    "face, and only the rest are rolled. Hits beyond one for each target are lost, and sixes are "
    "kept first.",
    says="{unit} {aims}: {sets:{sets} of each face{thrown: and |}|}{dice}, "
    + HITS
    + "{wasted:, of which {counting} can count|}",
    kind="attacked",
    headline="{unit} {aims.deed}",
)
SALVO = GROUPS.saying(RAPID_ROLLING.says, kind="attacked", headline="{unit} {aims.deed}")
LANDS = GROUPS.saying("A hit on {mark}: {dice}" + WOUNDS)
LANDS_AND_HURTS = GROUPS.saying(
    LANDS.says, kind="hurt", headline="{mark} is hit", feat="hits {mark}"
)


class Volley(NamedTuple):
    """The shot of one kind of weapon in a group, each firing `rate` times. `aims` is in words."""

    shot: Shot
    rate: int
    aims: Any


def fire_together(ctx: Context, options: Options, volleys: Sequence[Volley]) -> Iterator[Harm]:
    """Each target takes one hit at most, from all the volleys together."""
    aims = enumerate(volleys[0].shot.aims)
    unhit = [(number, victim) for number, aim in aims for victim in standing(options, aim)]
    for volley in volleys:
        if unhit:
            yield from _fire_volley(ctx, options, volley, unhit)


def _fire_volley(
    ctx: Context, options: Options, volley: Volley, unhit: list[tuple[int, Figure | None]]
) -> Iterator[Harm]:
    """Those that it hits are taken from the `unhit`, where each follows the number of its aim."""
    shot, rate, aims = volley
    shooter, gunner = shot.shooter, shot.battery.figures[0]
    needs = range_and_cover.needs_of(options, hardest(options, shot), gunner)
    bonus = adjustment(options, shooter, "damage")
    damage = attack_dice.damage_of(options, shot.battery.weapon, gunner, bonus)
    victims = [(shot.aims[number], victim) for number, victim in unhit]
    sets, thrown = divmod(shot.battery.weapons * rate, D6)
    rule = RAPID_ROLLING if sets else SALVO
    hits = ctx.roll(Salvo(thrown, needs, sets), rule, acting_for(shooter, gunner))
    ctx.emit(
        rule,
        acting_for(shooter, gunner),
        target=shot.target,
        weapon=shot.battery.name,
        aims=aims,
        sets=sets,
        thrown=thrown,
        hits=len(hits),
        wasted=len(hits) > len(victims),
        counting=len(victims),
    )
    del unhit[: len(hits)]
    for roll, (aim, victim) in zip(hits, victims, strict=False):
        if standing(options, aim):
            against = attacking_vehicles.resistance_to(options, aim, victim)
            harm = ctx.merged(strike, acting_for(shooter, gunner), needs, roll, damage, against)
            line = LANDS_AND_HURTS if harm.wounds else LANDS
            mark = attacking_vehicles.named(aim.target, aim.mark)
            ctx.emit(line, aim.target, by=shooter.id, mark=mark, hits=1, wounds=harm.wounds)
            attacking_vehicles.inflict(ctx, options, aim, victim, harm)
            yield harm
