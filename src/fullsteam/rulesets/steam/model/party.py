"""The party: who is aboard which vehicle, and which vehicles can still travel."""

from fullsteam.rulesets.steam.model.scenario import Job
from fullsteam.rulesets.steam.model.state import Hunter, Safari, Vehicle
from fullsteam.rulesets.steam.model.units import every


def crew_of(safari: Safari, vehicle: Vehicle) -> list[Hunter]:
    return _aboard(safari, vehicle.id)


def on_foot(safari: Safari) -> list[Hunter]:
    return _aboard(safari, None)


def _aboard(safari: Safari, vehicle: str | None) -> list[Hunter]:
    hunter = Hunter  # Looked up once, since this is asked so often.
    return [
        each
        for each in safari.units.values()
        if type(each) is hunter and each.aboard == vehicle and not each.gone
    ]


def awaited_by(safari: Safari, vehicle: Vehicle) -> list[Hunter]:
    """Those who have stepped out of it only for a while."""
    return [hunter for hunter in on_foot(safari) if hunter.rejoins == vehicle.id]


def room_in(safari: Safari, vehicle: Vehicle) -> int:
    return max(0, safari.options.capacity - len(crew_of(safari, vehicle)))


def holder_of(safari: Safari, vehicle: Vehicle, job: Job) -> Hunter | None:
    return next((hunter for hunter in crew_of(safari, vehicle) if hunter.job == job), None)


def vacant_job(safari: Safari, vehicle: Vehicle) -> Job:
    return next((job for job in vehicle.posts if not holder_of(safari, vehicle, job)), "passenger")


def is_lame(safari: Safari, vehicle: Vehicle) -> bool:
    """Whether it has thrown a track that cannot be mended."""
    return vehicle.fault == "track" and safari.options.thrown_track == "permanent"


def is_disabled(safari: Safari, vehicle: Vehicle) -> bool:
    """Whether it will never travel again."""
    return vehicle.fate is not None or is_lame(safari, vehicle)


def is_stranded(safari: Safari) -> bool:
    """Whether the party had vehicles, and has lost them all."""
    vehicles = every(safari, Vehicle)
    return bool(vehicles) and all(is_disabled(safari, each) for each in vehicles)


def seat_of(safari: Safari, vehicle: Vehicle, job: Job) -> str:
    """Who gives the orders for a post: the player of whoever has it."""
    return (holder_of(safari, vehicle, job) or vehicle).seat
