"""Shooting, from a mount or from the hand: what is ready, what it may fire at, and its attacks."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import structs

from fullsteam.engine.conditions import adjustment
from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.modifiers import itemised
from fullsteam.engine.rules import Chapter
from fullsteam.engine.wording import listed, those_that_hold
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.options import UNARMED, Options
from fullsteam.rulesets.gempunks.model.people import acting_for, gunner_of, intruders_of, on_foot
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot, standing
from fullsteam.rulesets.gempunks.model.stat_blocks import Weapon
from fullsteam.rulesets.gempunks.model.state import Chase, Figure, Piece
from fullsteam.rulesets.gempunks.rules import (
    attack_dice,
    attacking_components,
    attacking_main_body,
    attacking_passengers,
    attacking_vehicles,
    beasts,
    crew,
    grouping_weapons,
    health,
    mounting_weapons,
    range_and_cover,
)
from fullsteam.rulesets.gempunks.rules.attack_dice import WOUNDS, Harm
from fullsteam.rulesets.gempunks.rules.grouping_weapons import Volley

CHAPTER = Chapter("gempunks", "Shooting")

IN_HAND = CHAPTER.rule(
    "house",
    "gunnery.in-hand",
    "A weapon in the hand attacks once a round, at its user's own Accuracy.",
    reads=("weapons.{weapon}",),
)
FIRST = structs.replace(
    attack_dice.TO_HIT,
    says="{unit} {aims}: {dice}" + WOUNDS + "{burst: in all|}",
    reads=(*attack_dice.TO_HIT.reads, "weapons.{weapon}"),
    kind="attacked",
    headline="{unit} {aims.deed}",
)
AGAIN: Final = "The next shot from {unit}: {dice}" + WOUNDS + "{burst: in all|}"
FIRE_AGAIN = mounting_weapons.FIRE.saying(AGAIN, kind="attacked")
IN_HAND_AGAIN = IN_HAND.saying(AGAIN, kind="attacked")
BEAST_AGAIN = beasts.BEASTS.saying(AGAIN.replace("shot", "attack"), kind="attacked")
# The attack's own line tells of the wounds.
HURT = attack_dice.DAMAGE.saying(
    "", kind="hurt", feat="hits {aims.marks} for {wounds:wound/wounds}"
)


def mounted(options: Options, piece: Piece) -> Iterator[Battery]:
    """Each mount that has a gunner."""
    for number, mount in enumerate(piece.mounts, 1):
        if figure := gunner_of(options, piece, number):
            mount_class = grouping_weapons.class_of(options, piece, mount)
            mounting = mounting_weapons.figures_of(options, mount_class)
            weapon = grouping_weapons.as_one_weapon(options, mount)
            yield Battery(str(number), mount.weapon, weapon, [figure], mount, mounting)


def batteries(chase: Chase, piece: Piece) -> list[Battery]:
    """What is ready to fire. Fighters with boarders to deal with do not shoot."""
    options = chase.options
    if piece.wrecked:
        return []
    if on_foot(options, piece) and options.creatures[piece.type].attacks:
        return beasts.batteries(chase, piece)
    ready = [b for b in mounted(options, piece) if b.mount and not b.mount.reloading]
    ready = [battery for battery in ready if crew.idle(battery.figures)]
    in_hand: dict[tuple[str, str], list[Figure]] = {}
    if not intruders_of(options, piece):
        for figure in crew.under_arms(options, piece):
            if figure.weapon or on_foot(options, piece):
                seat = piece.allegiance_of(figure)[1]
                in_hand.setdefault((figure.weapon or UNARMED, seat), []).append(figure)
    for (name, seat), figures in in_hand.items():
        shared = seat != piece.seat and any(n == name and s != seat for n, s in in_hand)
        ready.append(
            Battery(f"{name}-{seat}" if shared else name, name, options.weapons[name], figures)
        )
    return ready


def bar_to_target(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> Illegal | None:
    """Why a weapon cannot fire at a piece from where it is, if it cannot."""
    return (
        range_and_cover.bar_to_range(chase.options, piece, battery.weapon, target)
        or mounting_weapons.bar_to_arc(chase.options, piece, battery, target)
        or range_and_cover.bar_to_sight(chase, piece, target)
        or attacking_vehicles.bar_to_line(chase, piece, battery.weapon, target)
    )


def bar_to_shot(chase: Chase, shot: Shot) -> Illegal | None:
    """Why one mark cannot be fired at, if it cannot."""
    return (
        attacking_vehicles.bar_to_friends(shot)
        or bar_to_target(chase, shot.shooter, shot.battery, shot.target)
        or attacking_components.bar_to_hidden(shot.target, shot.mark)
        or bar_to_extra(chase.options, shot)
        or attacking_passengers.bar_to_own_hull(chase.options, shot)
        or attacking_main_body.bar_to_piercing(shot.battery.weapon, shot.mark)
    )


def every_shot(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> Iterator[Shot]:
    """A shot at each mark on a piece, whether or not it can be made."""
    options, view = chase.options, attacking_components.view_of(target, piece)
    distance = table.gap(options, piece, target)
    screen = attacking_vehicles.screen_of(chase, piece, battery.weapon, target)
    for mark in attacking_vehicles.marks(options, target, view):
        yield Shot(piece, battery, target, mark, distance, screen=screen)


def shots_at(chase: Chase, piece: Piece, battery: Battery, target: Piece) -> Iterator[Shot]:
    """Those that can be made, at a piece that the weapon can fire at."""
    for shot in every_shot(chase, piece, battery, target):
        futile = shot.mark.hidden or attacking_main_body.is_futile(battery.weapon, shot.mark)
        if not futile and attacking_vehicles.hostile(piece, target, shot.mark):
            yield shot


EXTRA_SHOTS = CHAPTER.rule(
    "house",
    "gunnery.extra-shots",
    "A semiautomatic weapon may take {extra_shots[semiautomatic]} extra shot and an automatic up to "
    "{extra_shots[automatic]}, each at {each_extra_shot} to them all. "
    "Only a mounted weapon whose data says so has to reload.",
    reads=("extra_shots",),
    words=("extra shots", "burst"),
)


def most_extra(options: Options, weapon: Weapon) -> int:
    return options.extra_shots[weapon.action]


def bar_to_extra(options: Options, shot: Shot) -> Illegal | None:
    weapon = shot.battery.weapon
    if shot.extra > (most := most_extra(options, weapon)):
        rule = EXTRA_SHOTS if most else mounting_weapons.FIRE
        return Illegal(f"The {weapon.title} can take {most} extra shots, not {shot.extra}.", rule)
    return None


def rate(options: Options, shot: Shot) -> int:
    """How many times each weapon fires."""
    if shot.battery.mount and not shot.on_guard:
        return mounting_weapons.rate_of_fire(options, shot.battery.weapon) + shot.extra
    return 1 + shot.extra


def fire(ctx: Context, options: Options, shot: Shot) -> list[Harm]:
    return list(attacks(ctx, options, shot))


def attacks(ctx: Context, options: Options, shot: Shot) -> Iterator[Harm]:
    """Make a shot's attacks one by one, for as long as there is anything left of its mark."""
    piece, battery = shot.shooter, shot.battery
    for number, figure in enumerate(battery.figures):
        scuttled = shot.through_own_hull and piece.wrecked
        if scuttled or not any(standing(options, aim) for aim in shot.aims):
            return
        shut_in = shot.through_own_hull and attacking_passengers.is_inside(options, piece, figure)
        own = shot.fired_through_own_hull(shut_in)
        _spend_action(own, figure)
        if battery.grouped:
            kinds = grouping_weapons.by_kind(options, own)
            volleys = [Volley(each, rate(options, each), Aims(options, each)) for each in kinds]
            yield from grouping_weapons.fire_together(ctx, options, volleys)
        else:
            yield from _attacks_by(ctx, options, own, figure, first=number == 0)
        if shut_in and not battery.weapon.piercing:
            ctx.emit(attacking_passengers.OWN_HULL, piece)
            health.wound_piece(ctx, options, piece, Harm(hits=1, wounds=1), by=None)


def _attacks_by(
    ctx: Context, options: Options, shot: Shot, figure: Figure, first: bool
) -> Iterator[Harm]:
    """One creature's attacks with one weapon. Only the `first` of a shot is told in full."""
    battery, part, shots = shot.battery, shot.mark.part, rate(options, shot)
    aims = Aims(options, shot)
    again = FIRE_AGAIN if battery.mount else BEAST_AGAIN if battery.attack else IN_HAND_AGAIN
    # Attacks on what only counts its wounds are made as one burst, which keeps the odds small.
    at_once = shots if part and part.hp is None and not shot.mark.through else 1
    needs = range_and_cover.needs_of(options, shot, figure)
    bonus = adjustment(options, shot.shooter, "damage")
    damage = attack_dice.damage_of(options, battery.weapon, figure, bonus)
    for number in range(shots // at_once):
        if not (victims := standing(options, shot)):
            return
        against = attacking_vehicles.resistance_to(options, shot, victims[0])
        harm = ctx.merged(
            attack_dice.burst, acting_for(shot.shooter, figure), needs, damage, against, at_once
        )
        ctx.emit(
            FIRST if first and number == 0 else again,
            acting_for(shot.shooter, figure),
            target=shot.target,
            weapon=battery.name,
            aims=aims,
            hits=harm.hits,
            wounds=harm.wounds,
            burst=harm.hits > 0 and at_once > 1,
        )
        if harm.wounds:
            ctx.emit(HURT, shot.target, by=shot.shooter.id, aims=aims, wounds=harm.wounds)
        attacking_vehicles.inflict(ctx, options, shot, victims[0], harm)
        if harm.hits and battery.attack:
            beasts.seize(ctx, options, shot)
        yield harm


def _spend_action(shot: Shot, figure: Figure) -> None:
    if shot.battery.attack:
        figure.attacks_made += (shot.battery.key,)
        return
    figure.acted = True
    if not shot.through_own_hull:
        figure.port = True
    mount, reload = shot.battery.mount, shot.battery.weapon.reload
    if mount and reload:
        # The end of the gunner's own turn takes one off again.
        mount.reloading = reload if shot.on_guard else reload + 1


def label_of(shot: Shot) -> str:
    """A shot at one mark, as a player is offered it."""
    cover = shot.mark.cover
    notes = {cover: cover, "screened": shot.screen, f"{shot.extra} extra": shot.extra}
    notes["through its own hull"] = shot.through_own_hull
    terms = ", ".join([f"{shot.distance:.0f} m", *those_that_hold(notes)])
    return f"{attacking_vehicles.named(shot.target, shot.mark)} ({terms})"


class Aims(NamedTuple):
    """A shot in words, for whoever reads the journal."""

    options: Options
    shot: Shot

    @property
    def marks(self) -> str:
        return listed([attacking_vehicles.named(aim.target, aim.mark) for aim in self.shot.aims])

    @property
    def deed(self) -> str:
        return f"{'fires at' if self.shot.battery.weapon.ranges else 'attacks'} {self.marks}"

    def __str__(self) -> str:
        shot, battery = grouping_weapons.hardest(self.options, self.shot), self.shot.battery
        modifiers = range_and_cover.modifiers(self.options, shot, battery.figures[0])
        terms = itemised(modifiers, f"{shot.distance:.0f} m")
        if not battery.weapon.ranges:
            its = "its " if battery.attack and battery.weapons == 1 else ""
            return f"attacks {self.marks} with {its}{battery.title} ({terms})"
        arms = battery.title if battery.weapons > 1 else f"the {battery.title}"
        if self.shot.through_own_hull:
            arms += " through its own hull"
        return f"fires {arms} at {self.marks} ({terms})"
