"""Who is aboard, what each does there, and getting in and out."""

from typing import Final

from fullsteam.engine.context import Context
from fullsteam.engine.errors import Illegal
from fullsteam.engine.geometry import length, offset, within
from fullsteam.engine.rules import Chapter
from fullsteam.rulesets.steam.scenario import Job
from fullsteam.rulesets.steam.state import Hunter, Safari, Vehicle

CREW = Chapter("steam.crew", "Crew")
CAPACITY = CREW.rule(
    "source",
    "capacity",
    "A vehicle holds an engineer and {places} others.",
    reads=("places",),
)
ENGINEER = CREW.rule(
    "source",
    "engineer",
    "One of the party must be the engineer for the vehicle to travel, and can shoot only while it "
    "is stationary.",
)
EMBARKING = CREW.rule(
    "source",
    "embarking",
    "Getting in or out takes one move.",
    says="{unit} climbs aboard {vehicle} as {job}",
)
ALIGHTING = EMBARKING.saying("{hunters} {several:climb|climbs} out of {unit}")
ALONGSIDE = CREW.rule(
    "ruling",
    "alongside",
    'To get in, a hunter must start the turn within {reach:g}" of the vehicle. Whoever gets in or '
    "out does not walk, drive, shoot or repair in that turn; the vehicle may still move.",
    reads=("reach",),
)
JOBS = CREW.rule(
    "ruling",
    "jobs",
    "Everyone aboard has one job: engineer, gunner, loader, passenger or repairs. Jobs change at the "
    "start of a turn, once the malfunction roll is known. Stationary means no move or pivot this turn.",
    says="{unit} is now {job} of {vehicle}",
)

POSTS: Final[tuple[Job, ...]] = ("engineer", "gunner", "loader")


def posts(vehicle: Vehicle) -> tuple[Job, ...]:
    """The jobs that only one can have."""
    return POSTS if vehicle.gun else POSTS[:1]


def holder(safari: Safari, vehicle: Vehicle, job: Job) -> Hunter | None:
    return next((hunter for hunter in safari.crew(vehicle) if hunter.job == job), None)


def on_duty(safari: Safari, vehicle: Vehicle, job: Job) -> Hunter | None:
    """Whoever has a job and is free to do it this turn."""
    hunter = holder(safari, vehicle, job)
    return hunter if hunter and not hunter.busy and hunter.id != vehicle.repairer else None


def vacant_job(safari: Safari, vehicle: Vehicle) -> Job:
    return next((job for job in posts(vehicle) if not holder(safari, vehicle, job)), "passenger")


def room(safari: Safari, vehicle: Vehicle) -> int:
    return max(0, safari.options.places + 1 - len(safari.crew(vehicle)))


def has_room(safari: Safari, vehicle: Vehicle) -> bool:
    return room(safari, vehicle) > 0


def is_alongside(safari: Safari, hunter: Hunter, vehicle: Vehicle) -> bool:
    return within(safari.gap(hunter, vehicle), safari.options.reach)


def alongside(safari: Safari, vehicle: Vehicle) -> list[Hunter]:
    return [hunter for hunter in safari.on_foot() if is_alongside(safari, hunter, vehicle)]


def is_habitable(vehicle: Vehicle) -> bool:
    return vehicle.fault != "boiler-leak" and vehicle.upright


def check_room(safari: Safari, vehicle: Vehicle, boarding: int) -> None:
    if boarding > room(safari, vehicle):
        most = safari.options.places
        raise Illegal(f"{vehicle.name} holds only an engineer and {most} others.", CAPACITY)


def embark(safari: Safari, ctx: Context, hunter: Hunter, vehicle: Vehicle, job: Job | None) -> None:
    """Climb in to do `job`; with none, the hunter's old one if it is free."""
    if job is None:
        free = hunter.job in posts(vehicle) and not holder(safari, vehicle, hunter.job)
        job = hunter.job if free else "passenger"
    _relieve(safari, vehicle, job)
    hunter.aboard, hunter.job, hunter.busy = vehicle.id, job, True
    hunter.x, hunter.y = vehicle.at
    hunter.destination = hunter.rejoins = None
    ctx.emit(EMBARKING, hunter, vehicle=vehicle, job=job)


def give_job(safari: Safari, ctx: Context, hunter: Hunter, vehicle: Vehicle, job: Job) -> None:
    if hunter.job != job or vehicle.repairer == hunter.id:
        _relieve(safari, vehicle, job)
        hunter.job = job
        if vehicle.repairer == hunter.id:
            vehicle.repairer = None
        ctx.emit(JOBS, hunter, vehicle=vehicle, job=f"{'the' if job in POSTS else 'a'} {job}")


def _relieve(safari: Safari, vehicle: Vehicle, job: Job) -> None:
    if job in POSTS and (other := holder(safari, vehicle, job)):
        other.job = "passenger"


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
        _stand_beside(safari, hunter, vehicle, first)
        hunter.aboard, hunter.busy = None, True
        if vehicle.repairer == hunter.id:
            vehicle.repairer = None


def _stand_beside(safari: Safari, hunter: Hunter, vehicle: Vehicle, first: float) -> None:
    radius, others = safari.radius(hunter), safari.on_foot()
    hunter.x, hunter.y = vehicle.at
    for swing in (0, 40, -40, 80, -80, 120, -120, 160, -160):
        x, y = offset(*vehicle.at, first + swing, safari.radius(vehicle) + radius)
        crowded = any(length(x - other.x, y - other.y) < 2 * radius for other in others)
        if not crowded and _is_standing_room(safari, x, y):
            hunter.x, hunter.y, hunter.heading = x, y, (first + swing) % 360
            return


def _is_standing_room(safari: Safari, x: float, y: float) -> bool:
    scenario = safari.scenario
    return scenario.on_table((x, y)) and not (scenario.terrain and scenario.ground.is_steep((x, y)))
