"""Mounting Weapons, "Grouping Weapons": their cost and weight, and how they fire as one."""

from collections.abc import Iterator

from fullsteam.engine.context import Context
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.shots import Shot, standing
from fullsteam.rulesets.gempunks.model.state import Mount, Piece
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
)


def weight_with_fittings(options: Options, each: float, count: int) -> float:
    return count * (each + options.mounts.group_weight) if count > 1 else each


def weight_of(options: Options, mount: Mount) -> float:
    return weight_with_fittings(options, options.weapons[mount.weapon].weight, mount.count)


def class_of(options: Options, piece: Piece, mount: Mount) -> mounting_weapons.Class:
    return mounting_weapons.class_of(options, piece, weight_of(options, mount))


def price_of(options: Options, mount: Mount) -> int:
    """In copper, leaving out the weapons themselves if their price is not known."""
    fittings = options.mounts.group_price if mount.count > 1 else 0
    return mount.count * ((options.weapons[mount.weapon].price or 0) + fittings)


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
    "When a group makes six attacks or more, every full six count as one of each face, and only the "
    "rest are rolled. Hits beyond one for each target are lost, and sixes are kept first.",
    says="{unit} {aims}: {sets:{sets} of each face{thrown: and |}|}{dice}, "
    + HITS
    + "{wasted:, of which {counting} can count|}",
    kind="attacked",
)
SALVO = GROUPS.saying(RAPID_ROLLING.says, kind="attacked")
LANDS = GROUPS.saying("A hit on {mark}: {dice}" + WOUNDS)
LANDS_AND_HURTS = GROUPS.saying(LANDS.says, kind="hurt")


def fire_together(
    ctx: Context, options: Options, shot: Shot, rate: int, aims: object
) -> Iterator[Harm]:
    """Each weapon fires `rate` times, and each target takes one hit at most. `aims` is in words."""
    shooter, gunner = shot.shooter, shot.battery.figures[0]
    needs = range_and_cover.needs_of(options, hardest(options, shot), gunner)
    damage = attack_dice.damage_of(options, shot.battery.weapon, gunner)
    victims = [(aim, victim) for aim in shot.aims for victim in standing(options, aim)]
    sets, thrown = divmod(shot.battery.weapons * rate, D6)
    rule = RAPID_ROLLING if sets else SALVO
    hits = ctx.roll(Salvo(thrown, needs, sets), rule, shooter)
    ctx.emit(
        rule,
        shooter,
        target=shot.target,
        aims=aims,
        sets=sets,
        thrown=thrown,
        hits=len(hits),
        wasted=len(hits) > len(victims),
        counting=len(victims),
    )
    for roll, (aim, victim) in zip(hits, victims, strict=False):
        if standing(options, aim):
            against = attacking_vehicles.resistance_to(options, aim, victim)
            harm = ctx.merged(strike, shooter, needs, roll, damage, against)
            line = LANDS_AND_HURTS if harm.wounds else LANDS
            mark = attacking_vehicles.named(aim.target, aim.mark)
            ctx.emit(line, aim.target, by=shooter.id, mark=mark, hits=1, wounds=harm.wounds)
            attacking_vehicles.inflict(ctx, options, aim, victim, harm)
            yield harm
