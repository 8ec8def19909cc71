"""How the tactical bot sets a dial: score where each manoeuvre ends, and take the best."""

from typing import Final

from fullsteam.engine.geometry import length
from fullsteam.engine.terrain import room_at
from fullsteam.rulesets.pulp.bot.radar import ANY_AIM, Blip, Radar, melee_gain, spoils
from fullsteam.rulesets.pulp.model.flights import Flight, Manoeuvre
from fullsteam.rulesets.pulp.model.state import Model, Sky

WATCHED: Final = 6  # The nearest enemies; the rest are too far off to matter this turn.
SHOT: Final = 0.12  # Of the target's worth, for each die brought to bear.
CONTACT: Final = 0.5  # How often a hoped-for contact comes about.
BOMB_RUN: Final = 6.0
CLOSING: Final = 0.05  # For each inch nearer the quarry.
FACING: Final = 0.5
WHIM: Final = 0.15  # Given to one manoeuvre at random, so that it cannot be read like a book.
STATION: Final = 12.0  # With nothing to hunt, watch its post from this far off.
DOOMED: Final = 1000.0


class Pilot:
    def __init__(self, radar: Radar, unit: str) -> None:
        own = radar.blip(unit)
        model, enemies, flight = own.model, radar.enemies(own), own.profile.flight
        assert flight
        small_bomb = model.small_bombs > 0
        self.own = own
        self.flight: Flight = flight
        self.doubt = 1.0  # That the enemy will be where the radar has them.
        self.width = radar.width
        self.height = radar.height
        self.bomb_reach: float = radar.options.small_bomb_reach if small_bomb else 0.0
        self.large_bomb = model.large_bombs > 0
        self.crewed = len(model.crew) > 0
        self.sapper = model.satchels > 0
        self.bomber = self.sapper or self.large_bomb or small_bomb
        nearest = enemies.neighbours.nearest(own.x, own.y, WATCHED)
        self.foes = [foe for foe in nearest if self._may_meet(foe)]
        self.quarry = self._choose(enemies.prizes + nearest if enemies.crowd else enemies.prizes)
        ward = _ward(radar.sky, own) if own.large or self.quarry is None else None
        self.post_x: float = ward.x if ward else self.width / 2
        self.post_y: float = ward.y if ward else self.height / 2

    def best(self, whim: int) -> Manoeuvre:
        own = self.own
        if own.large:  # It moves so little that a whim would outweigh its reasons.
            whim = -1
        best, top = self.flight.cruise, -10 * DOOMED
        for index, move in enumerate(self.flight.manoeuvres):
            x, y, ahead_x, ahead_y = after(own.start_x, own.start_y, own.ahead_x, own.ahead_y, move)
            score = self.score(x, y, ahead_x, ahead_y, move.run) + (WHIM if index == whim else 0.0)
            if score > top:
                score -= self.peril(x, y, ahead_x, ahead_y)
            if score > top + 1e-9:
                best, top = move, score
        return best

    def best_score(self, x: float, y: float, ahead_x: float, ahead_y: float) -> float:
        """Of any manoeuvre from a pose."""
        top = -DOOMED
        for move in self.flight.manoeuvres:
            next_x, next_y, next_ahead_x, next_ahead_y = after(x, y, ahead_x, ahead_y, move)
            if room_at(next_x, next_y, self.width, self.height) >= 0:
                top = max(top, self.score(next_x, next_y, next_ahead_x, next_ahead_y, move.run))
        return top

    def marks(self, move: Manoeuvre) -> list[Blip]:
        """The enemies that should be in our sights after a manoeuvre."""
        return [foe for foe in self.foes if foe.profile.shootable and self._in_sights(move, foe)]

    def threats(self, move: Manoeuvre) -> list[Blip]:
        """And those in whose sights we should be."""
        return [foe for foe in self.foes if self._in_sights(move, foe, theirs=True)]

    def _in_sights(self, move: Manoeuvre, foe: Blip, theirs: bool = False) -> bool:
        own = self.own
        x, y, ahead_x, ahead_y = after(own.start_x, own.start_y, own.ahead_x, own.ahead_y, move)
        dx, dy, gap = foe.x - x, foe.y - y, foe.gap_from(x, y) - own.radius
        if theirs:
            return foe.bears(gap, -(dx * foe.ahead_x + dy * foe.ahead_y), length(dx, dy))
        return own.bears(gap, dx * ahead_x + dy * ahead_y, length(dx, dy))

    def _may_meet(self, foe: Blip) -> bool:
        """Whether any manoeuvre could bring either within reach of the other."""
        own = self.own
        reach = max(max(own.reach, foe.reach), max(own.grasp, foe.grasp) + 1)
        return foe.gap_from(own.start_x, own.start_y) <= self.flight.longest + own.radius + reach

    def _choose(self, foes: list[Blip]) -> Blip | None:
        quarry, top = None, 0.0
        for foe in foes:
            if (appeal := self._appeal(foe)) > top:
                quarry, top = foe, appeal
        return quarry

    def _appeal(self, foe: Blip) -> float:
        own = self.own
        prize = SHOT * own.punch * foe.gun_worth if foe.profile.shootable else 0.0
        if foe.profile.boardable:
            prize = max(prize, self._gain(foe))
        if self.bomber and foe.large:
            prize = max(prize, foe.wreck_worth)
        return (max(prize, 0.0) + 0.01) / (8 + max(0.0, foe.gap_from(own.x, own.y)))

    def _gain(self, foe: Blip) -> float:
        """What a hoped-for melee should bring."""
        own, prize = self.own, spoils(foe.worth, foe.large, self.crewed)
        return CONTACT * melee_gain(own.dice, own.worth, foe.dice, prize)

    def score(self, x: float, y: float, ahead_x: float, ahead_y: float, run: float) -> float:
        own = self.own
        chance = danger = 0.0
        for foe in self.foes:
            dx, dy = foe.x - x, foe.y - y
            apart = length(dx, dy) + 1e-9
            gap = (foe.gap_from(x, y) if foe.half_spine else apart - foe.radius) - own.radius
            ahead = dx * ahead_x + dy * ahead_y
            if own.bears(gap, ahead, apart) and foe.profile.shootable:
                aim = ahead / apart
                # The enemy may not fly straight, so prefer the middle of the arc and of the range.
                central = (aim * aim if own.least_aim > ANY_AIM else 1.0) * (
                    1 - 0.3 * gap / (own.reach + 1)
                )
                sure = 1 - self.doubt + self.doubt * central
                chance = max(chance, SHOT * own.punch * foe.gun_worth * sure)
            if foe.bears(gap, -(dx * foe.ahead_x + dy * foe.ahead_y), apart):
                danger += foe.menace * own.gun_worth
            if gap <= max(own.grasp, foe.grasp) + 1 and foe.profile.boardable:
                gain = self._gain(foe)
                if gain > 0 and gap <= own.grasp + 1:
                    chance = max(chance, gain * (1.0 if gap <= own.grasp else 0.5))
                elif gain < 0 and gap <= foe.grasp + 1:
                    danger -= CONTACT * gain
        return chance - danger + self._approach(x, y, ahead_x, ahead_y, run)

    def _approach(self, x: float, y: float, ahead_x: float, ahead_y: float, run: float) -> float:
        own, quarry = self.own, self.quarry
        if quarry is None or own.large:  # A carrier is too precious to go hunting.
            dx, dy = self.post_x - x - ahead_x * STATION, self.post_y - y - ahead_y * STATION
            return -0.1 * CLOSING * length(dx, dy)
        dx, dy = quarry.x - x, quarry.y - y
        gap = quarry.gap_from(x, y) - own.radius
        score = FACING * (dx * ahead_x + dy * ahead_y) / (length(dx, dy) + 1e-9)
        if not (self.bomber and quarry.large):
            return score - CLOSING * max(gap, 0.5 * own.reach)
        if self.sapper:
            lined_up = gap <= 0
        else:
            reach = run + quarry.radius if self.large_bomb else own.radius + self.bomb_reach
            lined_up = _runs_into(quarry, x, y, ahead_x, ahead_y, reach)
        return 2 * score - 4 * CLOSING * max(gap, 0.0) + (BOMB_RUN if lined_up else 0.0)

    def peril(self, x: float, y: float, ahead_x: float, ahead_y: float) -> float:
        """The cost of leaving the table now, or of being unable to help it soon."""
        for turns in range(3):
            if not self._stays_on(x, y, ahead_x, ahead_y, turns):
                return DOOMED / (1 + turns)
        return 0.0

    def _stays_on(self, x: float, y: float, ahead_x: float, ahead_y: float, turns: int) -> bool:
        room = room_at(x, y, self.width, self.height)
        if room < 0 or room >= turns * self.flight.longest:
            return room >= 0
        for move in self.flight.manoeuvres:
            next_x, next_y, next_ahead_x, next_ahead_y = after(x, y, ahead_x, ahead_y, move)
            if self._stays_on(next_x, next_y, next_ahead_x, next_ahead_y, turns - 1):
                return True
        return False


def _ward(sky: Sky, own: Blip) -> Model | None:
    """Another unit that this one's side scores for protecting."""
    for objective in sky.scenario.objectives:
        model = sky.units[objective.unit]
        guarded = objective.goal == "protect" and objective.side == own.side
        if guarded and not model.gone and model is not own.model:
            return model
    return None


def after(
    x: float, y: float, ahead_x: float, ahead_y: float, move: Manoeuvre
) -> tuple[float, float, float, float]:
    return (
        x + move.forward * ahead_x - move.right * ahead_y,
        y + move.forward * ahead_y + move.right * ahead_x,
        ahead_x * move.cos - ahead_y * move.sin,
        ahead_y * move.cos + ahead_x * move.sin,
    )


def _runs_into(
    blip: Blip, x: float, y: float, ahead_x: float, ahead_y: float, reach: float
) -> bool:
    for part in (0.3, 0.65, 1.0):
        if blip.gap_from(x + ahead_x * reach * part, y + ahead_y * reach * part) <= 0:
            return True
    return False
