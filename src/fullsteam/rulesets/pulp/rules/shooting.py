"""The author's "Shooting": the roll to hit, and our rulings on who is in range.

His table of weapons is `[weapons]` in `data/combat.toml`. What a hit does is in `damage_tables`.
"""

from itertools import zip_longest
from typing import Final

from msgspec import structs

from fullsteam.engine import limits
from fullsteam.engine.conditions import adjustment
from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.rules import Chapter, Rule
from fullsteam.engine.throws import D10, Hits
from fullsteam.engine.wording import times
from fullsteam.rulesets.pulp.model.bases import Base, Riders
from fullsteam.rulesets.pulp.model.options import Kind, Options, Weapon
from fullsteam.rulesets.pulp.model.state import SMALL_BOMB, Attack, Edge, Model, Sky
from fullsteam.rulesets.pulp.rules import aboard, bombing, damage_tables, return_to_base

CHAPTER = Chapter("pulp.shooting", "Shooting")

TO_HIT = CHAPTER.rule(
    "source",
    "to-hit",
    "A weapon throws its dice, and each d10 of {to_hit} or more is a hit. Its modifier counts for "
    "damage only.",
    says="{unit} fires {guns} at {target}: {dice}, {hits:hit/hits}",
    reads=("to_hit", "weapons.{weapon}"),
    kind="attacked",
    headline="{unit} fires at {target}",
)


def fire(
    ctx: Context,
    options: Options,
    shooter: Model,
    name: str,
    target: Model,
    count: int,
    edge: Edge | None = None,
) -> int:
    """Fire `count` of one of the options' `weapons` at `target`, and return the hits."""
    weapon, needs = options.weapons[name], options.to_hit
    if edge or shooter.conditions or target.conditions:
        edge = edge or _edge(options, shooter, target)
        weapon, needs = _as_handled(weapon, edge), needs + edge.to_hit
    # Eight bows are eight volleys, but it changes nothing to throw their dice together.
    throws, volleys = (1, count) if weapon.dice == 1 else (count, 1)
    guns = times(volleys, weapon.title)
    total = 0
    for _ in range(throws):
        if target.gone:
            break
        hits = ctx.roll(Hits(weapon.dice * volleys, D10, needs), TO_HIT, shooter)
        ctx.emit(TO_HIT, shooter, target=target, weapon=name, guns=guns, hits=hits)
        if hits:
            damage_tables.determine_damage(ctx, options, shooter, weapon, target, hits, volleys)
        total += hits
    return total


def _edge(options: Options, shooter: Model, target: Model) -> Edge:
    return Edge(
        to_hit=adjustment(options, target, "evasion") - adjustment(options, shooter, "accuracy"),
        dice=adjustment(options, shooter, "dice"),
        damage=adjustment(options, shooter, "damage"),
    )


def _as_handled(weapon: Weapon, edge: Edge) -> Weapon:
    """It keeps at least one die."""
    dice = min(max(1, weapon.dice + edge.dice), limits.DICE)
    return structs.replace(weapon, dice=dice, modifier=weapon.modifier + edge.damage)


RANGE = CHAPTER.rule(
    "ruling",
    "range",
    "Range is measured from edge to edge, and the limit is in range. Each figure fires one weapon, "
    "and each weapon has one target. There is no ammunition to count. At most 1,000 of a crew fire.",
)
ARCS = CHAPTER.rule(
    "ruling",
    "arcs",
    "All fly at one height, and nothing blocks fire. A fixed gun covers {fixed_arc} degrees ahead "
    "of the base's centre, and may fire at any base that this touches. Other weapons fire all round.",
    reads=("fixed_arc",),
    words=("firing arc", "tail"),
)
ALL_ROUND: Final = 360.0


class Gun:
    """A weapon as it is mounted, of which a model can fire `count`."""

    def __init__(self, name: str, weapon: Weapon, count: int, arc: float) -> None:
        self.name = name
        self.weapon = weapon
        self.count = count
        self.arc = arc
        self.title: str = weapon.title
        self.range: float = weapon.range


def guns_of(options: Options, own: Base) -> list[Gun]:
    """The weapons that a model can fire: its primary one, and then its figures' sidearms."""
    model, weapons = own.model, options.weapons
    primary, sidearm, guns = model.gun, model.sidearm, []
    if primary and (count := _manned_guns(model)):
        guns.append(Gun(primary, weapons[primary], count, primary_arc(options, own.kind)))
    if sidearm and (count := _hands(model)):
        guns.append(Gun(sidearm, weapons[sidearm], count, ALL_ROUND))
    return guns


def gunners(model: Model, weapon: str) -> int:
    """How many of a weapon a model can fire."""
    if weapon == model.sidearm:
        return _hands(model)
    return _manned_guns(model) if weapon == model.gun else 0


def _hands(model: Model) -> int:
    return min(len(model.crew), limits.DICE)


def _manned_guns(model: Model) -> int:
    return min(model.guns, len(model.crew))


def primary_arc(options: Options, kind: Kind) -> float:
    return options.fixed_arc if kind.fixed else ALL_ROUND


def bar_to(gun: Gun, own: Base, foe: Base) -> Rule | None:
    """The rule that forbids a shot, if any does."""
    if not damage_tables.can_be_shot(foe.kind):
        return bombing.FLIGHT if foe.kind.role == "bomb" else damage_tables.MISSING_TABLES
    if not own.reaches(foe, gun.range):
        return RANGE
    if gun.arc < ALL_ROUND and not own.covers(foe, gun.arc):
        return ARCS
    return None


def armed_with(options: Options, own: Base, weapon: str, firing: int) -> Gun:
    """The gun, if it has one. `firing` is how many are ordered to fire, at whatever targets."""
    gun = {each.name: each for each in guns_of(options, own)}.get(weapon)
    if gun is None or firing > gun.count:
        has, title = f"only {gun.count}" if gun else "no", options.weapons[weapon].title
        raise Illegal(f"{own.model.name} has {has} {title} to fire.", RANGE)
    return gun


def check_shot(options: Options, own: Base, weapon: str, foe: Base, firing: int) -> None:
    gun = armed_with(options, own, weapon, firing)
    name, title, target = own.model.name, gun.title, foe.model.name
    bar = bar_to(gun, own, foe)
    if bar is RANGE:
        reach = f'the {title} reaches {gun.range:g}"'
        raise Illegal(f'{target} is {own.gap(foe):.2f}" away, and {reach}.', bar)
    if bar is ARCS:
        arc = f"the {gun.arc:g} degrees that {name}'s {title} covers"
        raise Illegal(f"{target} is outside {arc}.", bar)
    if bar:
        raise Illegal(f"Guns cannot hurt {target}.", bar)


TOGETHER = CHAPTER.rule(
    "ruling",
    "together",
    "Fire is declared together and takes effect together, so a unit killed in this phase still "
    "shoots. By the switch, sides take turns instead, a different one first each turn, and what has "
    "been knocked out does not fire; releases and landings still come first.",
    says="{unit} {late:can no longer fire|wastes its fire: the target is gone already}",
    reads=("simultaneous_fire",),
)


def in_firing_order(sky: Sky, attacks: list[Attack]) -> list[Attack]:
    """One from each side in turn."""
    sides = [side.id for side in sky.scenario.sides]
    first = (sky.turn - 1) % len(sides)
    queues: dict[str, list[Attack]] = {side: [] for side in sides[first:] + sides[:first]}
    for attack in attacks:
        queues[sky.units[attack.shooter].side].append(_as_declared(sky, attack))
    return [attack for turn in zip_longest(*queues.values()) for attack in turn if attack]


def _as_declared(sky: Sky, attack: Attack) -> Attack:
    """A condition that one shot gives must not spoil another that is fired at the same moment."""
    options, units = sky.options, sky.units
    if not (options.conditions and options.simultaneous_fire):
        return attack
    return structs.replace(attack, edge=_edge(options, units[attack.shooter], units[attack.target]))


def fire_next(sky: Sky, ctx: Context, riders: Riders) -> None:
    """Make the first of the attacks that are waiting."""
    ctx.begin_action()
    attack = sky.attacks.pop(0)
    options, units = sky.options, sky.units
    shooter, target = units[attack.shooter], units[attack.target]
    count = attack.count if options.simultaneous_fire else _still_able(options, shooter, attack)
    if shooter.gone == "removed" or not count or target.gone:
        ctx.emit(TOGETHER, shooter, late=not target.gone)
        return
    if attack.weapon == SMALL_BOMB:
        bombing.drop_small_bomb(ctx, options, shooter, target)
    else:
        fire(ctx, options, shooter, attack.weapon, target, count, attack.edge)
    aboard.clear_up(sky, ctx, target, riders)


def _still_able(options: Options, shooter: Model, attack: Attack) -> int:
    if shooter.gone or not return_to_base.may_attack(options, shooter):
        return 0
    able = shooter.small_bombs if attack.weapon == SMALL_BOMB else gunners(shooter, attack.weapon)
    return min(attack.count, able)
