"""The shooting phase. A vehicle is asked again after each shot, so that none is wasted."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, quoted, unknown
from fullsteam.engine.geometry import turn_to
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.quantities import number
from fullsteam.rulesets.steam.aiming import (
    TURRET,
    Firer,
    can_harm,
    conditions,
    ports_on,
    promise,
    shooter_of,
    stand_of,
    weapon_of,
    why_not_ready,
    why_off_arc,
    why_out_of_reach,
    why_unseen,
)
from fullsteam.rulesets.steam.courses import compass
from fullsteam.rulesets.steam.reactions import is_calm, is_hostile
from fullsteam.rulesets.steam.shooting import fire
from fullsteam.rulesets.steam.state import Animal, Hunter, Safari, Vehicle

HOLD: Final = "hold"
TRAVERSE: Final = "traverse"
MOST_TARGETS: Final = 6  # That are listed. Any other can be named.
TEMPTING: Final = 0.3  # The promise of a shot that is worth waking a player for.


def targets(safari: Safari) -> list[Animal]:
    return [a for a in safari.every(Animal) if a.spotted and not (a.carrier or safari.is_dead(a))]


def fire_prompts(safari: Safari) -> list[Prompt]:
    if not (quarry := targets(safari)):
        return []
    stands: list[Firer] = [*safari.every(Vehicle), *safari.on_foot()]
    prompts = [_prompt(safari, stand, quarry) for stand in stands if not stand.holding]
    return [prompt for prompt in prompts if prompt]


def _firers(safari: Safari, stand: Firer) -> list[Firer]:
    if isinstance(stand, Hunter):
        return [stand]
    crew = safari.crew(stand)
    return [stand, *crew] if stand.gun and crew else [*crew]


def _chances(
    safari: Safari, stand: Firer, quarry: list[Animal]
) -> tuple[list[tuple[float, Firer, Animal]], list[Animal]]:
    """The shots that could do harm, best first, and the animals that a turret could turn onto."""
    ready = [firer for firer in _firers(safari, stand) if not why_not_ready(safari, firer)]
    shots: list[tuple[float, Firer, Animal]] = []
    traverses: list[Animal] = []
    listed = 0
    for target in sorted(quarry, key=lambda a: (safari.is_down(a), safari.gap(stand, a))):
        able = [f for f in ready if can_harm(safari, f, target)]
        able = [f for f in able if not why_out_of_reach(safari, f, target)]
        bearing = [firer for firer in able if not why_off_arc(safari, firer, target)]
        turns = _has_turret(stand) and stand in able and stand not in bearing
        turns = turns and not safari.is_down(target)
        if (bearing or turns) and listed < MOST_TARGETS and not why_unseen(safari, stand, target):
            shots += [(promise(safari, firer, target), firer, target) for firer in bearing]
            traverses += [target] * turns
            listed += 1
    return sorted(shots, key=lambda shot: -shot[0]), traverses


def _prompt(safari: Safari, stand: Firer, quarry: list[Animal]) -> Prompt | None:
    shots, traverses = _chances(safari, stand, quarry)
    if not shots and not traverses:
        return None
    options = [_shot(safari, firer, target) for _, firer, target in shots]
    options += [
        Option(f"{TRAVERSE}:{target.id}", f"Traverse the turret onto {target.name}", target.id)
        for target in traverses
    ]
    # Enter defends the party or finishes what it began, and never picks a quarrel.
    wanted = [o.value for o in options if _is_fair_game(safari, safari.the(Animal, o.target or ""))]
    tempting = bool(shots) and shots[0][0] >= TEMPTING and not stand.declined
    routine = not wanted and not tempting and is_calm(safari)
    choice = Choice((*options, Option(HOLD, "Hold fire")), open=True)
    return Prompt("fire", stand.seat, stand.id, "Shoot?", choice, [*wanted, HOLD][0], routine)


def _has_turret(firer: Firer) -> bool:
    return isinstance(firer, Vehicle) and firer.turret


def _is_fair_game(safari: Safari, animal: Animal) -> bool:
    if safari.is_down(animal) or animal.mood == "leave":
        return False
    return is_hostile(animal) or animal.damage > 0


def _shot(safari: Safari, firer: Firer, target: Animal) -> Option:
    weapon, gap = safari.options.arms[weapon_of(firer)], safari.gap(stand_of(safari, firer), target)
    down = ", knocked out" * safari.is_down(target)
    label = f'{shooter_of(safari, firer).name}: {weapon.title} at {target.name} ({gap:.0f}"{down})'
    return Option(f"{firer.id}:{target.id}", label, target.id)


def read_shot(safari: Safari, stand: Firer, answer: str) -> tuple[Firer, Animal]:
    """Read `FIRER:TARGET`, where a vehicle's id stands for its gun."""
    who, colon, at = answer.partition(":")
    firers = {firer.id: firer for firer in _firers(safari, stand)}
    if not colon:
        raise BadInput(f"{quoted(answer)} is not a shot. Give FIRER:TARGET, or {HOLD}.")
    if who not in firers:
        raise BadInput(unknown("firer", who, firers))
    return firers[who], _target(safari, at)


def _target(safari: Safari, name: str) -> Animal:
    known = {animal.id: animal for animal in targets(safari)}
    if name not in known:
        raise BadInput(unknown("target", name, known))
    return known[name]


def read_traverse(safari: Safari, stand: Firer, answer: str) -> tuple[Vehicle, float] | None:
    """Read `traverse:TARGET` or `traverse:HEADING`, as a vehicle and its turret's new angle."""
    verb, _, at = answer.partition(":")
    if verb != TRAVERSE:
        return None
    if not isinstance(stand, Vehicle) or not stand.turret:
        raise BadInput(f"{stand.name} has no turret.")
    by_degrees = at[:1].isdigit() and at not in safari.units
    heading = number(at) if by_degrees else stand.bearing_to(_target(safari, at))
    return stand, turn_to(stand.heading, heading)


def stand_asked(safari: Safari, prompt: Prompt) -> Firer:
    return safari.find(Vehicle, prompt.unit) or safari.the(Hunter, prompt.unit)


def check_fire(safari: Safari, order: Order) -> None:
    if order.choice == HOLD:
        return
    stand = stand_asked(safari, order.prompt)
    if read_traverse(safari, stand, order.choice):
        refusal = why_not_ready(safari, stand)
    else:
        firer, target = read_shot(safari, stand, order.choice)
        refusal = (
            why_not_ready(safari, firer)
            or why_out_of_reach(safari, firer, target)
            or why_off_arc(safari, firer, target)
            or why_unseen(safari, stand, target)
        )
    if refusal:
        raise refusal


def obey_fire(safari: Safari, ctx: Context, order: Order, standing: set[str]) -> None:
    """Carry out one order. `standing` are the animals that were up when it was given."""
    stand = stand_asked(safari, order.prompt)
    aimed_at = safari.find(Animal, order.choice.partition(":")[2])
    if order.choice == HOLD:
        stand.holding, stand.declined = True, stand.declined or not order.prompt.routine
    elif aimed_at and (safari.is_dead(aimed_at) or _has_fallen(safari, aimed_at, standing)):
        return  # Somebody else got there first, so this firer is asked again.
    elif traverse := read_traverse(safari, stand, order.choice):
        vehicle, angle = traverse
        vehicle.traverse, vehicle.gun_used = angle, True
        ctx.emit(TURRET, vehicle, direction=compass(vehicle.heading + angle))
    else:
        _shoot(safari, ctx, stand, *read_shot(safari, stand, order.choice))


def _has_fallen(safari: Safari, animal: Animal, standing: set[str]) -> bool:
    return animal.id in standing and safari.is_down(animal)


def _shoot(safari: Safari, ctx: Context, stand: Firer, firer: Firer, target: Animal) -> None:
    if isinstance(firer, Vehicle):
        firer.gun_used = True
    elif isinstance(stand, Vehicle):
        stand.ports_used += tuple(arc.angle for arc in ports_on(safari, stand, target)[:1])
    else:
        stand.heading = stand.bearing_to(target)
    firer.fired = stand.fired = True
    shooter, modifiers = shooter_of(safari, firer), conditions(safari, firer, target)
    fire(ctx, safari.options, shooter, weapon_of(firer), target, modifiers)
