"""Who may shoot at what: guns, turrets, ports and their arcs."""

from typing import NamedTuple

from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import Point, in_arc, sector, within
from fullsteam.engine.modifiers import Modifiers
from fullsteam.engine.rules import Chapter
from fullsteam.engine.throws import D6, D100
from fullsteam.rulesets.steam.collisions import PATIENCE, TIPPED, is_on_top
from fullsteam.rulesets.steam.crew import ALONGSIDE, ENGINEER, JOBS, on_duty
from fullsteam.rulesets.steam.malfunctions import GUN_JAM, REPAIRS
from fullsteam.rulesets.steam.shooting import TO_HIT, chance_to_hit, difficulties, needs_to_pierce
from fullsteam.rulesets.steam.spotting import SIGHT, in_cover, screened_by
from fullsteam.rulesets.steam.state import Animal, Hunter, Safari, Vehicle

ARMAMENT = Chapter("steam.armament", "Guns and ports")
GUN = ARMAMENT.rule(
    "source",
    "mounted-gun",
    "A vehicle may mount a machine gun or a light cannon. It takes a gunner and a loader, and can "
    "never be taken off.",
)
TURRET = ARMAMENT.rule(
    "source",
    "turret",
    "A turret can fire in any direction, and takes one move to traverse.",
    says="The turret of {unit} traverses to the {direction}",
)
PORTS = ARMAMENT.rule(
    "source",
    "ports",
    "One figure can shoot from each vision port, which sees and covers {arc:g} degrees.",
    reads=("arc",),
)
ARCS = ARMAMENT.rule(
    "ruling",
    "arcs",
    "The gun, in a turret or not, and each port cover {arc:g} degrees in all, limits included, from "
    "the vehicle's centre to the animal's. A traverse goes to any angle, and forfeits that turn's "
    "shot. A passenger may use any free port.",
    reads=("arc",),
)

Firer = Hunter | Vehicle  # A vehicle fires its mounted gun.


class Arc(NamedTuple):
    """One arc both judges a shot and is drawn."""

    vehicle: Vehicle
    angle: float  # To the right of the nose.
    width: float

    def covers(self, target: Animal) -> bool:
        vehicle = self.vehicle
        return in_arc(vehicle.heading + self.angle, self.width, vehicle.bearing_to(target))

    def outline(self, radius: float) -> list[Point]:
        return sector(*self.vehicle.at, radius, self.vehicle.heading + self.angle, self.width)


def gun_arc(safari: Safari, vehicle: Vehicle) -> Arc:
    return Arc(vehicle, vehicle.traverse if vehicle.turret else 0.0, safari.options.arc)


def port_arcs(safari: Safari, vehicle: Vehicle) -> list[Arc]:
    ports = safari.options.vehicles[vehicle.type].ports
    return [Arc(vehicle, angle, safari.options.arc) for angle in ports]


def ports_on(safari: Safari, vehicle: Vehicle, target: Animal) -> list[Arc]:
    """The ports that bear on an animal, those that nobody has used first."""
    swarming = target.gnawing == vehicle.id and is_on_top(safari, target)
    ports = [arc for arc in port_arcs(safari, vehicle) if swarming or arc.covers(target)]
    return sorted(ports, key=lambda arc: arc.angle in vehicle.ports_used)


def stand_of(safari: Safari, firer: Firer) -> Firer:
    """What a shot is measured from."""
    return (
        safari.the(Vehicle, firer.aboard) if isinstance(firer, Hunter) and firer.aboard else firer
    )


def weapon_of(firer: Firer) -> str:
    weapon = firer.weapon if isinstance(firer, Hunter) else firer.gun
    assert weapon
    return weapon


def shooter_of(safari: Safari, firer: Firer) -> Hunter:
    """Whose Shooting counts. A gun with no gunner fires only by a game master's leave."""
    if isinstance(firer, Hunter):
        return firer
    return on_duty(safari, firer, "gunner") or safari.crew(firer)[0]


def why_not_ready(safari: Safari, firer: Firer) -> Illegal | None:
    if isinstance(firer, Vehicle):
        return _why_not_the_gun(safari, firer)
    name, vehicle = firer.name, safari.find(Vehicle, firer.aboard)
    if firer.fired:
        return Illegal(f"{name} has fired already.", TO_HIT)
    if firer.busy:
        return Illegal(f"{name} has spent this turn getting in or out.", ALONGSIDE)
    if vehicle is None:
        return None
    if vehicle.repairer == firer.id:
        return Illegal(f"{name} is busy with repairs.", REPAIRS)
    if firer.job == "engineer" and vehicle.moved:
        return Illegal(f"{name} is at the controls, and {vehicle.name} has moved.", ENGINEER)
    if firer.job in ("gunner", "loader"):
        return Illegal(f"{name} is the {firer.job}, and has no time for a port.", JOBS)
    return None


def _why_not_the_gun(safari: Safari, vehicle: Vehicle) -> Illegal | None:
    if not vehicle.upright:
        return Illegal(f"The gun of {vehicle.name} is out of action.", TIPPED)
    if vehicle.fault == "gun-jam":
        return Illegal(f"The gun of {vehicle.name} is jammed.", GUN_JAM)
    if vehicle.gun_used:
        return Illegal("The gun has fired or traversed already this turn.", ARCS)
    if not (on_duty(safari, vehicle, "gunner") and on_duty(safari, vehicle, "loader")):
        return Illegal("The gun needs both a gunner and a loader.", GUN)
    return None


def why_out_of_reach(safari: Safari, firer: Firer, target: Animal) -> Illegal | None:
    stand, weapon = stand_of(safari, firer), safari.options.arms[weapon_of(firer)]
    if not within(gap := safari.gap(stand, target), weapon.range):
        reach = f'the {weapon.title} carries {weapon.range:g}"'
        return Illegal(f'{target.name} is {round(gap, 2):g}" away, and {reach}.', TO_HIT)
    if isinstance(firer, Vehicle) and target.gnawing == firer.id and is_on_top(safari, target):
        return Illegal(f"{target.name} is on the roof, where the gun cannot point.", PATIENCE)
    return None


def why_off_arc(safari: Safari, firer: Firer, target: Animal) -> Illegal | None:
    if isinstance(firer, Vehicle):
        bears = gun_arc(safari, firer).covers(target)
        return None if bears else Illegal(f"The gun does not bear on {target.name}.", ARCS)
    if vehicle := safari.find(Vehicle, firer.aboard):
        if not (ports := ports_on(safari, vehicle, target)):
            return Illegal(f"No port bears on {target.name}.", PORTS)
        if ports[0].angle in vehicle.ports_used:
            return Illegal(f"The port that bears on {target.name} is taken.", PORTS)
    return None


def why_unseen(safari: Safari, stand: Firer, target: Animal) -> Illegal | None:
    screen = screened_by(safari, stand, target)
    return Illegal(f"The {screen} hides {target.name}.", SIGHT) if screen else None


def conditions(safari: Safari, firer: Firer, target: Animal) -> Modifiers:
    stand = stand_of(safari, firer)
    gap, cover = safari.gap(stand, target), in_cover(safari, target)
    return difficulties(
        safari.options, weapon_of(firer), target, gap, cover=cover, moving=stand.moved
    )


def can_harm(safari: Safari, firer: Firer, target: Animal) -> bool:
    return needs_to_pierce(safari.options, weapon_of(firer), target) <= D6


def promise(safari: Safari, firer: Firer, target: Animal) -> float:
    """Roughly what share of an animal's remaining stamina a shot would take, to rank it by."""
    options, weapon = safari.options, weapon_of(firer)
    shooting = shooter_of(safari, firer).shooting or 0
    hits = chance_to_hit(options, shooting, conditions(safari, firer, target)) / D100
    pierces = min(max(D6 + 1 - needs_to_pierce(options, weapon, target), 0), D6) / D6
    arm, left = options.arms[weapon], safari.species(target).stamina - target.damage
    return hits * pierces * min(1.0, arm.shots * arm.damage / left) if left > 0 else 0.0
