"""What the tactical bot knows of each model, copied once a turn into bare floats."""

from math import cos, sin
from typing import Final

from fullsteam.engine.geometry import DEGREE, length
from fullsteam.engine.neighbours import Neighbours, Spot
from fullsteam.rulesets.pulp.model.options import Options, Weapon
from fullsteam.rulesets.pulp.model.state import Model, Sky
from fullsteam.rulesets.pulp.rules import (
    contact,
    damage_tables,
    flying_monkeys,
    hand_to_hand,
    return_to_base,
    shooting,
    wounds,
)

MODIFIER_WORTH: Final = 0.4  # Of a die, for each point of damage modifier.
HULL_WORTH: Final = 0.2  # Guns get little of a large object's points.
SAPPER_WORTH: Final = 8.0
BOMB_WORTH: Final = 8.0
LOAD_WORTH: Final = 1.5  # A large bomb or a satchel, not yet used.
EMPTY_WORTH: Final = 0.1  # Most results do nothing to a carpet whose monkeys have all leapt.
CROWD: Final = 24
PRIZES: Final = 6  # Among more enemies than that, only the richest are worth crossing the sky for.
THREAT: Final = 0.03  # Of a target's worth, for each die that could be brought to bear on it.
ANY_AIM: Final = -2.0  # Below any cosine, for a weapon that fires all round.


class Profile:
    """What the rules say of a type of unit, asked once so that the bot's loops need not."""

    def __init__(self, options: Options, name: str) -> None:
        kind = options.kinds[name]
        self.flight = options.flights.get(name)
        self.large: bool = kind.large
        self.bomb: bool = kind.role == "bomb"
        self.points: int = kind.points
        self.hull: int = kind.destroyed_at or 0
        self.radius: float = kind.base / 2
        self.half_spine: float = kind.half_spine
        self.shootable = damage_tables.can_be_shot(kind)
        self.boardable = contact.can_be_fought(kind)
        self.leap = flying_monkeys.leap_from(options, kind)
        # The cosine of the widest angle off its nose at which its primary weapon fires.
        arc = shooting.primary_arc(options, kind)
        self.least_aim = cos(arc / 2 * DEGREE) if arc < shooting.ALL_ROUND else ANY_AIM
        self._pools: dict[int, int] = {}

    def pool(self, options: Options, model: Model) -> int:
        """Its melee dice, which go only by the size of its crew."""
        crew = len(model.crew)
        if crew not in self._pools:
            self._pools[crew] = hand_to_hand.pool(options, model)
        return self._pools[crew]


def _profiles(options: Options) -> dict[str, Profile]:
    return {name: Profile(options, name) for name in options.kinds}


class Radar:
    """Reads one view. It knows nothing of any seat's orders, so the bots may share it."""

    def __init__(self, sky: Sky) -> None:
        self.sky = sky
        self.options = sky.options
        self.weapons: dict[str, Weapon] = self.options.weapons
        self.profiles: dict[str, Profile] = self.options.derived(_profiles)
        self.width: float = sky.scenario.width
        self.height: float = sky.scenario.height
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

    def worth(self, model: Model, profile: Profile) -> float:
        """What a model's loss or capture would mean, in points, objectives included."""
        if profile.bomb:  # One on its last flight lands before anybody can fight it.
            return BOMB_WORTH if model.until > self.sky.turn else 0.0
        points = float(profile.points or len(model.crew))
        if wounds.too_hurt_to_fight(self.options, model):
            points /= 2  # The rest is scored already.
        if self._rewards:
            points += self._rewards.get(model.id, 0)
        if model.errand == "setting":
            return points + SAPPER_WORTH
        return points + LOAD_WORTH * (model.satchels + model.large_bombs)

    def wreck_worth(self, model: Model, profile: Profile) -> float:
        """What destroying a large object would bring: its worth, and any points for the damage."""
        bounty = (profile.hull - model.damage) * self._bounties.get(model.id, 0)
        return self.worth(model, profile) + bounty

    def gun_worth(self, model: Model, profile: Profile) -> float:
        """A model's worth as a target for gunfire."""
        if profile.large:
            return HULL_WORTH * self.wreck_worth(model, profile)
        return self.worth(model, profile) * (EMPTY_WORTH if model.away and not model.crew else 1.0)

    def punch(self, model: Model, name: str | None) -> float:
        """Roughly, the dice of damage in all that a model has of one weapon."""
        if name is None:
            return 0.0
        weapon = self.weapons[name]
        dice: int = shooting.gunners(model, name) * weapon.dice
        modifier: int = weapon.modifier
        return dice * (1 + MODIFIER_WORTH * modifier)


class Blip(Spot):
    """A model where it should be after flying straight on, with what it can do and is worth."""

    def __init__(self, radar: Radar, model: Model) -> None:
        options = radar.options
        self.model = model
        self.profile = profile = radar.profiles[model.type]
        self.side: str = model.side
        self.large = large = profile.large
        self.radius = profile.radius
        self.half_spine = profile.half_spine

        flight, heading = profile.flight, model.heading * DEGREE
        run = flight.cruise.run if flight and not large and model.host is None else model.speed
        self.start_x: float = model.x
        self.start_y: float = model.y
        self.ahead_x = sin(heading)
        self.ahead_y = -cos(heading)
        x, y = self.start_x + run * self.ahead_x, self.start_y + run * self.ahead_y
        super().__init__(x, y, self.radius + self.half_spine)

        self.worth = radar.worth(model, profile)
        self.gun_worth = radar.gun_worth(model, profile) if large else self.worth
        self.wreck_worth = radar.wreck_worth(model, profile) if large else 0.0
        self.dice = float(profile.pool(options, model))

        fit, primary = return_to_base.is_fit_to_attack(options, model), model.guns > 0
        weapon = model.gun if primary else model.sidearm
        self.grasp = profile.leap if fit else -1.0
        self.punch = radar.punch(model, weapon) if fit else 0.0
        self.reach: float = radar.weapons[weapon].range if weapon and self.punch else 0.0
        self.least_aim = profile.least_aim if primary else ANY_AIM
        self.menace = THREAT * self.punch

    def bears(self, gap: float, ahead: float, apart: float) -> bool:
        """Whether its gun covers something whose centre is so far `apart`, and so far `ahead`."""
        return gap <= self.reach and ahead >= self.least_aim * apart and self.punch > 0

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
        self.crowd = len(foes) > CROWD
        self.prizes = sorted(foes, key=_poverty)[:PRIZES] if self.crowd else foes


def _poverty(blip: Blip) -> float:
    return -max(blip.worth, blip.wreck_worth)


def spoils(worth: float, large: bool, with_figures: bool) -> float:
    """What beating a foe of this worth would bring. It takes a figure to capture a carrier."""
    return 0.0 if large and not with_figures else worth


def melee_gain(our_dice: float, our_worth: float, their_dice: float, their_worth: float) -> float:
    """The points that a melee is expected to gain. The best die is as likely to be any one die."""
    if not our_dice:
        return -our_worth
    win = our_dice / (our_dice + their_dice)
    low_share = their_dice / (their_dice + 1) * (our_dice - 1) / our_dice
    return win * (their_worth - 0.4 * low_share * our_worth) - (1 - win) * our_worth
