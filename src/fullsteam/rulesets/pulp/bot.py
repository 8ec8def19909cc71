"""The tactical bot: it closes, aims, bombs, boards, plays for the objective and stays on the table."""

from collections.abc import Sequence
from typing import Any, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Answer, Choice, Order, Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.rulesets.pulp.aiming import LARGE_BOMB, SATCHEL, SMALL_BOMB
from fullsteam.rulesets.pulp.bases import Base, base_of, large_objects, riders
from fullsteam.rulesets.pulp.boarding import HOLD, defence
from fullsteam.rulesets.pulp.bombs import first_in_path
from fullsteam.rulesets.pulp.melee import pool
from fullsteam.rulesets.pulp.options import BOMB
from fullsteam.rulesets.pulp.pilot import SHOT, Pilot
from fullsteam.rulesets.pulp.radar import Blip, Radar, gun_in_use, melee_gain, punch
from fullsteam.rulesets.pulp.state import Model, Sky

EXPLOSIVE: Final = 100.0  # A bomb on target beats any gun.
CHARGE: Final = 0.2  # Of a large object's worth, for a charge that may never go off.
CHARGE_DAMAGE: Final = 3.5
WOUND_WORTH: Final = 0.4
SHARED: Final = 0.85  # A target is worth a little less for each friend already firing at it.
GOLDEN: Final = 0.6180339887  # Steps of this size round a circle never bunch.


class Tactical(Bot[Sky]):
    def __init__(self, rules: AnyRuleSet, view: Sky) -> None:
        super().__init__(rules, view)
        self._reading: Radar | None = None
        self._whim = -1.0
        self._prizes: dict[str, float] = {}

    def borrow(self, other: Bot[Any]) -> None:
        assert isinstance(other, Tactical)
        self._reading = other._radar

    @property
    def _radar(self) -> Radar:
        if self._reading is None:
            self._reading = Radar(self.view)
        return self._reading

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        kind = prompt.kind
        if kind == "dial":
            return self._dial(self._radar.blip(prompt.unit), draws)
        model, choice = self.view.units[prompt.unit], prompt.input
        assert isinstance(choice, Choice)
        return self._fire(model, choice) if kind == "fire" else self._melee(model, choice)

    def _dial(self, own: Blip, draws: Draws) -> str:
        flight = own.traits.flight
        assert flight
        # One draw serves the whole flight: hashing costs as much as choosing a manoeuvre.
        self._whim = draws.fraction() if self._whim < 0 else (self._whim + GOLDEN) % 1
        return Pilot(self._radar, own, flight).best(int(self._whim * len(flight.manoeuvres))).code

    def _melee(self, model: Model, choice: Choice) -> str:
        best, top = HOLD, 0.0
        for option in choice.options:
            if option.target and (gain := self._gain(model, self.view.units[option.target])) > top:
                best, top = option.value, gain
        return best

    def _gain(self, model: Model, foe: Model) -> float:
        """What a melee should bring, less what the model could do instead."""
        radar = self._radar
        ours, theirs = pool(radar.options, model), defence(self.view, foe)
        gain = melee_gain(ours, radar.worth(model), theirs, radar.worth(foe))
        if model.satchels and radar.traits[foe.type].large:
            return gain - CHARGE * radar.wreck_worth(foe)
        return gain - SHOT * punch(model, gun_in_use(model, radar.traits[model.type]))

    def _fire(self, model: Model, choice: Choice) -> str:
        best, target, top = HOLD, "", 0.0
        traits, gun, dice = self._radar.traits[model.type], "", 0.0
        for option in choice.options:
            pick = option.value
            if pick == HOLD:
                continue
            weapon, _, at = pick.partition(":")
            if weapon in (LARGE_BOMB, SMALL_BOMB, SATCHEL):
                score = self._blast(model, weapon, at)
            else:
                if weapon != gun:  # Each gun's targets come together.
                    gun, dice = (
                        weapon,
                        punch(model, traits.gun(weapon, main=weapon != model.sidearm)),
                    )
                score = dice * self._prize(at)
            if score > top:
                best, target, top = pick, option.target or "", score
        if target:
            self._prizes[target] = SHARED * self._prize(target)
        return best

    def _prize(self, target: str) -> float:
        """What a die of gunfire at a target is worth."""
        prize = self._prizes.get(target)
        if prize is None:
            foe, radar = self.view.units[target], self._radar
            hurts = 0 if radar.traits[foe.type].large else foe.wounds + sum(foe.crew)
            prize = self._prizes[target] = radar.gun_worth(foe) * (1 + WOUND_WORTH * hurts)
        return prize

    def _blast(self, model: Model, bomb: str, at: str) -> float:
        if bomb == LARGE_BOMB:
            return EXPLOSIVE + int(at) if self._would_strike(model, int(at)) else 0.0
        foe = self.view.units[at]
        if bomb == SATCHEL and self._about_to_blow(foe):
            return 0.0
        return EXPLOSIVE + self._radar.wreck_worth(foe)

    def _about_to_blow(self, target: Model) -> bool:
        """Whether the charges already set are likely to wreck it, and all who land on it now."""
        sky = self.view
        kind = sky.options.kinds[target.type]
        charges = [rider for rider in riders(sky, target) if rider.errand == "setting"]
        each = CHARGE_DAMAGE * (2 if kind.zeppelin else 1)
        return bool(charges) and target.damage + each * len(charges) >= (kind.destroyed_at or 0) - 2

    def _would_strike(self, model: Model, turns: int) -> bool:
        """Whether a large bomb would meet an enemy first, if all keep their course and speed."""
        sky = self.view
        bomb = Base(model, sky.options.traits[BOMB])
        for turn in range(1, turns + 1):
            objects = [
                base_of(sky, each.model, (*each.ahead(turn * each.model.speed), each.heading))
                for each in large_objects(sky)
            ]
            if met := first_in_path(bomb, model.speed, objects):
                return met[1].side != model.side
            bomb.x, bomb.y = bomb.ahead(model.speed)
        return False
