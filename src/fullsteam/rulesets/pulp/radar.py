"""What the tactical bot knows of each model, copied once a turn into bare floats."""

from math import cos, sin
from typing import Final

from fullsteam.engine.geometry import DEGREE, length
from fullsteam.engine.neighbours import Neighbours, Spot
from fullsteam.rulesets.pulp.aiming import manned
from fullsteam.rulesets.pulp.melee import pool
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.traits import Gun, Traits
from fullsteam.rulesets.pulp.wounds import duty

MODIFIER_WORTH: Final = 0.4  # Of a die, for each point of damage modifier.
HULL_WORTH: Final = 0.2  # Guns get little of a large object's points.
SAPPER_WORTH: Final = 8.0
BOMB_WORTH: Final = 8.0
LOAD_WORTH: Final = 1.5  # A large bomb or a satchel, not yet used.
EMPTY_WORTH: Final = 0.1  # Most results do nothing to a carpet whose monkeys have all leapt.
PRIZES: Final = 24  # In a crowded sky, only the richest enemies are worth crossing it for.


class Radar:
    """Reads one view. It knows nothing of any seat's orders, so the bots may share it."""

    def __init__(self, sky: Sky) -> None:
        self.sky = sky
        self.options = sky.options
        self.traits: dict[str, Traits] = self.options.traits
        self.width: float = sky.scenario.width
        self.height: float = sky.scenario.height
        self._home_at: int = self.options.beasts.home_at
        self._rewards: dict[str, int] = {}
        self._bounties: dict[str, int] = {}  # For each point of damage.
        for objective in sky.scenario.objectives:
            points = self._bounties if objective.goal == "damage" else self._rewards
            points[objective.unit] = points.get(objective.unit, 0) + objective.points
        self._blips: dict[str, Blip] = {}
        self._enemies: dict[str, Enemies] = {}

    def blip(self, unit: str) -> "Blip":
        if not self._blips:
            self._blips = {model.id: Blip(self, model) for model in self.sky.in_play()}
        return self._blips[unit]

    def enemies(self, own: "Blip") -> "Enemies":
        if own.side not in self._enemies:
            foes = [blip for blip in self._blips.values() if blip.side != own.side]
            self._enemies[own.side] = Enemies(foes)
        return self._enemies[own.side]

    def worth(self, model: Model) -> float:
        """What a model's loss or capture would mean, in points, objectives included."""
        traits = self.traits[model.type]
        if traits.role == "bomb":  # One on its last flight lands before anybody can fight it.
            return BOMB_WORTH if model.until > self.sky.turn else 0.0
        points = float(traits.points or len(model.crew))
        if model.wounds >= self._home_at:
            points /= 2  # The rest is scored already.
        if self._rewards:
            points += self._rewards.get(model.id, 0)
        if model.errand == "setting":
            return points + SAPPER_WORTH
        return points + LOAD_WORTH * (model.satchels + model.large_bombs)

    def wreck_worth(self, model: Model) -> float:
        """What destroying a large object would bring: its worth, and any points for the damage."""
        hull = (self.traits[model.type].kind.destroyed_at or 0) - model.damage
        return self.worth(model) + hull * self._bounties.get(model.id, 0)

    def gun_worth(self, model: Model) -> float:
        """A model's worth as a target for gunfire."""
        if self.traits[model.type].large:
            return HULL_WORTH * self.wreck_worth(model)
        return self.worth(model) * (EMPTY_WORTH if model.away and not model.crew else 1.0)


class Blip(Spot):
    """A model where it should be after flying straight on, with what it can do and is worth."""

    def __init__(self, radar: Radar, model: Model) -> None:
        options, traits = radar.options, radar.traits[model.type]
        self.model = model
        self.traits = traits
        self.side: str = model.side
        self.large = large = traits.large
        self.radius = traits.radius
        self.half_spine = traits.half_spine
        self.boardable = traits.role != "base"

        flight, heading = traits.flight, model.heading * DEGREE
        run = flight.cruise.run if flight and not large and model.host is None else model.speed
        self.start_x: float = model.x
        self.start_y: float = model.y
        self.ahead_x = sin(heading)
        self.ahead_y = -cos(heading)
        x, y = self.start_x + run * self.ahead_x, self.start_y + run * self.ahead_y
        super().__init__(x, y, self.radius + self.half_spine)

        self.worth = radar.worth(model)
        self.gun_worth = radar.gun_worth(model) if large else self.worth
        self.wreck_worth = radar.wreck_worth(model) if large else 0.0
        self.dice = float(pool(options, model))

        doing, gun = duty(options, model), gun_in_use(model, traits)
        fighting = doing in ("fighting", "withdrawing")
        self.grasp = traits.leap if fighting else -1.0
        self.punch = punch(model, gun) if fighting else 0.0
        self.reach = gun.range if gun and self.punch else 0.0
        self.arc = gun.least_aim if gun else -2.0

    def gap_from(self, x: float, y: float) -> float:
        """From a point to this blip's edge."""
        dx, dy = x - self.x, y - self.y
        if self.half_spine:
            along = dx * self.ahead_x + dy * self.ahead_y
            along = max(-self.half_spine, min(self.half_spine, along))
            dx, dy = dx - along * self.ahead_x, dy - along * self.ahead_y
        return length(dx, dy) - self.radius


class Enemies:
    """All that one side is up against."""

    def __init__(self, foes: list[Blip]) -> None:
        self.neighbours = Neighbours(foes)
        self.crowd = len(foes) > PRIZES
        self.prizes = sorted(foes, key=_poverty)[:PRIZES] if self.crowd else foes


def _poverty(blip: Blip) -> float:
    return -max(blip.worth, blip.wreck_worth)


def gun_in_use(model: Model, traits: Traits) -> Gun | None:
    main = model.guns > 0
    weapon = model.gun if main else model.sidearm
    return traits.gun(weapon, main) if weapon else None


def punch(model: Model, gun: Gun | None) -> float:
    """Roughly, the dice of damage in all that a model has of one weapon."""
    if gun is None:
        return 0.0
    return manned(model, gun.main) * gun.dice * (1 + MODIFIER_WORTH * gun.modifier)


def melee_gain(our_dice: float, our_worth: float, their_dice: float, their_worth: float) -> float:
    """The points that a melee is expected to gain. The best die is as likely to be any one die."""
    if not our_dice:
        return -our_worth
    win = our_dice / (our_dice + their_dice)
    low_share = their_dice / (their_dice + 1) * (our_dice - 1) / our_dice
    return win * (their_worth - 0.4 * low_share * our_worth) - (1 - win) * our_worth
