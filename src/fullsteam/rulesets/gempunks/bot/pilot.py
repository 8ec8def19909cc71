"""How the tactical bot steers: a fan of paths, scored by where they end and what they hit."""

from collections.abc import Iterator
from math import atan2, cos, degrees, hypot, inf, radians
from typing import Final

from fullsteam.engine.geometry import Point, bearing, offset, turn_to
from fullsteam.engine.paths import Path, length_of, pose_of
from fullsteam.engine.steering import (
    LEFT,
    RIGHT,
    fitted,
    onward,
    over_ground,
    pivot,
    plan,
    sloping,
    swing,
    tilted,
)
from fullsteam.rulesets.gempunks.bot import lookout, stakes
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import facing, movement, shooting, vehicle_list
from fullsteam.rulesets.gempunks.rules.mounting_weapons import bears
from fullsteam.rulesets.gempunks.rules.range_and_cover import reach

TURNS: Final = (15, -15, 40, -40, 75, -75, 120, -120, 180, -180)
PIVOTS: Final = (45, -45, 90, -90, 135, -135, 180)
# Scores are in full moves gained or lost.
ALONGSIDE: Final = 3.0
BROADSIDE: Final = 0.8
LOWEST: Final = 60.0  # How near the ground a flier cares to go.


class Pilot:
    """One piece's plans. It runs for its `haven` if it has one, and otherwise hunts its `quarry`."""

    def __init__(self, chase: Chase, piece: Piece) -> None:
        self.chase = chase
        self.piece = piece
        self.options = options = chase.options
        self.limits = movement.limits_of(chase, piece)
        self.size = options.kinds[piece.type].size
        self.kind = options.vehicles.get(piece.type)
        modes = vehicle_list.modes_left(options, piece) if self.kind else []
        fastest = movement.limits_in(options, piece, modes[-1]) if modes else self.limits
        self.top_speed = max(1.0, fastest.most)
        self.guns = shooting.batteries(options, piece)
        self.foes = chase.foes_of(piece)
        self.quarry = max(self.foes, key=self._appeal, default=None)
        self.boards = self.quarry is not None and stakes.can_force(options, piece, self.quarry)
        self.haven: Point | None = None
        if areas := table.havens(chase, piece):
            self.haven = (areas[0].west + areas[0].east) / 2, (areas[0].north + areas[0].south) / 2
        # One that has come to shoot need come no closer than its guns' first range.
        ranges = [gun.weapon.ranges[0] for gun in self.guns if gun.weapon.ranges]
        self.stand_off = 0.0 if self.haven or self.boards else min(ranges, default=0.0)

    def _appeal(self, foe: Piece) -> float:
        piece = self.piece
        moves = hypot(foe.x - piece.x, foe.y - piece.y, foe.height - piece.height) / self.top_speed
        boarded = any(figure.side == piece.side for figure in foe.crew)
        takeable = boarded or stakes.can_force(self.options, piece, foe)
        prize = takeable and self.chase.wants(piece.side, "capture", foe)
        return stakes.stake(self.chase, foe) * (3 if prize else 1) / (1 + moves) ** 2

    def _bound_for(self) -> Point:
        """Where it wants to be in a turn's time."""
        if self.haven or not self.quarry:
            return self.haven or (self.chase.scenario.width / 2, self.chase.scenario.height / 2)
        quarry, limits = self.quarry, movement.limits_of(self.chase, self.quarry)
        flees = self.chase.wants(quarry.side, "escape", quarry)
        run = limits.most if flees else limits.nearest_to(quarry.speed)
        return offset(quarry.x, quarry.y, quarry.heading, 0.0 if limits.veer else run)

    def best_path(self, whim: float) -> Path:
        """`whim`, from 0 to 1, varies the fan a little, so that no two games run alike."""
        bound_for = self._bound_for()
        ideas = [*[(path, 0.0) for path in self._fan(whim)], *self._gambits()]
        ideas += [(path, 0.0) for path in self._gun_runs()]
        rated = [(self._promise(path, bound_for), hope, path) for path, hope in ideas]
        best: Path = ()
        top = -inf
        # Sweeping is the slow part, so stop once no path that is left could do better.
        for promise, hope, path in sorted(rated, key=lambda each: -each[0] - each[1]):
            if promise + hope <= top:
                break
            score = promise + lookout.luck(self.chase, self.piece, path, self.top_speed)
            if score > top:
                best, top = path, score
        return best

    def _fan(self, whim: float) -> Iterator[Path]:
        """A turn and then a straight run, at three speeds."""
        level, climb = over_ground(self.limits, self._climb())
        middling = level.least + (level.most - level.least) * (0.3 + 0.2 * whim)
        for run in dict.fromkeys((level.most, middling, level.least)):
            yield sloping(onward(level, run), climb)
            if not run or level.veer:
                continue
            for turn in TURNS:
                fits = radians(abs(turn)) * level.radius < run * 1.5 + 1
                if fits and (RIGHT if turn > 0 else LEFT) in level.ways:
                    yield sloping(swing(level.radius, turn * (0.8 + 0.4 * whim), run), climb)
        if facing.can_fend_off(self.piece, self.limits):
            yield from (pivot(self.limits, turn) for turn in PIVOTS)

    def _gun_runs(self) -> Iterator[Path]:
        """For a flier with a weapon fixed ahead: paths that end with its nose on an enemy."""
        piece, limits = self.piece, self.limits
        if not limits.climb or limits.veer or all(gun.arc or gun.facing for gun in self.guns):
            return
        nose_up = limits.climb if limits.headroom == inf else 0.0
        for foe in self.foes:
            for run in (limits.least, limits.most):
                held = limits._replace(least=run, most=run)
                path = plan(pose_of(piece), held, foe.x, foe.y, self._climb())
                there = table.moved(piece, path)
                up = table.middle(self.options, foe) - table.middle(self.options, there)
                pitch = degrees(atan2(up, hypot(foe.x - there.x, foe.y - there.y)))
                yield tilted(path, max(-limits.climb, min(pitch, nose_up)))

    def _gambits(self) -> Iterator[tuple[Path, float]]:
        """Paths with a purpose, each with what it might gain from something met on the way."""
        piece, quarry, limits, options = self.piece, self.quarry, self.limits, self.options
        pose = pose_of(piece)
        if limits.rise and limits.headroom:
            yield plan(pose, limits, *offset(*pose, limits.most), limits.rise), -1.0
        if self.haven:
            yield plan(pose, limits, *self.haven), lookout.WRECKED
        if self.haven or not quarry or table.gap(options, piece, quarry) > limits.most + 10:
            return
        up = quarry.height - piece.height
        if self.boards:
            room = (self.size + options.kinds[quarry.type].size + options.contact) / 2
            for side in (90, 180, 270):
                x, y = offset(quarry.x, quarry.y, quarry.heading + side, room)
                yield plan(pose, limits, x, y, up), 0.0
        if self.kind and stakes.crash_gain(self.chase, piece, quarry, limits.most) > 0:
            path = plan(pose, limits, quarry.x, quarry.y, up)
            flat_out = path if up or limits.veer else fitted(path, limits.most, limits.most)
            yield flat_out, lookout.RAMMING

    def _climb(self) -> float:
        """Level with a ship to be boarded; otherwise below one whose weak spot is underneath."""
        piece, quarry = self.piece, self.quarry
        if not self.limits.rise or self.haven or not quarry:
            return 0.0
        wanted = quarry.height
        if self.kind and piece.medium(self.kind) == "submarine":
            return max(wanted - self.size - 2, -self.chase.scenario.depth / 2) - piece.height
        if self.kind and not self.boards:
            kind = self.options.vehicles.get(quarry.type)
            if kind and any(part.effect == "lift" for part in kind.components):
                wanted = max(LOWEST, wanted - 15)
            else:
                wanted = max(LOWEST, wanted + self.options.kinds[quarry.type].size + 5)
        return max(0.0, wanted) - piece.height

    def _promise(self, path: Path, bound_for: Point) -> float:
        """How good a place is to end a move."""
        options, there = self.options, table.moved(self.piece, path)
        x, y, heading, height = there.x, there.y, there.heading, there.height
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
                if not gun.weapon.least <= max(0.0, apart) <= reach(options, gun.weapon):
                    continue
                if not gun.mount or bears(options, there, gun, foe):
                    aim = 0.6 ** len([limit for limit in gun.weapon.ranges if apart > limit])
                    aims[index] = max(aims[index], aim if foe is self.quarry else aim / 2)
        if self.kind is None and length_of(path) > self.limits.most / 2:
            return score  # One who runs cannot shoot.
        keenness = 1 if self.kind else 3
        return score + BROADSIDE * sum(aims) * (0.25 if self.haven else keenness)

    def best_mode(self, offered: list[str]) -> str:
        """The mode that best fits the distance to go, of those with room to move."""
        chase, piece, here = self.chase, self.piece, pose_of(self.piece)
        x, y = self._bound_for()
        wanted = inf if self.haven else hypot(x - piece.x, y - piece.y)
        if not self.haven and abs(turn_to(piece.heading, bearing(piece.x, piece.y, x, y))) > 100:
            wanted /= 2  # It has to come about first.
        modes = {mode.name: mode for mode in self.options.vehicles[piece.type].modes}

        def misfit(name: str) -> float:
            if name == STOPPED:
                return 1e7
            limits = movement.limits_in(self.options, piece, modes[name])
            short = max(0.0, min(wanted, 1e4) - limits.most, (limits.least - wanted) / 4)
            room = not limits.least or lookout.has_room(chase, piece, here, piece.height, limits)
            return short if room else short + 1e5

        return min(offered, key=misfit, default=STOPPED)
