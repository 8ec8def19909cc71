"""How the tactical bot steers: a fan of paths, scored by where they end and what they hit."""

from collections.abc import Iterator
from math import atan2, degrees, hypot, inf
from typing import Final

from msgspec import structs

from fullsteam.engine.geometry import DEGREE, Point, bearing, length, offset, relative, turn_to
from fullsteam.engine.paths import Path, Pose, end_of, length_of, pitch_after, pose_of, rise_of
from fullsteam.engine.steering import (
    LEFT,
    RIGHT,
    end_of_swing,
    fitted,
    onward,
    over_ground,
    pivot,
    plan,
    sloping,
    swing,
    tilted,
)
from fullsteam.engine.wording import capitalised
from fullsteam.rulesets.gempunks.bot import lookout, stakes
from fullsteam.rulesets.gempunks.model import table
from fullsteam.rulesets.gempunks.model.modes import medium_of
from fullsteam.rulesets.gempunks.model.options import Options
from fullsteam.rulesets.gempunks.model.people import is_beast
from fullsteam.rulesets.gempunks.model.shots import Battery
from fullsteam.rulesets.gempunks.model.sides import foes_of, wants
from fullsteam.rulesets.gempunks.model.stat_blocks import STOPPED
from fullsteam.rulesets.gempunks.model.state import Chase, Piece
from fullsteam.rulesets.gempunks.rules import facing, movement, shooting, vehicle_list
from fullsteam.rulesets.gempunks.rules.mounting_weapons import bears, in_cone
from fullsteam.rulesets.gempunks.rules.range_and_cover import reach

TURNS: Final = (15, -15, 40, -40, 75, -75, 120, -120, 180, -180)
WIDE: Final = 25.0  # A turn that makes for another course altogether.
PIVOTS: Final = (45, -45, 90, -90, 135, -135, 180)
# Scores are in full moves gained or lost.
ALONGSIDE: Final = 3.0
BROADSIDE: Final = 0.8
MOST_FOES: Final = 8  # That it bears in mind, besides any that an objective names.
LOWEST: Final = 60.0  # How near the ground a flier cares to go.


class Idea:
    """A path to think about, with what might be gained on it: its `hope`. Most are never taken, so
    one of the fan has no `path` until then, but only a `turn`."""

    def __init__(self, end: Pose, climb: float, run: float, turn: float = 0.0) -> None:
        self.x, self.y, self.heading = end
        self.climb = climb
        self.run = run
        self.turn = turn
        self.path: Path | None = None
        self.hope = 0.0
        self.promise = 0.0


class Gun:
    def __init__(self, options: Options, battery: Battery) -> None:
        self.battery = battery
        self.least: float = battery.weapon.least
        self.most = reach(options, battery.weapon)
        self.ranges = list(battery.weapon.ranges)
        self.all_round = battery.mount is None or battery.arc >= 360
        self.arc, self.facing = battery.arc, battery.facing


class Pilot:
    """One piece's plans. It runs for its `haven` if it has one, and otherwise hunts its `quarry`."""

    def __init__(self, chase: Chase, piece: Piece, quarry: Piece | None = None) -> None:
        self.chase = chase
        self.piece = piece
        self.options = options = chase.options
        self.limits = movement.limits_of(chase, piece)
        self.size = options.kinds[piece.type].size
        self.kind = options.vehicles.get(piece.type)
        modes = vehicle_list.modes_left(options, piece) if self.kind else []
        fastest = movement.limits_in(options, piece, modes[-1]) if modes else self.limits
        self.top_speed = max(1.0, fastest.most)
        self.guns: list[Gun] = []
        self.stand_off = 0.0
        attacks = () if self.kind else options.creatures[piece.type].attacks
        self.rams = any(attack.style == "ram" for attack in attacks)
        self.foes = _worth_minding(chase, piece)
        self.quarry = quarry or max(self.foes, key=self._appeal, default=None)
        self.boards = self.quarry is not None and stakes.can_force(options, piece, self.quarry)
        self.haven: Point | None = None
        if areas := table.havens(chase, piece):
            self.haven = (areas[0].west + areas[0].east) / 2, (areas[0].north + areas[0].south) / 2

    def _count_guns(self) -> None:
        """Only a move goes by them. One that has come to shoot need come no closer than first range."""
        self.guns = [Gun(self.options, each) for each in shooting.batteries(self.chase, self.piece)]
        ranges = [gun.ranges[0] for gun in self.guns if gun.ranges]
        self.stand_off = 0.0 if self.haven or self.boards else min(ranges, default=0.0)

    def _appeal(self, foe: Piece) -> float:
        piece = self.piece
        moves = hypot(foe.x - piece.x, foe.y - piece.y, foe.height - piece.height) / self.top_speed
        prize = wants(self.chase, piece.side, "capture", foe) and (
            any(figure.side == piece.side for figure in foe.crew)
            or stakes.can_force(self.options, piece, foe)
        )
        return stakes.stake(self.chase, foe) * (3 if prize else 1) / (1 + moves) ** 2

    def _bound_for(self) -> Point:
        """Where it wants to be in a turn's time."""
        if self.haven or not self.quarry:
            return self.haven or (self.chase.scenario.width / 2, self.chase.scenario.height / 2)
        quarry, limits = self.quarry, movement.limits_of(self.chase, self.quarry)
        flees = wants(self.chase, quarry.side, "escape", quarry)
        run = limits.most if flees else limits.nearest_to(quarry.speed)
        return offset(quarry.x, quarry.y, quarry.heading, 0.0 if limits.veer else run)

    def purpose(self) -> str:
        if self.haven or not self.quarry:
            return "run for safety" if self.haven else "keep to the open"
        if self.boards:
            return f"come alongside {self.quarry.name}, and board"
        return f"bring your weapons to bear on {self.quarry.name}"

    def best_path(self, whim: float) -> Path:
        """`whim`, from 0 to 1, varies the fan a little, so that no two games run alike."""
        return self._best_of(self._ideas(whim))

    def other_paths(self, whim: float) -> list[tuple[Path, str]]:
        """The best to each hand, the best that is slow, and the best at another enemy; in words."""
        ideas, most = self._ideas(whim), self.limits.most
        sorts = {
            "Bear away to the left": [idea for idea in ideas if idea.turn < -WIDE],
            "Bear away to the right": [idea for idea in ideas if idea.turn > WIDE],
            "Hang back": [idea for idea in ideas if length(idea.run, idea.climb) < 0.8 * most],
        }
        paths = [(self._best_of(sort), name) for name, sort in sorts.items() if sort]
        if not self.haven and (others := [foe for foe in self.foes if foe is not self.quarry]):
            pilot = Pilot(self.chase, self.piece, max(others, key=self._appeal))
            paths.append((pilot.best_path(whim), capitalised(pilot.purpose())))
        return paths

    def _ideas(self, whim: float) -> list[Idea]:
        self._count_guns()
        bound_for, stand_in = self._bound_for(), structs.replace(self.piece)
        ideas = self._fan(whim) + [self._idea(path, hope) for path, hope in self._gambits()]
        ideas += [self._idea(path) for path in self._gun_runs()]
        for idea in ideas:
            idea.promise = self._promise(idea, bound_for, stand_in)
        return ideas

    def _best_of(self, ideas: list[Idea]) -> Path:
        best: Path = ()
        top = -inf
        # Sweeping is the slow part, so stop once no path that is left could do better.
        while ideas and (idea := _take_best(ideas)).promise + idea.hope > top:
            path = self._path_of(idea)
            score = idea.promise + lookout.luck(self.chase, self.piece, path, self.top_speed)
            if score > top:
                best, top = path, score
        return best

    def _idea(self, path: Path, hope: float = 0.0) -> Idea:
        idea = Idea(end_of(pose_of(self.piece), path), rise_of(path), length_of(path))
        idea.path, idea.hope = path, hope
        return idea

    def _path_of(self, idea: Idea) -> Path:
        if idea.path is None:
            idea.path = sloping(swing(self.limits.radius, idea.turn, idea.run), idea.climb)
        return idea.path

    def _fan(self, whim: float) -> list[Idea]:
        """A turn and then a straight run, at three speeds."""
        level, climb = over_ground(self.limits, self._climb())
        pose, radius = pose_of(self.piece), level.radius
        middling = level.least + (level.most - level.least) * (0.3 + 0.2 * whim)
        turns = [turn for turn in TURNS if (RIGHT if turn > 0 else LEFT) in level.ways]
        ideas = []
        for run in dict.fromkeys((level.most, middling, level.least)):
            ideas.append(self._idea(sloping(onward(level, run), climb)))
            if not run or level.veer:
                continue
            for usual in turns:
                if abs(usual) * DEGREE * radius < run * 1.5 + 1:
                    turn = usual * (0.8 + 0.4 * whim)
                    ideas.append(Idea(end_of_swing(pose, radius, turn, run), climb, run, turn))
        if facing.can_fend_off(self.piece, self.limits):
            ideas += [self._idea(pivot(self.limits, turn)) for turn in PIVOTS]
        return ideas

    def _gun_runs(self) -> Iterator[Path]:
        """For a flier with a weapon fixed ahead: paths that end with its nose on an enemy."""
        piece, limits = self.piece, self.limits
        if not limits.climb or limits.veer or all(gun.arc or gun.facing for gun in self.guns):
            return
        nose_up = limits.climb if limits.headroom == inf else 0.0
        for foe in self.foes:
            for run in (limits.least, limits.most):
                held = limits.between(run, run)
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
        if self.kind is None and is_beast(options, options.creatures[piece.type]):
            room = (self.size + options.kinds[quarry.type].size + options.contact) / 2
            x, y = offset(quarry.x, quarry.y, bearing(quarry.x, quarry.y, piece.x, piece.y), room)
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
        if self.kind and medium_of(self.kind, piece) == "submarine":
            return max(wanted - self.size - 2, -self.chase.scenario.depth / 2) - piece.height
        if self.kind and not self.boards:
            kind = self.options.vehicles.get(quarry.type)
            if kind and any(part.effect == "lift" for part in kind.components):
                wanted = max(LOWEST, wanted - 15)
            else:
                wanted = max(LOWEST, wanted + self.options.kinds[quarry.type].size + 5)
        return max(0.0, wanted) - piece.height

    def _promise(self, idea: Idea, bound_for: Point, stand_in: Piece) -> float:
        """How good a place is to end a move."""
        x, y, height = idea.x, idea.y, self.piece.height + idea.climb
        away = length(bound_for[0] - x, bound_for[1] - y)
        ahead = relative(x, y, idea.heading, bound_for[0], bound_for[1])[0]
        far = max(0.0, away - self.stand_off) / self.top_speed
        on_course = ahead / away if away else 1.0
        score = -far * (2.0 if self.haven else 1.0) + (0.4 if far else 0.1) * on_course
        if self.quarry and self.boards:
            apart = self._apart(x, y, height, self.quarry)
            score += ALONGSIDE if 0 <= apart < self.options.contact else 0.0
        if (
            self.kind is None
            and length(idea.run, idea.climb) > self.limits.most / 2
            and not self.rams
        ):
            return score  # One who runs cannot shoot.
        aims = 0.0
        for gun in self.guns:
            aims += self._best_aim(gun, idea, height, stand_in)
        return score + BROADSIDE * aims * (0.25 if self.haven else 1.0 if self.kind else 3.0)

    def _apart(self, x: float, y: float, height: float, foe: Piece) -> float:
        centres = length(length(foe.x - x, foe.y - y), foe.height - height)
        return centres - (self.options.kinds[foe.type].size + self.size) / 2

    def _best_aim(self, gun: Gun, idea: Idea, height: float, stand_in: Piece) -> float:
        best = 0.0
        for foe in self.foes:
            apart = self._apart(idea.x, idea.y, height, foe)
            if gun.least <= max(0.0, apart) <= gun.most:
                aim = 1.0 if foe is self.quarry else 0.5
                for limit in gun.ranges:
                    aim *= 0.6 if apart > limit else 1.0
                if aim > best and (gun.all_round or self._bears(gun, idea, height, stand_in, foe)):
                    best = aim
        return best

    def _bears(self, gun: Gun, idea: Idea, height: float, stand_in: Piece, foe: Piece) -> bool:
        stand_in.x, stand_in.y, stand_in.heading = idea.x, idea.y, idea.heading
        if gun.arc:
            return in_cone(self.options, stand_in, gun.facing, gun.arc, foe)
        stand_in.height, stand_in.pitch = height, pitch_after(self.piece.pitch, self._path_of(idea))
        return bears(self.options, stand_in, gun.battery, foe)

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


def _worth_minding(chase: Chase, piece: Piece) -> list[Piece]:
    foes = foes_of(chase, piece)
    if len(foes) <= MOST_FOES:
        return foes
    x, y, named = piece.x, piece.y, {each.unit for each in chase.scenario.objectives}
    gaps = [length(foe.x - x, foe.y - y) for foe in foes]
    furthest = sorted(gaps)[MOST_FOES - 1]
    return [foe for n, foe in enumerate(foes) if gaps[n] <= furthest or foe.id in named]


def _take_best(ideas: list[Idea]) -> Idea:
    best = 0
    for index, idea in enumerate(ideas):
        if idea.promise + idea.hope > ideas[best].promise + ideas[best].hope:
            best = index
    return ideas.pop(best)
