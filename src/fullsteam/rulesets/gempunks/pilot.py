"""How the tactical bot steers: a fan of paths, scored by where they end and what they hit."""

from collections.abc import Iterator
from math import cos, hypot, inf, radians
from typing import Final

from fullsteam.engine.geometry import bearing, offset, turn_to
from fullsteam.engine.paths import Leg, Path, end_of
from fullsteam.rulesets.gempunks.advice import crash_gain, mean_wounds, stake, wants
from fullsteam.rulesets.gempunks.attacks import Resistance
from fullsteam.rulesets.gempunks.blocks import STOPPED
from fullsteam.rulesets.gempunks.crew import company
from fullsteam.rulesets.gempunks.lookout import RAMMING, WRECKED, has_room, luck
from fullsteam.rulesets.gempunks.modes import limits, medium, working
from fullsteam.rulesets.gempunks.mounts import bears
from fullsteam.rulesets.gempunks.movement import limits_of
from fullsteam.rulesets.gempunks.options import UNARMED
from fullsteam.rulesets.gempunks.shots import damage_of, reach
from fullsteam.rulesets.gempunks.sights import batteries
from fullsteam.rulesets.gempunks.state import Chase, Piece
from fullsteam.rulesets.gempunks.steering import (
    arc,
    fitted,
    length_of,
    onward,
    over_ground,
    plan,
    rise_of,
    sloping,
)
from fullsteam.rulesets.gempunks.terrain import (
    gap,
    goals,
    pose_of,
)

TURNS: Final = (15, -15, 40, -40, 75, -75, 120, -120, 180, -180)
# Scores are in full moves gained or lost.
ALONGSIDE: Final = 3.0
BROADSIDE: Final = 0.8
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
        fastest = limits(options, piece, modes[-1]) if modes else self.limits
        self.top_speed = max(1.0, fastest.most)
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
        takeable = boarded or can_force(self.chase, piece, foe)
        prize = takeable and wants(self.chase, piece.side, "capture", foe)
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
        ideas = [*[(path, 0.0) for path in self._fan(whim)], *self._gambits()]
        rated = [(self._promise(path, bound_for), hope, path) for path, hope in ideas]
        best: Path = ()
        top = -inf
        # Sweeping is the slow part, so stop once no path that is left could do better.
        for promise, hope, path in sorted(rated, key=lambda each: -each[0] - each[1]):
            if promise + hope <= top:
                break
            if (score := promise + luck(self.chase, self.piece, path, self.top_speed)) > top:
                best, top = path, score
        return best

    def _fan(self, whim: float) -> Iterator[Path]:
        """A turn and then a straight run, at three speeds."""
        within = self.limits
        level, climb = over_ground(within, self._climb())
        middling = level.least + (level.most - level.least) * (0.3 + 0.2 * whim)
        for run in dict.fromkeys((level.most, middling, level.least)):
            exactly = level._replace(least=run, most=run)
            yield sloping(onward(level, run), climb)
            for turn in TURNS if run and not within.veer else ():
                fits = radians(abs(turn)) * within.radius < run * 1.5 + 1
                if fits and turn // abs(turn) in within.ways:
                    swing = arc(within.radius, turn * (0.8 + 0.4 * whim))
                    yield sloping(fitted((swing,), exactly), climb)
        if self.piece.jammed:
            yield from ((Leg(0.0, turn),) for turn in (45, -45, 90, -90, 135, -135, 180))

    def _gambits(self) -> Iterator[tuple[Path, float]]:
        """Paths with a purpose, each with what it might gain from something met on the way."""
        piece, within, pose, quarry = self.piece, self.limits, pose_of(self.piece), self.quarry
        if within.rise and within.headroom:
            yield plan(pose, within, *offset(*pose, within.most), within.rise), -1.0
        if self.haven:
            yield plan(pose, within, *self.haven), WRECKED
        if self.haven or not quarry or gap(self.chase.options, piece, quarry) > within.most + 10:
            return
        options, up = self.chase.options, quarry.height - piece.height
        room = (self.size + options.kinds[quarry.type].size + options.contact) / 2
        for side in (90, 180, 270) if self.boards else ():
            x, y = offset(quarry.x, quarry.y, quarry.heading + side, room)
            yield plan(pose, within, x, y, up), 0.0
        if self.kind and crash_gain(self.chase, piece, quarry, within.most) > 0:
            path = plan(pose, within, quarry.x, quarry.y, up)
            flat_out = within._replace(least=within.most)
            yield path if up or within.veer else fitted(path, flat_out), RAMMING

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

    def _promise(self, path: Path, bound_for: tuple[float, float]) -> float:
        """How good a place is to end a move."""
        options, height = self.chase.options, self.piece.height + rise_of(path)
        x, y, heading = end_of(pose_of(self.piece), path)
        shoots = self.kind is not None or length_of(path) <= self.limits.most / 2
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

    def best_mode(self, offered: list[str]) -> str:
        """The mode that best fits the distance to go, of those with room to move."""
        assert self.kind is not None
        piece, options, (x, y) = self.piece, self.chase.options, self.bound_for()
        wanted = inf if self.haven else hypot(x - piece.x, y - piece.y)
        if not self.haven and abs(turn_to(piece.heading, bearing(piece.x, piece.y, x, y))) > 100:
            wanted /= 2  # It has to come about first.

        here, modes = pose_of(piece), {mode.name: mode for mode in self.kind.modes}

        def misfit(name: str) -> float:
            if (mode := modes.get(name)) is None:
                return 1e7
            within = limits(options, piece, mode)
            short = max(0.0, min(wanted, 1e4) - within.most, (within.least - wanted) / 4)
            cramped = within.least and not has_room(self.chase, piece, here, piece.height, within)
            return short + 1e5 * bool(cramped)

        return min(offered, key=misfit, default=STOPPED)
