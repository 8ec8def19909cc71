"""The author's "Crew and Armament": who is aboard, getting in and out, guns, turrets and ports.

His figures are in `data/vehicles.toml`.
"""

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import Point, bearing, in_arc, length, offset, sector
from fullsteam.engine.modifiers import Modifiers
from fullsteam.engine.rules import Chapter
from fullsteam.engine.terrain import on_table
from fullsteam.rulesets.steam.model.courses import compass
from fullsteam.rulesets.steam.model.herds import is_riding
from fullsteam.rulesets.steam.model.options import Options
from fullsteam.rulesets.steam.model.party import crew_of, holder_of, on_foot, room_in
from fullsteam.rulesets.steam.model.scenario import Job
from fullsteam.rulesets.steam.model.state import POSTS, Animal, Firer, Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.table import can_reach, in_camp, is_cut_off, radius_of
from fullsteam.rulesets.steam.model.units import find, the

CHAPTER = Chapter("steam", "Crew and Armament")

CAPACITY = CHAPTER.rule(
    "source", "crew.capacity", "A vehicle holds an engineer and {places} others."
)


def check_room(safari: Safari, vehicle: Vehicle, boarding: int) -> None:
    if boarding > room_in(safari, vehicle):
        most = safari.options.places
        raise Illegal(f"{vehicle.name} holds only an engineer and {most} others.", CAPACITY)


ENGINEER = CHAPTER.rule(
    "source",
    "crew.engineer",
    "One of the party must be the engineer for the vehicle to travel, and can shoot only while it "
    "is stationary.",
)
JOBS = CHAPTER.rule(
    "ruling",
    "crew.jobs",
    "Everyone aboard takes up a place and has one job: engineer, gunner, loader, passenger or "
    "repairs. Jobs change at the start of a turn, once the malfunction roll is known. Stationary "
    "means no move or pivot this turn.",
    says="{unit} is now {job} of {vehicle}",
)


def on_duty(safari: Safari, vehicle: Vehicle, job: Job) -> Hunter | None:
    """Whoever has a job and is free to do it this turn."""
    hunter = holder_of(safari, vehicle, job)
    return hunter if hunter and not hunter.busy and hunter.id != vehicle.repairer else None


def has_engineer(safari: Safari, vehicle: Vehicle) -> bool:
    return on_duty(safari, vehicle, "engineer") is not None


def give_job(safari: Safari, ctx: Context, hunter: Hunter, vehicle: Vehicle, job: Job) -> None:
    if hunter.job != job or vehicle.repairer == hunter.id:
        _relieve(safari, vehicle, job)
        hunter.job = job
        if vehicle.repairer == hunter.id:
            vehicle.repairer = None
        ctx.emit(JOBS, hunter, vehicle=vehicle, job=f"{'the' if job in POSTS else 'a'} {job}")


def _relieve(safari: Safari, vehicle: Vehicle, job: Job) -> None:
    if job in POSTS and (other := holder_of(safari, vehicle, job)):
        other.job = "passenger"


def why_hands_are_full(safari: Safari, hunter: Hunter) -> Illegal | None:
    """What, if anything, keeps a hunter from using their own weapon this turn."""
    name, vehicle = hunter.name, find(safari, Vehicle, hunter.aboard)
    if hunter.busy:
        return Illegal(f"{name} has spent this turn getting in or out.", ALONGSIDE)
    if vehicle and vehicle.moved and hunter.job == "engineer":
        return Illegal(f"{name} is at the controls, and {vehicle.name} has moved.", ENGINEER)
    if vehicle and hunter.job in ("gunner", "loader"):
        return Illegal(f"{name} is the {hunter.job}, and has no time for a port.", JOBS)
    return None


EMBARKING = CHAPTER.rule(
    "source",
    "crew.embarking",
    "Getting in or out takes one move.",
    says="{unit} climbs aboard {vehicle} as {job}",
)
ALIGHTING = EMBARKING.saying("{hunters} {several:climb|climbs} out of {unit}")
ALONGSIDE = CHAPTER.rule(
    "ruling",
    "crew.alongside",
    'To get in, a hunter must start the turn within {reach:g}" of the vehicle, with no steep slope '
    "between them. Whoever gets in or out does not walk, drive, shoot or repair in that turn; the "
    "vehicle may still move.",
)


def is_alongside(safari: Safari, hunter: Hunter, vehicle: Vehicle) -> bool:
    return can_reach(safari, hunter, vehicle, safari.options.reach)


def at_the_door(safari: Safari, vehicle: Vehicle) -> list[Hunter]:
    """Those who are near enough to get in, and have the time."""
    return [h for h in on_foot(safari) if not h.busy and is_alongside(safari, h, vehicle)]


def check_embarking(safari: Safari, hunter: Hunter, vehicle: Vehicle) -> None:
    if hunter.busy:
        raise Illegal(f"{hunter.name} has only just got out.", EMBARKING)
    if not is_alongside(safari, hunter, vehicle):
        raise Illegal(f"{hunter.name} is not alongside {vehicle.name}.", ALONGSIDE)


def embark(safari: Safari, ctx: Context, hunter: Hunter, vehicle: Vehicle, job: Job | None) -> None:
    """Climb in to do `job`; with none, the hunter's old one if it is free."""
    if job is None:
        free = hunter.job in vehicle.posts and not holder_of(safari, vehicle, hunter.job)
        job = hunter.job if free else "passenger"
    _relieve(safari, vehicle, job)
    hunter.aboard, hunter.job = vehicle.id, job
    hunter.busy = True
    hunter.x, hunter.y = vehicle.at
    hunter.destination = hunter.rejoins = None
    ctx.emit(EMBARKING, hunter, vehicle=vehicle, job=job)


def disembark(
    safari: Safari,
    ctx: Context,
    vehicle: Vehicle,
    hunters: list[Hunter],
    towards: float | None = None,
) -> None:
    if hunters:
        set_down(safari, vehicle, hunters, towards)
        ctx.emit(ALIGHTING, vehicle, hunters=hunters, several=len(hunters) > 1)


def set_down(
    safari: Safari, vehicle: Vehicle, hunters: list[Hunter], towards: float | None = None
) -> None:
    """Stand hunters round the vehicle, on the side `towards` some bearing, or else astern."""
    first = vehicle.heading + 180 if towards is None else towards
    for hunter in hunters:
        stand_beside(safari, hunter, vehicle, first)
        hunter.aboard = None
        hunter.busy = True
        if safari.miniatures:
            hunter.camped, hunter.beside = in_camp(safari, vehicle), vehicle.id
        if vehicle.repairer == hunter.id:
            vehicle.repairer = None


def stand_beside(safari: Safari, hunter: Hunter, vehicle: Vehicle, first: float) -> None:
    scenario = safari.scenario
    radius, others = radius_of(safari, hunter), on_foot(safari)
    hunter.x, hunter.y = vehicle.at
    for swing in (0, 40, -40, 80, -80, 120, -120, 160, -160):
        x, y = offset(*vehicle.at, first + swing, radius_of(safari, vehicle) + radius)
        crowded = any(length(x - other.x, y - other.y) < 2 * radius for other in others)
        barred = scenario.ground.is_steep((x, y)) or is_cut_off(safari, vehicle, (x, y))
        if on_table(scenario, x, y) and not crowded and not barred:
            hunter.x, hunter.y, hunter.heading = x, y, (first + swing) % 360
            return


GUN = CHAPTER.rule(
    "source",
    "armament.mounted-gun",
    "A vehicle may mount a machine gun or a light cannon. It takes a gunner and a loader, and can "
    "never be taken off.",
)


def check_post(vehicle: Vehicle, job: str) -> None:
    if job in POSTS and job not in vehicle.posts:
        raise Illegal(f"{vehicle.name} has no gun.", GUN)


def why_gun_is_idle(safari: Safari, vehicle: Vehicle) -> Illegal | None:
    if vehicle.gun_used:
        return Illegal("The gun has fired or traversed already this turn.", ARCS)
    if not (on_duty(safari, vehicle, "gunner") and on_duty(safari, vehicle, "loader")):
        return Illegal("The gun needs both a gunner and a loader.", GUN)
    return None


def shooter_of(safari: Safari, firer: Firer) -> Hunter:
    """Whose Shooting counts. A gun with no gunner fires only by a game master's leave."""
    if isinstance(firer, Hunter):
        return firer
    return on_duty(safari, firer, "gunner") or crew_of(safari, firer)[0]


# How far it covers without traversing is our ruling: see `ARCS`.
TURRET = CHAPTER.rule(
    "source",
    "armament.turret",
    "A turret can fire in any direction, and takes one move to traverse.",
    says="The turret of {unit} traverses to the {direction}",
)


def traverse(ctx: Context, vehicle: Vehicle, angle: float) -> None:
    """Point the turret so far to the right of the nose."""
    vehicle.traverse = angle
    vehicle.gun_used = True
    ctx.emit(TURRET, vehicle, direction=compass(vehicle.heading + angle))


PORTS = CHAPTER.rule(
    "source",
    "armament.ports",
    "One figure can shoot from each vision port, which sees and covers {arc:g} degrees.",
)
ARCS = CHAPTER.rule(
    "ruling",
    "armament.arcs",
    "The gun, in a turret or not, and each port cover {arc:g} degrees in all, limits included, from "
    "the vehicle's centre to the animal's. A traverse goes to any angle, with or without a target; "
    "it takes the gun's crew, and forfeits that turn's shot. A passenger may use any free port.",
)


class Arc:
    """One arc both judges a shot and is drawn. Its `angle` is to the right of the nose."""

    def __init__(self, vehicle: Vehicle, angle: float, width: float) -> None:
        self.vehicle = vehicle
        self.angle = angle
        self.width = width

    def covers(self, target: Animal) -> bool:
        vehicle = self.vehicle
        direction = bearing(vehicle.x, vehicle.y, target.x, target.y)
        return in_arc(vehicle.heading + self.angle, self.width, direction)

    def outline(self, radius: float) -> list[Point]:
        return sector(*self.vehicle.at, radius, self.vehicle.heading + self.angle, self.width)


def gun_arc(safari: Safari, vehicle: Vehicle) -> Arc:
    return Arc(vehicle, vehicle.traverse if vehicle.turret else 0.0, safari.options.arc)


def port_arcs(safari: Safari, vehicle: Vehicle) -> list[Arc]:
    ports = safari.options.vehicles[vehicle.type].ports
    return [Arc(vehicle, angle, safari.options.arc) for angle in ports]


def free_ports(safari: Safari, vehicle: Vehicle) -> list[Arc]:
    return [arc for arc in port_arcs(safari, vehicle) if arc.angle not in vehicle.ports_used]


def ports_on(safari: Safari, vehicle: Vehicle, target: Animal) -> list[Arc]:
    """The ports that bear on an animal, those that nobody has used first."""
    swarming = is_riding(safari, target, vehicle)
    ports = [arc for arc in port_arcs(safari, vehicle) if swarming or arc.covers(target)]
    used = vehicle.ports_used
    return sorted(ports, key=lambda arc: arc.angle in used) if used else ports


def bears_on(safari: Safari, firer: Firer, target: Animal) -> bool:
    """The gun by its arc, a hunter aboard by a free port, and one on foot all round."""
    if isinstance(firer, Vehicle):
        return gun_arc(safari, firer).covers(target)
    if vehicle := find(safari, Vehicle, firer.aboard):
        ports = ports_on(safari, vehicle, target)
        return len(ports) > 0 and ports[0].angle not in vehicle.ports_used
    return True


def why_off_arc(safari: Safari, firer: Firer, target: Animal) -> Illegal | None:
    if bears_on(safari, firer, target):
        return None
    if isinstance(firer, Vehicle):
        return Illegal(f"The gun does not bear on {target.name}.", ARCS)
    if ports_on(safari, the(safari, Vehicle, firer.aboard or ""), target):
        return Illegal(f"The port that bears on {target.name} is taken.", PORTS)
    return Illegal(f"No port bears on {target.name}.", PORTS)


def take_port(safari: Safari, vehicle: Vehicle, target: Animal) -> None:
    """Use up a port for this turn. A game master may have allowed a shot that none bears on."""
    ports = free_ports(safari, vehicle) if safari.miniatures else ports_on(safari, vehicle, target)
    if ports:
        vehicle.ports_used += (ports[0].angle,)


FROM_INSIDE = CHAPTER.rule(
    "source",
    "spotting.from-inside",
    "Spotting from inside a vehicle is at {spotting_aboard:+}%.",
    words=("from inside",),
)
PERCENTAGE_POINTS = CHAPTER.rule(
    "ruling",
    "spotting.percentage-points",
    "The penalty comes off the score needed, in percentage points, and those inside can spot all "
    "round. By the switch, they see only what lies in a port's arc, however close the rest may be.",
    reads=("port_sight",),
)


def looks_out_on(safari: Safari, vehicle: Vehicle, animal: Animal) -> bool:
    """Whether those inside have a chance of spotting an animal in that direction."""
    return safari.options.port_sight == "all-round" or bool(ports_on(safari, vehicle, animal))


def restricted_view(options: Options, aboard: bool) -> Modifiers:
    """What `house.spotting` adds to a hunter's Awareness."""
    return {"from inside": options.spotting_aboard if aboard else 0}
