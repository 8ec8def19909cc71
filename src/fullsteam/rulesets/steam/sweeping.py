"""What a vehicle's base would sweep over along a path. Nothing here changes the game."""

from math import copysign, dist
from typing import Literal, NamedTuple

from fullsteam.engine.geometry import Point, gap_to_segment
from fullsteam.engine.paths import Leg, Path, Pose, follow
from fullsteam.rulesets.steam.collisions import is_on_top
from fullsteam.rulesets.steam.courses import (
    CLEARANCE,
    pose_of,
    run_to_contact,
    run_to_edge,
)
from fullsteam.rulesets.steam.state import Animal, Piece, Safari, Vehicle

Stop = Literal["edge", "steep", "soft", "blocked"]


class Run(NamedTuple):
    """How much of a path a vehicle would drive, and what would `stop` it."""

    legs: Path
    end: Pose
    stretches: list[tuple[Point, Point]]
    stop: Stop | None = None
    what: str = ""
    blocker: Piece | None = None


def obstacles(safari: Safari, vehicle: Vehicle, unseen: bool = False) -> list[Piece]:
    """What would stop a vehicle. Plans are made without the `unseen`."""
    animals = safari.roaming() if unseen else safari.in_view()
    return [
        *(other for other in safari.every(Vehicle) if other is not vehicle),
        *(animal for animal in animals if safari.species(animal).family != "pack-hunter"),
    ]


def sweep(
    safari: Safari, vehicle: Vehicle, legs: Path, others: list[Piece], climbs: bool = False
) -> Run:
    """Follow some legs until something is in the way. Nothing is changed."""
    ground, radius, pose = safari.scenario.ground, safari.radius(vehicle), pose_of(vehicle)
    stretches: list[tuple[Point, Point]] = []
    for index, leg in enumerate(legs):
        end = follow(pose, leg)
        if leg.length:
            a, b, course = pose[:2], end[:2], pose[2] + 180 * (leg.length < 0)
            met: list[tuple[float, Stop, str, Piece | None]]
            met = [(run_to_edge(safari, a, b), "edge", "edge of the table", None)]
            if not climbs and (steep := ground.first_steep(a, b, radius)):
                met.append((steep[0], "steep", steep[1].title, None))
            if soft := ground.first_soft(a, b, radius):
                met.append((soft[0], "soft", soft[1].title, None))
            for other in others:
                run = run_to_contact(a, course, other.at, radius + safari.radius(other))
                met.append((run, "blocked", other.name, other))
            run, stop, what, blocker = min(met, key=lambda each: each[0])
            if run <= abs(leg.length):
                last = (Leg(copysign(run - CLEARANCE, leg.length)),) if run > 2 * CLEARANCE else ()
                end = follow(pose, last[0]) if last else pose
                stretches += [(a, end[:2])] * len(last)
                return Run(legs[:index] + last, end, stretches, stop, what, blocker)
            stretches.append((a, b))
        pose = end
    return Run(legs, pose, stretches)


def in_the_lane(safari: Safari, vehicle: Vehicle, run: Run) -> list[Animal]:
    """The pack hunters that a run would crush."""
    return [
        animal
        for animal in safari.every(Animal)
        if safari.species(animal).family == "pack-hunter"
        and not (safari.is_dead(animal) or animal.carrier or is_on_top(safari, animal))
        and dist(animal.at, vehicle.at) >= safari.radius(vehicle)  # Nor has it yet to climb down.
        and any(
            gap_to_segment(animal.at, a, b)
            < min(safari.radius(vehicle) + safari.radius(animal), dist(animal.at, a))
            for a, b in run.stretches
        )
    ]
