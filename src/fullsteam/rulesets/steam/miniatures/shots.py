"""Shooting from the models: a player names the shot, and then says how far it is and in what cover."""

from collections.abc import Iterator, Sequence

from fullsteam.engine.context import Context
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.rulesets.steam.model.herds import roaming
from fullsteam.rulesets.steam.model.state import Animal, Firer, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import find, the_firer
from fullsteam.rulesets.steam.orders import firing
from fullsteam.rulesets.steam.rules import crew_and_armament, dinosaur_encounters
from fullsteam.rulesets.steam.rules.house import shooting

_TRAVERSES = crew_and_armament.TURRET.saying("The turret of {unit} traverses", kind="moved")


def prompts(safari: Safari) -> list[Prompt]:
    targets, asked = firing.targets(safari), []
    for stand in firing.stands(safari):
        if targets and not stand.holding and (offers := list(_offers(safari, stand, targets))):
            choice = Choice((Option(firing.HOLD, "Hold fire"), *offers))
            asked.append(Prompt("fire", stand.seat, stand.id, "Shoot?", choice, firing.HOLD))
    return asked


def _offers(safari: Safari, stand: Firer, targets: list[Animal]) -> Iterator[Option]:
    options = safari.options
    for firer in firing.ready(safari, stand):
        weapon = options.arms[shooting.weapon_of(firer)]
        shooter, through = crew_and_armament.shooter_of(safari, firer), ""
        if isinstance(firer, Vehicle):
            through = f", in its {options.arc:g}° arc"
            if firer.turret:
                yield Option(f"{firing.TRAVERSE}:0", "Traverse the turret, and do not fire it")
        elif vehicle := firing.vehicle_at(safari, stand):
            through = ", from a port of their own"
            if not crew_and_armament.free_ports(safari, vehicle):
                continue
        group = f'{shooter.name}: {weapon.title}, {weapon.range:g}"{through}'
        for target in targets:
            barred = dinosaur_encounters.why_gun_cannot_point(safari, firer, target)
            if shooting.can_harm(safari, firer, target) and not barred:
                label = f"{shooter.name}: {weapon.title} at {target.name}"
                yield Option(f"{firer.id}:{target.id}", label, target.id, group=group)


def obey(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    were_standing = {animal.id for animal in roaming(safari)}
    for order in orders:
        ctx.begin_action()
        stand = the_firer(safari, order.prompt.unit)
        target = find(safari, Animal, order.choice.partition(":")[2])
        if order.choice == firing.HOLD:
            stand.holding = True
        elif target is None:
            vehicle = firing.vehicle_at(safari, stand)
            assert vehicle is not None
            vehicle.gun_used = True
            ctx.emit(_TRAVERSES, vehicle)
        elif not firing.is_forestalled(safari, target, were_standing):
            firer, _ = firing.read_shot(safari, stand, order.choice)
            shooting.shoot(safari, ctx, firer, _measured(safari, ctx, firer, target))


def sighted(safari: Safari, firer: Firer, target: Animal, far: bool, cover: bool) -> shooting.Shot:
    reach = safari.options.arms[shooting.weapon_of(firer)].range
    return shooting.aim(safari, firer, target, reach if far else 0.0, cover=cover)


def _measured(safari: Safari, ctx: Context, firer: Firer, target: Animal) -> shooting.Shot:
    stand = shooting.stand_of(safari, firer)
    if isinstance(stand, Vehicle) and target.gnawing == stand.id:
        return sighted(safari, firer, target, far=False, cover=False)
    half = safari.options.arms[shooting.weapon_of(firer)].range / 2
    answers = {
        "near": f'Within {half:g}", in the open',
        "near-cover": f'Within {half:g}", in vegetation',
        "far": f'Over {half:g}", in the open',
        "far-cover": f'Over {half:g}", in vegetation',
    }
    shooter = crew_and_armament.shooter_of(safari, firer)
    question = shooting.TO_HIT.saying("Where is the animal that {unit} is firing at?")
    answer = ctx.ask(question, shooter, answers, "near")
    return sighted(safari, firer, target, far="far" in answer, cover="cover" in answer)
