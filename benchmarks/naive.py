"""Players who give no thought to where they go, and are otherwise the tactical bot."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import Any

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.geometry import bearing, offset, turn_to
from fullsteam.engine.prompts import Answer, Dial, Order, Prompt, Route
from fullsteam.engine.state import Unit
from fullsteam.files.scenarios import Game


class Naive(Bot[Any]):
    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        if isinstance(prompt.input, Dial | Route):
            return self.steer(prompt, self.view.units[prompt.unit])
        return self.rules.bot("tactical")(self.rules, self.view).order(prompt, pending, draws)

    def steer(self, prompt: Prompt, unit: Unit) -> Answer:
        raise NotImplementedError


class NeverSteers(Naive):
    """The slowest straight on a dial, which stays on the table longest; otherwise, full ahead."""

    def steer(self, prompt: Prompt, unit: Unit) -> Answer:
        if isinstance(prompt.input, Dial):
            return min(each.value for each in prompt.input.options if each.value.endswith("F"))
        ahead = offset(unit.x, unit.y, unit.heading, prompt.input.most)
        return self.rules.route(self.view, prompt, *ahead, 0.0)


class PointsAtTheNearest(Naive):
    def steer(self, prompt: Prompt, unit: Unit) -> Answer:
        here, foes = (unit.x, unit.y), [u for u in self.view.in_play() if u.side != unit.side]
        foe = min(foes, key=lambda foe: dist(here, (foe.x, foe.y)), default=None)
        if foe is None:
            return NeverSteers.steer(self, prompt, unit)
        if not isinstance(prompt.input, Dial):
            return self.rules.route(self.view, prompt, foe.x, foe.y, 0.0)

        def off_the_nose(move: Any) -> float:
            x, y, heading = move.end((unit.x, unit.y, unit.heading))
            on_table = 0 <= x <= self.view.scenario.width and 0 <= y <= self.view.scenario.height
            return abs(turn_to(heading, bearing(x, y, foe.x, foe.y))) if on_table else 999.0

        return min(self.view.options.flights[unit.type].manoeuvres, key=off_the_nose).code


NAIVE = {"never-steers": NeverSteers, "points-at-the-nearest": PointsAtTheNearest}


def with_naive_bots(game: Game) -> Game:
    return replace(game, rules=replace(game.rules, bots={**game.rules.bots, **NAIVE}))
