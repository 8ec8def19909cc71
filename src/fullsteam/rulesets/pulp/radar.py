"""What the tactical bot knows of each model, copied once a turn into bare floats."""

from math import cos, radians, sin
from typing import Final

from fullsteam.engine.geometry import length
from fullsteam.rulesets.pulp.aiming import gunners
from fullsteam.rulesets.pulp.boarding import leap_of
from fullsteam.rulesets.pulp.melee import pool
from fullsteam.rulesets.pulp.state import Model, Sky
from fullsteam.rulesets.pulp.wounds import duty

MODIFIER_WORTH: Final = 0.4  # Of a die, for each point of damage modifier.
HULL_WORTH: Final = 0.2  # Guns get little of a large object's points.
SAPPER_WORTH: Final = 8.0
BOMB_WORTH: Final = 8.0
LOAD_WORTH: Final = 1.5  # A large bomb or a satchel, not yet used.
EMPTY_WORTH: Final = 0.1  # Most results do nothing to a carpet whose monkeys have all leapt.


def worth(sky: Sky, model: Model) -> float:
    """What a model's loss or capture would mean, in points, objectives included."""
    options = sky.options
    kind = options.kinds[model.type]
    if kind.role == "bomb":  # One on its last flight lands before anybody can fight it.
        return BOMB_WORTH if model.until > sky.turn else 0.0
    points = float(kind.points or len(model.crew))
    if model.wounds >= options.beasts.home_at:
        points /= 2  # The rest is scored already.
    for objective in sky.scenario.objectives:
        if objective.unit == model.id and objective.goal != "damage":
            points += objective.points
    if model.errand == "setting":
        return points + SAPPER_WORTH
    return points + LOAD_WORTH * (model.satchels + model.large_bombs)


def wreck_worth(sky: Sky, model: Model) -> float:
    """What destroying a large object would bring: its worth, and any points for the damage."""
    hull = (sky.options.kinds[model.type].destroyed_at or 0) - model.damage
    bounties = [
        o.points for o in sky.scenario.objectives if o.unit == model.id and o.goal == "damage"
    ]
    return worth(sky, model) + hull * sum(bounties)


def gun_worth(sky: Sky, model: Model) -> float:
    """A model's worth as a target for gunfire."""
    if sky.options.kinds[model.type].large:
        return HULL_WORTH * wreck_worth(sky, model)
    return worth(sky, model) * (EMPTY_WORTH if model.away and not model.crew else 1.0)


def punch(sky: Sky, model: Model, weapon: str | None) -> float:
    """Roughly, the dice of damage in all that a model has of one weapon."""
    if weapon is None:
        return 0.0
    arm = sky.options.weapons[weapon]
    return gunners(model, weapon) * arm.dice * (1 + MODIFIER_WORTH * arm.modifier)


class Blip:
    """A model where it should be after flying straight on, with what it can do and is worth."""

    def __init__(self, sky: Sky, model: Model) -> None:
        options = sky.options
        kind, flight = options.kinds[model.type], options.flights.get(model.type)
        fighting = duty(options, model) in ("fighting", "withdrawing")
        self.model = model
        self.side: str = model.side
        self.large: bool = kind.large
        self.shootable: bool = kind.table is not None
        self.radius: float = kind.base / 2
        self.half_spine: float = max(0.0, kind.length / 2 - self.radius)
        self.ahead_x: float = sin(radians(model.heading))
        self.ahead_y: float = -cos(radians(model.heading))
        moving = flight is not None and model.host is None and (bool(model.crew) or not kind.large)
        self.run: float = flight.cruise.run if flight and moving and not kind.large else model.speed
        self.x: float = model.x + self.run * self.ahead_x
        self.y: float = model.y + self.run * self.ahead_y
        self.worth: float = worth(sky, model)
        self.gun_worth: float = gun_worth(sky, model) if kind.large else self.worth
        self.wreck_worth: float = wreck_worth(sky, model) if kind.large else 0.0
        self.dice: float = float(pool(options, model))
        self.boardable: bool = kind.role != "base"
        self.grasp: float = leap_of(options, kind) if fighting else -1.0
        weapon = model.gun if model.guns else model.sidearm
        self.punch: float = punch(sky, model, weapon) if fighting else 0.0
        self.reach: float = options.weapons[weapon].range if weapon and self.punch else 0.0
        fixed = kind.fixed and model.guns > 0
        self.arc: float = cos(radians(options.fixed_arc / 2)) if fixed else -2.0

    def gap_from(self, x: float, y: float) -> float:
        """From a point to this blip's edge."""
        dx, dy = x - self.x, y - self.y
        if self.half_spine:
            along = dx * self.ahead_x + dy * self.ahead_y
            along = max(-self.half_spine, min(self.half_spine, along))
            dx, dy = dx - along * self.ahead_x, dy - along * self.ahead_y
        return length(dx, dy) - self.radius


def melee_gain(our_dice: float, our_worth: float, their_dice: float, their_worth: float) -> float:
    """The points that a melee is expected to gain. The best die is as likely to be any one die."""
    if not our_dice:
        return -our_worth
    win = our_dice / (our_dice + their_dice)
    low_share = their_dice / (their_dice + 1) * (our_dice - 1) / our_dice
    return win * (their_worth - 0.4 * low_share * our_worth) - (1 - win) * our_worth
