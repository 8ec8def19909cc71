"""How animals get about the table."""

from math import dist
from typing import Final

from fullsteam.engine.geometry import offset, within
from fullsteam.rulesets.steam.courses import CLEARANCE, run_to_contact
from fullsteam.rulesets.steam.state import Animal, Piece, Safari, Vehicle

SWINGS: Final = (0, 40, -40, 80, -80, 130, -130, 180)  # Degrees off its line, as it tries them.


def move(animal: Animal, heading: float, run: float) -> None:
    start, animal.heading = animal.at, heading % 360
    animal.x, animal.y = offset(*start, heading, run)
    animal.trail = (start, animal.at)


def open_run(safari: Safari, animal: Animal, heading: float, run: float) -> float:
    """How much of a run there is before a steep slope."""
    steep = safari.scenario.ground.first_steep(animal.at, offset(*animal.at, heading, run))
    return max(0.0, steep[0] - CLEARANCE) if steep else run


def amble(safari: Safari, animal: Animal, heading: float, run: float, *, may_leave: bool) -> None:
    """Go as near to `heading` as slopes and vehicles allow."""
    radius, vehicles = safari.radius(animal), safari.every(Vehicle)
    for swing in SWINGS if run > 0 else ():
        way = heading + swing
        if not may_leave and not safari.scenario.on_table(offset(*animal.at, way, run)):
            continue
        contacts = [
            run_to_contact(animal.at, way, v.at, radius + safari.radius(v)) for v in vehicles
        ]
        if within(run, min([open_run(safari, animal, way, run), *contacts])):
            move(animal, way, run)
            return


def close_in(safari: Safari, animal: Animal, quarry: Piece, speed: float) -> bool:
    """Run at something, and say whether it was reached."""
    heading, gap = animal.bearing_to(quarry), safari.gap(animal, quarry)
    if not within(gap, speed) or open_run(safari, animal, heading, gap) < gap:
        amble(safari, animal, heading, min(speed, gap), may_leave=False)
        return False
    start, apart = animal.at, safari.radius(animal) + safari.radius(quarry)
    mates = [other for other in safari.herd(animal) if other is not animal]
    for swing in SWINGS:
        # Each of a pack takes its own place round the quarry.
        side = heading + 180 + swing
        place = offset(*quarry.at, side, apart)
        taken = any(
            within(safari.gap(mate, quarry), 0)
            and dist(mate.at, place) < 1.5 * safari.radius(animal)
            for mate in mates
        )
        if not taken and safari.scenario.on_table(place):
            (animal.x, animal.y), animal.heading = place, (side + 180) % 360
            break
    else:
        move(animal, heading, gap)
    animal.trail = (start, animal.at)
    return True
