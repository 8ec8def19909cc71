"""How the tactical bot steers: a fan of paths, scored by where they end and what they hit."""

from collections.abc import Iterator
from math import cos, hypot, inf, radians
from typing import Final

from fullsteam.engine.geometry import bearing, offset, turn_to
from fullsteam.engine.paths import Leg, Path, Pose, end_of
from fullsteam.rulesets.gempunks.advice import crash_gain, mean_wounds, stake, wants
from fullsteam.rulesets.gempunks.attacks import Resistance
from fullsteam.rulesets.gempunks.blocks import STOPPED
from fullsteam.rulesets.gempunks.crashes import relative_velocity
from fullsteam.rulesets.gempunks.crew import company
from fullsteam.rulesets.gempunks.modes import limits, medium, working
from fullsteam.rulesets.gempunks.mounts import bears
from fullsteam.rulesets.gempunks.movement import limits_of
from fullsteam.rulesets.gempunks.options import UNARMED
from fullsteam.rulesets.gempunks.shots import damage_of, reach
from fullsteam.rulesets.gempunks.sights import batteries
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import (
    Limits,
    arc,
    fitted,
    length_of,
    onward,
    over_ground,
    plan,
    sloping,
    split,
)
from fullsteam.rulesets.gempunks.sweep import stations
from fullsteam.rulesets.gempunks.terrain import (
    GOAL,
    Contact,
    first_contact,
    goals,
    on_table,
    pose_of,
    terrain_met,
)

TURNS: Final = (0, 15, -15, 40, -40, 75, -75, 120, -120, 180, -180)
# Scores are in full moves gained or lost.
ALONGSIDE: Final = 3.0
BROADSIDE: Final = 0.8
RAMMING: Final = 8.0
WRECKED: Final = 20.0
CORNERED: Final = 4.0
IN_THE_WAY: Final = 0.5
LOWEST: Final = 60.0  # How near the ground a flier cares to go.


def can_force(chase: Chase, piece: Piece, other: Piece) -> bool:
    """Whether a piece has fighters strong enough to get into another."""
    options, kind = chase.options, chase.options.vehicles.get(other.type)
    if kind is None or other.side == piece.side:
        return False
    hull, fists = Resistance(kind.toughness, 1), options.weapons[UNARMED]
    fighters = company(options, piece, "fighter")
    return any(mean_wounds(damage_of(options, fists, figure), hull) for figure in fighters)


class Pilot:
    def __init__(self, chase: Chase, piece: Piece) -> None:
        self.chase, self.piece, options = chase, piece, chase.options
        self.limits = limits_of(chase, piece)
        self.size = options.kinds[piece.type].size
        self.kind = options.vehicles.get(piece.type)
        modes = working(options, piece) if self.kind else []
        self.top_speed = max(
            1.0, limits(options, piece, modes[-1]).most if modes else self.limits.most
        )
        self.guns = batteries(options, piece)
        self.foes = [p for p in chase.in_play() if p.side != piece.side and not p.wrecked]
        self.quarry = max(self.foes, key=self._appeal, default=None)
        self.boards = self.quarry is not None and can_force(chase, piece, self.quarry)
        self.haven = None
        for area in goals(chase, piece)[:1]:
            self.haven = (area.west + area.east) / 2, (area.north + area.south) / 2
        # One that has come to shoot need come no closer than its guns' first range.
        ranges = [gun.weapon.ranges[0] for gun in self.guns if gun.weapon.ranges]
        self.stand_off = 0.0 if self.haven or self.boards else min(ranges, default=0.0)

    def _appeal(self, foe: Piece) -> float:
        piece = self.piece
        moves = hypot(foe.x - piece.x, foe.y - piece.y, foe.height - piece.height) / self.top_speed
        boarded = any(figure.side == piece.side for figure in foe.crew)
        prize = wants(self.chase, piece.side, "capture", foe) and (
            boarded or can_force(self.chase, piece, foe)
        )
        return stake(self.chase, foe) * (3 if prize else 1) / (1 + moves) ** 2

    def bound_for(self) -> tuple[float, float]:
        """Where it wants to be in a turn's time."""
        if self.haven or not self.quarry:
            return self.haven or (self.chase.scenario.width / 2, self.chase.scenario.height / 2)
        quarry, within = self.quarry, limits_of(self.chase, self.quarry)
        flees = wants(self.chase, quarry.side, "escape", quarry)
        run = within.most if flees else min(max(quarry.speed, within.least), within.most)
        return offset(quarry.x, quarry.y, quarry.heading, 0.0 if within.veer else run)

    def best_path(self, whim: float) -> Path:
        """`whim`, from 0 to 1, varies the fan a little, so that no two games run alike."""
        bound_for = self.bound_for()
        rated = []
        for path, hope in self._paths(whim):
            end = end_of(pose_of(self.piece), path)
            height = self.piece.height + sum([leg.climb for leg in path])
            shoots = self.kind is not None or length_of(path) <= self.limits.most / 2
            rated.append(
                (self._promise(end, height, bound_for, shoots) + hope, hope, path, end, height)
            )
        rated.sort(key=lambda each: -each[0])
        best: Path = ()
        top = -inf
        # Sweeping is the slow part, so stop once no path that is left could do better.
        for promise, hope, path, end, height in rated:
            if promise <= top:
                break
            if (score := promise - hope + self._luck(path, end, height)) > top:
                best, top = path, score
        return best

    def _paths(self, whim: float) -> Iterator[tuple[Path, float]]:
        """Legal paths, each with what it might gain from something met on the way."""
        piece, within, pose, quarry = self.piece, self.limits, pose_of(self.piece), self.quarry
        level, climb = over_ground(within, self._climb())
        runs = dict.fromkeys(
            (level.most, level.least + (level.most - level.least) * (0.3 + 0.2 * whim), level.least)
        )
        for run in runs:
            exactly = level._replace(least=run, most=run)
            if within.veer:
                yield sloping(onward(level, run), climb), 0.0
                continue
            for turn in TURNS if run else (0,):
                fits = radians(abs(turn)) * within.radius < run * 1.5 + 1
                if not turn or (fits and turn // abs(turn) in within.ways):
                    path = fitted((arc(within.radius, turn * (0.8 + 0.4 * whim)),), exactly)
                    yield sloping(path, climb), 0.0
        if within.rise and within.headroom:
            yield plan(pose, within, *offset(*pose, within.most), within.rise), -1.0
        if piece.jammed:
            yield from (((Leg(0.0, turn),), 0.0) for turn in (45, -45, 90, -90, 135, -135, 180))
        if self.haven:
            yield plan(pose, within, *self.haven, climb), WRECKED
        elif (
            quarry and hypot(quarry.x - piece.x, quarry.y - piece.y) < within.most + self.size + 30
        ):
            up = quarry.height - piece.height
            room = (
                self.size + self.chase.options.kinds[quarry.type].size + self.chase.options.contact
            ) / 2
            for side in (90, 180, 270) if self.boards else ():
                yield (
                    plan(
                        pose, within, *offset(quarry.x, quarry.y, quarry.heading + side, room), up
                    ),
                    0.0,
                )
            if self.kind and crash_gain(self.chase, piece, quarry, within.most) > 0:
                path = plan(pose, within, quarry.x, quarry.y, up)
                if not up and not within.veer:
                    path = fitted(path, within._replace(least=within.most))
                yield path, RAMMING

    def _climb(self) -> float:
        """Level with a ship to be boarded; otherwise below one whose weak spot is underneath."""
        piece, quarry, options = self.piece, self.quarry, self.chase.options
        if not self.limits.rise or self.haven or not quarry:
            return 0.0
        wanted = quarry.height
        if self.kind and medium(self.kind, piece) == "submarine":
            return max(wanted - self.size - 2, -self.chase.scenario.depth / 2) - piece.height
        if self.kind and not self.boards:
            kind = options.vehicles.get(quarry.type)
            underneath = kind and any(part.effect == "lift" for part in kind.components)
            wanted = max(
                LOWEST, wanted - 15 if underneath else wanted + options.kinds[quarry.type].size + 5
            )
        return max(0.0, wanted) - piece.height

    def _promise(
        self, end: Pose, height: float, bound_for: tuple[float, float], shoots: bool
    ) -> float:
        """How good a place is to end a move."""
        options, (x, y, heading) = self.chase.options, end
        off_course = turn_to(heading, bearing(x, y, *bound_for))
        far = max(0.0, hypot(bound_for[0] - x, bound_for[1] - y) - self.stand_off) / self.top_speed
        score = -far * (2 if self.haven else 1) + (0.4 if far else 0.1) * cos(radians(off_course))
        aims = [0.0] * len(self.guns)
        for foe in self.foes:
            size = options.kinds[foe.type].size
            apart = hypot(foe.x - x, foe.y - y, foe.height - height) - (size + self.size) / 2
            if foe is self.quarry and self.boards and 0 <= apart < options.contact:
                score += ALONGSIDE
            for index, gun in enumerate(self.guns):
                weapon, mount, fixed = gun.weapon, gun.mount, gun.mounting
                if not weapon.least <= max(0.0, apart) <= reach(options, weapon):
                    continue
                if (
                    not mount
                    or not fixed
                    or bears(x, y, heading + mount.facing, fixed.arc, foe, size)
                ):
                    aim = 0.6 ** len([limit for limit in weapon.ranges if apart > limit])
                    aims[index] = max(aims[index], aim if foe is self.quarry else aim / 2)
        return score + shoots * BROADSIDE * sum(aims) * (
            0.25 if self.haven else 1 if self.kind else 3
        )

    def _luck(self, path: Path, end: Pose, height: float) -> float:
        """What is gained or lost on the way, and by being left with nowhere to go."""
        contact = first_contact(self.chase, self.piece, path)
        if contact and contact.thing is GOAL:
            return WRECKED
        score = self._crash(path, contact) if contact else 0.0
        if not on_table(self.chase, end[0], end[1]):
            return score - WRECKED
        if self.kind and not self.limits.veer:
            score -= CORNERED * (not self.has_room(end, height, self._slowest_next()))
            ahead = stations(end, height, (Leg(self.top_speed / 2),))
            score -= IN_THE_WAY * any(terrain_met(self.chase, self.piece, ahead))
        return score

    def _crash(self, path: Path, contact: Contact) -> float:
        piece, thing, speed = self.piece, contact.thing, length_of(path)
        wasted = (speed - contact.distance) / self.top_speed
        if not self.kind:
            return -1.0 - wasted
        if isinstance(thing, Piece):
            met = piece.copy()
            met.heading = end_of(pose_of(piece), split(path, contact.distance)[0])[2]
            speed = relative_velocity(self.chase.options, met, speed, thing)
        gain = crash_gain(self.chase, piece, thing, speed) / stake(self.chase, piece)
        if gain > 0:
            return min(RAMMING, RAMMING * gain)
        flimsy = not isinstance(thing, Piece) and thing.hp_left == 1
        return WRECKED * gain - (IN_THE_WAY if flimsy else 2 + 2 * wasted)

    def _slowest_next(self) -> Limits:
        """The limits of its next move, if it slows down as far as it can without landing."""
        assert self.kind is not None
        options, element = self.chase.options, medium(self.kind, self.piece)
        modes = [mode for mode in working(options, self.piece) if mode.medium == element]
        names = [mode.name for mode in modes]
        if self.piece.mode not in names:
            return self.limits
        return limits(options, self.piece, modes[max(0, names.index(self.piece.mode) - 1)])

    def has_room(self, pose: Pose, height: float, within: Limits) -> bool:
        """Whether there is a way on from a pose that keeps off the rocks and on the table."""
        run = max(within.least, 2 * within.radius)
        exactly = within._replace(least=run, most=run)
        for turn in (0, *[way * angle for angle in (100, 200) for way in within.ways]):
            path = fitted((arc(within.radius, turn),), exactly)
            x, y, heading = end_of(pose, path)
            clear = on_table(self.chase, *offset(x, y, heading, within.radius))
            if clear and not any(terrain_met(self.chase, self.piece, stations(pose, height, path))):
                return True
        return False

    def best_mode(self, offered: list[str]) -> str:
        """The mode that best fits the distance to go, of those with room to move."""
        assert self.kind is not None
        piece, options, (x, y) = self.piece, self.chase.options, self.bound_for()
        wanted = inf if self.haven else hypot(x - piece.x, y - piece.y)
        if not self.haven and abs(turn_to(piece.heading, bearing(piece.x, piece.y, x, y))) > 100:
            wanted /= 2  # It has to come about first.

        def misfit(name: str) -> float:
            assert self.kind is not None
            mode = next((mode for mode in self.kind.modes if mode.name == name), None)
            if mode is None:
                return 1e7
            within = limits(options, piece, mode)
            short = max(0.0, min(wanted, 1e4) - within.most, (within.least - wanted) / 4)
            cramped = within.least and not self.has_room(pose_of(piece), piece.height, within)
            return short + 1e5 * bool(cramped)

        return min(offered, key=misfit, default=STOPPED)
