"""The tactical bot: it closes, aims, bombs, boards, plays for the objective and stays on the table."""

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Answer, Choice, Order, Prompt
from fullsteam.engine.referee import Referee
from fullsteam.rulesets.pulp.bot import reasons
from fullsteam.rulesets.pulp.bot.pilot import SHOT, Pilot
from fullsteam.rulesets.pulp.bot.radar import Radar, melee_gain, spoils
from fullsteam.rulesets.pulp.model.bases import Base, Riders, base_of, large_bases
from fullsteam.rulesets.pulp.model.options import BOMB
from fullsteam.rulesets.pulp.model.state import LARGE_BOMB, SATCHEL, Model, Sky
from fullsteam.rulesets.pulp.orders.firing import Aim
from fullsteam.rulesets.pulp.orders.targets import HOLD
from fullsteam.rulesets.pulp.rules import bombing, hand_to_hand

ON_TARGET: Final = 100.0  # A bomb on target beats any gun.
CHARGE: Final = 0.2  # Of a large object's worth, for a charge that may never go off.
CHARGE_DAMAGE: Final = 3.5
WOUND_WORTH: Final = 0.4
SHARED: Final = 0.85  # A target is worth a little less for each friend already firing at it.
GOLDEN: Final = 0.6180339887  # Steps of this size round a circle never bunch.


class Tactical(Bot[Sky]):
    skims: ClassVar[bool] = True

    def __init__(self, rules: Referee[Any], view: Sky) -> None:
        super().__init__(rules, view)
        self._reading: Radar | None = None
        self._riders = Riders(view)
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
            return self._dial(self.pilot_for(prompt.unit), draws)
        model, choice = self.view.units[prompt.unit], prompt.input
        assert isinstance(choice, Choice)
        return self._fire(model, choice) if kind == "fire" else self._melee(model, choice)

    def reason(self, prompt: Prompt, answer: Answer) -> str:
        if prompt.kind != "dial":
            return reasons.for_attack(self.view, prompt, str(answer))
        pilot = self.pilot_for(prompt.unit)
        return reasons.for_dial(pilot, pilot.flight.manoeuvre(str(answer)))

    def pilot_for(self, unit: str) -> Pilot:
        return Pilot(self._radar, unit)

    def _dial(self, pilot: Pilot, draws: Draws) -> str:
        # One draw serves the whole flight: hashing costs as much as choosing a manoeuvre.
        self._whim = draws.fraction() if self._whim < 0 else (self._whim + GOLDEN) % 1
        return pilot.best(int(self._whim * len(pilot.flight.manoeuvres))).code

    def _melee(self, model: Model, choice: Choice) -> str:
        best, top, staying = HOLD, 0.0, self._left_behind(model, choice)
        for option in choice.options:
            if option.target:
                gain = self._gain(model, self.view.units[option.target], staying)
                if gain > top:
                    best, top = option.value, gain
        if best == HOLD or not staying:
            return best
        return " ".join([best] * (choice.count - staying) + [HOLD] * staying)

    def _left_behind(self, model: Model, choice: Choice) -> int:
        """The monkeys who do not leap: an empty carpet is lost, and a carrier needs a guard."""
        profile = self._radar.profiles[model.type]
        if not profile.leap:
            return 0
        return (choice.count + 1) // 2 if profile.large else 1

    def _gain(self, model: Model, foe: Model, staying: int) -> float:
        """What a melee should bring, less what the model could do instead."""
        radar = self._radar
        whole = hand_to_hand.pool(radar.options, model)
        share = 1 - staying / len(model.crew) if staying else 1.0
        if share <= 0:
            return 0.0
        theirs = hand_to_hand.add_up_dice(radar.options, hand_to_hand.defenders(foe, self._riders))
        own, other = radar.profiles[model.type], radar.profiles[foe.type]
        prize = spoils(radar.worth(foe, other), other.large, len(model.crew) > 0)
        gain = melee_gain(share * whole, share * radar.worth(model, own), theirs, prize)
        if model.satchels and other.large:
            return gain - CHARGE * radar.wreck_worth(foe, other)
        return gain - SHOT * radar.punch(model, model.gun if model.guns else model.sidearm)

    def _fire(self, model: Model, choice: Choice) -> str:
        best, target, top = HOLD, None, 0.0
        gun, punch = ":", 0.0  # Each gun's targets come together, so its punch is found only once.
        for option in choice.options:
            pick, at = option.value, option.target
            if pick == HOLD:
                continue
            if at and pick.startswith(gun):
                score = punch * self._prize(at)
            elif at and (weapon := pick.partition(":")[0]) in self._radar.weapons:
                gun, punch = f"{weapon}:", self._radar.punch(model, weapon)
                score = punch * self._prize(at)
            else:
                score = self._blast(model, Aim(pick))
            if score > top:
                best, target, top = pick, at, score
        if target:
            self._prizes[target] = SHARED * self._prize(target)
        return best

    def _prize(self, target: str) -> float:
        """What a die of gunfire at a target is worth."""
        prize = self._prizes.get(target)
        if prize is None:
            foe, radar = self.view.units[target], self._radar
            profile = radar.profiles[foe.type]
            hurts = 0 if profile.large else foe.wounds + sum(each for each in foe.crew)
            prize = self._prizes[target] = radar.gun_worth(foe, profile) * (1 + WOUND_WORTH * hurts)
        return prize

    def _blast(self, model: Model, aim: Aim) -> float:
        if aim.weapon == LARGE_BOMB:
            return ON_TARGET + int(aim.at) if self._would_strike(model, int(aim.at)) else 0.0
        foe = self.view.units[aim.at]
        if aim.weapon == SATCHEL and self._about_to_blow(foe):
            return 0.0
        return ON_TARGET + self._radar.wreck_worth(foe, self._radar.profiles[foe.type])

    def _about_to_blow(self, target: Model) -> bool:
        """Whether the charges already set are likely to wreck it, and all who land on it now."""
        kind = self.view.options.kinds[target.type]
        charges = [rider for rider in self._riders.on(target) if rider.errand == "setting"]
        each = CHARGE_DAMAGE * (2 if kind.zeppelin else 1)
        return bool(charges) and target.damage + each * len(charges) >= (kind.destroyed_at or 0) - 2

    def _would_strike(self, model: Model, turns: int) -> bool:
        """Whether a large bomb would meet an enemy first, if all keep their course and speed."""
        sky = self.view
        bomb = Base(model, sky.options.kinds[BOMB])
        for turn in range(1, turns + 1):
            objects = [
                base_of(sky, each.model, (*each.ahead(turn * each.model.speed), each.heading))
                for each in large_bases(sky)
            ]
            if impact := bombing.first_in_path(bomb, model.speed, objects):
                return impact.target.side != model.side
            bomb.x, bomb.y = bomb.ahead(model.speed)
        return False
