"""The firing phase: all fire is declared together, then rolled one attack at a time."""

from collections.abc import Sequence
from itertools import zip_longest

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Order
from fullsteam.rulesets.pulp import bombs
from fullsteam.rulesets.pulp.aiming import LARGE_BOMB, SATCHEL, SMALL_BOMB, aims, gunners
from fullsteam.rulesets.pulp.boarding import may_attack
from fullsteam.rulesets.pulp.losses import clear_up
from fullsteam.rulesets.pulp.shooting import SHOOTING, fire
from fullsteam.rulesets.pulp.state import Attack, Sky

TOGETHER = SHOOTING.rule(
    "ruling",
    "together",
    "Fire is declared together and takes effect together, so a unit killed in this phase still "
    "shoots. By the switch, sides take turns instead, a different one first each turn, and what has "
    "been knocked out does not fire; releases and landings still come first.",
    says="{unit} {late:can no longer fire|wastes its fire: the target is gone already}",
    reads=("simultaneous_fire",),
)


def declare_fire(sky: Sky, ctx: Context, orders: Sequence[Order]) -> None:
    if not orders:
        return
    sides = [side.id for side in sky.scenario.sides]
    first = (sky.turn - 1) % len(sides)
    queues: dict[str, list[Attack]] = {side: [] for side in sides[first:] + sides[:first]}
    for order in orders:
        model = sky.units[order.prompt.unit]
        for aim in aims(model, order):
            if aim.weapon == LARGE_BOMB:
                bombs.release(sky, ctx, model, int(aim.at))
            elif aim.weapon == SATCHEL:
                bombs.land_with_charge(sky, ctx, model, sky.units[aim.at])
            else:
                queues[model.side].append(Attack(model.id, aim.weapon, aim.at, aim.number))
    sky.attacks = [attack for turn in zip_longest(*queues.values()) for attack in turn if attack]


def fire_next(sky: Sky, ctx: Context) -> None:
    attack, options, units = sky.attacks.pop(0), sky.options, sky.units
    shooter, target = units[attack.shooter], units[attack.target]
    weapon = attack.weapon
    count = attack.count if options.simultaneous_fire else _still_able(sky, attack)
    if shooter.gone == "removed" or not count or target.gone:
        ctx.emit(TOGETHER, shooter, late=not target.gone)
        return
    if weapon == SMALL_BOMB:
        shooter.small_bombs = max(0, shooter.small_bombs - 1)
        bombs.explode(ctx, options, shooter, "small", target)
    else:
        fire(ctx, options, shooter, weapon, target, count)
    clear_up(sky, ctx, target)


def _still_able(sky: Sky, attack: Attack) -> int:
    shooter = sky.units[attack.shooter]
    if shooter.gone or not may_attack(sky.options, shooter):
        return 0
    able = shooter.small_bombs if attack.weapon == SMALL_BOMB else gunners(shooter, attack.weapon)
    return min(attack.count, able)
