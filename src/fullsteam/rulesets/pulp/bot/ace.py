"""The ace: it works out where the enemy will fly, and plans two turns ahead for the whole flight."""

from collections.abc import Sequence
from typing import Any, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.copies import copy_of
from fullsteam.engine.prompts import Answer, Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.rulesets.pulp.bot.pilot import DOOMED, Pilot, after
from fullsteam.rulesets.pulp.bot.radar import Radar
from fullsteam.rulesets.pulp.bot.tactical import WOUND_WORTH, Tactical
from fullsteam.rulesets.pulp.model.flights import Manoeuvre
from fullsteam.rulesets.pulp.model.state import Sky
from fullsteam.rulesets.pulp.orders import dials

MOST_UNITS: Final = 120  # In a fuller sky it has no time to think, and flies as the tactical bot.
MENACE: Final = 0.05  # Of our own worth, for each die of an enemy that has nobody else to fire at.
SHARED: Final = 0.3  # What is left of that, once one of ours is to be in its sights anyway.
DOUBT: Final = 0.2
NEXT_TURN: Final = 0.15  # The weight of what could follow, which is far less sure.
STRAIGHT_ON: Final = 0.1  # The weight of the guess that the enemy will not steer at all.
WHIM: Final = 0.05


class Forecast:
    """One turn, if everybody flies as the tactical bot would."""

    def __init__(self, sky: Sky) -> None:
        self.sky = sky
        self.moves: dict[str, Manoeuvre] = {}
        radar = Radar(sky)
        for prompt in dials.prompts(sky):
            self.moves[prompt.unit] = Pilot(radar, prompt.unit).best(-1)

    def sky_after(self) -> Sky:
        sky = copy_of(self.sky)
        for unit, move in self.moves.items():
            model = sky.units[unit]
            model.x, model.y, model.heading = move.end((model.x, model.y, model.heading))
            model.speed, model.host = move.run, None
        return sky

    def radar(self, side: str, steering: bool = True) -> Radar:
        """With the enemies of a side where they will be, and all that is known of their hurts."""
        radar = Radar(self.sky)
        for model in self.sky.in_play():
            blip = radar.blip(model.id)
            blip.menace = MENACE * blip.punch
            if not blip.large:
                blip.gun_worth *= 1 + WOUND_WORTH * (model.wounds + sum(model.crew))
            if steering and model.side != side and (move := self.moves.get(model.id)):
                x, y, blip.ahead_x, blip.ahead_y = after(
                    blip.start_x, blip.start_y, blip.ahead_x, blip.ahead_y, move
                )
                blip.x, blip.y = x, y
        return radar


class Plan:
    """One side's dials. Each is set in the knowledge of those before it."""

    def __init__(self, now: Forecast, later: Forecast, side: str) -> None:
        self.likely = now.radar(side)
        self.straight = now.radar(side, steering=False)
        self.later = later.radar(side)

    def dial(self, unit: str, whim: float) -> Manoeuvre:
        likely, straight = _pilot(self.likely, unit), _pilot(self.straight, unit)
        later, own = _pilot(self.later, unit), likely.own
        moves = likely.flight.manoeuvres
        best, top, fancied = likely.flight.cruise, -10 * DOOMED, int(whim * len(moves))
        for index, move in enumerate(moves):
            x, y, ahead_x, ahead_y = after(own.start_x, own.start_y, own.ahead_x, own.ahead_y, move)
            score = (1 - STRAIGHT_ON) * likely.score(x, y, ahead_x, ahead_y, move.run)
            score += STRAIGHT_ON * straight.score(x, y, ahead_x, ahead_y, move.run)
            score += NEXT_TURN * later.best_score(x, y, ahead_x, ahead_y)
            score -= likely.peril(x, y, ahead_x, ahead_y)
            if index == fancied and not own.large:
                score += WHIM
            if score > top + 1e-9:
                best, top = move, score
        for foe in likely.threats(best):
            foe.menace = SHARED * MENACE * foe.punch
        return best


def _pilot(radar: Radar, unit: str) -> Pilot:
    pilot = Pilot(radar, unit)
    pilot.doubt = DOUBT
    return pilot


class Ace(Tactical):
    def __init__(self, rules: Referee[Any], view: Sky) -> None:
        super().__init__(rules, view)
        self._forecasts: list[Forecast] = []
        self._plan: Plan | None = None

    def borrow(self, other: Bot[Any]) -> None:
        assert isinstance(other, Ace)
        super().borrow(other)
        self._forecasts = other._forecasts

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        if prompt.kind != "dial" or len(self.view.units) > MOST_UNITS:
            return super().order(prompt, pending, draws)
        if not self._forecasts:
            now = Forecast(self.view)
            self._forecasts += [now, Forecast(now.sky_after())]
        if self._plan is None:
            side = self.view.units[prompt.unit].side
            self._plan = Plan(self._forecasts[0], self._forecasts[1], side)
        return self._plan.dial(prompt.unit, draws.fraction()).code

    def pilot_for(self, unit: str) -> Pilot:
        return _pilot(self._plan.likely, unit) if self._plan else super().pilot_for(unit)
