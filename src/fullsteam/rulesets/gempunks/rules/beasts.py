"""Monsters: their several attacks, their ram and their grip. All of it is ours."""

from functools import lru_cache

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import within
from fullsteam.engine.rules import Chapter
from fullsteam.engine.state import id_from
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import creature_of
from fullsteam.rulesets.gempunks.model.shots import Battery, Shot
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED, Attack, Weapon
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import health

CHAPTER = Chapter("gempunks", "Beasts")

BEASTS = CHAPTER.rule(
    "house",
    "beasts.attacks",
    "A creature with attacks of its own, or over {beasts.size:g} m in Size, is a beast, and never "
    "boards a vehicle or takes a helm. With its standard action it makes all its attacks, at "
    "anything within its Reach.",
    words=("monster", "bite"),
)
RAM = CHAPTER.rule(
    "house",
    "beasts.ram",
    "A beast can ram only after a move of {beasts.run_up:g} m or more, and can do so even after "
    "giving up its standard action to move.",
)


def batteries(chase: Chase, piece: Piece) -> list[Battery]:
    """The attacks that a beast has left this round."""
    figure = piece.crew[0]
    creature, ready = creature_of(chase.options, figure), []
    for attack in creature.attacks:
        key = id_from(attack.title)
        charged = chase.miniatures or piece.speed >= chase.options.beasts.run_up
        able = charged if attack.style == "ram" else not figure.acted
        if able and key not in figure.attacks_made:
            weapon, figures = as_weapon(attack, creature.reach), [figure] * attack.count
            ready.append(Battery(key, key, weapon, figures, attack=attack))
    return ready


@lru_cache(maxsize=256)
def as_weapon(attack: Attack, reach: float) -> Weapon:
    return Weapon(
        title=attack.title, damage=attack.damage, demolition=attack.demolition, reach=reach
    )


GRIP = CHAPTER.rule(
    "house",
    "beasts.grip",
    "A grapple that hits the body of a vehicle of up to {beasts.holds:g} times the beast's weight "
    "holds it Stopped, until the beast takes {beasts.lets_go:wound/wounds} or is out of Reach.",
    says="{unit} is held fast by {beast}",
    kind="fault",
    headline="{beast} has hold of {unit}!",
    words=("grapple", "tentacle"),
)
FREED = GRIP.saying(
    "{unit} is free of {beast}", kind="mended", headline="{unit} is free of {beast}"
)


def would_hold(options: Options, shot: Shot) -> bool:
    """Whether a hit would leave its target in the attacker's grip."""
    attack, vehicle = shot.battery.attack, shot.target
    if attack is None or attack.style != "grapple" or not shot.mark.is_body or vehicle.held_by:
        return False
    most = options.beasts.holds * creature_of(options, shot.battery.figures[0]).weight
    return not vehicle.gone and options.vehicles[vehicle.type].weight <= most


def seize(ctx: Context, options: Options, shot: Shot) -> None:
    """What may follow a hit."""
    if would_hold(options, shot):
        figure, vehicle = shot.battery.figures[0], shot.target
        vehicle.held_by, vehicle.freed_at = shot.shooter.id, figure.wounds + options.beasts.lets_go
        vehicle.mode, vehicle.speed = STOPPED, 0.0
        ctx.emit(GRIP, vehicle, beast=shot.shooter)
        health.reckon(ctx, options, vehicle)


def bar_to_moving_off(chase: Chase, piece: Piece) -> Illegal:
    return Illegal(f"{piece.name} is held by {chase.units[piece.held_by or ''].name}.", GRIP)


def loosen_grip(chase: Chase, ctx: Context, vehicle: Piece) -> None:
    options, beast = chase.options, chase.units[vehicle.held_by or ""]
    figure = beast.crew[0]
    vehicle.freed_at = vehicle.freed_at or figure.wounds + options.beasts.lets_go
    reach = creature_of(options, figure).reach or options.contact
    near = chase.miniatures or within(table.gap(options, beast, vehicle), reach)
    if beast.gone or vehicle.gone or figure.wounds >= vehicle.freed_at or not near:
        vehicle.held_by, vehicle.freed_at = None, 0
        if not vehicle.gone:
            ctx.emit(FREED, vehicle, beast=beast)
