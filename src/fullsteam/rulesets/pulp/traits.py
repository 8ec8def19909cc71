"""The figures of a type of unit that every turn reads, where compiled code reads them for free."""

from math import cos, radians
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fullsteam.rulesets.pulp.options import Options, Weapon


class Gun:
    """A weapon as it is mounted."""

    def __init__(self, weapon: str, arm: "Weapon", main: bool, arc: float) -> None:
        self.weapon = weapon
        self.main = main
        self.arc = arc
        self.least_aim = cos(radians(arc / 2)) if arc < 360 else -2.0  # A cosine, for the bot.
        self.title: str = arm.title
        self.range: float = arm.range
        self.dice: int = arm.dice
        self.modifier: int = arm.modifier


class Traits:
    def __init__(self, options: "Options", name: str) -> None:
        self.kind = kind = options.kinds[name]
        self.flight = options.flights.get(name)
        self.role: str = kind.role
        self.large: bool = kind.large
        self.shootable: bool = kind.table is not None
        self.points: int = kind.points
        self.radius: float = kind.base / 2
        self.half_spine: float = max(0.0, kind.length / 2 - self.radius)
        arc, weapons = options.fixed_arc if kind.fixed else 360.0, options.weapons.items()
        self._guns = {weapon: Gun(weapon, arm, True, arc) for weapon, arm in weapons}
        self._sidearms = {weapon: Gun(weapon, arm, False, 360.0) for weapon, arm in weapons}
        # How far its crew can leap; 0 if they need contact.
        leaps = kind.role in ("carpet", "carrier")
        self.leap: float = options.figures[kind.figure].leap if leaps else 0.0

    def gun(self, weapon: str, main: bool) -> Gun:
        """Any weapon, as this type's main gun or else as a sidearm."""
        return self._guns[weapon] if main else self._sidearms[weapon]
