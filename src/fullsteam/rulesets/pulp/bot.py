"""The tactical bot: it closes, aims, bombs, boards, plays for the objective and stays on the table."""

from collections.abc import Sequence
from typing import Final

from fullsteam.engine.bots import Bot
from fullsteam.engine.chance import Draws
from fullsteam.engine.prompts import Answer, Choice, Option, Order, Prompt
from fullsteam.engine.ruleset import AnyRuleSet
from fullsteam.rulesets.pulp.aiming import LARGE_BOMB, SATCHEL, SMALL_BOMB
from fullsteam.rulesets.pulp.bases import Base, base_of, large_objects
from fullsteam.rulesets.pulp.boarding import HOLD, defence
from fullsteam.rulesets.pulp.bombs import first_in_path
from fullsteam.rulesets.pulp.melee import pool
from fullsteam.rulesets.pulp.options import BOMB
from fullsteam.rulesets.pulp.pilot import SHOT, Pilot
from fullsteam.rulesets.pulp.radar import Blip, gun_worth, melee_gain, punch, worth, wreck_worth
from fullsteam.rulesets.pulp.state import Model, Sky

EXPLOSIVE: Final = 100.0  # A bomb on target beats any gun.
CHARGE: Final = 0.2  # Of a large object's worth, for a charge that may never go off.
CHARGE_DAMAGE: Final = 3.5
WOUND_WORTH: Final = 0.4
SHARED: Final = 0.85  # A target is worth a little less for each friend already firing at it.


class Tactical(Bot[Sky]):
    def __init__(self, rules: AnyRuleSet, view: Sky) -> None:
        super().__init__(rules, view)
        self._blips: dict[str, Blip] = {}
        self._foes: list[Blip] = []
        self._fired_at: dict[str, int] = {}

    def order(self, prompt: Prompt, pending: Sequence[Order], draws: Draws) -> Answer:
        model = self.view.units[prompt.unit]
        if prompt.kind == "dial":
            return self._dial(model, draws)
        assert isinstance(prompt.input, Choice)
        value = self._melee_value if prompt.kind == "melee" else self._fire_value
        best, top = None, 0.0
        for option in prompt.input.options:
            if option.value != HOLD and (score := value(model, option)) > top:
                best, top = option, score
        if best and best.target:
            self._fired_at[best.target] = self._fired_at.get(best.target, 0) + 1
        return best.value if best else HOLD

    def _dial(self, model: Model, draws: Draws) -> str:
        if not self._blips:
            self._blips = {each.id: Blip(self.view, each) for each in self.view.in_play()}
            self._foes = [blip for blip in self._blips.values() if blip.side != model.side]
        pilot = Pilot(self.view, self._blips[model.id], self._foes)
        return pilot.best(whim=draws.below(len(pilot.flight.manoeuvres))).code

    def _melee_value(self, model: Model, option: Option) -> float:
        sky = self.view
        foe, ours = sky.units[option.target or ""], worth(sky, model)
        gain = melee_gain(pool(sky.options, model), ours, defence(sky, foe), worth(sky, foe))
        fire_forgone = SHOT * punch(sky, model, model.gun if model.guns else model.sidearm)
        if model.satchels and sky.options.kinds[foe.type].large:
            return gain - CHARGE * wreck_worth(sky, foe)
        return gain - fire_forgone

    def _fire_value(self, model: Model, option: Option) -> float:
        sky = self.view
        weapon, _, at = option.value.partition(":")
        if weapon == LARGE_BOMB:
            return EXPLOSIVE + int(at) if self._would_strike(model, int(at)) else 0.0
        foe = sky.units[at]
        if weapon == SATCHEL and self._about_to_blow(foe):
            return 0.0
        if weapon in (SMALL_BOMB, SATCHEL):
            return EXPLOSIVE + wreck_worth(sky, foe)
        softened = 1 + WOUND_WORTH * (foe.wounds + sum(foe.crew))
        prize = gun_worth(sky, foe) * (1.0 if sky.options.kinds[foe.type].large else softened)
        return punch(sky, model, weapon) * prize * SHARED ** self._fired_at.get(at, 0)

    def _about_to_blow(self, target: Model) -> bool:
        """Whether the charges already set are likely to wreck it, and all who land on it now."""
        sky = self.view
        kind = sky.options.kinds[target.type]
        charges = [m for m in sky.in_play() if m.host == target.id and m.errand == "setting"]
        each = CHARGE_DAMAGE * (2 if kind.zeppelin else 1)
        return bool(charges) and target.damage + each * len(charges) >= (kind.destroyed_at or 0) - 2

    def _would_strike(self, model: Model, turns: int) -> bool:
        """Whether a large bomb would meet an enemy first, if all keep their course and speed."""
        sky = self.view
        bomb = Base(model, sky.options.kinds[BOMB])
        for turn in range(1, turns + 1):
            objects = [
                base_of(sky, each.model, (*each.ahead(turn * each.model.speed), each.heading))
                for each in large_objects(sky)
            ]
            if met := first_in_path(bomb, model.speed, objects):
                return met[1].side != model.side
            bomb.x, bomb.y = bomb.ahead(model.speed)
        return False
