"""The shooting phase. A vehicle is asked again after each shot, so that none is wasted."""

from collections.abc import Mapping, Sequence
from typing import Final

from msgspec import structs

from fullsteam.engine.conditions import why_forbidden
from fullsteam.engine.context import Context
from fullsteam.engine.errors import BadInput, Illegal, look_up, quoted
from fullsteam.engine.geometry import turn_to, within
from fullsteam.engine.prompts import Choice, Option, Order, Prompt
from fullsteam.engine.quantities import number
from fullsteam.rulesets.steam.model.courses import compass
from fullsteam.rulesets.steam.model.crowds import Crowd
from fullsteam.rulesets.steam.model.herds import is_dead, is_down, is_riding, roaming
from fullsteam.rulesets.steam.model.party import crew_of, seat_of
from fullsteam.rulesets.steam.model.state import Animal, Firer, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import gap_between
from fullsteam.rulesets.steam.model.units import every, find, the_firer
from fullsteam.rulesets.steam.rules import crew_and_armament, dinosaur_encounters, malfunctions
from fullsteam.rulesets.steam.rules.house import shooting
from fullsteam.rulesets.steam.rules.house.spotting import screened_by

HOLD: Final = "hold"
TRAVERSE: Final = "traverse"
MOST_TARGETS: Final = 6  # That are listed, nearest first. Any other can be named.
COMPASS_POINTS: Final = tuple(
    Option(f"{TRAVERSE}:{heading}", f"Traverse the turret to the {compass(heading)}")
    for heading in range(0, 360, 90)
)


def targets(safari: Safari) -> list[Animal]:
    return [a for a in every(safari, Animal) if a.spotted and not (a.carrier or is_dead(safari, a))]


def stands(safari: Safari) -> list[Firer]:
    """Each vehicle, each hunter on foot, and each who is aboard another player's vehicle."""
    units, hunters = safari.units, every(safari, Hunter)
    apart = [each for each in hunters if not each.aboard or units[each.aboard].seat != each.seat]
    return [*every(safari, Vehicle), *apart]


def _firers(safari: Safari, stand: Firer) -> list[Firer]:
    """Who could shoot from a `stand`. A vehicle's gun goes with its gunner's player."""
    if isinstance(stand, Hunter):
        manned = find(safari, Vehicle, stand.aboard) if stand.job == "gunner" else None
        return [manned, stand] if manned and manned.gun else [stand]
    crew = [hunter for hunter in crew_of(safari, stand) if hunter.seat == stand.seat]
    own_gun = stand.gun and crew and seat_of(safari, stand, "gunner") == stand.seat
    return [stand, *crew] if own_gun else [*crew]


def vehicle_at(safari: Safari, stand: Firer) -> Vehicle | None:
    return stand if isinstance(stand, Vehicle) else find(safari, Vehicle, stand.aboard)


def _why_not_ready(safari: Safari, firer: Firer) -> Illegal | None:
    if firer.conditions and (bar := why_forbidden(safari.options, firer, "fire")):
        return bar
    if isinstance(firer, Vehicle):
        return (
            dinosaur_encounters.why_gun_is_out_of_action(firer)
            or malfunctions.why_gun_is_jammed(firer)
            or crew_and_armament.why_gun_is_idle(safari, firer)
        )
    return (
        shooting.why_not_again(firer)
        or malfunctions.why_busy_repairing(safari, firer)
        or crew_and_armament.why_hands_are_full(safari, firer)
    )


def ready(safari: Safari, stand: Firer) -> list[Firer]:
    return [firer for firer in _firers(safari, stand) if not _why_not_ready(safari, firer)]


def _why_out_of_reach(safari: Safari, firer: Firer, target: Animal) -> Illegal | None:
    too_far = shooting.why_out_of_range(safari, firer, target)
    return too_far or dinosaur_encounters.why_gun_cannot_point(safari, firer, target)


def _could_harm(safari: Safari, firer: Firer, target: Animal) -> bool:
    """Whether a weapon could, if it bore on an animal and nothing was in the way."""
    return (
        shooting.in_range(safari, firer, target)
        and shooting.can_harm(safari, firer, target)
        and not dinosaur_encounters.why_gun_cannot_point(safari, firer, target)
    )


def prompts(safari: Safari) -> list[Prompt]:
    animals = Crowd(safari, targets(safari))
    return [
        Prompt("fire", stand.seat, stand.id, "Shoot?", choice, HOLD)
        for stand in stands(safari)
        if not stand.holding and (choice := _choice(safari, stand, animals))
    ]


def _choice(safari: Safari, stand: Firer, animals: Crowd[Animal]) -> Choice | None:
    """The shots that could do harm, then the animals that a turret could turn onto. With no
    shot to take, it is offered the points of the compass too."""
    if not (able := ready(safari, stand)):
        return None
    stand = vehicle_at(safari, stand) or stand
    reach = max([safari.options.arms[shooting.weapon_of(firer)].range for firer in able])
    near = [a for a in animals.about(stand, reach) if within(gap_between(safari, stand, a), reach)]
    options = shots = _shots(safari, stand, able, _in_order(safari, stand, near))
    if isinstance(stand, Vehicle) and stand.turret and stand is able[0]:
        targets = _in_order(safari, stand, animals.nearest_few(stand))
        options = [*shots, *_traverses(safari, stand, targets), *(() if shots else COMPASS_POINTS)]
    return Choice((*options, Option(HOLD, "Hold fire")), open=True) if options else None


def _in_order(safari: Safari, stand: Firer, animals: list[Animal]) -> list[Animal]:
    """The nearest first, and those that are down last."""
    if len(animals) < 2:
        return animals
    return sorted(animals, key=lambda a: (is_down(safari, a), gap_between(safari, stand, a)))


def _shots(safari: Safari, stand: Firer, ready: list[Firer], targets: list[Animal]) -> list[Option]:
    shots: list[Option] = []
    listed = 0
    for target in targets:
        bearing = [
            firer
            for firer in ready
            if _could_harm(safari, firer, target)
            and crew_and_armament.bears_on(safari, firer, target)
        ]
        if bearing and not screened_by(safari, stand.at, target.at):
            shots += [Option(f"{firer.id}:{target.id}", "", target.id) for firer in bearing]
            listed += 1
            if listed == MOST_TARGETS:
                break
    return shots


def _traverses(safari: Safari, vehicle: Vehicle, targets: list[Animal]) -> list[Option]:
    """Onto animals that are on their feet, even if they are still out of range or sight."""
    arc = crew_and_armament.gun_arc(safari, vehicle)
    return [
        Option(f"{TRAVERSE}:{target.id}", f"Traverse the turret onto {target.name}", target.id)
        for target in targets
        if not (is_down(safari, target) or is_riding(safari, target, vehicle) or arc.covers(target))
    ][:MOST_TARGETS]


def is_shot(option: Option) -> bool:
    return option.target is not None and not option.value.startswith(f"{TRAVERSE}:")


def would_have_a_shot(safari: Safari, vehicle: Vehicle, target: Animal) -> bool:
    """Whether the gun could harm an animal, if only it bore on it."""
    return _could_harm(safari, vehicle, target) and not screened_by(safari, vehicle.at, target.at)


def labelled(safari: Safari, prompt: Prompt) -> Prompt:
    """Shots are put into words only if somebody is to read them."""
    assert isinstance(prompt.input, Choice)
    stand = the_firer(safari, prompt.unit)
    options = [
        structs.replace(each, label=each.label or _label(safari, stand, each.value))
        for each in prompt.input.options
    ]
    return structs.replace(prompt, input=structs.replace(prompt.input, options=tuple(options)))


def _label(safari: Safari, stand: Firer, shot: str) -> str:
    firer, target = read_shot(safari, stand, shot)
    shooter = crew_and_armament.shooter_of(safari, firer)
    weapon = safari.options.arms[shooting.weapon_of(firer)]
    where = f'{gap_between(safari, vehicle_at(safari, stand) or stand, target):.0f}"' + (
        ", knocked out" if is_down(safari, target) else ""
    )
    return f"{shooter.name}: {weapon.title} at {target.name} ({where})"


def read_shot(safari: Safari, stand: Firer, answer: str) -> tuple[Firer, Animal]:
    """Read `FIRER:TARGET`, where a vehicle's id stands for its gun."""
    who, colon, at = answer.partition(":")
    if not colon:
        raise BadInput(f"{quoted(answer)} is not a shot. Give FIRER:TARGET, or {HOLD}.")
    firers = {firer.id: firer for firer in _firers(safari, stand)}
    return look_up("firer", who, firers), _read_target(safari, at)


def read_traverse(safari: Safari, stand: Firer, answer: str) -> tuple[Vehicle, float] | None:
    """Read `traverse:TARGET` or `traverse:HEADING`, as a vehicle and its turret's new angle."""
    verb, _, at = answer.partition(":")
    if verb != TRAVERSE:
        return None
    vehicle = vehicle_at(safari, stand)
    if vehicle is None or not vehicle.turret:
        raise BadInput(f"{stand.name} has no turret.")
    if seat_of(safari, vehicle, "gunner") != stand.seat:
        raise BadInput(f"The turret of {vehicle.name} is for its gunner's player to traverse.")
    by_degrees = at[:1].isdigit() and at not in safari.units
    heading = number(at) if by_degrees else vehicle.bearing_to(_read_target(safari, at))
    return vehicle, turn_to(vehicle.heading, heading)


def _read_target(safari: Safari, name: str) -> Animal:
    return look_up("target", name, {animal.id: animal for animal in targets(safari)})


def check(safari: Safari, order: Order) -> None:
    if order.choice == HOLD:
        return
    stand = the_firer(safari, order.prompt.unit)
    if traverse := read_traverse(safari, stand, order.choice):
        refusal = _why_not_ready(safari, traverse[0])
    else:
        firer, target = read_shot(safari, stand, order.choice)
        refusal = (
            _why_not_ready(safari, firer)
            or _why_out_of_reach(safari, firer, target)
            or crew_and_armament.why_off_arc(safari, firer, target)
            or shooting.why_unseen(safari, vehicle_at(safari, stand) or stand, target)
        )
    if refusal:
        raise refusal


def obey(safari: Safari, orders: Sequence[Order], ctx: Context) -> None:
    were_standing = {animal.id for animal in roaming(safari)}
    used = {vehicle.id: len(vehicle.ports_used) for vehicle in every(safari, Vehicle)}
    for order in orders:
        ctx.begin_action()
        stand = the_firer(safari, order.prompt.unit)
        target = find(safari, Animal, order.choice.partition(":")[2])
        if order.choice == HOLD:
            stand.holding = True
            stand.declined = _offers_a_shot(order.prompt) and (
                stand.declined or not order.prompt.routine
            )
        elif target and is_forestalled(safari, target, were_standing):
            continue  # This firer is asked again.
        elif traverse := read_traverse(safari, stand, order.choice):
            crew_and_armament.traverse(ctx, *traverse)
        else:
            firer, target = read_shot(safari, stand, order.choice)
            if not _has_lost_the_port(safari, firer, target, used):
                shooting.shoot(safari, ctx, firer, shooting.take_aim(safari, firer, target))


def _has_lost_the_port(
    safari: Safari, firer: Firer, target: Animal, used: Mapping[str, int]
) -> bool:
    """Whether another player's hunter has taken it since so many ports were `used`."""
    vehicle = vehicle_at(safari, firer)
    if vehicle is None or len(vehicle.ports_used) == used[vehicle.id]:
        return False
    return not crew_and_armament.bears_on(safari, firer, target)


def _offers_a_shot(prompt: Prompt) -> bool:
    assert isinstance(prompt.input, Choice)
    return any(map(is_shot, prompt.input.options))


def is_forestalled(safari: Safari, target: Animal, were_standing: set[str]) -> bool:
    """Whether somebody else has killed or felled an animal since the orders were given."""
    return is_dead(safari, target) or (target.id in were_standing and is_down(safari, target))
